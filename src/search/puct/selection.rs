//! PUCT: which move to visit next.

use super::node::{Edge, Node, NodeStats};
use super::utility::ScoreUtility;
use crate::go::{Color, Move};
use crate::search::params::Params;

/// cPUCT grows with the logarithm of the visits, from about this many on.
const CPUCT_BASE: f32 = 500.0;
/// The deviation of utilities in an ordinary position, and the weight of that guess.
const UTILITY_STDEV_PRIOR: f32 = 0.4;
const UTILITY_STDEV_PRIOR_WEIGHT: f32 = 2.0;
/// What a visit counts as while it is under way.
const VIRTUAL_LOSS: f32 = -1.4;

pub struct Puct<'a> {
    pub params: &'a Params,
    pub score_utility: ScoreUtility,
    pub fpu_reduction: f32,
    pub mover: Color,
}

impl Puct<'_> {
    /// The index of the edge with the highest PUCT score, which may be a new one.
    pub fn select(&self, node: &mut Node, cost: impl Fn(Move) -> f32) -> usize {
        let stdev_factor = self.stdev_factor(node);
        let exploration_scale = stdev_factor * self.exploration_scale(node);
        let weight_per_visit = node.stats.weight / node.stats.visits as f32;
        let mut best_score = f32::MIN;
        let mut best = 0;
        let mut policy_visited = 0.0;
        for (index, edge) in node.edges.iter().enumerate() {
            let pending = edge.in_flight as f32 * weight_per_visit;
            let exploration = exploration_scale * edge.prior / (1.0 + edge.stats.weight + pending);
            let score = self.with_virtual_loss(edge, pending) - cost(edge.mv) + exploration;
            if score > best_score {
                best_score = score;
                best = index;
            }
            policy_visited += edge.prior;
        }
        let Some(&(mv, prior)) = node.untried.last() else { return best };
        let score = self.fpu(node, policy_visited, stdev_factor) - cost(mv) + exploration_scale * prior;
        let is_due = node.stats.visits as f32 > node.edges.len() as f32 * self.params.visits_per_new_move;
        if is_due || score > best_score { node.try_next() } else { best }
    }

    fn utility(&self, stats: &NodeStats) -> f32 {
        self.mover.sign() * self.score_utility.utility(stats.value)
    }

    /// An edge's utility, with `pending` weight of visits that are under way.
    fn with_virtual_loss(&self, edge: &Edge, pending: f32) -> f32 {
        let known = self.utility(&edge.stats);
        let pending_share = pending / (edge.stats.weight + pending).max(f32::MIN_POSITIVE);
        known + pending_share * (VIRTUAL_LOSS - known)
    }

    /// First-play urgency: the utility that an untried move is taken to have.
    fn fpu(&self, node: &Node, policy_visited: f32, stdev_factor: f32) -> f32 {
        // The tried moves say more about the others than the network does, the more of the policy they have.
        let raw = self.utility(&node.own);
        let parent = raw + policy_visited.min(1.0) * (self.utility(&node.stats) - raw);
        parent - stdev_factor * self.fpu_reduction * policy_visited.sqrt()
    }

    /// What a move's prior is worth against its utility.
    fn exploration_scale(&self, node: &Node) -> f32 {
        let child_weight = (node.stats.weight - node.own.weight).max(0.0);
        let cpuct = self.params.cpuct + self.params.cpuct_log * (child_weight / CPUCT_BASE).ln_1p();
        cpuct * (child_weight + 0.01).sqrt()
    }

    /// How large a difference in utility is ordinary here. It is small in a game that is decided.
    fn stdev_factor(&self, node: &Node) -> f32 {
        let NodeStats { weight, variance, .. } = node.stats;
        let squares = variance * weight + UTILITY_STDEV_PRIOR.powi(2) * UTILITY_STDEV_PRIOR_WEIGHT;
        let stdev = (squares / (weight.max(1.0) + UTILITY_STDEV_PRIOR_WEIGHT - 1.0)).sqrt();
        1.0 + self.params.cpuct_stdev_scale * (stdev / UTILITY_STDEV_PRIOR - 1.0)
    }
}
