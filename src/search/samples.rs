//! What evaluations say beside their value, averaged over a search: above all, who ends up with each point.

use std::collections::BTreeMap;

use crate::go::{Move, PointMap, Size};
use crate::network::{Prediction, Symmetry};

/// Sums in `f32` stop growing at 2²⁴, and long before that more samples change nothing.
const MOST_SAMPLES: f32 = 1e6;

/// From Black's viewpoint.
#[derive(Clone, Debug, Default)]
pub struct OwnershipStats {
    /// From -1 for White's points to 1 for Black's.
    pub ownership: PointMap<f32>,
    pub ownership_stdev: PointMap<f32>,
    pub lead_stdev: f32,
    /// By how much the final score is expected to exceed the lead.
    pub surplus: f32,
    pub no_result: f32,
}

impl OwnershipStats {
    pub(super) fn image(&self, size: Size, symmetry: Symmetry) -> OwnershipStats {
        let mut turned = self.clone();
        for (point, image) in size.points().map(|point| (point, symmetry.image(size, point))) {
            turned.ownership[image] = self.ownership[point];
            turned.ownership_stdev[image] = self.ownership_stdev[point];
        }
        turned
    }
}

/// One evaluation's part in an [`OwnershipStats`].
pub struct Sample<'a> {
    pub size: Size,
    pub ownership: &'a PointMap<f32>,
    /// What turns `ownership` and `surplus` into Black's.
    pub sign: f32,
    pub lead_stdev: f32,
    pub surplus: f32,
    pub no_result: f32,
}

#[derive(Clone, Default)]
struct Sums {
    /// With the squares of the ownership in place of its deviation.
    ownership_stats: OwnershipStats,
    count: f32,
}

/// One thread's samples.
#[derive(Default)]
pub struct Samples {
    all: Sums,
    /// Those below each move of the root, if they are wanted.
    by_move: Option<BTreeMap<u16, Box<Sums>>>,
    /// What the network said of the root.
    pub prediction: Option<Box<Prediction>>,
}

impl Sums {
    fn add(&mut self, sample: &Sample) {
        let Sums { ownership_stats: sums, count } = self;
        for point in sample.size.points() {
            sums.ownership[point] += sample.ownership[point] * sample.sign;
            sums.ownership_stdev[point] += sample.ownership[point].powi(2);
        }
        sums.lead_stdev += sample.lead_stdev;
        sums.surplus += sample.surplus * sample.sign;
        sums.no_result += sample.no_result;
        *count += 1.0;
    }

    fn mean<'a>(parts: impl Iterator<Item = &'a Sums> + Clone, size: Size) -> Option<OwnershipStats> {
        let count = Some(parts.clone().map(|part| part.count).sum::<f32>()).filter(|&count| count > 0.0)?;
        let mean = |field: &dyn Fn(&OwnershipStats) -> f32| {
            parts.clone().map(|part| field(&part.ownership_stats)).sum::<f32>() / count
        };
        let mut ownership_stats = OwnershipStats {
            lead_stdev: mean(&|sums| sums.lead_stdev),
            surplus: mean(&|sums| sums.surplus),
            no_result: mean(&|sums| sums.no_result),
            ..OwnershipStats::default()
        };
        for point in size.points() {
            ownership_stats.ownership[point] = mean(&|sums| sums.ownership[point]);
            let variance =
                mean(&|sums| sums.ownership_stdev[point]) - ownership_stats.ownership[point].powi(2);
            ownership_stats.ownership_stdev[point] = variance.max(0.0).sqrt();
        }
        Some(ownership_stats)
    }
}

impl Samples {
    pub fn new(by_move: bool) -> Samples {
        Samples { by_move: by_move.then(BTreeMap::new), ..Samples::default() }
    }

    /// Adds a sample from below `first_move`, or of the root.
    pub fn add(&mut self, first_move: Option<Move>, sample: &Sample) {
        if self.all.count < MOST_SAMPLES {
            self.all.add(sample);
            if let Some((by_move, mv)) = self.by_move.as_mut().zip(first_move) {
                by_move.entry(mv.to_bits()).or_default().add(sample);
            }
        }
    }

    /// Over all threads: below one move, or everywhere.
    pub fn ownership_stats(threads: &[&Samples], size: Size, below: Option<Move>) -> Option<OwnershipStats> {
        let parts = threads.iter().filter_map(|samples| match below {
            Some(mv) => samples.by_move.as_ref()?.get(&mv.to_bits()).map(Box::as_ref),
            None => Some(&samples.all),
        });
        Sums::mean(parts, size)
    }
}
