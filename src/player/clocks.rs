//! A game's time settings, and both players' clocks.

use super::clock::{Clock, TimeControl};
use crate::go::{ByColor, Color};

/// By default there is no time limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clocks {
    control: Option<TimeControl>,
    running: ByColor<Option<Clock>>,
}

impl Clocks {
    pub fn new(control: Option<TimeControl>) -> Clocks {
        Clocks { control, running: ByColor::from_fn(|_| control.map(Clock::new)) }
    }

    pub fn is_timed(&self) -> bool {
        self.control.is_some()
    }

    /// As at the start of a game.
    pub fn reset(self) -> Clocks {
        Clocks::new(self.control)
    }

    /// `count` is what is left of the stones or periods of overtime, and zero in main time.
    pub fn set_time_left(&mut self, color: Color, seconds: f64, count: u32) {
        let implied = || Clock::new(TimeControl::implied_by(seconds, count));
        let clock = self.running[color].take().filter(|_| self.control.is_some());
        self.running[color].insert(clock.unwrap_or_else(implied)).set(seconds, count);
    }

    pub(super) fn of(&self, color: Color) -> Option<Clock> {
        self.running[color]
    }

    pub(super) fn of_mut(&mut self, color: Color) -> Option<&mut Clock> {
        self.running[color].as_mut()
    }
}
