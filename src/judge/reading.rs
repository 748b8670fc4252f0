//! Reads a small, enclosed fight to its end: can this chain be captured?
//!
//! As in the Japanese rules' confirmation of life and death, nobody has ko threats elsewhere.

use std::collections::HashMap;

use crate::go::{Board, Cell, Color, Move, Point, PointSet, life};

/// Fights over more empty points than this are not tried.
const MOST_EMPTY_POINTS: usize = 13;
const LONGEST_LINE: usize = 26;
const MOVE_BUDGET: usize = 20_000;
/// A neighbour with no more liberties than this may be captured in turn.
const VULNERABLE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// It survives even if the opponent moves first.
    Lives,
    /// It is captured even if its owner moves first.
    Dies,
    /// It depends on who moves first.
    Unsettled,
    /// Reading ran out of moves.
    Unknown,
}

struct Fight {
    prey: Point,
    defender: Color,
    arena: PointSet,
    /// Whether the prey falls, by stones, player to move and ko.
    known: HashMap<(u64, Color, bool), bool>,
    moves_left: usize,
}

/// The fight spreads from `prey` until it meets `walls`, the stones that are clearly alive.
/// `None` if that makes it too large to try.
pub fn fate(board: &Board, prey: Point, walls: PointSet) -> Option<Fate> {
    let defender = board.cell(prey).color()?;
    let mut arena = PointSet::of(prey).flood_into(PointSet::all(board.size()) - walls);
    for stone in (arena.grown() & walls).iter().filter(|&stone| board.liberties(stone).count() <= VULNERABLE)
    {
        let chain: PointSet = board.chain(stone).collect();
        arena |= chain | chain.grown() & board.empty_points();
    }
    if (arena & board.empty_points()).len() > MOST_EMPTY_POINTS {
        return None;
    }
    let mut fight = Fight { prey, defender, arena, known: HashMap::new(), moves_left: MOVE_BUDGET };
    Some(match fight.falls(board, !defender, 0) {
        Some(false) => Fate::Lives,
        Some(true) => fight
            .falls(board, defender, 0)
            .map_or(Fate::Unknown, |falls| if falls { Fate::Dies } else { Fate::Unsettled }),
        None => Fate::Unknown,
    })
}

/// Whether every liberty of a chain is shared with the opponent, and is self-atari for both.
pub fn is_standoff(board: &Board, chain: PointSet) -> bool {
    let liberties = chain.grown() & board.empty_points();
    let is_taboo = |point: Point, color: Color| {
        board.touches(point, color) && board.liberties_after::<2>(color, point) < 2
    };
    liberties.len() >= 2
        && liberties.iter().all(|point| Color::BOTH.iter().all(|&color| is_taboo(point, color)))
}

impl Fight {
    /// `None` once the budget is spent.
    fn falls(&mut self, board: &Board, mover: Color, length: usize) -> Option<bool> {
        if board.cell(self.prey) != self.defender.into() {
            return Some(true);
        }
        let key = (board.hash(), mover, board.ko().is_some());
        if let Some(&falls) = self.known.get(&key) {
            return Some(falls);
        }
        let liberties = board.chain(self.prey).collect::<PointSet>().grown() & board.empty_points();
        let attacks = mover != self.defender;
        if attacks && liberties.len() == 1 && liberties.iter().all(|point| board.is_legal(mover, point)) {
            return Some(true);
        }
        let has_escaped = !(liberties - self.arena).is_empty() || length >= LONGEST_LINE;
        if has_escaped || attacks && self.is_pass_alive(board) {
            return Some(false);
        }
        // Coming back to this position gains the attacker nothing.
        self.known.insert(key, false);
        let mut falls = !attacks;
        for mv in self.moves(board, mover, liberties) {
            self.moves_left = self.moves_left.checked_sub(1)?;
            let mut next = Box::new(board.clone());
            next.play(mover, mv);
            if self.falls(&next, !mover, length + 1)? == attacks {
                falls = attacks;
                break;
            }
        }
        self.known.insert(key, falls);
        Some(falls)
    }

    fn is_pass_alive(&self, board: &Board) -> bool {
        // The full test is slow, so it waits until the prey has an eye of one point.
        let mut liberties =
            board.chain(self.prey).flat_map(Point::neighbors).filter(|&p| board.cell(p) == Cell::Empty);
        let first_eye =
            liberties.find(|&p| board.empty_neighbors(p) == 0 && !board.touches(p, !self.defender));
        first_eye.is_some() && life::pass_alive(board, self.defender, false).contains(self.prey)
    }

    /// Captures come first, then safe moves. The attacker passes only to lift a ko ban.
    fn moves(&self, board: &Board, mover: Color, liberties: PointSet) -> Vec<Move> {
        let legal = (self.arena & board.empty_points()).iter().filter(|&point| board.is_legal(mover, point));
        let mut moves: Vec<Move> = legal.map(Move::Play).collect();
        moves.extend((mover == self.defender || board.ko().is_some()).then_some(Move::Pass));
        moves.sort_by_cached_key(|mv| {
            let Move::Play(point) = *mv else { return -10 };
            let captures = point.neighbors().iter().any(|&p| board.has_chain(p, !mover, 1));
            let is_safe = board.liberties_after::<2>(mover, point) == 2;
            let presses = mover != self.defender && liberties.contains(point);
            -(20 * i32::from(captures)
                + 8 * i32::from(is_safe)
                + 3 * i32::from(presses)
                + 2 * board.empty_neighbors(point) as i32)
        });
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::Diagram;

    fn fate_of_x(rows: &str) -> Fate {
        let diagram = Diagram::parse(&format!("{rows}  OOOOOOO  .O.O.O.  OOOOOOO  .O.O.O."));
        fate(&diagram.board, diagram.point('x'), diagram.points("O")).unwrap()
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
