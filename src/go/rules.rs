//! What players agree on before a game: how to count, and which moves are forbidden.

use strum::{Display, EnumString, VariantNames};

use super::board::{Board, IllegalMove};
use super::color::Color;
use super::point::Point;

/// All that one rule set says. `rule_names` has those that go by a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ruleset {
    /// What is counted.
    pub scoring: Scoring,
    /// What White gets for Black's handicap.
    pub compensation: Compensation,
    /// Which repetitions are forbidden.
    pub ko: KoRule,
    /// Whether a chain of two stones or more may take its own last liberty.
    pub allows_suicide: bool,
    /// Which surrounded points do not count.
    pub tax: Tax,
    /// Whether the first to pass gets half a point, under area rules. That pass does not help to end the game.
    pub has_button: bool,
}

/// Which surrounded points do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tax {
    /// All count.
    Nothing,
    /// The eyes in a seki.
    Seki,
    /// Those, and the two eyes of every other group, as in ancient China.
    Groups,
}

impl Tax {
    /// That of Japanese or of Chinese rules.
    pub(crate) fn usual(scoring: Scoring) -> Tax {
        if scoring == Scoring::Territory { Tax::Seki } else { Tax::Nothing }
    }
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    /// Territory, captures and dead stones.
    Territory,
    /// Living stones and territory.
    Area,
    /// The same, with every stone alive.
    AreaAsItStands,
}

/// What White gets for Black's handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compensation {
    /// No points.
    Nothing,
    /// A point for each stone, as under Chinese rules.
    EachStone,
    /// One point fewer, as under AGA rules.
    EachStoneButOne,
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = String, parse_err_fn = super::names::expected::<KoRule>)]
#[non_exhaustive]
pub enum KoRule {
    /// No earlier position may come back with the same player to move.
    #[default]
    Situational,
    /// No earlier position may come back.
    Positional,
    /// Only retaking a ko at once is forbidden.
    Simple,
}

/// A board's hash, and the player to move there.
pub type Situation = (u64, Color);

impl Ruleset {
    pub(crate) fn counts_territory(self) -> bool {
        self.scoring == Scoring::Territory
    }

    /// What the first pass is worth.
    pub(crate) fn button(self) -> f32 {
        if self.has_button && !self.counts_territory() { 0.5 } else { 0.0 }
    }

    pub(crate) fn removes_dead_stones(self) -> bool {
        self.scoring != Scoring::AreaAsItStands
    }

    /// The points that White gets for Black's handicap stones.
    pub(crate) fn handicap_points(self, handicap: usize) -> usize {
        match self.compensation {
            Compensation::Nothing => 0,
            Compensation::EachStone => handicap,
            Compensation::EachStoneButOne => handicap.saturating_sub(1),
        }
    }

    /// How far one more stone shifts komi, for a count by area to give these rules' result. Under
    /// territory rules each stone that is ever put down costs its owner a point.
    pub(crate) fn komi_shift(self, color: Color) -> f32 {
        if self.counts_territory() { color.sign() } else { 0.0 }
    }

    /// Whether `color` may play on `point`, in a game that went through the `earlier` situations.
    pub(crate) fn check(
        self,
        board: &Board,
        earlier: &[Situation],
        color: Color,
        point: Point,
    ) -> Result<(), IllegalMove> {
        let is_suicide = match board.check(color, point) {
            Err(IllegalMove::Suicide) if self.allows_suicide && board.touches(point, color) => true,
            verdict => verdict.map(|()| false)?,
        };
        if self.ko == KoRule::Simple || earlier.is_empty() {
            return Ok(());
        }
        let after =
            if is_suicide { board.hash_after_suicide(color, point) } else { board.hash_after(color, point) };
        let comes_back = |&(hash, to_move): &Situation| {
            hash == after && (self.ko == KoRule::Positional || to_move != color)
        };
        if earlier.iter().any(comes_back) { Err(IllegalMove::Repetition) } else { Ok(()) }
    }
}
