//! What the graph has found, as a report has it.

use super::graph::Graph;
use super::node::{Child, Node, NodeRef};
use super::stats::NodeStats;
use crate::go::{Color, Move, Size};
use crate::search::ownership::{OwnershipStats, OwnershipSums};
use crate::search::report::{Candidate, LONGEST_LINE, RootStats};
use crate::search::task::Task;

/// A child with less than this share of the least that is followed further is left out of the ownership.
const NEGLIGIBLE: f32 = 0.01;

impl Graph {
    pub(super) fn findings(&self, task: &Task) -> RootStats {
        let color = task.color;
        let size = task.game.size();
        let stats = self.root.stats.load();
        let root = self.root.read();
        let children = root.visited_children();
        let puct = self.puct(task, color, true);

        // The moves that were only explored are left out of the root's figures.
        let weights = puct.deserved_weights(&stats, &children);
        let total = root.own.weight + weights.iter().sum::<f32>();
        let weighted = children.iter().zip(weights).map(|(child, weight)| child.stats.means * weight);
        let means = weighted.fold(root.own.means * root.own.weight, |sum, means| sum + means) * total.recip();
        let value = means.value_for(color);
        let details = NodeStats { means, ..stats }.details_for(color);

        let selection_values = puct.selection_values(&stats, &children);
        let candidate = |&(mv, prior): &(Move, f32)| {
            let index = children.iter().position(|child| child.mv == mv);
            let found = index.and_then(|index| Some((&children[index], children[index].node?, index)));
            let Some((child, node, index)) = found else {
                return Candidate::untried(mv, prior, value, details);
            };
            let own = node.stats.load();
            let plain = Candidate::untried(mv, prior, own.means.value_for(color), details);
            let lcb = puct.lcb(child);
            let (line, edge_visits) = self.line(task, child).into_iter().unzip();
            let wants_ownership = task.limits.options.wants_move_ownership;
            Candidate {
                visits: own.visits,
                lcb: plain.win_rate - 0.5 * lcb.margin / puct.radius.max(f32::EPSILON),
                line,
                edge_visits,
                edge_weight: child.stats.weight,
                selection_value: selection_values[index],
                utility_lcb: lcb.bound,
                details: own.details_for(color),
                ownership_stats: wants_ownership.then(|| ownership(node, size)).flatten().map(Box::new),
                ..plain
            }
        };
        let mut candidates: Vec<Candidate> = self.root_moves.iter().map(candidate).collect();
        candidates
            .sort_by(|a, b| b.selection_value.total_cmp(&a.selection_value).then(b.visits.cmp(&a.visits)));
        drop(children);
        drop(root);

        RootStats {
            network: Some(self.cached.network.name().into()),
            candidates,
            symmetries: self.root_symmetries.clone(),
            visits: stats.visits,
            value,
            details,
            ownership_stats: ownership(&self.root, size).unwrap_or_default(),
            prediction: Some(self.root_prediction.clone()),
        }
    }

    /// The moves that would be played, each with the visits of its position and of its edge.
    fn line(&self, task: &Task, first: &Child) -> Vec<((Move, u32), u32)> {
        let step = |child: &Child| Some((child.mv, child.stats.visits, child.node?.clone()));
        let next = |(_, _, node): &(Move, u32, NodeRef)| {
            let body = node.read();
            let children = body.visited_children();
            let mover: Color = body.mover?;
            let values = self.puct(task, mover, false).selection_values(&node.stats.load(), &children);
            step(children.iter().zip(values).rev().max_by(|a, b| a.1.total_cmp(&b.1))?.0)
        };
        let steps = std::iter::successors(step(first), next).take(LONGEST_LINE);
        steps.map(|(mv, edge_visits, node)| ((mv, node.visits()), edge_visits)).collect()
    }
}

/// The mean over the evaluations at and below a node, which leans towards the main lines.
fn ownership(node: &Node, size: Size) -> Option<OwnershipStats> {
    let mut sums = OwnershipSums::new(size);
    let least_share = 0.5 / (node.visits() as f32).powf(0.75);
    gather(node, 1.0, least_share, &mut sums).then(|| sums.stats())
}

/// Adds a node and those below it with this much weight in all, and says whether it could.
fn gather(node: &Node, share: f32, least_share: f32, sums: &mut OwnershipSums) -> bool {
    let body = node.read();
    let children = if share < least_share { Vec::new() } else { body.visited_children() };
    let weight: f32 = children.iter().map(|child| child.stats.weight).sum();
    let squares: f32 = children.iter().map(|child| child.stats.weight.powi(2)).sum();
    let below = share * weight / (weight + body.own.weight);
    let mut own_share = share;
    for child in &children {
        let share = below * child.stats.weight.powi(2) / squares;
        let matters = share >= NEGLIGIBLE * least_share;
        if matters && child.node.is_some_and(|node| gather(node, share, least_share, sums)) {
            own_share -= share;
        }
    }
    if body.ownership.is_known() {
        sums.add(body.ownership.owners(), own_share);
    }
    body.ownership.is_known()
}
