//! A fight: which stones are at stake, and on which points that is decided.

use super::arena::Arena;
use super::position::{Goal, Position};
use super::proof_search::Prover;
use crate::go::life::LARGEST_NAKADE;
use crate::go::{Board, ByColor, Color, Point, PointSet};

/// A neighbour with no more liberties than this may be captured in turn.
const VULNERABLE: usize = 3;
/// How often the capturer of a few stones may become the target: a snapback takes two.
pub const REVERSALS: u8 = 2;

#[derive(Clone, Debug)]
pub struct Fight {
    /// The attacker must capture all of these.
    pub target: PointSet,
    pub defender: Color,
    /// Where moves are made. The stones outside are taken to be safe.
    pub region: PointSet,
    /// The empty points outside that are a player's safe ground. The others are ways out.
    pub claimed: ByColor<PointSet>,
    /// A target with so many liberties counts as having got away.
    pub ample_liberties: Option<usize>,
    pub reversals: u8,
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

/// The chains that have no liberty outside the region, and so can be captured within it.
pub fn enclosed_by(board: &Board, region: PointSet) -> PointSet {
    let free = (board.empty_points() - region).grown();
    let held = |color| {
        let stones = board.stones(color);
        (region.grown() & stones).flood_into(stones) - (free & stones).flood_into(stones)
    };
    held(Color::Black) | held(Color::White)
}

impl Fight {
    /// A fight in a finished game. It spreads from `stone` until it meets `walls`, the stones that are clearly alive. Only
    /// those that are `proved` alive are safe from it whatever their liberties.
    pub fn around(board: &Board, stone: Point, walls: PointSet, proved: PointSet) -> Option<Fight> {
        let defender = board.cell(stone).color()?;
        let mut region = PointSet::of(stone).flood_into(PointSet::all(board.size()) - walls);
        let vulnerable = |stones: PointSet| -> PointSet {
            let short = stones.iter().filter(|&stone| board.liberties(stone).count() <= VULNERABLE);
            short.flat_map(|stone| board.chain(stone)).collect()
        };
        let mut neighbors = vulnerable((region.grown() & walls) - proved);
        neighbors |= links(board, neighbors, (walls - proved) & board.stones(!defender));
        // A neighbour may defend itself by taking its prisoners.
        let prisoners = vulnerable((neighbors.grown() & board.occupied()) - walls - region);
        region |= neighbors | prisoners | (neighbors | prisoners).grown() & board.empty_points();
        region |= enclosed_by(board, region) - proved;
        Some(Fight {
            target: board.chain(stone).collect(),
            defender,
            region,
            claimed: ByColor::default(),
            // Only the capture of more than a killing shape gives the target this many.
            ample_liberties: Some(board.liberties(stone).count() + LARGEST_NAKADE),
            reversals: REVERSALS,
        })
    }

    pub fn empty_points(&self, board: &Board) -> usize {
        (self.region & board.empty_points()).len()
    }

    /// One that takes no more than `bytes`, and the position with the defender to move. `None` if the region is too large.
    pub fn prover(&self, board: &Board, bytes: usize) -> Option<(Prover, Position)> {
        let arena = Arena::new(board, self.region, self.claimed)?;
        let position = Position {
            stones: ByColor::from_fn(|color| arena.bits(board.stones(color))),
            target: arena.bits(self.target),
            ko: 0,
            mover: self.defender,
            defender: self.defender,
            goal: Goal::Survival,
            threats: ByColor::default(),
            reversals: self.reversals,
        };
        Some((Prover::new(arena, self.ample_liberties, bytes), position))
    }
}
