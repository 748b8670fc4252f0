//! A node's value, from its own evaluation and its children's values.

use super::node::{Node, Summary};
use super::taste::Taste;
use crate::search::params::Params;
use crate::search::value::Value;

/// Adds up summaries, each with its weight scaled.
#[derive(Default)]
struct Sums {
    weight: f32,
    weight_squares: f32,
    value: Value,
    utility: f32,
    utility_squares: f32,
}

impl Sums {
    fn add(&mut self, summary: &Summary, utility: f32, scale: f32) {
        let weight = scale * summary.weight;
        self.weight += weight;
        self.weight_squares += scale * scale * summary.weight_squares;
        self.value = self.value.plus(summary.value, weight);
        self.utility += weight * utility;
        self.utility_squares += weight * (utility * utility + summary.variance);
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

    fn mean(&self, visits: u32) -> Summary {
        let Value { win, lead } = Value::default().plus(self.value, self.weight.recip());
        let variance = (self.utility_squares / self.weight - (self.utility / self.weight).powi(2)).max(0.0);
        let value = Value { win: win.clamp(0.0, 1.0), lead };
        Summary { visits, weight: self.weight, weight_squares: self.weight_squares, value, variance }
    }
}

impl Node {
    /// Works the summary out anew, after one more visit.
    pub fn update(&mut self, taste: Taste, params: &Params) {
        let mut sums = self.children(taste, params);
        let mut own = self.own;
        if let Some(share) = &mut self.bias {
            if sums.weight > 0.0 {
                share.report(sums.mean(0).value.plus(own.value, -1.0), sums.weight);
            }
            let Value { win, lead } = own.value.plus(share.bias(), params.bias_correction);
            own.value = Value { win: win.clamp(0.0, 1.0), lead };
        }
        let weight = sums.weight + own.weight;
        sums.add(&own, taste.utility(own.value), params.own_weight);
        self.summary = sums.scaled_to(weight).mean(self.summary.visits + 1);
    }

    /// A move that was only tried to be ruled out would not be played, so it counts for less.
    fn children(&self, taste: Taste, params: &Params) -> Sums {
        let visited = self.edges.iter().map(|edge| &edge.summary).filter(|summary| summary.visits > 0);
        let rated = visited.map(|summary| (summary, taste.utility(summary.value)));
        let mut plain = Sums::default();
        let mut weighted = Sums::default();
        for (summary, utility) in rated.clone() {
            plain.add(summary, utility, 1.0);
        }
        let mean = plain.utility / plain.weight;
        let sign = self.mover.map_or(0.0, |mover| mover.sign());
        for (summary, utility) in rated {
            let standard_errors = sign * (utility - mean) * (1.5 * summary.weight.sqrt()).sqrt();
            // The chance that the move is above the mean, by a distribution with heavy tails.
            let chance = 0.5 + 0.5 * standard_errors / (standard_errors.powi(2) + 2.0).sqrt();
            weighted.add(summary, utility, (chance + 1e-4).powf(params.value_weighting));
        }
        weighted.scaled_to(plain.weight)
    }
}
