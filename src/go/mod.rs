//! The game of Go, with no notion of engines, files or protocols.
//!
//! A [`Board`] holds stones and chains and is copied rather than undone. A [`Game`] adds rules,
//! komi and history. Its [`Ruleset`] is the only judge of what may be played.

mod board;
mod color;
mod count;
#[cfg(test)]
pub mod diagram;
mod event;
mod game;
pub mod handicap;
mod komi;
mod ladder;
mod liberties;
pub mod life;
mod names;
mod opening;
mod point;
mod point_set;
#[cfg(test)]
mod properties;
mod rule_names;
mod rule_state;
mod rules;
mod seki;
mod vertex;

pub use board::{Board, IllegalMove};
pub use color::{ByColor, Cell, Color};
pub use count::{Count, Outcome, Tally};
pub use event::{Event, Setup};
pub use game::{Check, Game};
pub use komi::Komi;
pub use ladder::LadderReader;
pub use names::expected;
pub use opening::HandicapSource;
pub use point::{BadSize, Move, Point, PointMap, Size};
pub use point_set::PointSet;
pub use rule_names::{NAMED_RULES, Rules, RulesDialect};
pub use rule_state::{Passes, RuleState};
pub use rules::{Compensation, KoRule, Ruleset, Scoring, Situation, Tax};
pub use vertex::{BadVertex, column_letter};
