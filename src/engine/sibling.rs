//! Short-lived engines, for a front end whose games are kept elsewhere.

use super::{Engine, Level};
use crate::go::Color;

impl Engine {
    /// Another engine on the same threads and network, with a game of its own that is not saved.
    pub(crate) fn sibling(&self) -> Engine {
        Engine::assemble(self.config.clone(), self.pool.clone(), self.shelf.clone())
    }

    /// Sets the level, but keeps a time, visits or skill that were given at start-up.
    pub(crate) fn prefer_level(&mut self, level: Level) {
        self.config.level = Some(level);
    }

    /// The name of the network that the last search used.
    pub(crate) fn network_in_use(&self) -> Option<&str> {
        Some(self.searcher.as_ref()?.network()?.name())
    }

    pub(crate) fn withdraw_resignation(&mut self) {
        self.record.game.resigned = None;
        self.changed();
    }

    pub(crate) fn player_name(&self, color: Color) -> Option<&str> {
        let property = if color == Color::Black { "PB" } else { "PW" };
        self.record.info.iter().find(|fact| fact.0 == property).map(|fact| fact.1.as_str())
    }
}
