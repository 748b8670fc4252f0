//! How well the player plays, and the two ways in which users ask for that.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::rank::Rank;

/// All that the player knows of levels and skills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// It plays the search's move.
    Full,
    /// It searches for its think time, and then errs as this rank does.
    Casual(Rank),
    /// It also has the rank's own few visits, so that no machine and no setting changes it.
    Calibrated(Rank),
}

impl Strength {
    /// Whose habits it has. `None` at full strength.
    pub fn rank(self) -> Option<Rank> {
        match self {
            Strength::Full => None,
            Strength::Casual(rank) | Strength::Calibrated(rank) => Some(rank),
        }
    }
}

/// A strength, with a think time to match.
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
    /// As strong as a person of this rank, roughly.
    Rank(Rank),
}

const NAMED: [(&str, Level); 4] = [
    ("beginner", Level::Beginner),
    ("easy", Level::Easy),
    ("medium", Level::Medium),
    ("strong", Level::Strong),
];

impl Level {
    /// The named ones, and then the ranks from the weakest on.
    pub(crate) fn all() -> impl Iterator<Item = Level> {
        NAMED.into_iter().map(|row| row.1).chain(Rank::all().map(Level::Rank))
    }

    pub(crate) fn strength(self) -> Strength {
        match self {
            Level::Beginner => Strength::Casual(Rank(20)),
            Level::Easy => Strength::Casual(Rank(11)),
            Level::Medium => Strength::Casual(Rank(0)),
            Level::Strong => Strength::Full,
            Level::Rank(rank) => Strength::Calibrated(rank),
        }
    }

    /// A rank needs it only for advice.
    pub(crate) fn think_time(self) -> Duration {
        Duration::from_millis(match self {
            Level::Beginner => 200,
            Level::Easy => 300,
            Level::Medium => 1500,
            Level::Strong | Level::Rank(_) => 4000,
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Level::Rank(rank) => rank.fmt(f),
            _ => f.pad(NAMED.iter().find(|row| row.1 == *self).map_or("", |row| row.0)),
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Level, String> {
        let named = NAMED.iter().find(|row| row.0.eq_ignore_ascii_case(name)).map(|row| row.1);
        let level = named.or(name.parse().ok().map(Level::Rank));
        level.ok_or_else(|| "expected beginner, easy, medium or strong, or a rank from 30k to 3d".into())
    }
}

/// A strength from 1 to 10, whatever the think time is. At 10 nothing is held back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(u8);

/// In kyu, for the skills below the full one.
const SKILL_RANKS: [i8; 9] = [20, 17, 14, 11, 8, 4, 0, -1, -2];

impl Skill {
    /// `None` outside 1 to 10.
    pub fn new(skill: u8) -> Option<Skill> {
        (1..=10).contains(&skill).then_some(Skill(skill))
    }

    pub(crate) fn strength(self) -> Strength {
        SKILL_RANKS.get(usize::from(self.0) - 1).map_or(Strength::Full, |&kyu| Strength::Casual(Rank(kyu)))
    }

    /// For users who ask: the strongest that is no stronger, or else the weakest.
    pub(crate) fn near(strength: Strength) -> Skill {
        let weaker = |rank: Rank| SKILL_RANKS.iter().filter(|&&kyu| kyu >= rank.0).count().max(1) as u8;
        Skill(strength.rank().map_or(10, weaker))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Skill, String> {
        text.parse().ok().and_then(Skill::new).ok_or_else(|| "expected a number from 1 to 10".into())
    }
}
