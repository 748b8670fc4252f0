//! The one estimate of a game in progress, for `final_score` and for the page.

use std::sync::Arc;

use rayon::ThreadPoolBuilder;

use super::Engine;
use crate::go::{Color, Outcome, PointMap};
use crate::network::Network;
use crate::search::{Limits, Searcher};

const VISITS: u64 = 150;
const MEMORY: usize = 4 << 20;

/// From Black's viewpoint.
#[cfg_attr(not(feature = "web"), expect(dead_code, reason = "only the page shows more than the lead"))]
pub struct Estimate {
    pub win_rate: f32,
    /// A margin that the komi allows.
    pub lead: f64,
    pub ownership: PointMap<f32>,
}

impl Estimate {
    pub fn outcome(&self) -> Outcome {
        Outcome::Counted(self.lead)
    }
}

impl Engine {
    /// A fresh search with the built-in network, one thread and a fixed seed, so that no setting and
    /// no earlier search can change it. An empty board gives the komi.
    pub(crate) fn estimate(&self) -> Estimate {
        let (game, mover) = (self.game(), self.game().to_move());
        let pool =
            ThreadPoolBuilder::new().num_threads(1).build().map_or_else(|_| self.pool.clone(), Arc::new);
        let mut searcher = Searcher::new(pool, Some(Network::built_in(self.config.kernel)), MEMORY, 0);
        let report =
            searcher.search(game, mover, &Limits { visits: Some(VISITS), ..Limits::default() }, None);

        let (best, komi) = (report.best(), game.komi().points());
        // A search knows komi only up to a bound, so the board's share is taken from what it knew.
        let on_board = f64::from(best.lead * mover.sign()) + komi.clamp(-2000.0, 2000.0);
        Estimate {
            win_rate: if mover == Color::Black { best.win_rate } else { 1.0 - best.win_rate },
            lead: if game.board().occupied().is_empty() { 0.0 } else { on_board.round() } - komi,
            ownership: report.ownership.clone(),
        }
    }
}
