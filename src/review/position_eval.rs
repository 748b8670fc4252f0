//! What a review has found out about one position.

use std::collections::BTreeMap;

use super::explanation::{Explanation, searched_line};
use crate::go::{Color, Move, Size};
use crate::search::Report;

/// So many events into the game, with this player to move.
pub type PositionId = (usize, Color);
pub type Evals = BTreeMap<PositionId, PositionEval>;

/// Leads and win rates are Black's.
#[derive(Clone, Debug)]
pub struct PositionEval {
    /// How many glances the search was worth.
    pub effort: u32,
    pub visits: u32,
    pub lead: f32,
    pub win_rate: f32,
    /// The best move, and what should follow it.
    pub line: Vec<Move>,
    /// The best move and its mirror images.
    pub best_moves: Vec<Move>,
    pub ending: Ending,
    /// Of a move that was played here, against the best one.
    pub explanation: Option<Box<Explanation>>,
}

/// What the judge makes of a position beside a pass. A network guesses at a count, and can be far off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Unchecked,
    /// Too much is left to play for a count to mean anything.
    Open,
    /// Black's lead in the count, once what is left has been played.
    Counted(f32),
}

impl PositionEval {
    pub fn new(report: &Report, size: Size, effort: u32) -> PositionEval {
        let best = report.best();
        PositionEval {
            effort,
            visits: report.visits,
            // No finer than a record holds it, so that a review which is read back has the same losses.
            lead: (100.0 * best.lead * report.color.sign()).round() / 100.0,
            win_rate: report.black_win_rate(),
            line: searched_line(report),
            best_moves: report.with_images(size, best).iter().map(|image| image.mv).collect(),
            ending: Ending::Unchecked,
            explanation: None,
        }
    }

    pub fn counted(&self) -> Option<f32> {
        match self.ending {
            Ending::Counted(lead) => Some(lead),
            Ending::Unchecked | Ending::Open => None,
        }
    }

    /// The lead and the win rate to show, which are the count's where there is one.
    pub fn figures(&self) -> (f32, f32) {
        let exact = |lead: f32| (lead, if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) });
        self.counted().map_or((self.lead, self.win_rate), exact)
    }
}

/// How many points the mover's lead fell by, as the searches see it.
pub fn fall(mover: Color, [before, after]: [&PositionEval; 2]) -> f32 {
    (before.lead - after.lead) * mover.sign()
}
