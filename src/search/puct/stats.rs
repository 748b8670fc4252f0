//! What the evaluations at and below a position come to.

use std::ops::{Add, Mul};

use crate::go::Color;
use crate::search::report::Details;
use crate::search::value::Value;

/// The figures that are averaged, for Black.
#[derive(Clone, Copy, Debug, Default)]
pub struct Means {
    /// With half a win for no result.
    pub win: f32,
    pub no_result: f32,
    pub lead: f32,
    /// The final score that the network's own play would give.
    pub score: f32,
    pub score_squared: f32,
    pub utility: f32,
    pub utility_squared: f32,
}

impl Means {
    /// Of a finished game.
    pub fn exact(Value { win, lead }: Value) -> Means {
        Means { win, lead, score: lead, score_squared: lead * lead, ..Means::default() }
    }

    pub fn with_utility(self, utility: f32) -> Means {
        Means { utility, utility_squared: utility * utility, ..self }
    }

    pub fn score_stdev(&self) -> f32 {
        (self.score_squared - self.score * self.score).max(0.0).sqrt()
    }

    pub fn utility_variance(&self) -> f32 {
        (self.utility_squared - self.utility * self.utility).max(0.0)
    }

    pub fn value_for(&self, color: Color) -> Value {
        Value { win: self.win.clamp(0.0, 1.0), lead: self.lead }.seen_by(color)
    }

    fn zip(self, other: Means, combine: impl Fn(f32, f32) -> f32) -> Means {
        Means {
            win: combine(self.win, other.win),
            no_result: combine(self.no_result, other.no_result),
            lead: combine(self.lead, other.lead),
            score: combine(self.score, other.score),
            score_squared: combine(self.score_squared, other.score_squared),
            utility: combine(self.utility, other.utility),
            utility_squared: combine(self.utility_squared, other.utility_squared),
        }
    }
}

impl Add for Means {
    type Output = Means;

    fn add(self, other: Means) -> Means {
        self.zip(other, f32::add)
    }
}

impl Mul<f32> for Means {
    type Output = Means;

    fn mul(self, factor: f32) -> Means {
        self.zip(self, |figure, _| figure * factor)
    }
}

/// A weighted mean of evaluations.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeStats {
    pub visits: u32,
    pub weight: f32,
    /// The sum of the weights' squares.
    pub weight_squares: f32,
    pub means: Means,
}

impl NodeStats {
    pub fn of(means: Means, weight: f32) -> NodeStats {
        NodeStats { visits: 1, weight, weight_squares: weight * weight, means }
    }

    /// The same results, from another number of visits.
    pub fn after(self, visits: u32) -> NodeStats {
        let share = visits as f32 / self.visits.max(1) as f32;
        NodeStats { visits, weight: self.weight * share, weight_squares: self.weight_squares * share, ..self }
    }

    pub fn details_for(&self, color: Color) -> Details {
        Details {
            weight: self.weight,
            utility: color.sign() * self.means.utility,
            score: color.sign() * self.means.score,
            score_stdev: self.means.score_stdev(),
            no_result: self.means.no_result,
        }
    }
}
