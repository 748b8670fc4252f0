//! One simulation: descend to a leaf, value it, and carry the value back up.

use std::iter::repeat_with;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::evaluator::{Evaluator, Expansion, Taste};
use super::limits::{Limits, MoveSet};
use super::node::{Node, Offer, Value};
use super::samples::Samples;
use super::tree::{Children, Tree};
use crate::go::{Color, Move};
use crate::network::Crew;

/// Lines that cycle through kos end here.
const MAX_DEPTH: usize = 400;
/// Leaves that wait together are chosen blind to each other, which a young tree cannot afford.
const VISITS_PER_WAITING_LEAF: usize = 8;
const ONLY_A_PASS: &[Offer] = &[Offer { mv: Move::Pass, prior: 1.0, prior_games: 2.0 }];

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
    pub crew: Crew,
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
    /// Whether this thread is to give the leaf its children.
    expands: bool,
}

/// How a descent ended.
#[derive(PartialEq)]
enum Ending {
    Valued,
    PutOff,
    /// The leaf is already being evaluated, so nothing was changed.
    Collided,
}

impl Worker {
    pub fn new(evaluator: Box<dyn Evaluator>) -> Worker {
        Worker { evaluator, offers: Vec::new() }
    }

    /// Evaluates the root, and returns the taste for its search and the time that this took.
    pub fn expand_root(
        &mut self,
        tree: &mut Tree,
        (color, allowed): (Color, MoveSet),
        crew: Crew,
        samples: &Mutex<Samples>,
    ) -> (Taste, Duration) {
        let started = Instant::now();
        self.evaluator.return_to_root();
        self.offers.clear();
        let mut deliver = |value: Value, offers: &[Offer]| {
            tree.expand_root(if offers.is_empty() { ONLY_A_PASS } else { offers });
            tree.root().record(value.seen_by(!color));
        };
        match self
            .evaluator
            .evaluate(Some(Expansion { allowed, is_root: true, offers: &mut self.offers }), samples)
        {
            Some(value) => deliver(value, &self.offers),
            None => self.evaluator.catch_up(crew, samples, &mut deliver),
        }
        (self.evaluator.taste(tree.root().mean().seen_by(!color)), started.elapsed())
    }

    /// Simulates until the limits are reached, or `must_pause` says so.
    pub fn run(&mut self, shared: &Shared, samples: &Mutex<Samples>, must_pause: &dyn Fn() -> bool) {
        let mut paths: Vec<Path> = repeat_with(Path::default).take(self.evaluator.batch()).collect();
        let has_time_for = |leaves: usize| shared.limits.has_time_for(shared.cost * leaves as u32);
        let mut has_ticket = false;
        while has_time_for(1) && (has_ticket || !must_pause() && shared.take_ticket()) {
            let batch = paths.len().min(1 + shared.tree.root().visits() as usize / VISITS_PER_WAITING_LEAF);
            let mut waiting = 0;
            loop {
                let ending = self.simulate(shared, &mut paths[waiting], samples);
                waiting += usize::from(ending == Ending::PutOff);
                has_ticket = ending == Ending::Collided;
                if has_ticket
                    || !(1..batch).contains(&waiting)
                    || !has_time_for(waiting + 1)
                    || !shared.take_ticket()
                {
                    break;
                }
            }
            let mut paths = paths[..waiting].iter();
            self.evaluator.catch_up(shared.crew, samples, &mut |value, offers| {
                paths.next().into_iter().for_each(|path| shared.back_up(path, value, offers));
            });
            if has_ticket && waiting == 0 {
                std::thread::yield_now();
            }
        }
    }

    fn simulate<'a>(&mut self, shared: &Shared<'a>, path: &mut Path<'a>, samples: &Mutex<Samples>) -> Ending {
        let (leaf, is_final) = self.descend(shared, path);
        let depth = path.nodes.len();
        let color = if depth.is_multiple_of(2) { shared.color } else { !shared.color };
        let threshold = self.evaluator.visits_before_expansion();
        let wants_children = !is_final && leaf.visits() >= threshold;
        path.expands = wants_children && leaf.claim();
        if wants_children && !path.expands && threshold == 0 {
            path.nodes.iter().for_each(|node| node.leave());
            return Ending::Collided;
        }

        self.offers.clear();
        let (allowed, offers) = (|| shared.limits.allowed(color, depth), &mut self.offers);
        let expansion = path.expands.then(|| Expansion { allowed: allowed(), is_root: false, offers });
        let Some(value) = self.evaluator.evaluate(expansion, samples) else { return Ending::PutOff };
        shared.back_up(path, value, &self.offers);
        self.evaluator.learn(&path.siblings);
        Ending::Valued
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

impl Shared<'_> {
    fn take_ticket(&self) -> bool {
        let next = |taken: u64| (taken < self.budget).then_some(taken + 1);
        self.tickets.fetch_update(Relaxed, Relaxed, next).is_ok()
    }

    fn back_up(&self, path: &Path, value: Value, offers: &[Offer]) {
        if let Some(leaf) = path.nodes.last().filter(|_| path.expands) {
            self.tree.expand(leaf, if offers.is_empty() { ONLY_A_PASS } else { offers });
        }
        self.tree.root().record(value.seen_by(!self.color));
        for (node, mover) in path.nodes.iter().zip([self.color, !self.color].into_iter().cycle()) {
            node.record(value.seen_by(mover));
            node.leave();
        }
    }
}
