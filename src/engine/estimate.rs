//! The one estimate of a game in progress, for `final_score` and for the page.

use super::Engine;
use crate::go::{Color, Game, Outcome, PointMap};
use crate::search::{Limits, Report};

const VISITS: u64 = 150;

/// From Black's viewpoint.
#[cfg_attr(not(feature = "page"), expect(dead_code, reason = "only the page shows more than the lead"))]
pub struct Estimate {
    pub win_rate: f32,
    /// A margin that the komi allows.
    pub lead: f64,
    pub ownership: PointMap<f32>,
}

impl Estimate {
    /// An empty board gives the komi.
    pub fn new(game: &Game, report: &Report) -> Estimate {
        let best = report.best();
        let komi = game.komi().points();
        // A search knows komi only up to a bound, so the board's share is taken from what it knew.
        let on_board = f64::from(best.lead * report.color.sign()) + komi.clamp(-2000.0, 2000.0);
        Estimate {
            win_rate: if report.color == Color::Black { best.win_rate } else { 1.0 - best.win_rate },
            lead: if game.board().occupied().is_empty() { 0.0 } else { on_board.round() } - komi,
            ownership: report.outlook.ownership.clone(),
        }
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::Counted(self.lead)
    }
}

impl Engine {
    /// No setting and no earlier search can change it.
    pub(crate) fn estimate(&self) -> Estimate {
        let game = self.game();
        let limits = Limits { visits: Some(VISITS), ..Limits::default() };
        Estimate::new(game, &self.analyzer.search_afresh(game, game.to_move(), &limits, 0, None))
    }
}
