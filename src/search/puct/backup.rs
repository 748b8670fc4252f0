//! A node's value, from its own evaluation and its children's values.

use super::node::{Node, NodeStats};
use super::utility::ScoreUtility;
use crate::search::params::Params;
use crate::search::value::Value;

/// Adds up stats, each with its weight scaled.
#[derive(Default)]
struct Sums {
    weight: f32,
    weight_squares: f32,
    value: Value,
    utility: f32,
    utility_squares: f32,
}

impl Sums {
    fn add(&mut self, stats: &NodeStats, utility: f32, scale: f32) {
        let weight = scale * stats.weight;
        self.weight += weight;
        self.weight_squares += scale * scale * stats.weight_squares;
        self.value = self.value.plus(stats.value, weight);
        self.utility += weight * utility;
        self.utility_squares += weight * (utility * utility + stats.variance);
    }

    fn scaled_to(self, weight: f32) -> Sums {
        let scale = weight / self.weight.max(f32::MIN_POSITIVE);
        Sums {
            weight,
            weight_squares: self.weight_squares * scale * scale,
            value: Value::default().plus(self.value, scale),
            utility: self.utility * scale,
            utility_squares: self.utility_squares * scale,
        }
    }

    fn mean(&self, visits: u32) -> NodeStats {
        let Value { win, lead } = Value::default().plus(self.value, self.weight.recip());
        let variance = (self.utility_squares / self.weight - (self.utility / self.weight).powi(2)).max(0.0);
        let value = Value { win: win.clamp(0.0, 1.0), lead };
        NodeStats { visits, weight: self.weight, weight_squares: self.weight_squares, value, variance }
    }
}

impl Node {
    /// Works the stats out anew, after one more visit.
    pub fn update(&mut self, score_utility: ScoreUtility, params: &Params) {
        let mut sums = self.children(score_utility, params);
        let mut own = self.own;
        if let Some(share) = &mut self.bias {
            if sums.weight > 0.0 {
                share.report(sums.mean(0).value.plus(own.value, -1.0), sums.weight);
            }
            let Value { win, lead } = own.value.plus(share.bias(), params.bias_correction);
            own.value = Value { win: win.clamp(0.0, 1.0), lead };
        }
        let weight = sums.weight + own.weight;
        sums.add(&own, score_utility.utility(own.value), params.own_weight);
        self.stats = sums.scaled_to(weight).mean(self.stats.visits + 1);
    }

    /// A move that was only tried to be ruled out would not be played, so it counts for less.
    fn children(&self, score_utility: ScoreUtility, params: &Params) -> Sums {
        let visited = self.edges.iter().map(|edge| &edge.stats).filter(|stats| stats.visits > 0);
        let rated = visited.map(|stats| (stats, score_utility.utility(stats.value)));
        let mut plain = Sums::default();
        let mut weighted = Sums::default();
        for (stats, utility) in rated.clone() {
            plain.add(stats, utility, 1.0);
        }
        let mean = plain.utility / plain.weight;
        let sign = self.mover.map_or(0.0, |mover| mover.sign());
        for (stats, utility) in rated {
            let standard_errors = sign * (utility - mean) * (1.5 * stats.weight.sqrt()).sqrt();
            // The chance that the move is above the mean, by a distribution with heavy tails.
            let chance = 0.5 + 0.5 * standard_errors / (standard_errors.powi(2) + 2.0).sqrt();
            weighted.add(stats, utility, (chance + 1e-4).powf(params.value_weighting));
        }
        weighted.scaled_to(plain.weight)
    }
}
