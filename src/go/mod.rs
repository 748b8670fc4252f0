//! The game of Go, with no notion of engines, files or protocols.
//!
//! A [`Board`] holds stones and chains and is copied rather than undone. A [`Game`] adds rules,
//! komi and history. Its [`Ruleset`] is the only judge of what may be played.

mod board;
mod color;
mod count;
#[cfg(test)]
pub mod diagram;
mod game;
pub mod handicap;
mod komi;
mod ladder;
mod liberties;
pub mod life;
mod opening;
mod point;
mod point_set;
#[cfg(test)]
mod properties;
mod rule_names;
mod rules;
mod seki;
mod standing;

pub use board::{Board, IllegalMove};
pub use color::{ByColor, Cell, Color};
pub use count::{Count, Outcome, Tally};
pub use game::{Check, Event, Game, Setup};
pub use komi::Komi;
pub use ladder::LadderReader;
pub use opening::Claim;
pub use point::{Move, Point, PointMap, Size};
pub use point_set::PointSet;
pub use rule_names::{NAMED_RULES, Rules, Sender};
pub use rules::{Compensation, KoRule, Ruleset, Scoring, Situation};
pub use standing::{Passes, Standing};

/// The error for a word that is none of an enum's names.
pub fn expected<T: strum::VariantNames>(_word: &str) -> String {
    let (last, others) = T::VARIANTS.split_last().unwrap_or((&"", &[]));
    format!("expected {} or {last}", others.join(", "))
}
