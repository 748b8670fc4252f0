//! Which network suits the engine's skill and its time.

use std::sync::Arc;
use std::time::Duration;

use super::clock::{Allowance, Clock};
use super::{Engine, Evaluator};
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
        let on_clock = self.allowance(self.clocks[color], self.game());
        let time = on_clock.map_or(Duration::MAX, |allowance| allowance.target).min(self.usual_time());
        self.analyzer.shelf.best_at(if self.config.rough_rank().is_none() { time } else { Duration::ZERO })
    }

    /// The built-in network stands in for one that could not finish an evaluation in this time.
    pub(super) fn affordable(&self, network: Arc<Network>, time: Duration) -> Arc<Network> {
        let built_in = self.analyzer.shelf.built_in();
        let size = self.game().size();
        let times_dearer = network.multiply_adds(size) as f64 / built_in.multiply_adds(size) as f64;
        let cost = || self.analyzer.shelf.built_in_cost(size).mul_f64(times_dearer);
        if !network.is_built_in() && times_dearer >= 1.0 && time < Duration::MAX && cost() > time {
            built_in
        } else {
            network
        }
    }

    /// Loads the network for the next move now, so that no clock is charged for it.
    pub(super) fn load_network(&self) {
        if self.config.may_use_fetched && self.config.evaluator == Evaluator::Network {
            self.network_for_play(self.game().to_move());
        }
    }

    /// What the first move of a game gets.
    fn usual_time(&self) -> Duration {
        let on_clock = self.allowance(self.time_control.map(Clock::new), &Game::new(self.game().size()));
        let target = on_clock.map(|allowance| allowance.target);
        target.or(self.config.time).unwrap_or(self.config.level().think_time())
    }

    pub(super) fn allowance(&self, clock: Option<Clock>, game: &Game) -> Option<Allowance> {
        clock?.allowance(game, self.config.lag.as_secs_f64(), self.config.time)
    }
}
