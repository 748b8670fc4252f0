//! Who ends up with each point, on average over a search.

use crate::go::{PointMap, Size};
use crate::network::Symmetry;

#[derive(Clone, Debug, Default)]
pub struct OwnershipStats {
    /// From -1 for White's points to 1 for Black's.
    pub mean: PointMap<f32>,
    pub stdev: PointMap<f32>,
}

impl OwnershipStats {
    pub(super) fn image(&self, size: Size, symmetry: Symmetry) -> OwnershipStats {
        let mut turned = self.clone();
        for (point, image) in size.points().map(|point| (point, symmetry.image(size, point))) {
            turned.mean[image] = self.mean[point];
            turned.stdev[image] = self.stdev[point];
        }
        turned
    }
}

/// Adds up maps, which have a figure for each point in reading order.
#[derive(Clone)]
pub struct OwnershipSums {
    size: Size,
    /// Of the figures, and of their squares.
    sums: Vec<[f32; 2]>,
    weight: f32,
}

impl OwnershipSums {
    pub fn new(size: Size) -> OwnershipSums {
        OwnershipSums { size, sums: vec![[0.0; 2]; size.area()], weight: 0.0 }
    }

    pub fn add(&mut self, map: impl Iterator<Item = f32>, weight: f32) {
        for ([sum, squares], owner) in self.sums.iter_mut().zip(map) {
            *sum += weight * owner;
            *squares += weight * owner * owner;
        }
        self.weight += weight;
    }

    pub fn stats(&self) -> OwnershipStats {
        let mut stats = OwnershipStats::default();
        for (point, sums) in self.size.points().zip(&self.sums) {
            let [mean, square] = sums.map(|sum| sum / self.weight.max(f32::MIN_POSITIVE));
            stats.mean[point] = mean;
            stats.stdev[point] = (square - mean * mean).max(0.0).sqrt();
        }
        stats
    }
}
