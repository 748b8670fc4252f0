//! One simulation: descend to a leaf, value it, and carry the value back up.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::evaluator::{Evaluator, Expansion, Taste};
use super::limits::{Limits, MoveSet};
use super::node::{Node, Offer};
use super::ownership::Ownership;
use super::tree::{Children, Tree};
use crate::go::{Color, Move};

/// Lines that cycle through kos end here.
const MAX_DEPTH: usize = 400;

/// What all threads of one search have in common.
pub struct Shared<'a> {
    pub tree: &'a Tree,
    pub limits: &'a Limits,
    pub color: Color,
    pub taste: Taste,
    /// About how long one simulation takes.
    pub cost: Duration,
    /// Simulations begun, out of `budget`.
    pub tickets: &'a AtomicU64,
    pub budget: u64,
    /// Whether threads should return when the tree is full, so that it can be pruned.
    pub may_prune: bool,
}

pub struct Worker {
    pub evaluator: Box<dyn Evaluator>,
    offers: Vec<Offer>,
}

/// The way down from the root.
#[derive(Default)]
struct Path<'a> {
    nodes: Vec<&'a Node>,
    siblings: Vec<Children<'a>>,
}

impl Worker {
    pub fn new(evaluator: Box<dyn Evaluator>) -> Worker {
        Worker { evaluator, offers: Vec::new() }
    }

    /// Evaluates the root, and returns the taste for its search and the time that this took.
    pub fn expand_root(
        &mut self,
        tree: &mut Tree,
        allowed: MoveSet,
        color: Color,
        ownership: &Mutex<Ownership>,
    ) -> (Taste, Duration) {
        let started = Instant::now();
        self.evaluator.return_to_root();
        self.offers.clear();
        let value = self
            .evaluator
            .evaluate(Some(Expansion { allowed, is_root: true, offers: &mut self.offers }), ownership);
        let cost = started.elapsed();
        tree.expand_root(self.offers_or_pass());
        tree.root().record(value.seen_by(!color));
        (self.evaluator.taste(tree.root().mean().seen_by(!color)), cost)
    }

    fn offers_or_pass(&mut self) -> &[Offer] {
        if self.offers.is_empty() {
            self.offers.push(Offer { mv: Move::Pass, prior: 1.0, prior_games: 2.0 });
        }
        &self.offers
    }

    pub fn run(&mut self, shared: &Shared, ownership: &Mutex<Ownership>) {
        let mut path = Path::default();
        while shared.limits.has_time_for(shared.cost)
            && !(shared.may_prune && shared.tree.is_full())
            && shared.tickets.fetch_add(1, Relaxed) < shared.budget
        {
            while !self.simulate(shared, &mut path, ownership) {
                if !shared.limits.has_time_for(shared.cost) {
                    return;
                }
                std::thread::yield_now();
            }
        }
    }

    /// Returns false, having changed nothing, if another thread is evaluating the same leaf.
    fn simulate<'a>(
        &mut self,
        shared: &Shared<'a>,
        path: &mut Path<'a>,
        ownership: &Mutex<Ownership>,
    ) -> bool {
        let (leaf, is_final) = self.descend(shared, path);
        let depth = path.nodes.len();
        let color = if depth.is_multiple_of(2) { shared.color } else { !shared.color };
        let threshold = self.evaluator.visits_before_expansion();
        let wants_children = !is_final && leaf.visits() >= threshold;

        let value = if wants_children && leaf.claim() {
            self.offers.clear();
            let allowed = shared.limits.allowed(color, depth);
            let value = self
                .evaluator
                .evaluate(Some(Expansion { allowed, is_root: false, offers: &mut self.offers }), ownership);
            shared.tree.expand(leaf, self.offers_or_pass());
            Some(value)
        } else {
            (!wants_children || threshold > 0).then(|| self.evaluator.evaluate(None, ownership))
        };

        if let Some(value) = value {
            shared.tree.root().record(value.seen_by(!shared.color));
            let movers = [shared.color, !shared.color].into_iter().cycle();
            path.nodes.iter().zip(movers).for_each(|(node, mover)| node.record(value.seen_by(mover)));
            self.evaluator.learn(&path.siblings);
        }
        path.nodes.iter().for_each(|node| node.leave());
        value.is_some()
    }

    /// Returns the leaf, and whether the line must end there.
    fn descend<'a>(&mut self, shared: &Shared<'a>, path: &mut Path<'a>) -> (&'a Node, bool) {
        self.evaluator.return_to_root();
        path.nodes.clear();
        path.siblings.clear();
        let (mut node, mut children) = (shared.tree.root(), shared.tree.root_children());
        loop {
            node = &children.nodes[self.evaluator.select(node, children, shared.taste)];
            node.enter();
            path.nodes.push(node);
            path.siblings.push(children);
            self.evaluator.play(node.offer().mv);
            let is_final = self.evaluator.is_game_over() || path.nodes.len() >= MAX_DEPTH;
            match shared.tree.children(node) {
                Some(next) if !is_final => children = next,
                _ => return (node, is_final),
            }
        }
    }
}
