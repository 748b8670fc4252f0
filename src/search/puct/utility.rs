//! How a search weighs points against winning.

use crate::go::Size;
use crate::search::value::Value;

/// Points count most near the expected lead, so that they still matter in a game that is decided.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScoreUtility {
    center: f32,
    /// One over the points that make a clear difference on this board.
    per_point: f32,
    score_weight: f32,
}

impl ScoreUtility {
    pub fn new(size: Size, expected: Value, score_weight: f32) -> ScoreUtility {
        let scale = 0.75 * size.lines() as f32;
        // A centre a little nearer to zero makes a leader careful and a trailer bold.
        let center = expected.lead - (0.2 * expected.lead).clamp(-scale, scale);
        ScoreUtility { center, per_point: scale.recip(), score_weight }
    }

    /// From about -1 to 1. White's is the negative of Black's.
    pub fn utility(self, value: Value) -> f32 {
        let squash = |x: f32| x / (x * x + 2.5).sqrt();
        let points = squash((value.lead - self.center) * self.per_point)
            + squash(0.4 * value.lead * self.per_point) / 3.0;
        2.0 * value.win - 1.0 + self.score_weight * points
    }
}
