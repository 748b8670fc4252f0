//! What some of a search's playouts say beside their value: who ends up with each point, and how the score varies.

use std::collections::HashMap;

use crate::go::{ByColor, Move, PointSet, Size, life};
use crate::search::ownership::{OwnershipStats, OwnershipSums};

/// Sums in `f32` stop growing at 2²⁴, and long before that more samples change nothing.
const MOST_SAMPLES: f32 = 1e6;

pub struct Samples {
    size: Size,
    all: OwnershipSums,
    /// Those below each move of the root, if they are wanted.
    by_move: Option<HashMap<Move, OwnershipSums>>,
    stdev_sum: f32,
    count: f32,
}

impl Samples {
    pub fn new(size: Size, by_move: bool) -> Samples {
        let by_move = by_move.then(HashMap::new);
        Samples { size, all: OwnershipSums::new(size), by_move, stdev_sum: 0.0, count: 0.0 }
    }

    /// Adds a playout from below `first_move`, or of the root.
    pub fn add(&mut self, first_move: Option<Move>, area: &ByColor<PointSet>, score_stdev: f32) {
        if self.count >= MOST_SAMPLES {
            return;
        }
        let size = self.size;
        self.all.add(life::owners(area, size), 1.0);
        if let Some((by_move, mv)) = self.by_move.as_mut().zip(first_move) {
            by_move.entry(mv).or_insert_with(|| OwnershipSums::new(size)).add(life::owners(area, size), 1.0);
        }
        self.stdev_sum += score_stdev;
        self.count += 1.0;
    }

    pub fn ownership(&self) -> OwnershipStats {
        self.all.stats()
    }

    pub fn ownership_after(&self, mv: Move) -> Option<OwnershipStats> {
        self.by_move.as_ref()?.get(&mv).map(OwnershipSums::stats)
    }

    pub fn score_stdev(&self) -> f32 {
        self.stdev_sum / self.count.max(1.0)
    }
}

impl Default for Samples {
    fn default() -> Samples {
        Samples::new(Size::STANDARD, false)
    }
}
