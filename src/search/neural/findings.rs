//! The moves at the root, as a report has them, and which is best.

use super::Graph;
use super::node::{Edge, Summary};
use crate::go::Move;
use crate::search::report::{Candidate, Findings, LONGEST_LINE};
use crate::search::tree::Task;

/// A move needs this share of the favourite's weight to overtake it by its lower bound.
const CONTENDER_SHARE: f32 = 0.15;

impl Graph {
    /// Of the well-visited moves, the one with the highest lower bound is the best.
    pub(super) fn find(&self, task: &Task) -> Findings {
        let root = self.root.lock();
        let color = task.color;
        let utility = |summary: &Summary| color.sign() * self.taste.utility(summary.value);
        let bound = |summary: &Summary| utility(summary) - task.params.caution * standard_error(summary);
        let visited = || root.edges.iter().filter(|edge| edge.summary.visits > 0);

        let candidate = |&(mv, prior): &(Move, f32)| {
            let edge = visited().find(|edge| edge.mv == mv);
            let summary = edge.map_or(&root.summary, |edge| &edge.summary);
            let untried = Candidate::untried(mv, prior, summary.value.seen_by(color), utility(summary));
            let Some(edge) = edge else { return untried };
            Candidate {
                visits: summary.visits,
                lower_bound: (untried.win_rate - (untried.utility - bound(summary)) / 2.0).max(0.0),
                utility_bound: bound(summary),
                line: line(edge),
                ..untried
            }
        };
        let mut candidates: Vec<Candidate> = self.root_moves.iter().map(candidate).collect();
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));

        let least = CONTENDER_SHARE * visited().map(|edge| edge.summary.weight).fold(0.0, f32::max);
        let merit = |edge: &Edge| bound(&edge.summary) - task.limits.cost_of(edge.mv);
        let contenders = visited().filter(|edge| edge.summary.weight >= least);
        let best = contenders.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|edge| edge.mv);
        let place = candidates.iter().position(|candidate| Some(candidate.mv) == best).unwrap_or(0);
        candidates[..=place].rotate_right(1);

        Findings {
            network: Some(self.guide.network.name().into()),
            candidates,
            symmetries: self.root_symmetries.clone(),
            visits: root.summary.visits,
            value: root.summary.value.seen_by(color),
            utility: utility(&root.summary),
        }
    }
}

/// Of the utility. Few visits say little of their own variance.
fn standard_error(summary: &Summary) -> f32 {
    let samples = summary.weight.powi(2) / summary.weight_squares;
    ((summary.variance + samples.powi(-2)) / samples).sqrt()
}

fn line(first: &Edge) -> Vec<(Move, u32)> {
    let mut line = vec![(first.mv, first.summary.visits)];
    let mut next = first.child.clone();
    while let Some(node) = next.take().filter(|_| line.len() < LONGEST_LINE) {
        let node = node.lock();
        let favourite = node.edges.iter().rev().max_by_key(|edge| edge.summary.visits);
        if let Some(edge) = favourite.filter(|edge| edge.summary.visits > 0) {
            line.push((edge.mv, edge.summary.visits));
            next = edge.child.clone();
        }
    }
    line
}
