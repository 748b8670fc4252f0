//! A node's value, from its own evaluation and its children's values.

use std::f64::consts::PI;
use std::sync::atomic::Ordering::SeqCst;

use super::node::{Body, Child, Node};
use super::stats::NodeStats;
use crate::search::params::Params;

impl Node {
    /// Works the stats out anew, or leaves that to a thread that is already at it.
    pub fn update(&self, params: &Params) {
        let mut due = if self.updates_due.fetch_add(1, SeqCst) == 0 { 1 } else { 0 };
        while due > 0 {
            self.stats.store(self.read().stats(params));
            due = self.updates_due.fetch_sub(due, SeqCst) - due;
        }
    }
}

impl Body {
    fn stats(&self, params: &Params) -> NodeStats {
        let children = self.visited_children();
        let sign = self.mover.map_or(0.0, |mover| mover.sign());
        let mut weights: Vec<f32> = children.iter().map(|child| child.stats.weight).collect();
        let evidence: f32 = weights.iter().sum();
        if children.len() > 1 {
            if params.prunes_noise {
                prune_noise(&mut weights, &children, sign, params.noise_utility_scale);
            }
            favour_good_moves(&mut weights, &children, sign, params.value_weight_exponent);
        }

        let mut sums = NodeStats::default();
        for (child, &weight) in children.iter().zip(&weights) {
            add(&mut sums, &child.stats, weight);
        }
        let mut own = self.own;
        if let Some(share) = &self.bias {
            if sums.weight > 0.0 {
                let error = sums.means.utility / sums.weight - own.means.utility;
                share.report(error, evidence.powf(params.bias_weight_exponent));
            }
            own.means = own.means.with_utility(own.means.utility + params.bias_factor * share.bias());
        }
        add(&mut sums, &own, own.weight);
        NodeStats { means: sums.means * sums.weight.recip(), ..sums }
    }
}

/// Adds `stats` to sums of weighted means, as if its weight were `weight`.
fn add(sums: &mut NodeStats, stats: &NodeStats, weight: f32) {
    sums.visits += stats.visits;
    sums.weight += weight;
    sums.weight_squares += (weight / stats.weight).powi(2) * stats.weight_squares;
    sums.means = sums.means + stats.means * weight;
}

/// Takes weight from a move that is worse than the likelier ones, if it has over twice what its prior deserves.
fn prune_noise(weights: &mut [f32], children: &[Child], sign: f32, utility_scale: f32) {
    let mut utility_so_far = 0.0;
    let mut weight_so_far = 0.0;
    let mut prior_so_far = 0.0;
    for (weight, child) in weights.iter_mut().zip(children) {
        let utility = sign * child.stats.means.utility;
        let prior = child.prior.max(1e-30);
        if weight_so_far > 0.0 {
            let gap: f32 = utility_so_far / weight_so_far - utility;
            let deserved = 2.0 * weight_so_far * prior / prior_so_far;
            if gap > 0.0 && *weight > deserved {
                *weight = deserved + (*weight - deserved) * (-gap / utility_scale).exp();
            }
        }
        utility_so_far += utility * *weight;
        weight_so_far += *weight;
        prior_so_far += prior;
    }
}

/// A move that was only tried to be ruled out would not be played, so some of its weight goes to the better ones.
fn favour_good_moves(weights: &mut [f32], children: &[Child], sign: f32, exponent: f32) {
    let total: f32 = weights.iter().sum();
    let weighted = children.iter().zip(&*weights).map(|(child, weight)| child.stats.means.utility * weight);
    let mean = weighted.sum::<f32>() / total;
    for (weight, child) in weights.iter_mut().zip(children) {
        let standard_errors = sign * (child.stats.means.utility - mean) * (1.5 * weight.sqrt()).sqrt();
        *weight *= (student_cdf(standard_errors) + 1e-4).powf(exponent);
    }
    let scale = total / weights.iter().sum::<f32>();
    for weight in weights {
        *weight *= scale;
    }
}

/// Of Student's t with three degrees of freedom, whose tails are heavy.
fn student_cdf(t: f32) -> f32 {
    let x = f64::from(t) / 3f64.sqrt();
    (0.5 + (x / (1.0 + x * x) + x.atan()) / PI) as f32
}
