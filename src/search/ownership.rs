//! Who ends up with each point, averaged over a search's evaluations.

use crate::go::{ByColor, Color, PointMap, PointSet};

#[derive(Clone, Default)]
pub struct Ownership {
    /// Black counts positive.
    pub sums: PointMap<f32>,
    pub lead_stdev_sum: f32,
    pub samples: f32,
}

impl Ownership {
    /// Sums in `f32` stop growing at 2²⁴, and long before that more samples change nothing.
    pub fn wants_samples(&self) -> bool {
        self.samples < 1e6
    }

    pub fn add_area(&mut self, area: &ByColor<PointSet>, lead_stdev: f32) {
        for color in Color::BOTH {
            area[color].iter().for_each(|point| self.sums[point] += color.sign());
        }
        self.lead_stdev_sum += lead_stdev;
        self.samples += 1.0;
    }
}
