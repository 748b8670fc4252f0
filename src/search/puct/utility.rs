//! How a search weighs points against winning, and a sure evaluation against a doubtful one.

use std::f64::consts::FRAC_2_PI;

use super::evaluation::Evaluation;
use super::stats::{Means, NodeStats};
use crate::go::Size;
use crate::search::params::Params;
use crate::search::value::Value;

/// One of the two terms for the score: an arctangent, from -`factor` to `factor`.
#[derive(Clone, Copy, Debug, Default)]
struct ScoreTerm {
    factor: f32,
    center: f32,
    /// The points that take it half of the way.
    scale: f32,
}

impl ScoreTerm {
    /// Its mean over a normal distribution of the score, by the trapezoid rule.
    fn expected(self, score: f32, stdev: f32) -> f32 {
        let mean = f64::from((score - self.center) / self.scale);
        let spread = f64::from(stdev / self.scale);
        // In deviations. The wider the distribution, the steeper the arctangent is beside it.
        let step = (0.8 / spread).clamp(0.1, 1.0);
        let mut sum = mean.atan();
        let mut total = 1.0;
        for z in (1..=(4.0 / step) as u32).map(|index| f64::from(index) * step) {
            let density = (-0.5 * z * z).exp();
            // This is atan(mean + z × spread) + atan(mean − z × spread).
            sum += density * (2.0 * mean).atan2(1.0 - mean * mean + (z * spread).powi(2));
            total += 2.0 * density;
        }
        self.factor * (FRAC_2_PI * sum / total) as f32
    }

    fn slope(self, score: f32) -> f32 {
        self.factor * FRAC_2_PI as f32 * self.scale / (self.scale.powi(2) + (score - self.center).powi(2))
    }
}

/// The static term values points around an even game. The dynamic one does so around the expected score, so that they
/// still matter in a game that is decided.
#[derive(Clone, Copy, Debug, Default)]
pub struct Utility {
    params: Params,
    terms: [ScoreTerm; 2],
    /// Whether evaluations weigh by how sure they are.
    weighs_certainty: bool,
}

impl Utility {
    pub fn new(params: &Params, size: Size, expected_score: f32, knows_uncertainty: bool) -> Utility {
        let side = (size.area() as f32).sqrt();
        let scale = params.score_center_scale * side;
        // A centre a little nearer to zero makes a leader careful and a trailer bold.
        let center = expected_score - (params.score_center_zero_weight * expected_score).clamp(-scale, scale);
        let terms = [
            ScoreTerm { factor: params.static_score_factor, center: 0.0, scale: 2.0 * side },
            ScoreTerm { factor: params.dynamic_score_factor, center, scale },
        ];
        Utility { params: *params, terms, weighs_certainty: knows_uncertainty && params.uses_uncertainty }
    }

    /// The greatest utility that there is.
    pub fn radius(&self) -> f32 {
        self.params.win_loss_factor + self.terms.iter().map(|term| term.factor).sum::<f32>()
    }

    /// For Black. White's is the negative.
    pub fn of(&self, means: &Means) -> f32 {
        let stdev = means.score_stdev();
        let for_score: f32 = self.terms.iter().map(|term| term.expected(means.score, stdev)).sum();
        self.params.win_loss_factor * (2.0 * means.win - 1.0) + for_score
    }

    pub fn rate(&self, evaluation: &Evaluation) -> NodeStats {
        let Params {
            win_loss_factor, uncertainty_coeff, uncertainty_exponent, uncertainty_max_weight, ..
        } = self.params;
        let means = evaluation.means;
        let weight = evaluation.uncertainty.filter(|_| self.weighs_certainty).map_or(1.0, |expected| {
            let slope: f32 = self.terms.iter().map(|term| term.slope(means.score)).sum();
            let error = win_loss_factor * expected.value_error + slope * expected.score_error;
            uncertainty_coeff
                / (error.powf(uncertainty_exponent) + uncertainty_coeff / uncertainty_max_weight)
        });
        NodeStats::of(means.with_utility(self.of(&means)), weight.max(1e-6))
    }

    /// A finished game weighs as much as the surest evaluation.
    pub fn rate_result(&self, result: Value) -> NodeStats {
        let means = Means::exact(result);
        let weight = if self.weighs_certainty { self.params.uncertainty_max_weight } else { 1.0 };
        NodeStats::of(means.with_utility(self.of(&means)), weight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_score_term_is_that_of_a_fine_integration() {
        let term = ScoreTerm { factor: 1.0, center: 2.0, scale: 7.0 };
        for (score, stdev) in
            [(2.0, 5.0), (9.0, 0.0), (-20.0, 3.0), (6.0, 12.0), (40.0, 35.0), (-300.0, 20.0)]
        {
            let deviations = (-6000..=6000).map(|step| f64::from(step) / 1000.0);
            let weighted = |z: f64| (-0.5 * z * z).exp() * ((score + z * stdev - 2.0) / 7.0).atan();
            let exact =
                FRAC_2_PI * deviations.map(weighted).sum::<f64>() / 1000.0 / std::f64::consts::TAU.sqrt();
            let found = term.expected(score as f32, stdev as f32);
            assert!((f64::from(found) - exact).abs() < 3e-4, "{score} ± {stdev}: {found} for {exact}");
        }
    }
}
