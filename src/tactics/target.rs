//! The chain that a proof is about.

use crate::go::life::LARGEST_NAKADE;
use crate::go::{Board, Cell, Color, Move, Point, PointSet};

/// How often the capturer may become the target: a snapback takes two.
const REVERSALS: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub stone: Point,
    pub defender: Color,
    reversals_left: u8,
}

impl Target {
    pub fn new(stone: Point, defender: Color) -> Target {
        Target { stone, defender, reversals_left: REVERSALS }
    }

    pub fn may_be_bait(self, board: &Board) -> bool {
        self.reversals_left > 0 && board.chain_size(self.stone) <= LARGEST_NAKADE
    }

    /// Whoever takes bait becomes the target.
    pub fn after(self, before: &Board, after: &Board, mv: Move) -> Target {
        match mv {
            Move::Play(stone) if after.cell(self.stone) == Cell::Empty && self.may_be_bait(before) => {
                Target { stone, defender: !self.defender, reversals_left: self.reversals_left - 1 }
            }
            _ => self,
        }
    }

    pub fn liberties(self, board: &Board) -> PointSet {
        board.chain(self.stone).collect::<PointSet>().grown() & board.empty_points()
    }
}
