//! What the solver is asked.

use std::{error, fmt};

use crate::go::{Color, Game, Move, PointSet};

/// What to solve. Start from `Question::default()`, which asks about every problem of a diagram, for both players.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// Without one, there is an answer for each player.
    pub to_move: Option<Color>,
    /// Stones of one colour, whose chains are at stake. If it is empty, the solver finds them.
    pub target: PointSet,
    /// Whether the rest of the board is real. In a diagram, the open side is the outer player's safe ground.
    pub is_real_game: bool,
    /// How many of the game's last moves were played in answer to the problem, which was posed before them.
    pub moves_tried: usize,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unsolvable {
    /// No stones are enclosed or in danger.
    NothingAtStake,
    /// This vertex was named as the target, and is empty.
    NoStone(String),
    /// Stones of both colours were named as the target.
    MixedTarget,
    /// The record ends after this many moves, before the position that was asked about.
    TooFewMoves(usize),
    /// The record cannot be played through to that position.
    Unreadable(String),
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unsolvable::NothingAtStake => {
                f.write_str("nothing is at stake here: no stones are enclosed or in danger")
            }
            Unsolvable::NoStone(vertex) => write!(f, "there is no stone at {vertex}"),
            Unsolvable::TooFewMoves(count) => write!(f, "the record has only {count} moves"),
            Unsolvable::Unreadable(cause) => f.write_str(cause),
            Unsolvable::MixedTarget => f.write_str("the target has stones of both colours"),
        }
    }
}

impl error::Error for Unsolvable {}

impl Question {
    /// The game as the problem was posed.
    pub(super) fn position(&self, game: &Game) -> Result<Game, Unsolvable> {
        let posed = game.up_to(game.events().len().saturating_sub(self.moves_tried));
        let board = posed.board();
        if let Some(point) = (self.target - board.occupied()).first() {
            return Err(Unsolvable::NoStone(game.size().vertex(Move::Play(point))));
        }
        if Color::BOTH.iter().all(|&color| board.stones(color).overlaps(self.target)) {
            return Err(Unsolvable::MixedTarget);
        }
        Ok(posed)
    }
}
