//! The moves at the root, as a report has them, and which is best.

use super::graph::Graph;
use super::node::{Edge, NodeStats};
use crate::go::Move;
use crate::search::report::{Candidate, LONGEST_LINE, RootStats};
use crate::search::task::Task;

/// A move needs this share of the favourite's weight to overtake it by its LCB.
const CONTENDER_SHARE: f32 = 0.15;

impl Graph {
    /// Of the well-visited moves, the one with the highest lower confidence bound (LCB) is the best.
    pub(super) fn rank_moves(&self, task: &Task) -> RootStats {
        let root = self.root.lock();
        let color = task.color;
        let utility = |stats: &NodeStats| color.sign() * self.score_utility.utility(stats.value);
        let lcb = |stats: &NodeStats| utility(stats) - task.params.lcb_stdevs * standard_error(stats);
        let visited = || root.edges.iter().filter(|edge| edge.stats.visits > 0);

        let candidate = |&(mv, prior): &(Move, f32)| {
            let edge = visited().find(|edge| edge.mv == mv);
            let stats = edge.map_or(&root.stats, |edge| &edge.stats);
            let untried = Candidate::untried(mv, prior, stats.value.seen_by(color), utility(stats));
            let Some(edge) = edge else { return untried };
            Candidate {
                visits: stats.visits,
                lcb: (untried.win_rate - (untried.utility - lcb(stats)) / 2.0).max(0.0),
                utility_lcb: lcb(stats),
                line: line(edge),
                ..untried
            }
        };
        let mut candidates: Vec<Candidate> = self.root_moves.iter().map(candidate).collect();
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));

        let least = CONTENDER_SHARE * visited().map(|edge| edge.stats.weight).fold(0.0, f32::max);
        let selection_value = |edge: &Edge| lcb(&edge.stats) - task.limits.cost_of(edge.mv);
        let contenders = visited().filter(|edge| edge.stats.weight >= least);
        let best =
            contenders.max_by(|a, b| selection_value(a).total_cmp(&selection_value(b))).map(|edge| edge.mv);
        let place = candidates.iter().position(|candidate| Some(candidate.mv) == best).unwrap_or(0);
        candidates[..=place].rotate_right(1);

        RootStats {
            network: Some(self.cached.network.name().into()),
            candidates,
            symmetries: self.root_symmetries.clone(),
            visits: root.stats.visits,
            value: root.stats.value.seen_by(color),
            utility: utility(&root.stats),
        }
    }
}

/// Of the utility. Few visits say little of their own variance.
fn standard_error(stats: &NodeStats) -> f32 {
    let samples = stats.weight.powi(2) / stats.weight_squares;
    ((stats.variance + samples.powi(-2)) / samples).sqrt()
}

fn line(first: &Edge) -> Vec<(Move, u32)> {
    let mut line = vec![(first.mv, first.stats.visits)];
    let mut next = first.child.clone();
    while let Some(node) = next.take().filter(|_| line.len() < LONGEST_LINE) {
        let node = node.lock();
        let favourite = node.edges.iter().rev().max_by_key(|edge| edge.stats.visits);
        if let Some(edge) = favourite.filter(|edge| edge.stats.visits > 0) {
            line.push((edge.mv, edge.stats.visits));
            next = edge.child.clone();
        }
    }
    line
}
