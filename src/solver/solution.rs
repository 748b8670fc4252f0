//! What the solver answers.

use strum::Display;

use crate::go::{Color, Move, PointSet};

/// What comes of the target with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    /// The player to move saves it.
    Lives,
    /// The player to move leaves it no room for two eyes.
    Kills,
    /// The player to move takes it before it can connect or get away.
    Captures,
    /// A ko decides.
    Ko,
    /// Neither player can capture the other.
    Seki,
    /// It lives whoever moves first.
    Alive,
    /// It dies whoever moves first.
    Dead,
}

/// A line of play from the problem's position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variation {
    /// The players take turns, starting with the one to move.
    pub moves: Vec<Move>,
    /// Whether its first move works.
    pub is_right: bool,
    /// Whether its last move takes a ko.
    pub ends_in_ko: bool,
}

/// The answer to one problem, for one player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Who moves first.
    pub to_move: Color,
    /// The stones at stake.
    pub target: PointSet,
    /// Whose they are.
    pub defender: Color,
    /// Where moves were considered.
    pub region: PointSet,
    /// What comes of them.
    pub outcome: Fate,
    /// The first moves that are known to bring that about, the best first. There are none if no move is needed, or none helps.
    pub moves: Vec<Move>,
    /// The best move and the best resistance. Where no move helps, it starts with the best try.
    pub line: Vec<Move>,
    /// Who takes the ko first, if it is one and that is known.
    pub takes_ko: Option<Color>,
    /// Whether the outcome and the moves are proved within the region. Otherwise they are only likely.
    pub is_proved: bool,
    /// Whether all other first moves are proved to do worse.
    pub is_complete: bool,
    /// The right lines against other resistance, and the refutations of tempting moves.
    pub variations: Vec<Variation>,
}
