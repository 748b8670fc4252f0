//! The named levels of play.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::Skill;

/// A think time with a [`Skill`] to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub(crate) const ALL: [Level; 4] = [Level::Beginner, Level::Easy, Level::Medium, Level::Strong];

    fn row(self) -> (&'static str, u64, u8) {
        match self {
            Level::Beginner => ("beginner", 200, 1),
            Level::Easy => ("easy", 300, 4),
            Level::Medium => ("medium", 1500, 7),
            Level::Strong => ("strong", 4000, 10),
        }
    }

    pub(crate) fn think_time(self) -> Duration {
        Duration::from_millis(self.row().1)
    }

    pub(crate) fn skill(self) -> Skill {
        Skill(self.row().2)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.row().0)
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Level, String> {
        let level = Level::ALL.into_iter().find(|level| level.row().0.eq_ignore_ascii_case(name));
        level.ok_or_else(|| "expected beginner, easy, medium or strong".into())
    }
}
