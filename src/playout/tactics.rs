//! Quick judgements about liberties and eye space, for the player to move.

use super::board::PlayoutBoard;
use crate::go::{Cell, Point};

/// The most points that one stone can reduce to a single eye.
const LARGEST_NAKADE: usize = 6;

/// A few points, kept on the stack. Any beyond its room are dropped.
#[derive(Clone, Copy)]
pub struct Points {
    list: [Point; 8],
    len: usize,
}

impl Points {
    pub const NONE: Points = Points { list: [Point::NONE; 8], len: 0 };

    pub fn push(&mut self, point: Point) {
        if let Some(slot) = self.list.get_mut(self.len) {
            *slot = point;
            self.len += 1;
        }
    }

    pub fn as_slice(&self) -> &[Point] {
        &self.list[..self.len]
    }
}

/// The point that keeps a space from becoming two eyes, if the space has such a shape.
pub fn vital_point(space: &[Point]) -> Option<Point> {
    if !(3..=LARGEST_NAKADE).contains(&space.len()) {
        return None;
    }
    let degree = |point: &Point| point.neighbors().iter().filter(|p| space.contains(p)).count();
    let links = space.iter().map(degree).sum::<usize>() / 2;
    let center = space.iter().copied().max_by_key(degree)?;
    // Three in a row, the square and the pyramid, the bulky and the crossed five, the rabbity six.
    let kills = matches!(
        (space.len(), degree(&center), links),
        (3, 2, _) | (4, 2, 4) | (4, 3, _) | (5, 3, 5) | (5, 4, _) | (6, 4, 6)
    );
    kills.then_some(center)
}

impl PlayoutBoard {
    /// Whether a move is legal and leaves its chain two liberties, or captures.
    #[inline(always)]
    pub(super) fn is_safe(&self, point: Point) -> bool {
        self.shape(point).empty_sides() >= 2 || self.is_safe_in_tight_spot(point)
    }

    fn is_safe_in_tight_spot(&self, point: Point) -> bool {
        let (board, color) = (self.board(), self.to_move());
        let (mut at_once, mut spare) = (false, self.shape(point).empty_sides());
        for side in point.neighbors() {
            let liberties = board.liberties(side).count();
            let (is_own, is_enemy) = (board.cell(side) == color.into(), board.cell(side) == (!color).into());
            at_once |= is_own & (liberties > 2) | is_enemy & (liberties == 1);
            spare += u8::from(is_own & (liberties == 2));
        }
        if at_once {
            return board.ko() != Some((color, point));
        }
        spare >= 2 && board.liberties_after::<2>(color, point) == 2
    }

    /// Whether putting itself in atari may serve a purpose: a throw-in, or a shape that kills.
    /// Any other self-atari is refused, which is what keeps a seki standing.
    pub(super) fn is_sacrifice(&self, point: Point) -> bool {
        let (board, color) = (self.board(), self.to_move());
        if !self.shape(point).touches(color) {
            return self.shape(point).empty_sides() == 1;
        }
        let mut stones = Points::NONE;
        stones.push(point);
        let mut last_liberty = point.neighbors().into_iter().find(|&p| board.cell(p) == Cell::Empty);
        for side in point.neighbors() {
            if board.cell(side) == color.into() && !stones.as_slice().contains(&side) {
                if stones.len + board.chain_size(side) > LARGEST_NAKADE {
                    return false;
                }
                board.chain(side).for_each(|stone| stones.push(stone));
                last_liberty = last_liberty.or(self.other_liberty(side, point));
            }
        }
        let Some(last_liberty) = last_liberty else { return false };
        // If the stones' last liberty is an eye, or the enemy's is another, this is a seki.
        let shared = self.shape(last_liberty).touches(!color);
        let enemy_has_eye = point.neighbors().into_iter().any(|side| {
            let other = self.other_liberty(side, point).filter(|_| board.cell(side) == (!color).into());
            other.is_some_and(|other| other != last_liberty && self.shape(other).is_eye_of(!color))
        });
        shared && !enemy_has_eye && (stones.len == 2 || vital_point(stones.as_slice()).is_some())
    }

    fn other_liberty(&self, stone: Point, liberty: Point) -> Option<Point> {
        let liberties = self.board().liberties(stone);
        (liberties.count() == 2).then(|| liberties.pair()).map(|[a, b]| if a == liberty { b } else { a })
    }

    /// Adds the moves that save the chain at `stone` from atari: captures, and the extension.
    pub(super) fn add_rescues(&self, stone: Point, moves: &mut Points) {
        let (board, color) = (self.board(), self.to_move());
        for side in board.chain(stone).flat_map(Point::neighbors) {
            if board.has_chain(side, !color, 1) {
                let capture = board.liberties(side).single();
                if board.ko() != Some((color, capture)) && !moves.as_slice().contains(&capture) {
                    moves.push(capture);
                }
            }
        }
        let extension = board.liberties(stone).single();
        if self.is_safe(extension) && !self.crawls_in_vain(extension) {
            moves.push(extension);
        }
    }

    /// Whether an extension along the first line gains nothing, as the next atari shows.
    fn crawls_in_vain(&self, point: Point) -> bool {
        let board = self.board();
        point.neighbors().iter().any(|&p| board.cell(p) == Cell::Edge)
            && self.shape(point).touches(!self.to_move())
            && board.liberties_after::<3>(self.to_move(), point) < 3
            && point.neighbors().iter().filter(|&&p| board.cell(p) == self.to_move().into()).count() == 1
    }

    /// Adds the liberties on which the chain at `stone`, which has two, would gain a third.
    pub(super) fn add_liberty_fights(&self, stone: Point, moves: &mut Points) {
        let board = self.board();
        let Some(owner) = board.cell(stone).color() else { return };
        let liberties = board.liberties(stone).pair();
        for point in liberties {
            let joins =
                |&side: &Point| board.cell(side) == owner.into() && board.head(side) != board.head(stone);
            let may_gain = self.shape(point).empty_sides() >= 2 || point.neighbors().iter().any(joins);
            let is_worth = may_gain && !self.shape(point).is_eye_of(owner);
            if is_worth && board.liberties_after::<3>(owner, point) == 3 && self.is_safe(point) {
                moves.push(point);
            }
        }
    }

    /// The middle of an opposing eye space of three points that includes the empty `point`.
    pub(super) fn middle_of_three(&self, point: Point) -> Option<Point> {
        let empty_sides =
            |p: Point| p.neighbors().into_iter().filter(|&p| self.board().cell(p) == Cell::Empty);
        let is_enclosed = |p: Point, sides: u8| {
            self.shape(p).empty_sides() == sides && !self.shape(p).touches(self.to_move())
        };
        let middle = if is_enclosed(point, 1) { empty_sides(point).next()? } else { point };
        (is_enclosed(middle, 2) && empty_sides(middle).all(|end| is_enclosed(end, 1))).then_some(middle)
    }
}
