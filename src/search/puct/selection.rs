//! PUCT: which move to visit next.

use std::f32::consts::TAU;

use rand::{Rng, RngExt};

use super::node::{Body, Child};
use super::stats::NodeStats;
use crate::go::Move;
use crate::search::costs::MoveCosts;
use crate::search::params::Params;

/// How the mover at one node rates its moves.
pub struct Puct<'a> {
    pub params: &'a Params,
    /// The greatest utility that there is.
    pub radius: f32,
    /// What turns Black's utility into the mover's.
    pub sign: f32,
    pub is_root: bool,
    pub costs: Option<&'a MoveCosts>,
}

impl Puct<'_> {
    /// The index of the move with the highest PUCT score, which may be the first untried one. A thread that
    /// `would_idle` takes any other before one whose position is being evaluated.
    pub fn select(&self, node: &NodeStats, body: &Body, would_idle: bool, rng: &mut impl Rng) -> usize {
        let children = body.children();
        let scale = self.exploration_scale(node, &children);
        let fpu = self.fpu(node, body, &children);
        let noise = self.params.wide_root_noise.filter(|&noise| self.is_root && noise > 0.0);
        let mut score = |utility: f32, prior: f32, weight: f32| {
            let (prior, bonus) = noise.map_or((prior, 0.0), |noise| widened(prior, noise, rng));
            utility + bonus + scale * prior / (1.0 + weight)
        };

        let mut best = (f32::MIN, 0);
        for (index, child) in children.iter().enumerate() {
            let known = if child.node.is_some() { self.utility(child) } else { fpu - self.cost(child.mv) };
            let losses = child.in_flight as f32 * self.params.virtual_losses;
            let lost_share = losses / (losses + child.stats.weight.max(0.25));
            let utility = known + lost_share * (-self.radius - known);
            let score = score(utility, child.prior, child.stats.weight + losses);
            let is_taken = would_idle && child.node.is_none() && child.in_flight > 0;
            if score > best.0 && !is_taken {
                best = (score, index);
            }
        }
        let Some(&(mv, prior)) = body.untried().first() else { return best.1 };
        let is_due = node.visits as f32 > children.len() as f32 * self.params.visits_per_new_move;
        if is_due || score(fpu - self.cost(mv), prior, 0.0) > best.0 { children.len() } else { best.1 }
    }

    /// For the mover, less what the move costs.
    pub fn utility(&self, child: &Child) -> f32 {
        self.sign * child.stats.means.utility - self.cost(child.mv)
    }

    fn cost(&self, mv: Move) -> f32 {
        self.costs.map_or(0.0, |costs| costs.of(mv))
    }

    /// First-play urgency: the utility that an untried move is taken to have.
    fn fpu(&self, node: &NodeStats, body: &Body, children: &[Child]) -> f32 {
        let Params { fpu_reduction, root_fpu_reduction, fpu_blend_power, .. } = *self.params;
        let policy_visited: f32 = children.iter().map(|child| child.prior).sum();
        // The tried moves say more about the others than the network does, the more of the policy they have.
        let raw = body.own.means.utility;
        let parent = raw + policy_visited.powf(fpu_blend_power).min(1.0) * (node.means.utility - raw);
        let reduction = if self.is_root { root_fpu_reduction } else { fpu_reduction };
        self.sign * parent - reduction * policy_visited.sqrt()
    }

    /// What a move's prior is worth against its utility.
    pub fn exploration_scale(&self, node: &NodeStats, children: &[Child]) -> f32 {
        let Params { cpuct, cpuct_log, cpuct_base, .. } = *self.params;
        let weight: f32 = children.iter().map(|child| child.stats.weight).sum();
        let cpuct = cpuct + cpuct_log * (1.0 + weight / cpuct_base).ln();
        cpuct * (weight + 0.01).sqrt() * self.stdev_factor(node)
    }

    /// How large a difference in utility is ordinary here. It is small in a game that is decided.
    fn stdev_factor(&self, &NodeStats { weight, means, .. }: &NodeStats) -> f32 {
        let Params { stdev_prior, stdev_prior_weight, stdev_scale, .. } = *self.params;
        if weight <= 1.0 {
            return 1.0;
        }
        let squares = means.utility_variance() * weight
            + stdev_prior.powi(2) * stdev_prior_weight
            + means.utility.powi(2);
        let stdev = (squares / (weight + stdev_prior_weight - 1.0)).sqrt();
        1.0 + stdev_scale * (stdev / stdev_prior - 1.0)
    }
}

/// A flatter prior, and half of the time a random bonus for the move's utility.
fn widened(prior: f32, noise: f32, rng: &mut impl Rng) -> (f32, f32) {
    let mut bonus = 0.0;
    if rng.random() {
        let normal = (-2.0 * (1.0 - rng.random::<f32>()).ln()).sqrt() * (TAU * rng.random::<f32>()).cos();
        bonus = noise * normal.abs();
    }
    (prior.powf((1.0 + 4.0 * noise).recip()), bonus)
}
