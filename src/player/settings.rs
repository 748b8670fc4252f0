//! What a player goes by.

use std::time::Duration;

use super::resignation::ResignPolicy;
use super::strength::{Level, Strength};
use crate::network::Profile;

const RESIGN_THRESHOLD: f32 = 0.05;

#[derive(Clone, Debug)]
pub struct PlayerSettings {
    /// What users call it, and its think time. Only `strength` says how it plays.
    pub level: Level,
    pub strength: Strength,
    /// In place of the level's think time.
    pub time: Option<Duration>,
    pub visits: Option<u64>,
    /// One that is given holds at every strength.
    pub resign_threshold: Option<f32>,
    pub teaches: bool,
    pub is_human_style: bool,
    pub captures_dead: bool,
    pub ponders: bool,
    pub lag: Duration,
    pub extras: Extras,
}

/// Those that only KataGo's settings reach.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Whom a human-style network imitates.
    pub profile: Profile,
    /// How many of its moves at full strength are those of that profile.
    pub human_share: f64,
    pub ponder_time: Option<Duration>,
    pub ponder_visits: Option<u64>,
}

impl PlayerSettings {
    /// Also brings back the level's own think time.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
        self.strength = level.strength();
        self.time = None;
        self.visits = None;
    }

    /// `None` if only visits limit the search.
    pub fn think_time(&self) -> Option<Duration> {
        self.time.or(self.visits.is_none().then(|| self.level.think_time()))
    }

    /// The win rate below which a game is hopeless, and how soon that ends it.
    pub(super) fn resignation(&self) -> (f32, ResignPolicy) {
        let policy = match self.strength.rank() {
            _ if self.resign_threshold.is_some() => ResignPolicy::Usual,
            Some(rank) if rank.never_resigns() => ResignPolicy::Never,
            None if !self.teaches => ResignPolicy::Usual,
            _ => ResignPolicy::Late,
        };
        (self.resign_threshold.unwrap_or(RESIGN_THRESHOLD), policy)
    }
}
