//! Quick judgements about liberties and eye space, for the player to move.

use std::hint::select_unpredictable;
use std::iter::zip;

use super::board::PlayoutBoard;
use super::masks::{mask, selected};
use crate::go::life::LARGEST_NAKADE;
use crate::go::{Cell, Move, Point};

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
/// `is_inside` says of the space's neighbours whether they belong to it.
fn vital_point(space: &[Point], is_inside: impl Fn(Point) -> bool) -> Option<Point> {
    let mut center = (0, Point::NONE);
    let mut link_ends = 0;
    for &point in space {
        let degree: usize = point.neighbors().iter().map(|&p| usize::from(is_inside(p))).sum();
        center = center.max((degree, point));
        link_ends += degree;
    }
    // Three in a row, the square and the pyramid, the bulky and the crossed five, the rabbity six.
    let shape = (space.len(), center.0, link_ends / 2);
    matches!(shape, (3, 2, _) | (4, 2, 4) | (4, 3, _) | (5, 3, 5) | (5, 4, _) | (6, 4, 6)).then_some(center.1)
}

impl PlayoutBoard {
    /// Whether a move is legal and leaves its chain two liberties, or captures.
    #[inline(always)]
    pub(super) fn is_safe(&self, point: Point) -> bool {
        self.shape(point).empty_sides() >= 2 || self.is_safe_in_tight_spot(point)
    }

    #[inline(always)]
    fn is_safe_in_tight_spot(&self, point: Point) -> bool {
        let board = self.board();
        let color = self.to_move();
        // Two different liberties are found if the lowest and the highest differ.
        let mut at_once = false;
        let mut lowest = u16::MAX;
        let mut highest = 0;
        for (side, (cell, liberties)) in zip(point.neighbors(), board.sides(point)) {
            let is_own = cell == color.into();
            let is_enemy = cell == (!color).into();
            at_once |= is_own & (liberties.count() > 2) | is_enemy & (liberties.count() == 1);
            let gives_one = (cell == Cell::Empty) | is_own & (liberties.count() == 2);
            let liberty =
                Move::Play(select_unpredictable(is_own, liberties.other_than(point), side)).to_bits();
            lowest = lowest.min(select_unpredictable(gives_one, liberty, u16::MAX));
            highest = highest.max(select_unpredictable(gives_one, liberty, 0));
        }
        (at_once | (lowest < highest)) & (board.ko() != Some((color, point)))
    }

    /// The vital point of the space that the last move's capture has opened.
    pub(super) fn nakade_after_capture(&self) -> Option<Point> {
        let space = Some(self.last_captured()).filter(|space| (3..=LARGEST_NAKADE).contains(&space.len()))?;
        vital_point(space, |p| self.board().cell(p) == Cell::Empty)
    }

    /// Whether putting itself in atari may serve a purpose: a throw-in, or a shape that kills.
    /// Any other self-atari is refused, which is what keeps a seki standing.
    #[inline(always)]
    pub(super) fn is_sacrifice(&self, point: Point) -> bool {
        let shape = self.shape(point);
        if shape.touches(self.to_move()) {
            self.makes_dead_shape(point)
        } else {
            shape.empty_sides() == 1 && !self.falls_with_others(point)
        }
    }

    /// Whether one move would capture a throw-in and other stones with it, and so make two eyes.
    fn falls_with_others(&self, point: Point) -> bool {
        let board = self.board();
        let liberties = point.neighbors().into_iter().filter(|&p| board.cell(p) == Cell::Empty);
        liberties.flat_map(Point::neighbors).any(|p| board.has_chain(p, self.to_move(), 1))
    }

    fn makes_dead_shape(&self, point: Point) -> bool {
        let board = self.board();
        let color = self.to_move();
        let mut stones = Points::NONE;
        stones.push(point);
        let mut last_liberty = point.neighbors().into_iter().find(|&p| board.cell(p) == Cell::Empty);
        for side in point.neighbors() {
            if board.cell(side) == color.into() && !stones.as_slice().contains(&side) {
                if stones.len + board.chain_size(side) > LARGEST_NAKADE {
                    return false;
                }
                for stone in board.chain(side) {
                    stones.push(stone);
                }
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
        shared
            && !enemy_has_eye
            && (stones.len == 2
                || vital_point(stones.as_slice(), |p| (p == point) | (board.cell(p) == color.into()))
                    .is_some())
    }

    fn other_liberty(&self, stone: Point, liberty: Point) -> Option<Point> {
        let liberties = self.board().liberties(stone);
        (liberties.count() == 2).then(|| liberties.other_than(liberty))
    }

    /// Adds the moves that save the chain at `stone` from atari: captures, and the extension.
    pub(super) fn add_rescues(&self, stone: Point, moves: &mut Points) {
        let board = self.board();
        let color = self.to_move();
        for member in board.chain(stone) {
            let sides = board.sides(member);
            let in_atari =
                mask(sides, |(cell, liberties)| (cell == (!color).into()) & (liberties.count() == 1));
            for (_, liberties) in selected(sides, in_atari) {
                let capture = liberties.single();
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
            && point.neighbors().iter().filter(|&&p| board.cell(p) == self.to_move().into()).count() == 1
    }

    /// Adds the liberties on which the chain at `stone`, which has two, would gain a third.
    pub(super) fn add_liberty_fights(&self, stone: Point, moves: &mut Points) {
        let board = self.board();
        let Some(owner) = board.cell(stone).color() else { return };
        let [a, b] = board.liberties(stone).pair();
        let new_sides_needed = 2 + u8::from(a.distance(b) == 1);
        for point in [a, b] {
            let is_roomy_friend =
                |p: Point| (board.cell(p) == owner.into()) & (board.liberties(p).count() > 2);
            let joins = point.neighbors().iter().fold(false, |any, &p| any | is_roomy_friend(p));
            let gains = (self.shape(point).empty_sides() >= new_sides_needed) | joins;
            if gains & !self.shape(point).is_eye_of(owner) && self.is_safe(point) {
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
