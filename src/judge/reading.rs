//! Reads an enclosed fight to its end: can this chain be captured, and stay captured?
//!
//! As in the Japanese rules' confirmation of life and death, nobody has ko threats elsewhere, and a
//! few stones whose capture is fatal to the capturer count as alive.

use super::moves::{Instinct, MoveOrder};
use super::proof::Prover;
use crate::go::life::{self, LARGEST_NAKADE};
use crate::go::{Board, Cell, Color, Move, Point, PointSet};

/// A neighbour with no more liberties than this may be captured in turn.
const VULNERABLE: usize = 3;
/// How often the hunt may turn against whoever has just captured: a snapback takes two.
const TURNS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// It survives even if the opponent moves first.
    Lives,
    /// It is captured even if its owner moves first.
    Dies,
    /// It depends on who moves first.
    Unsettled,
    /// Its owner can save it by moving first, and reading ran out on whether that is needed.
    Savable,
    /// Reading ran out of moves.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hunt {
    pub prey: Point,
    pub defender: Color,
    turns_left: u8,
}

impl Hunt {
    pub fn may_be_bait(self, board: &Board) -> bool {
        self.turns_left > 0 && board.chain_size(self.prey) <= LARGEST_NAKADE
    }

    /// Whoever takes bait is hunted in turn.
    pub fn after(self, before: &Board, after: &Board, mv: Move) -> Hunt {
        match mv {
            Move::Play(prey) if after.cell(self.prey) == Cell::Empty && self.may_be_bait(before) => {
                Hunt { prey, defender: !self.defender, turns_left: self.turns_left - 1 }
            }
            _ => self,
        }
    }

    pub fn liberties(self, board: &Board) -> PointSet {
        board.chain(self.prey).collect::<PointSet>().grown() & board.empty_points()
    }
}

/// What can be said of the prey without reading on.
pub enum Outlook {
    Falls(bool),
    Liberties(usize),
}

pub struct Fight {
    hunt: Hunt,
    arena: PointSet,
    /// The walls that the fight cannot harm.
    safe: PointSet,
    /// Only the capture of more than a killing shape gives the prey this many liberties.
    ample_liberties: usize,
}

/// The chains among `stones` that the `neighbors` may have to join, one after another, before they can
/// approach: each has two liberties at most, and shares one with the next.
fn links(board: &Board, neighbors: PointSet, stones: PointSet) -> PointSet {
    let short: PointSet = stones.iter().filter(|&stone| board.liberties(stone).count() <= 2).collect();
    let mut joined = neighbors & short;
    loop {
        let more = ((joined.grown() & board.empty_points()).grown() & short).flood_into(short) | joined;
        if std::mem::replace(&mut joined, more) == more {
            return joined;
        }
    }
}

impl Fight {
    /// The fight spreads from `prey` until it meets `walls`, the stones that are clearly alive. Only
    /// those that are `proved` alive are safe from it whatever their liberties.
    pub fn around(board: &Board, prey: Point, walls: PointSet, proved: PointSet) -> Option<Fight> {
        let hunt = Hunt { prey, defender: board.cell(prey).color()?, turns_left: TURNS };
        let mut arena = PointSet::of(prey).flood_into(PointSet::all(board.size()) - walls);
        let vulnerable = |stones: PointSet| -> PointSet {
            let short = stones.iter().filter(|&stone| board.liberties(stone).count() <= VULNERABLE);
            short.flat_map(|stone| board.chain(stone)).collect()
        };
        let mut neighbors = vulnerable((arena.grown() & walls) - proved);
        neighbors |= links(board, neighbors, (walls - proved) & board.stones(!hunt.defender));
        // A neighbour may defend itself by taking its prisoners.
        let prisoners = vulnerable((neighbors.grown() & board.occupied()) - walls - arena);
        arena |= neighbors | prisoners | (neighbors | prisoners).grown() & board.empty_points();
        Some(Fight {
            hunt,
            arena,
            safe: walls - arena,
            ample_liberties: board.liberties(prey).count() + LARGEST_NAKADE,
        })
    }

    pub fn empty_points(&self, board: &Board) -> usize {
        (self.arena & board.empty_points()).len()
    }

    /// Plays no more moves than `budget`.
    pub fn fate(&self, board: &Board, instinct: &Instinct, budget: usize) -> Fate {
        let hunt = self.hunt;
        let mut prover = Prover::new(self, MoveOrder::new(self.arena, instinct), board);
        let can_be_saved = prover.wins(hunt, hunt.defender, budget / 2);
        if can_be_saved == Some(false) {
            return Fate::Dies;
        }
        match (can_be_saved, prover.wins(hunt, !hunt.defender, budget / 2)) {
            (_, Some(false)) => Fate::Lives,
            (Some(_), Some(_)) => Fate::Unsettled,
            (Some(_), None) => Fate::Savable,
            (None, _) => Fate::Unknown,
        }
    }

    pub fn outlook(&self, board: &Board, hunt: Hunt, mover: Color) -> Outlook {
        if board.cell(hunt.prey) == Cell::Empty {
            return Outlook::Falls(true);
        }
        let liberties = hunt.liberties(board);
        let count = board.liberties(hunt.prey).count();
        let can_be_taken = count == 1 && liberties.iter().all(|point| board.is_legal(mover, point));
        if mover != hunt.defender && can_be_taken && !hunt.may_be_bait(board) {
            return Outlook::Falls(true);
        }
        // The full test is slow, so it waits until the prey has an eye of one point.
        let is_eye = |point| board.empty_neighbors(point) == 0 && !board.touches(point, !hunt.defender);
        let is_pass_alive = || {
            liberties.iter().any(is_eye) && life::pass_alive(board, hunt.defender, false).contains(hunt.prey)
        };
        let is_in_the_open = (liberties - self.arena).len() >= VULNERABLE || count >= self.ample_liberties;
        let has_escaped = is_in_the_open || board.chain(hunt.prey).any(|stone| self.safe.contains(stone));
        if has_escaped || mover != hunt.defender && count >= 2 && is_pass_alive() {
            return Outlook::Falls(false);
        }
        Outlook::Liberties(count.max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::Diagram;

    fn fate_of_x(rows: &str) -> Fate {
        let diagram = Diagram::parse(&format!("{rows}  OOOOOOO  .O.O.O.  OOOOOOO  .O.O.O."));
        let instinct = Instinct::default();
        Fight::around(&diagram.board, diagram.point('x'), diagram.points("O"), PointSet::EMPTY).unwrap().fate(
            &diagram.board,
            &instinct,
            20_000,
        )
    }

    #[test]
    fn it_tells_life_from_death_and_both_from_what_is_unsettled() {
        assert_eq!(fate_of_x("....xOO  xxxxxOO  OOOOOOO"), Fate::Lives);
        assert_eq!(fate_of_x("...xOOO  xxxxOOO  OOOOOOO"), Fate::Unsettled);
        assert_eq!(fate_of_x("..xOOOO  ..xOOOO  xxxOOOO"), Fate::Dies);
    }

    #[test]
    fn a_seki_lives_whatever_liberties_lie_outside() {
        assert_eq!(fate_of_x(".ooo.xO  xxxxxxO  OO..OOO"), Fate::Lives);
    }

    #[test]
    fn bent_four_in_the_corner_dies() {
        assert_eq!(fate_of_x("ooo.xOO  .xxxxOO  xxOOOOO"), Fate::Dies);
    }
}
