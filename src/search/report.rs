//! What a search has found, from the viewpoint of the player to move.

use std::sync::Mutex;
use std::time::Duration;

use super::samples::{OwnershipStats, Samples};
use super::value::Value;
use crate::go::{Color, Move, PointMap, Size};
use crate::network::{Prediction, Symmetry};
use crate::system::lock;

pub const LONGEST_LINE: usize = 101;

/// One move at the root, with values from the viewpoint of the player who makes it.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// How often it was visited.
    pub visits: u32,
    /// Its share of the attention before any visit.
    pub prior: f32,
    /// From 0 to 1.
    pub win_rate: f32,
    /// A lower bound on the win rate.
    pub lcb: f32,
    /// In points.
    pub lead: f32,
    /// What the search steers by, and a lower bound on it.
    pub(crate) utility: f32,
    pub(crate) utility_lcb: f32,
    /// See [`super::Detail`].
    pub(crate) ownership_stats: Option<Box<OwnershipStats>>,
    /// The expected moves from this one on, with their visits.
    pub line: Vec<(Move, u32)>,
}

/// What a search has found, from the viewpoint of the player to move.
#[derive(Clone, Debug)]
pub struct Report {
    /// The player to move.
    pub color: Color,
    /// The name of the network, if one was used.
    pub network: Option<String>,
    /// Every move at the root, best first. There is always one.
    pub candidates: Vec<Candidate>,
    /// Of the moves that these turn into each other, only one was searched.
    pub(crate) symmetries: Vec<Symmetry>,
    /// All visits, those kept from an earlier search included.
    pub visits: u32,
    /// Evaluations or playouts made in this search.
    pub(crate) work: u64,
    /// How long this search has run.
    pub elapsed: Duration,
    /// From 0 to 1.
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
    pub(crate) utility: f32,
    pub(crate) ownership_stats: OwnershipStats,
    /// What the network says without a search.
    pub prediction: Option<Box<Prediction>>,
}

/// The part of a report that a tree knows.
pub(super) struct RootStats {
    pub network: Option<String>,
    pub candidates: Vec<Candidate>,
    pub(crate) symmetries: Vec<Symmetry>,
    pub visits: u32,
    pub value: Value,
    pub(crate) utility: f32,
}

impl Candidate {
    pub(super) fn untried(mv: Move, prior: f32, Value { win, lead }: Value, utility: f32) -> Candidate {
        Candidate {
            mv,
            visits: 0,
            prior,
            win_rate: win,
            lcb: 0.0,
            lead,
            utility,
            utility_lcb: utility - 2.0,
            ownership_stats: None,
            line: vec![(mv, 0)],
        }
    }

    fn image(&self, size: Size, symmetry: Symmetry) -> Candidate {
        let turned = |mv: Move| mv.point().map_or(mv, |point| Move::Play(symmetry.image(size, point)));
        Candidate {
            mv: turned(self.mv),
            line: self.line.iter().map(|&(mv, visits)| (turned(mv), visits)).collect(),
            ownership_stats: self
                .ownership_stats
                .as_ref()
                .map(|ownership_stats| ownership_stats.image(size, symmetry).into()),
            ..*self
        }
    }
}

impl Report {
    pub(super) fn new(
        RootStats { network, mut candidates, symmetries, visits, value, utility }: RootStats,
        size: Size,
        color: Color,
        samples: &[Mutex<Samples>],
        work: u64,
        elapsed: Duration,
    ) -> Report {
        let locked: Vec<_> = samples.iter().map(lock).collect();
        let samples: Vec<&Samples> = locked.iter().map(|samples| &**samples).collect();
        for candidate in &mut candidates {
            candidate.ownership_stats =
                Samples::ownership_stats(&samples, size, Some(candidate.mv)).map(Box::new);
        }
        Report {
            color,
            network,
            candidates,
            symmetries,
            visits,
            work,
            elapsed,
            win_rate: value.win,
            lead: value.lead,
            utility,
            ownership_stats: Samples::ownership_stats(&samples, size, None).unwrap_or_default(),
            prediction: samples.iter().find_map(|samples| samples.prediction.clone()),
        }
    }

    /// Who is expected to end up with each point, from -1 for White to 1 for Black.
    pub fn ownership(&self) -> &PointMap<f32> {
        &self.ownership_stats.ownership
    }

    /// After the best move.
    pub(crate) fn black_win_rate(&self) -> f32 {
        if self.color == Color::Black { self.best().win_rate } else { 1.0 - self.best().win_rate }
    }

    /// The move that would be played.
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// A candidate, and after it the mirror images that it was searched for.
    pub(crate) fn with_images(&self, size: Size, candidate: &Candidate) -> Vec<Candidate> {
        let mut images = vec![candidate.clone()];
        for image in self.symmetries.iter().map(|&symmetry| candidate.image(size, symmetry)) {
            if images.iter().all(|known| known.mv != image.mv) {
                images.push(image);
            }
        }
        images
    }

    /// A move's own figures, or the root's if it has none.
    pub(crate) fn ownership_stats_after<'a>(&'a self, candidate: &'a Candidate) -> &'a OwnershipStats {
        candidate.ownership_stats.as_deref().unwrap_or(&self.ownership_stats)
    }
}
