//! What a search has found, from the viewpoint of the player to move.

use std::time::Duration;

use super::ownership::OwnershipStats;
use super::value::Value;
use crate::go::{Color, Move, PointMap, Size};
use crate::network::{Prediction, Symmetry};

pub const LONGEST_LINE: usize = 101;

/// More figures of a position, from the viewpoint of the player to move at the root.
#[derive(Clone, Copy, Debug, Default)]
pub struct Details {
    /// Of its visits. Sure evaluations weigh more than one.
    pub weight: f32,
    /// What the search steers by.
    pub utility: f32,
    /// The final score that the evaluator's own play would give.
    pub score: f32,
    pub score_stdev: f32,
    pub no_result: f32,
}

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
    /// A lower confidence bound on the win rate. After few visits it lies below zero.
    pub lcb: f32,
    /// In points.
    pub lead: f32,
    /// The expected moves from this one on, with their visits.
    pub line: Vec<(Move, u32)>,
    /// For each of those, the visits that came by this line.
    pub(crate) edge_visits: Vec<u32>,
    /// The part of its weight that came by this move.
    pub(crate) edge_weight: f32,
    /// The move that would be played has the highest.
    pub(crate) selection_value: f32,
    pub(crate) utility_lcb: f32,
    pub(crate) details: Details,
    /// Only on request.
    pub(crate) ownership_stats: Option<Box<OwnershipStats>>,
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
    pub(crate) details: Details,
    pub(crate) ownership_stats: OwnershipStats,
    /// What the network says without a search.
    pub prediction: Option<Box<Prediction>>,
}

/// The part of a report that a tree knows.
pub(super) struct RootStats {
    pub network: Option<String>,
    pub candidates: Vec<Candidate>,
    pub symmetries: Vec<Symmetry>,
    pub visits: u32,
    pub value: Value,
    pub details: Details,
    pub ownership_stats: OwnershipStats,
    pub prediction: Option<Box<Prediction>>,
}

impl Candidate {
    pub(super) fn untried(mv: Move, prior: f32, Value { win, lead }: Value, details: Details) -> Candidate {
        Candidate {
            mv,
            visits: 0,
            prior,
            win_rate: win,
            lcb: 0.0,
            lead,
            line: vec![(mv, 0)],
            edge_visits: vec![0],
            edge_weight: 0.0,
            selection_value: 0.0,
            utility_lcb: details.utility - 2.0,
            details: Details { weight: 0.0, ..details },
            ownership_stats: None,
        }
    }

    fn image(&self, size: Size, symmetry: Symmetry) -> Candidate {
        let turned = |mv: Move| mv.point().map_or(mv, |point| Move::Play(symmetry.image(size, point)));
        Candidate {
            mv: turned(self.mv),
            line: self.line.iter().map(|&(mv, visits)| (turned(mv), visits)).collect(),
            edge_visits: self.edge_visits.clone(),
            ownership_stats: self
                .ownership_stats
                .as_ref()
                .map(|ownership_stats| ownership_stats.image(size, symmetry).into()),
            ..*self
        }
    }
}

impl Report {
    pub(super) fn new(stats: RootStats, color: Color, work: u64, elapsed: Duration) -> Report {
        Report {
            color,
            network: stats.network,
            candidates: stats.candidates,
            symmetries: stats.symmetries,
            visits: stats.visits,
            work,
            elapsed,
            win_rate: stats.value.win,
            lead: stats.value.lead,
            details: stats.details,
            ownership_stats: stats.ownership_stats,
            prediction: stats.prediction,
        }
    }

    /// Who is expected to end up with each point, from -1 for White to 1 for Black.
    pub fn ownership(&self) -> &PointMap<f32> {
        &self.ownership_stats.mean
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
