//! What the judge has found.

use super::evidence::Ownership;
use crate::go::{Color, PointSet};

#[derive(Clone, Default)]
pub struct Verdict {
    pub dead: PointSet,
    /// The stones whose status neither opinion nor reading has settled.
    pub unsure: PointSet,
    /// From -1 for White's points to 1 for Black's.
    pub ownership: Ownership,
}

impl Verdict {
    /// Those of `points` that `color` owns more surely than `least`.
    pub fn owned(&self, points: PointSet, color: Color, least: f32) -> PointSet {
        points.iter().filter(|&point| self.ownership[point] * color.sign() > least).collect()
    }
}
