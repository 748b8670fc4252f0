//! Which of a node's moves would be played. Each gets a selection value, in units of weight.

use super::node::Child;
use super::selection::Puct;
use super::stats::NodeStats;

/// A lower confidence bound on a move's utility for the mover.
#[derive(Clone, Copy)]
pub struct Lcb {
    pub bound: f32,
    /// How far that lies below the mean.
    pub margin: f32,
}

impl Puct<'_> {
    /// The weights, with those at the root cut down to what they deserve in retrospect.
    pub fn deserved_weights(&self, node: &NodeStats, children: &[Child]) -> Vec<f32> {
        let mut weights: Vec<f32> = children.iter().map(|child| child.stats.weight).collect();
        let Some(favourite) = favourite(children).filter(|_| self.is_root) else { return weights };
        let scale = self.exploration_scale(node, children);
        let best = &children[favourite];
        let best_score = self.utility(best) + scale * best.prior / (1.0 + best.stats.weight);
        for (index, (weight, child)) in weights.iter_mut().zip(children).enumerate() {
            // This much would bring its PUCT score down to the favourite's.
            let shortfall = best_score - self.utility(child);
            let needed = if shortfall > 0.0 { scale * child.prior / shortfall - 1.0 } else { f32::INFINITY };
            if index != favourite {
                *weight = needed.clamp(0.0, *weight).ceil();
            }
        }
        weights
    }

    /// The same, but of the well-visited moves the one with the highest LCB is raised above the others.
    pub fn selection_values(&self, node: &NodeStats, children: &[Child]) -> Vec<f32> {
        let mut values = self.deserved_weights(node, children);
        let Some(favourite) = favourite(children).filter(|_| self.params.uses_lcb) else { return values };
        let lcbs: Vec<Lcb> = children.iter().map(|child| self.lcb(child)).collect();
        let least = self.params.lcb_least_share * values[favourite];
        let contenders = (0..children.len()).filter(|&index| values[index] > 0.0 && values[index] >= least);
        let surest = contenders.rev().max_by(|&a, &b| lcbs[a].bound.total_cmp(&lcbs[b].bound));
        let Some(surest) = surest else { return values };
        let mut raised = values[surest];
        for (lcb, value) in lcbs.iter().zip(&values) {
            // A rival would need about this many times its weight to narrow its bound by that much.
            let excess = lcbs[surest].bound - lcb.bound;
            if excess >= 0.0 {
                raised = raised.max(((lcb.margin + excess) / (lcb.margin + 0.2 * excess)).powi(2) * value);
            }
        }
        values[surest] = raised;
        values
    }

    pub fn lcb(&self, child: &Child) -> Lcb {
        let NodeStats { weight, weight_squares, means, .. } = child.stats;
        // Few visits say little of their own variance, so an imagined one has the greatest that there is.
        let imagined = weight / (weight * weight / weight_squares).powi(3);
        let variance =
            means.utility_variance().max(1e-8) + self.radius.powi(2) * imagined / (weight + imagined);
        let samples = (weight + imagined).powi(2) / (weight_squares + imagined * imagined);
        let margin = self.params.lcb_stdevs * (variance / samples).sqrt();
        Lcb { bound: self.utility(child) - margin, margin }
    }
}

/// The move with the most weight, not counting a last visit that may have been luck.
fn favourite(children: &[Child]) -> Option<usize> {
    let merit = |index: usize| {
        let Child { prior, stats, .. } = children[index];
        stats.weight * (1.0 - (stats.visits as f32).recip()) + 2.0 * prior
    };
    (0..children.len()).rev().max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
}
