//! Choosing a move, passing, resigning, pacing and strength. A `Player` owns no game and no clock.
//!
//! `decision` is the place to start. `pacing` says how long it may search, `habits` and `teaching` pick
//! another move than the search's, and `resignation` says when to give up.

mod clock;
mod clocks;
mod decision;
mod habits;
mod handicap;
mod pacing;
mod rank;
mod resignation;
mod settings;
mod strength;
mod teaching;
#[cfg(test)]
mod tests;

pub use clock::{Overtime, TimeControl};
pub use clocks::Clocks;
pub use decision::{Decision, Player, Turn};
pub use rank::Rank;
pub use settings::{Extras, PlayerSettings};
pub use strength::{Level, Skill};
