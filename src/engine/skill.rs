//! The ten skills, which are older than the ranks and coarser.

use std::fmt;
use std::str::FromStr;

use super::rank::Rank;

/// How well the engine plays, from 1 to 10. At 10 it holds nothing back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(pub(super) u8);

/// In kyu, for the skills below the full one.
const RANKS: [i8; 9] = [20, 17, 14, 11, 8, 4, 0, -1, -2];

impl Skill {
    /// `None` outside 1 to 10.
    pub fn new(skill: u8) -> Option<Skill> {
        (1..=10).contains(&skill).then_some(Skill(skill))
    }

    /// Whose habits it has. `None` at full strength.
    pub(super) fn rank(self) -> Option<Rank> {
        RANKS.get(usize::from(self.0) - 1).copied().map(Rank)
    }

    /// The strongest that is no stronger than `rank`, or else the weakest.
    pub(super) fn near(rank: Rank) -> Skill {
        Skill(RANKS.iter().filter(|&&kyu| kyu >= rank.0).count().max(1) as u8)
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
