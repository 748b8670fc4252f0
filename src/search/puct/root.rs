//! What is special about the root: it has every move, their costs, and one of each set of mirror images.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::Ordering::SeqCst;

use rand::seq::SliceRandom;

use super::graph::Graph;
use super::node::{Body, Edge, Node};
use super::stats::NodeStats;
use super::thread::SearchThread;
use super::utility::Utility;
use crate::go::{Color, Move, PointSet};
use crate::network::{Parallelism, Symmetry};
use crate::search::task::Task;

impl Graph {
    pub(super) fn open(&mut self, thread: &mut SearchThread, task: &Task, parallelism: Parallelism) {
        let (evaluation, prediction) = thread.evaluate_root(task, parallelism);
        *self.root_prediction = prediction;
        let kept = self.root.stats.load();
        // What is kept was valued around another score. Where there is no time to do that again, so is the rest.
        if kept.visits == 0 || task.limits.has_time_for(4 * self.table.pruning_time()) {
            let score = if kept.visits == 0 { evaluation.means.score } else { kept.means.score };
            self.utility =
                Utility::new(&task.params, task.game.size(), score, evaluation.uncertainty.is_some());
            if kept.visits > 0 {
                self.revalue(&self.root, task, &mut HashSet::new());
            }
        }

        let mut policy = evaluation.moves.to_vec();
        // A caller that must have a move gets a pass, which is never searched.
        if policy.is_empty() {
            policy.push((Move::Pass, 1.0));
        }
        let mut moves = policy.clone();
        if let Some(costs) = &task.limits.costs {
            costs.steer(&mut moves);
        }
        let mut root = self.root.write();
        self.root_symmetries = symmetries(task);
        if self.root_symmetries.len() > 1 {
            order_images(&mut moves, &root, thread, task);
            keep_first_images(&mut moves, task, &self.root_symmetries);
        }
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));

        let own = NodeStats { visits: root.own.visits + 1, ..self.utility.rate(&evaluation) };
        let (tried, edges) = self.first_edges(std::mem::take(&mut root), &moves, task);
        let mover = Some(task.color);
        *root = Body {
            mover,
            own,
            ownership: evaluation.ownership,
            moves: tried.into(),
            edges,
            ..Body::default()
        };
        root.offer(&moves);
        drop(root);
        self.root.update(&task.params);

        let rank = |mv: Move| moves.iter().position(|other| other.0 == mv).unwrap_or(usize::MAX);
        policy.sort_by_cached_key(|&(mv, _)| rank(mv));
        self.root_moves = policy;
    }

    /// Works out the utilities at and below a node anew.
    fn revalue(&self, node: &Node, task: &Task, done: &mut HashSet<*const Node>) {
        if !done.insert(node) {
            return;
        }
        let mut body = node.write();
        body.own.means = body.own.means.with_utility(self.utility.of(&body.own.means));
        for child in body.edges.iter().filter_map(|edge| edge.child.get()) {
            self.revalue(child, task, done);
        }
        drop(body);
        node.update(&task.params);
    }

    /// The edges of an earlier search that still apply, and one for a pass whose result is known.
    fn first_edges(&self, old: Body, moves: &[(Move, f32)], task: &Task) -> (Vec<(Move, f32)>, Vec<Edge>) {
        let find = |mv: Move| moves.iter().copied().find(|other| other.0 == mv);
        let mut edges: Vec<_> =
            old.moves.iter().zip(old.edges).filter_map(|(&(mv, _), edge)| Some((find(mv)?, edge))).collect();
        // A count that is known takes the place of the network's guess at it.
        if let Some((pass, result)) = find(Move::Pass).zip(task.result_of_passing()) {
            let guess = edges.iter().position(|&(entry, _)| entry == pass).map(|place| edges.remove(place).1);
            let visits = guess.map_or(0, |edge| edge.visits.load(SeqCst));
            let own = self.utility.rate_result(result).after(visits.max(1));
            let child = Node::new(0, Body { own, ..Body::default() }).into();
            edges.push((pass, Edge { visits: visits.into(), child, ..Edge::default() }));
        }
        edges.into_iter().unzip()
    }
}

/// Those that leave the stones and the allowed moves as they are.
fn symmetries(task: &Task) -> Vec<Symmetry> {
    let board = task.game.board();
    let size = task.game.size();
    let sets = [board.stones(Color::Black), board.stones(Color::White), task.allowed(0).points];
    let keeps =
        |symmetry: Symmetry, set: &PointSet| set.iter().all(|it| set.contains(symmetry.image(size, it)));
    let may_prune = task.params.prunes_symmetries && task.limits.restrictions.is_empty();
    let holds = |&symmetry: &Symmetry| {
        symmetry == Symmetry::default() || may_prune && sets.iter().all(|set| keeps(symmetry, set))
    };
    Symmetry::of(size).filter(holds).collect()
}

/// Which image stands for the others is chance, unless one has been searched before or the search is to repeat.
fn order_images(moves: &mut [(Move, f32)], root: &Body, thread: &mut SearchThread, task: &Task) {
    if task.params.symmetry().is_none() {
        moves.shuffle(&mut thread.rng);
    } else {
        // Black starts in the upper right, and White in the lower left.
        moves.sort_by_key(|(mv, _)| mv.point().map(|point| (Reverse(point.column()), point.row())));
        if task.color == Color::White {
            moves.reverse();
        }
    }
    let children = root.children();
    let visits =
        |mv: Move| children.iter().find(|child| child.mv == mv).map_or(0, |child| child.stats.visits);
    moves.sort_by_cached_key(|&(mv, _)| Reverse(visits(mv)));
}

fn keep_first_images(moves: &mut Vec<(Move, f32)>, task: &Task, symmetries: &[Symmetry]) {
    let mut seen = PointSet::EMPTY;
    moves.retain(|&(mv, _)| {
        let Some(point) = mv.point() else { return true };
        let is_first = !seen.contains(point);
        seen |= symmetries.iter().map(|symmetry| symmetry.image(task.game.size(), point)).collect();
        is_first
    });
}
