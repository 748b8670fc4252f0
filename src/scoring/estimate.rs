//! The one estimate of a game in progress, for `final_score` and for the page.

use crate::go::{Game, Outcome, PointMap};
use crate::search::Report;

/// From Black's viewpoint.
#[cfg_attr(not(feature = "page"), expect(dead_code, reason = "only the page shows more than the lead"))]
pub struct Estimate {
    pub win_rate: f32,
    /// A margin that the komi allows.
    pub lead: f64,
    pub ownership: PointMap<f32>,
}

impl Estimate {
    pub fn new(game: &Game, report: &Report) -> Estimate {
        let best = report.best();
        let komi = game.komi().points();
        // A search knows komi only up to a bound, so the board's share is taken from what it knew.
        let on_board = f64::from(best.lead * report.color.sign()) + komi.clamp(-2000.0, 2000.0);
        Estimate {
            win_rate: report.black_win_rate(),
            lead: on_board.round() - komi,
            ownership: report.ownership().clone(),
        }
    }

    /// An empty board gives the komi, which is what controllers expect.
    pub fn outcome(&self, game: &Game) -> Outcome {
        Outcome::Counted(if game.board().occupied().is_empty() {
            0.0 - game.komi().points()
        } else {
            self.lead
        })
    }
}
