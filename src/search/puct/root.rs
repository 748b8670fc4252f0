//! What is special about the root: it has every move, their costs, and one of each set of mirror images.

use std::sync::Mutex;

use rand::seq::SliceRandom;

use super::cache::Evaluation;
use super::graph::Graph;
use super::node::{Node, NodeRef, NodeStats};
use super::thread::SearchThread;
use super::utility::ScoreUtility;
use crate::go::{Color, Move, PointSet};
use crate::network::{Parallelism, Symmetry};
use crate::search::samples::Samples;
use crate::search::task::Task;

impl Graph {
    pub(super) fn open(
        &mut self,
        thread: &mut SearchThread,
        task: &Task,
        parallelism: Parallelism,
        samples: &Mutex<Samples>,
    ) {
        thread.request(task, &[], None);
        let Evaluation { own, moves: mut policy, .. } = thread.evaluate(task, parallelism, samples).remove(0);
        // A caller that must have a move gets a pass, which is never searched.
        if policy.is_empty() {
            policy.push((Move::Pass, 1.0));
        }
        let mut moves = policy.clone();
        if let Some(costs) = &task.limits.costs {
            costs.steer(&mut moves);
        }

        let mut root = self.root.lock();
        self.root_symmetries = symmetries(task);
        // Which image stands for the others is chance, unless one has been searched before.
        moves.shuffle(&mut thread.rng);
        let visits =
            |mv: Move| root.edges.iter().find(|edge| edge.mv == mv).map_or(0, |edge| edge.stats.visits);
        moves.sort_by_cached_key(|&(mv, _)| std::cmp::Reverse(visits(mv)));
        let mut moves = merged(task, &moves, &self.root_symmetries);
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));

        root.edges.retain_mut(|edge| {
            let Some(&(_, prior)) = moves.iter().find(|(mv, _)| *mv == edge.mv) else { return false };
            edge.prior = prior;
            true
        });
        root.offer(&moves);
        root.mover = Some(task.color);
        root.own = own;
        root.is_abridged = false;
        root.bias = None;
        self.score_utility = ScoreUtility::new(task.game.size(), own.value, task.params.score_weight);
        settle_pass(&mut root, task, own.weight);
        root.update(self.score_utility, &task.params);
        self.score_utility = ScoreUtility::new(task.game.size(), root.stats.value, task.params.score_weight);

        let rank = |mv: Move| moves.iter().position(|other| other.0 == mv).unwrap_or(usize::MAX);
        policy.sort_by_cached_key(|&(mv, _)| rank(mv));
        self.root_moves = policy;
    }
}

/// A count that is known takes the place of the network's guess at it.
fn settle_pass(root: &mut Node, task: &Task, weight: f32) {
    let Some(result) = task.result_of_passing().map(|value| NodeStats::of(value, weight)) else { return };
    if let Some(place) = root.untried.iter().position(|&(mv, _)| mv == Move::Pass) {
        root.untried[place..].rotate_left(1);
        root.try_next();
    }
    for edge in root.edges.iter_mut().filter(|edge| edge.mv == Move::Pass) {
        edge.stats = result.after(edge.stats.visits);
        edge.child = Some(NodeRef::from(Node::last(result)));
    }
}

/// Those that leave the stones and the allowed moves as they are.
fn symmetries(task: &Task) -> Vec<Symmetry> {
    let board = task.game.board();
    let size = task.game.size();
    let sets = [board.stones(Color::Black), board.stones(Color::White), task.allowed(0).points];
    let keeps =
        |symmetry: Symmetry, set: &PointSet| set.iter().all(|it| set.contains(symmetry.image(size, it)));
    let holds = |&symmetry: &Symmetry| {
        symmetry == Symmetry::default()
            || task.limits.restrictions.is_empty() && sets.iter().all(|set| keeps(symmetry, set))
    };
    Symmetry::all().filter(holds).collect()
}

/// The first of each set of images, with the priors of them all.
fn merged(task: &Task, moves: &[(Move, f32)], symmetries: &[Symmetry]) -> Vec<(Move, f32)> {
    let mut merged = Vec::new();
    let mut seen = PointSet::EMPTY;
    for &(mv, prior) in moves {
        let Some(point) = mv.point().filter(|_| symmetries.len() > 1) else {
            merged.push((mv, prior));
            continue;
        };
        let images: PointSet = symmetries.iter().map(|it| it.image(task.game.size(), point)).collect();
        if !seen.contains(point) {
            let is_image = |other: &&(Move, f32)| other.0.point().is_some_and(|point| images.contains(point));
            merged.push((mv, moves.iter().filter(is_image).map(|other| other.1).sum()));
        }
        seen |= images;
    }
    merged
}
