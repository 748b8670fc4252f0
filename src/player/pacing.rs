//! How long a move may take, and which network suits that time.

use std::time::Duration;

use web_time::Instant;

use super::clock::{Allowance, SEARCH_SHARE};
use super::clocks::Clocks;
use super::settings::PlayerSettings;
use super::strength::Strength;
use crate::go::{Color, Game};
use crate::search::{Limits, TimeBudget};

impl PlayerSettings {
    /// `None` without a clock.
    pub(super) fn allowance(&self, clocks: &Clocks, game: &Game, color: Color) -> Option<Allowance> {
        clocks.of(color)?.allowance(game, self.lag.as_secs_f64(), self.time)
    }

    /// What the first move of a game gets. The network for analysis and advice is chosen by this.
    pub(super) fn usual_time(&self, clocks: &Clocks, game: &Game) -> Duration {
        let on_clock = self.allowance(&clocks.reset(), &Game::new(game.size()), Color::Black);
        on_clock.map(|allowance| allowance.target).or(self.time).unwrap_or(self.level.think_time())
    }

    /// The time by which the network for `color`'s move is chosen.
    pub(super) fn time_for_network(&self, clocks: &Clocks, game: &Game, color: Color) -> Duration {
        // The habits are made for the built-in network.
        if self.strength != Strength::Full {
            return Duration::ZERO;
        }
        // Never more than the usual time, whose network is loaded: a running clock cannot wait for a larger one.
        let on_clock = self.allowance(clocks, game, color);
        on_clock.map_or(Duration::MAX, |allowance| allowance.target).min(self.usual_time(clocks, game))
    }

    /// How long a search that starts now may take, in a turn that began at `started`.
    pub(super) fn limits(&self, started: Instant, allowance: Option<Allowance>) -> Limits {
        let now = Instant::now();
        let Some(Allowance { target, longest, limit, .. }) = allowance else {
            let deadline = self.think_time().and_then(|time| now.checked_add(time));
            return Limits { visits: self.visits, deadline, ..Limits::default() };
        };
        let longest = longest.filter(|_| self.visits.is_none());
        Limits {
            visits: self.visits,
            deadline: Some((now + longest.unwrap_or(target)).min(started + limit.mul_f64(SEARCH_SHARE))),
            time_budget: longest.map(|_| TimeBudget { target }),
            ..Limits::default()
        }
    }

    /// Charges a move that was made in `game` to its player's clock.
    pub fn charge(&self, clocks: &mut Clocks, game: &Game, color: Color, spent: Duration) {
        if let Some((allowance, clock)) = self.allowance(clocks, game, color).zip(clocks.of_mut(color)) {
            clock.save(allowance.target, spent);
            clock.spend(spent.saturating_add(self.lag).as_secs_f64());
        }
    }
}
