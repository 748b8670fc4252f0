//! What a network says about a position, decoded from its raw outputs.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::model::Model;
use crate::go::{Move, PointMap, PointSet, Size, life};

/// In points, with its two eyes.
const SMALLEST_GROUP: usize = 8;

/// Everything is from the viewpoint of the player to move.
#[derive(Clone, Debug, Default)]
pub struct Prediction {
    pub(crate) legal: PointSet,
    /// Probabilities that add up to one over the legal points and the pass.
    pub(crate) policy: PointMap<f32>,
    pub(crate) pass: f32,
    /// From -1 for the opponent's points to 1 for the player's own.
    pub ownership: PointMap<f32>,
    /// The chance of a win.
    pub win: f32,
    /// The chance of a loss.
    pub loss: f32,
    /// The chance of an endless repetition.
    pub no_result: f32,
    /// The points by which komi would have to change to make the game even.
    pub lead: f32,
    /// The final score that the network's own play would give, and its mean square.
    pub(crate) score: f32,
    pub(crate) score_squared: f32,
    /// Only networks from version 9 on predict these.
    pub(crate) uncertainty: Option<Uncertainty>,
}

#[derive(Clone, Copy, Debug)]
pub struct Uncertainty {
    pub variance_time: f32,
    pub value_error: f32,
    pub score_error: f32,
}

/// Absurd weights can overflow, and nothing downstream should have to think of that.
pub(super) fn tamed(raw: f32) -> f32 {
    if raw.is_nan() { 0.0 } else { raw.clamp(-1e4, 1e4) }
}

fn softplus(x: f32) -> f32 {
    if x > 30.0 { x } else { x.exp().ln_1p() }
}

impl Prediction {
    /// The chance of winning, with half a win for no result.
    pub fn win_rate(&self) -> f32 {
        self.win + 0.5 * self.no_result
    }

    /// The legal moves with their probabilities.
    pub fn moves(&self) -> impl Iterator<Item = (Move, f32)> {
        self.legal
            .iter()
            .map(|point| (Move::Play(point), self.policy[point]))
            .chain([(Move::Pass, self.pass)])
    }

    /// A move's probability, or `None` if it is not legal.
    pub fn prior(&self, mv: Move) -> Option<f32> {
        mv.point().map_or(Some(self.pass), |point| self.legal.contains(point).then(|| self.policy[point]))
    }

    /// Draws a move. A temperature above one evens out the policy.
    pub(crate) fn sample(&self, temperature: f32, rng: &mut impl Rng) -> Move {
        let moves: Vec<(Move, f32)> = self.moves().collect();
        let drawn = moves.choose_weighted(rng, |(_, probability)| probability.powf(temperature.recip()));
        drawn.map_or(Move::Pass, |&(mv, _)| mv)
    }

    /// How far the final score may be from the expected one, in points.
    pub fn score_stdev(&self) -> f32 {
        (self.score_squared - self.score * self.score).max(0.0).sqrt()
    }

    /// Takes the tax on groups off the figures of a network that does not know it, going by its ownership.
    pub(super) fn levy_tax(&mut self, size: Size) {
        let [own, other] = [1.0, -1.0].map(|sign| {
            let held: PointSet = size.points().filter(|&point| sign * self.ownership[point] > 0.5).collect();
            held.regions().filter(|group| group.len() >= SMALLEST_GROUP).count()
        });
        let gain = life::TAX as f32 * (other as f32 - own as f32);
        // The logistic curve with this slope is close to the normal one.
        let odds = (1.7 * gain / self.score_stdev().max(1.0)).clamp(-20.0, 20.0).exp();
        let decided = self.win + self.loss;
        self.win = decided * self.win * odds / (self.win * odds + self.loss).max(f32::MIN_POSITIVE);
        self.loss = decided - self.win;
        self.score_squared += gain * (2.0 * self.score + gain);
        self.score += gain;
        self.lead += gain;
    }

    /// Turns the logits in `policy` and `pass` into probabilities.
    pub(super) fn normalize_policy(&mut self) {
        let top = self.legal.iter().fold(self.pass, |top, point| top.max(self.policy[point]));
        self.pass = (self.pass - top).exp();
        let mut sum = self.pass;
        for point in self.legal.iter() {
            self.policy[point] = (self.policy[point] - top).exp();
            sum += self.policy[point];
        }
        self.pass /= sum;
        for point in self.legal.iter() {
            self.policy[point] /= sum;
        }
    }

    pub(super) fn set_value(&mut self, logits: &[f32], can_have_no_result: bool) {
        let [win, loss] = [0, 1].map(|index| tamed(logits[index]));
        let no_result = if can_have_no_result { tamed(logits[2]) } else { f32::NEG_INFINITY };
        let weights = [win, loss, no_result].map(|logit| (logit - win.max(loss).max(no_result)).exp());
        [self.win, self.loss, self.no_result] = weights.map(|weight| weight / weights.iter().sum::<f32>());
    }

    /// Call after [`Prediction::set_value`]: a game without result scores zero.
    pub(super) fn set_score(&mut self, outputs: &[f32], model: &Model) {
        let raw = |index: usize| tamed(outputs[index]);
        let scales = &model.scales;
        let has_result = 1.0 - self.no_result;
        let mean = tamed(raw(0) * scales.score_mean);
        let stdev = tamed(softplus(raw(1)) * scales.score_stdev);
        self.score = mean * has_result;
        self.score_squared = (mean * mean + stdev * stdev) * has_result;
        self.lead = tamed(raw(2) * scales.lead) * has_result;
        self.uncertainty = (model.version >= 9).then(|| {
            let value = raw(4);
            let score = raw(5);
            let (value_error, score_error) = match model.version {
                9 => (softplus(value), softplus(score) * 10.0),
                10..14 => (
                    (softplus(value) * scales.value_error).sqrt(),
                    (softplus(score) * scales.score_error).sqrt(),
                ),
                _ => (
                    softplus(value / 2.0) * scales.value_error.sqrt(),
                    softplus(score / 2.0) * scales.score_error.sqrt(),
                ),
            };
            Uncertainty { variance_time: softplus(raw(3)) * scales.variance_time, value_error, score_error }
        });
    }
}
