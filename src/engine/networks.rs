//! Which network suits the engine's skill and its time.

use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::{Engine, Evaluator, Level};
use crate::go::{Color, Game};
use crate::network::Network;

impl Engine {
    /// The network for analysis and advice.
    pub(crate) fn network(&self) -> Arc<Network> {
        self.analyzer.shelf.best_at(self.usual_time())
    }

    /// The network for this player's moves. Skills below the full one are made for the built-in network.
    pub(super) fn network_for_play(&self, color: Color) -> Arc<Network> {
        // Never more than the usual time, whose network is loaded: a running clock cannot wait for a larger one.
        let time =
            self.target(self.clocks[color], self.game()).unwrap_or(Duration::MAX).min(self.usual_time());
        self.analyzer.shelf.best_at(if self.config.skill() == Level::Strong.skill() {
            time
        } else {
            Duration::ZERO
        })
    }

    /// Loads the network for the next move now, so that no clock is charged for it.
    pub(super) fn load_network(&self) {
        if self.config.may_use_fetched && self.config.evaluator == Evaluator::Network {
            self.network_for_play(self.game().to_move());
        }
    }

    /// What the first move of a game gets.
    fn usual_time(&self) -> Duration {
        let on_clock = self.target(self.time_control.map(Clock::new), &Game::new(self.game().size()));
        on_clock.or(self.config.time).unwrap_or(self.config.level().think_time())
    }

    fn target(&self, clock: Option<Clock>, game: &Game) -> Option<Duration> {
        Some(clock?.allowance(game, self.config.lag.as_secs_f64())?.target)
    }
}
