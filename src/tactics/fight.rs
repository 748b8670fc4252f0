//! The part of the board on which a chain's life is decided, and when it is decided without reading on.

use super::target::Target;
use crate::go::life::{self, LARGEST_NAKADE};
use crate::go::{Board, Cell, Color, Point, PointSet};

/// A neighbour with no more liberties than this may be captured in turn.
const VULNERABLE: usize = 3;

/// What can be said of the target without reading on.
pub enum StaticEval {
    Captured(bool),
    Liberties(usize),
}

pub struct Fight {
    pub(super) target: Target,
    pub(super) arena: PointSet,
    /// The walls that the fight cannot harm.
    safe: PointSet,
    /// Only the capture of more than a killing shape gives the target this many liberties.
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
    /// The fight spreads from `stone` until it meets `walls`, the stones that are clearly alive. Only
    /// those that are `proved` alive are safe from it whatever their liberties.
    pub fn around(board: &Board, stone: Point, walls: PointSet, proved: PointSet) -> Option<Fight> {
        let target = Target::new(stone, board.cell(stone).color()?);
        let mut arena = PointSet::of(stone).flood_into(PointSet::all(board.size()) - walls);
        let vulnerable = |stones: PointSet| -> PointSet {
            let short = stones.iter().filter(|&stone| board.liberties(stone).count() <= VULNERABLE);
            short.flat_map(|stone| board.chain(stone)).collect()
        };
        let mut neighbors = vulnerable((arena.grown() & walls) - proved);
        neighbors |= links(board, neighbors, (walls - proved) & board.stones(!target.defender));
        // A neighbour may defend itself by taking its prisoners.
        let prisoners = vulnerable((neighbors.grown() & board.occupied()) - walls - arena);
        arena |= neighbors | prisoners | (neighbors | prisoners).grown() & board.empty_points();
        Some(Fight {
            target,
            arena,
            safe: walls - arena,
            ample_liberties: board.liberties(stone).count() + LARGEST_NAKADE,
        })
    }

    pub fn empty_points(&self, board: &Board) -> usize {
        (self.arena & board.empty_points()).len()
    }

    pub fn evaluate(&self, board: &Board, target: Target, mover: Color) -> StaticEval {
        if board.cell(target.stone) == Cell::Empty {
            return StaticEval::Captured(true);
        }
        let liberties = target.liberties(board);
        let count = board.liberties(target.stone).count();
        let can_be_taken = count == 1 && liberties.iter().all(|point| board.is_legal(mover, point));
        if mover != target.defender && can_be_taken && !target.may_be_bait(board) {
            return StaticEval::Captured(true);
        }
        // The full test is slow, so it waits until the target has an eye of one point.
        let is_eye = |point| board.empty_neighbors(point) == 0 && !board.touches(point, !target.defender);
        let is_pass_alive = || {
            liberties.iter().any(is_eye)
                && life::pass_alive(board, target.defender, false).contains(target.stone)
        };
        let is_in_the_open = (liberties - self.arena).len() >= VULNERABLE || count >= self.ample_liberties;
        let has_escaped = is_in_the_open || board.chain(target.stone).any(|stone| self.safe.contains(stone));
        if has_escaped || mover != target.defender && count >= 2 && is_pass_alive() {
            return StaticEval::Captured(false);
        }
        StaticEval::Liberties(count.max(1))
    }
}
