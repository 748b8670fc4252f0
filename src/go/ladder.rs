//! Reads whether a chain short of liberties can be captured by one atari after another.
//!
//! The definition is the one that KataGo's networks were trained on: the defender may extend or
//! capture, three liberties are safe, and so is a ko, unless it is a double ko with no way out.

use super::board::Board;
use super::color::{Cell, Color};
use super::point::{Move, Point};
use super::point_set::PointSet;

/// A chase that needs more moves than this, over all its branches, counts as an escape.
const MOVE_BUDGET: usize = 25_000;

/// Holds the boards for the branches of a chase, so that reading allocates nothing once warm.
#[derive(Default)]
pub struct LadderReader {
    boards: Vec<Board>,
    moves_left: usize,
}

/// Where a chase stands: on which of the reader's boards, and after how many moves.
#[derive(Clone, Copy)]
struct Chase {
    prey: Point,
    defender: Color,
    level: usize,
    length: usize,
}

impl LadderReader {
    /// Whether the chain at `prey`, which is in atari, dies even if its owner moves first.
    pub fn is_doomed(&mut self, board: &Board, prey: Point) -> bool {
        self.start(board, prey).is_some_and(|chase| self.is_caught(chase))
    }

    /// Whether an attack at `atari` catches the chain at `prey`, which has two liberties.
    pub fn atari_works(&mut self, board: &Board, prey: Point, atari: Point) -> bool {
        let Some(defender) = board.cell(prey).color() else { return false };
        if !is_worth_trying(board, prey, defender, atari) {
            return false;
        }
        self.start(board, prey).is_some_and(|chase| {
            self.boards[0].play(!defender, Move::Play(atari));
            self.is_caught(chase)
        })
    }

    fn start(&mut self, board: &Board, prey: Point) -> Option<Chase> {
        match self.boards.first_mut() {
            Some(first) => first.copy_from(board),
            None => self.boards.push(board.clone()),
        }
        self.moves_left = MOVE_BUDGET;
        board.cell(prey).color().map(|defender| Chase { prey, defender, level: 0, length: 0 })
    }

    fn is_caught(&mut self, chase: Chase) -> bool {
        // A pass lifts the ko ban: the defender is assumed to have threats.
        self.boards[0].play(chase.defender, Move::Pass);
        !self.escapes(chase) && self.moves_left > 0
    }

    /// Plays on a copy if the present board is still needed for another branch.
    fn advance(&mut self, chase: Chase, color: Color, point: Point, keep: bool) -> Chase {
        let level = chase.level + usize::from(keep);
        if level == self.boards.len() {
            self.boards.push(self.boards[chase.level].clone());
        } else if keep {
            let (earlier, later) = self.boards.split_at_mut(level);
            later[0].copy_from(&earlier[chase.level]);
        }
        self.boards[level].play(color, Move::Play(point));
        self.moves_left = self.moves_left.saturating_sub(1);
        Chase { level, length: chase.length + 1, ..chase }
    }

    /// The defender's turn.
    fn escapes(&mut self, chase: Chase) -> bool {
        let board = &self.boards[chase.level];
        let Chase { prey, defender, .. } = chase;
        if board.liberties(prey).count() != 1 || board.ko().is_some() || self.moves_left == 0 {
            return true;
        }
        if chase.length >= board.size().area() * 3 / 2 {
            return false;
        }
        let extension = board.liberties(prey).single();
        let mut options = counter_captures(board, prey, defender);
        match board.liberties_after::<3>(defender, extension) {
            3 => return true,
            2 => options.insert(extension),
            _ => options.remove(extension),
        }
        let mut options = options.iter().peekable();
        while let Some(point) = options.next() {
            let next = self.advance(chase, defender, point, options.peek().is_some());
            if !self.captures(next) {
                return true;
            }
        }
        false
    }

    /// The attacker's turn.
    fn captures(&mut self, chase: Chase) -> bool {
        let board = &self.boards[chase.level];
        let Chase { prey, defender, .. } = chase;
        let liberties = board.liberties(prey);
        if liberties.count() != 2 {
            return liberties.count() < 2;
        }
        let mut ataris = liberties.pair();
        if is_hopeless_double_ko(board, prey, defender, ataris) {
            return true;
        }
        // Blocking the roomier side is what usually works.
        ataris.sort_by_key(|&point| std::cmp::Reverse(board.empty_neighbors(point)));
        let [first, second] = ataris.map(|point| is_worth_trying(board, prey, defender, point));
        let mut works = |point: Point, keep: bool| {
            let next = self.advance(chase, !defender, point, keep);
            !self.escapes(next)
        };
        first && works(ataris[0], second) || second && works(ataris[1], false)
    }
}

/// The points where the defender captures a chain that touches the prey.
fn counter_captures(board: &Board, prey: Point, defender: Color) -> PointSet {
    let touching = board.chain(prey).flat_map(Point::neighbors);
    touching.filter(|&p| board.has_chain(p, !defender, 1)).map(|p| board.liberties(p).single()).collect()
}

/// An atari fails at once if it leaves the prey an extension with three open sides.
fn is_worth_trying(board: &Board, prey: Point, defender: Color, atari: Point) -> bool {
    let [a, b] = board.liberties(prey).pair();
    let other = if atari == a { b } else { a };
    let open_sides = board.empty_neighbors(other) - usize::from(a.distance(b) == 1);
    open_sides < 3 && board.is_legal(!defender, atari)
}

fn is_hopeless_double_ko(board: &Board, prey: Point, defender: Color, liberties: [Point; 2]) -> bool {
    let is_ko_mouth = |mouth: Point| {
        let sides = mouth.neighbors();
        let mut in_atari = sides.into_iter().filter(|&p| board.has_chain(p, defender, 1));
        sides.iter().all(|&p| board.cell(p) == defender.into() || board.cell(p) == Cell::Edge)
            && in_atari.next().is_some_and(|stone| board.chain_size(stone) == 1)
            && in_atari.next().is_none()
    };
    liberties.iter().all(|&p| is_ko_mouth(p) && board.liberties_after::<3>(defender, p) < 3)
        && counter_captures(board, prey, defender).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::Diagram;

    fn working_ataris(picture: &str) -> String {
        let diagram = Diagram::parse(picture);
        let prey = Point::at(1, 1);
        let mut reader = LadderReader::default();
        "ab".chars().filter(|&c| reader.atari_works(&diagram.board, prey, diagram.point(c))).collect()
    }

    #[test]
    fn a_ladder_runs_to_the_far_edge() {
        let picture = ".XX....  XOa....  .b.....  .......  .......  .......  .......";
        assert!(working_ataris(picture).contains('b'));
    }

    #[test]
    fn a_stone_in_its_path_breaks_a_ladder() {
        let picture = ".XX....  XOa....  .b.....  O......  .......  .....O.  .......";
        assert_eq!(working_ataris(picture), "");
    }

    #[test]
    fn capturing_a_neighbor_is_an_escape() {
        let mut reader = LadderReader::default();
        let doomed = Diagram::parse("OX...  .X...  .X...  .X...  .X...");
        assert!(reader.is_doomed(&doomed.board, Point::at(0, 0)));
        let saved = Diagram::parse("OXXO.  .O...  XX...  .....  .....");
        assert!(!reader.is_doomed(&saved.board, Point::at(0, 0)));
    }
}
