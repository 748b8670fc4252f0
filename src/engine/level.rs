//! The named levels of play.

use std::time::Duration;

use strum::{Display, EnumString, VariantNames};

use super::Skill;
use crate::go::expected;

/// A think time with a [`Skill`] to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = String, parse_err_fn = expected::<Level>)]
#[non_exhaustive]
pub enum Level {
    /// For somebody who has just learned the rules.
    Beginner,
    /// Plays on instinct.
    Easy,
    /// Reads ahead, but not on every move.
    Medium,
    /// Holds nothing back.
    Strong,
}

impl Level {
    fn milliseconds_and_skill(self) -> (u64, u8) {
        match self {
            Level::Beginner => (200, 1),
            Level::Easy => (300, 4),
            Level::Medium => (1500, 7),
            Level::Strong => (4000, 10),
        }
    }

    pub(crate) fn think_time(self) -> Duration {
        Duration::from_millis(self.milliseconds_and_skill().0)
    }

    pub(crate) fn skill(self) -> Skill {
        Skill(self.milliseconds_and_skill().1)
    }
}
