//! What is special about the root: it has every move, their costs, and one of each set of mirror images.

use std::sync::Mutex;

use rand::seq::SliceRandom;

use super::Graph;
use super::evaluation::{Evaluation, Evaluator};
use super::node::{Node, NodeRef, Summary};
use super::taste::Taste;
use crate::go::{Color, Move, PointSet};
use crate::network::{Crew, Symmetry};
use crate::search::samples::Samples;
use crate::search::tree::Task;

impl Graph {
    pub(super) fn open(
        &mut self,
        evaluator: &mut Evaluator,
        task: &Task,
        crew: Crew,
        samples: &Mutex<Samples>,
    ) {
        evaluator.ask(task, &[], None);
        let Evaluation { own, moves: mut odds, .. } = evaluator.answers(task, crew, samples).remove(0);
        if odds.is_empty() {
            odds.push((Move::Pass, 1.0));
        }
        let mut moves = odds.clone();
        for costs in &task.limits.costs {
            costs.steer(&mut moves);
        }

        let mut root = self.root.lock();
        self.root_symmetries = symmetries(task);
        // Which image stands for the others is chance, unless one has been searched before.
        moves.shuffle(&mut evaluator.rng);
        let visits =
            |mv: Move| root.edges.iter().find(|edge| edge.mv == mv).map_or(0, |edge| edge.summary.visits);
        moves.sort_by_cached_key(|&(mv, _)| std::cmp::Reverse(visits(mv)));
        let mut moves = merged(task, &moves, &self.root_symmetries);
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));

        root.edges.retain_mut(|edge| {
            moves.iter().find(|(mv, _)| *mv == edge.mv).inspect(|(_, prior)| edge.prior = *prior).is_some()
        });
        root.offer(&moves);
        root.mover = Some(task.color);
        root.own = own;
        root.is_abridged = false;
        root.bias = None;
        self.taste = Taste::new(task.game.size(), own.value, task.params.score_weight);
        settle_pass(&mut root, task, own.weight);
        root.update(self.taste, &task.params);
        self.taste = Taste::new(task.game.size(), root.summary.value, task.params.score_weight);

        let rank = |mv: Move| moves.iter().position(|other| other.0 == mv).unwrap_or(usize::MAX);
        odds.sort_by_cached_key(|&(mv, _)| rank(mv));
        self.root_moves = odds;
    }
}

/// A count that is known takes the place of the network's guess at it.
fn settle_pass(root: &mut Node, task: &Task, weight: f32) {
    let Some(result) = task.result_of_passing().map(|value| Summary::of(value, weight)) else { return };
    if let Some(place) = root.untried.iter().position(|&(mv, _)| mv == Move::Pass) {
        root.untried[place..].rotate_left(1);
        root.try_next();
    }
    for edge in root.edges.iter_mut().filter(|edge| edge.mv == Move::Pass) {
        edge.summary = result.after(edge.summary.visits);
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

/// The first of each set of images, with the odds of them all.
fn merged(task: &Task, moves: &[(Move, f32)], symmetries: &[Symmetry]) -> Vec<(Move, f32)> {
    let mut merged = Vec::new();
    let mut seen = PointSet::EMPTY;
    for &(mv, odds) in moves {
        let Some(point) = mv.point().filter(|_| symmetries.len() > 1) else {
            merged.push((mv, odds));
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
