//! Ranks, as Go players give them.

use std::fmt;
use std::str::FromStr;

use crate::network::Profile;

/// A rank from 30 kyu to 3 dan, which is read from text such as `12k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank(
    /// In kyu. One dan is 0.
    pub(crate) i8,
);

const WEAKEST: i8 = 30;
const STRONGEST: i8 = -2;
/// The human-style network knows nobody weaker.
const WEAKEST_PROFILE: i8 = 20;

impl Rank {
    /// The weakest first.
    pub(crate) fn all() -> impl Iterator<Item = Rank> {
        (STRONGEST..=WEAKEST).rev().map(Rank)
    }

    /// A learner should get to count.
    pub(super) fn never_resigns(self) -> bool {
        self.0 >= 15
    }

    pub(super) fn profile(self) -> Profile {
        format!("rank_{}", Rank(self.0.min(WEAKEST_PROFILE))).parse().expect("each such rank has a profile")
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0 > 0 { write!(f, "{}k", self.0) } else { write!(f, "{}d", 1 - self.0) }
    }
}

/// Also as in `12 kyu` or `1-Dan`.
impl FromStr for Rank {
    type Err = ();

    fn from_str(text: &str) -> Result<Rank, ()> {
        let short = text.to_lowercase().replace([' ', '-'], "").replace("kyu", "k").replace("dan", "d");
        Rank::all().find(|rank| rank.to_string() == short && !text.starts_with('-')).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_are_read_as_people_type_them() {
        let read = ["30k", "12 Kyu", "1K", "1-dan", "3d"].map(|text| text.parse::<Rank>().unwrap().0);
        assert_eq!(read, [30, 12, 1, 0, -2]);
        for text in ["31k", "0k", "0d", "4d", "-1d", "12", "1p", ""] {
            assert_eq!(text.parse::<Rank>(), Err(()), "{text}");
        }
    }

    #[test]
    fn each_rank_has_the_nearest_profile() {
        let profiles = [30, 20, 1, -2].map(|kyu| Rank(kyu).profile().to_string());
        assert_eq!(profiles, ["rank_20k", "rank_20k", "rank_1k", "rank_3d"]);
    }
}
