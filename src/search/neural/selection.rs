//! Which move to visit next.

use super::node::{Node, Summary};
use super::taste::Taste;
use crate::go::{Color, Move};
use crate::search::params::Params;

/// Exploration grows with the logarithm of the visits, from about this many on.
const GROWTH_BASE: f32 = 500.0;
/// The deviation of utilities in an ordinary position, and the weight of that guess.
const USUAL_SPREAD: f32 = 0.4;
const USUAL_SPREAD_WEIGHT: f32 = 2.0;
/// What a visit counts as while it is under way.
const VIRTUAL_LOSS: f32 = -1.4;

pub struct Selection<'a> {
    pub params: &'a Params,
    pub taste: Taste,
    pub untried_penalty: f32,
}

impl Selection<'_> {
    /// The index of an edge, which may be a new one.
    pub fn select(&self, node: &mut Node, mover: Color, cost: impl Fn(Move) -> f32) -> usize {
        let utility = |value| mover.sign() * self.taste.utility(value);
        let unrest = self.unrest(node);
        let visit_weight = node.summary.weight / node.summary.visits as f32;
        let reach = unrest * self.reach(node);
        let mut best = (f32::MIN, 0);
        let mut tried_share = 0.0;
        for (index, edge) in node.edges.iter().enumerate() {
            let done = edge.summary.weight;
            let pending = edge.in_flight as f32 * visit_weight;
            let known = utility(edge.summary.value);
            let pending_share = pending / (done + pending).max(f32::MIN_POSITIVE);
            let mean = known + pending_share * (VIRTUAL_LOSS - known);
            let urgency = mean - cost(edge.mv) + reach * edge.prior / (1.0 + done + pending);
            best = if urgency > best.0 { (urgency, index) } else { best };
            tried_share += edge.prior;
        }
        let Some(&(mv, prior)) = node.untried.last() else { return best.1 };
        // The tried moves say more about the others than the network does, the more of the odds they have.
        let instinct = utility(node.own.value);
        let trust = f32::min(tried_share, 1.0);
        let expected = instinct + trust * (utility(node.summary.value) - instinct);
        let penalty = unrest * self.untried_penalty * tried_share.sqrt();
        let urgency = expected - penalty - cost(mv) + reach * prior;
        let is_due = node.summary.visits as f32 > node.edges.len() as f32 * self.params.visits_per_new_move;
        if is_due || urgency > best.0 { node.try_next() } else { best.1 }
    }

    /// What a move's odds are worth against its results.
    fn reach(&self, node: &Node) -> f32 {
        let below = (node.summary.weight - node.own.weight).max(0.0);
        (self.params.exploration + self.params.exploration_growth * (below / GROWTH_BASE).ln_1p())
            * (below + 0.01).sqrt()
    }

    /// How large a difference in utility is ordinary here. It is small in a game that is decided.
    fn unrest(&self, node: &Node) -> f32 {
        let Summary { weight, variance, .. } = node.summary;
        let squares = variance * weight + USUAL_SPREAD.powi(2) * USUAL_SPREAD_WEIGHT;
        let spread = (squares / (weight.max(1.0) + USUAL_SPREAD_WEIGHT - 1.0)).sqrt() / USUAL_SPREAD;
        1.0 + self.params.exploration_by_variance * (spread - 1.0)
    }
}
