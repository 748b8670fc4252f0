//! What a search has found, from the viewpoint of the player to move.

use std::sync::Mutex;
use std::time::Duration;

use super::samples::{Outlook, Samples};
use super::tree::Task;
use super::value::Value;
use crate::go::{Color, Move, Size};
use crate::locking::lock;
use crate::network::{Prediction, Symmetry};

pub const LONGEST_LINE: usize = 101;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u32,
    /// Its share of the attention before any visit.
    pub prior: f32,
    pub win_rate: f32,
    /// A lower bound on the win rate.
    pub lower_bound: f32,
    pub lead: f32,
    /// What the search steers by, and a lower bound on it.
    pub utility: f32,
    pub utility_bound: f32,
    /// See [`super::Detail`].
    pub outlook: Option<Box<Outlook>>,
    /// The expected moves from this one on, with their visits.
    pub line: Vec<(Move, u32)>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub color: Color,
    /// The name of the network, if one was used.
    pub network: Option<String>,
    /// Every move at the root, best first. There is always one.
    pub candidates: Vec<Candidate>,
    /// Of the moves that these turn into each other, only one was searched.
    pub symmetries: Vec<Symmetry>,
    pub visits: u32,
    /// Evaluations or playouts made in this search.
    pub work: u64,
    pub elapsed: Duration,
    pub win_rate: f32,
    pub lead: f32,
    pub utility: f32,
    pub outlook: Outlook,
    /// What the network says without a search.
    pub instinct: Option<Box<Prediction>>,
}

/// The part of a report that a tree knows.
pub(super) struct Findings {
    pub network: Option<String>,
    pub candidates: Vec<Candidate>,
    pub symmetries: Vec<Symmetry>,
    pub visits: u32,
    pub value: Value,
    pub utility: f32,
}

impl Candidate {
    pub(super) fn untried(mv: Move, prior: f32, Value { win, lead }: Value, utility: f32) -> Candidate {
        Candidate {
            mv,
            visits: 0,
            prior,
            win_rate: win,
            lower_bound: 0.0,
            lead,
            utility,
            utility_bound: utility - 2.0,
            outlook: None,
            line: vec![(mv, 0)],
        }
    }

    fn image(&self, size: Size, symmetry: Symmetry) -> Candidate {
        let turned = |mv: Move| mv.point().map_or(mv, |point| Move::Play(symmetry.image(size, point)));
        Candidate {
            mv: turned(self.mv),
            line: self.line.iter().map(|&(mv, visits)| (turned(mv), visits)).collect(),
            outlook: self.outlook.as_ref().map(|outlook| outlook.image(size, symmetry).into()),
            ..*self
        }
    }
}

impl Report {
    pub(super) fn new(
        Findings { network, mut candidates, symmetries, visits, value, utility }: Findings,
        &Task { game, color, .. }: &Task,
        samples: &[Mutex<Samples>],
        work: u64,
        elapsed: Duration,
    ) -> Report {
        let locked: Vec<_> = samples.iter().map(lock).collect();
        let samples: Vec<&Samples> = locked.iter().map(|samples| &**samples).collect();
        for candidate in &mut candidates {
            candidate.outlook = Samples::outlook(&samples, game.size(), Some(candidate.mv)).map(Box::new);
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
            outlook: Samples::outlook(&samples, game.size(), None).unwrap_or_default(),
            instinct: samples.iter().find_map(|samples| samples.instinct.clone()),
        }
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// A candidate, and after it the mirror images that it was searched for.
    pub fn with_images(&self, size: Size, candidate: &Candidate) -> Vec<Candidate> {
        let mut images = vec![candidate.clone()];
        for image in self.symmetries.iter().map(|&symmetry| candidate.image(size, symmetry)) {
            if images.iter().all(|known| known.mv != image.mv) {
                images.push(image);
            }
        }
        images
    }

    /// A move's own outlook, or the root's if it has none.
    pub fn outlook_after<'a>(&'a self, candidate: &'a Candidate) -> &'a Outlook {
        candidate.outlook.as_deref().unwrap_or(&self.outlook)
    }
}
