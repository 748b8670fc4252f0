//! The game of Go, with no notion of engines, files or protocols.
//!
//! A [`Board`] holds stones and chains and is copied rather than undone. A [`Game`] adds rules,
//! komi and history, and is the only judge of what may be played.

mod board;
mod color;
mod count;
#[cfg(test)]
pub mod diagram;
mod game;
pub mod handicap;
mod ladder;
mod liberties;
pub mod life;
mod point;
mod point_set;
#[cfg(test)]
mod properties;
mod rules;
mod seki;

pub use board::{Board, IllegalMove};
pub use color::{ByColor, Cell, Color};
pub use count::{Count, Outcome, Tally};
pub use game::{Event, Game, Setup};
pub use ladder::LadderReader;
pub use point::{Move, Point, PointMap, Size};
pub use point_set::PointSet;
pub use rules::{KoRule, Komi, Rules};
