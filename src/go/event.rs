//! What can happen on a board.

use super::color::{ByColor, Color};
use super::point::Move;
use super::point_set::PointSet;

/// Stones put on the board or taken off it outside of play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// Each player's new stones.
    pub added: ByColor<PointSet>,
    /// The points that are emptied.
    pub cleared: PointSet,
    /// Whose turn it then is, if that is said.
    pub to_move: Option<Color>,
}

impl Setup {
    /// Black's stones, with White to move.
    pub(crate) fn handicap(stones: PointSet) -> Setup {
        let mut setup = Setup { to_move: Some(Color::White), ..Setup::default() };
        setup.added[Color::Black] = stones;
        setup
    }

    /// Gives points a colour, or empties them, whatever was said of them before.
    pub fn put(&mut self, color: Option<Color>, points: PointSet) {
        self.cleared -= points;
        for color in Color::BOTH {
            self.added[color] -= points;
        }
        *color.map_or(&mut self.cleared, |color| &mut self.added[color]) |= points;
    }
}

/// One step of a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A player's move.
    Move(Color, Move),
    /// A change outside of play.
    Setup(Box<Setup>),
}

impl Event {
    /// `None` for a setup.
    pub fn as_move(&self) -> Option<(Color, Move)> {
        match *self {
            Event::Move(color, mv) => Some((color, mv)),
            Event::Setup(_) => None,
        }
    }
}
