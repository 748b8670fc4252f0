//! A chain, with what the judge thinks of it so far.

use super::evidence::Ownership;
use crate::go::{Board, Color, PointSet};
use crate::tactics::Status;

// Prospects run from -1 for a chain that is always captured to 1 for one that never is.
pub const CLEAR: f32 = 0.85;
/// Dead means captured two times out of three.
const DEAD_BELOW: f32 = -1.0 / 3.0;
/// Between these, and with no reading to decide it, the players should look at a chain themselves.
pub const UNSURE_WITHIN: f32 = 0.6;

pub struct Chain {
    pub color: Color,
    pub stones: PointSet,
    pub prospects: f32,
    pub status: Option<Status>,
}

impl Chain {
    /// A stone or two can be captured in many a living shape, so reading says less about them.
    pub fn is_group(&self) -> bool {
        self.stones.len() > 2
    }

    pub fn is_dead(&self) -> bool {
        self.prospects < DEAD_BELOW
    }

    pub fn is_doubtful(&self, seki: PointSet) -> bool {
        self.prospects.abs() < CLEAR || self.stones.overlaps(seki)
    }

    pub fn is_unclear(&self, seki: PointSet) -> bool {
        self.prospects.abs() < UNSURE_WITHIN || self.stones.overlaps(seki)
    }
}

pub fn prospects(color: Color, stones: PointSet, ownership: &Ownership) -> f32 {
    stones.iter().map(|stone| ownership[stone]).sum::<f32>() * color.sign() / stones.len() as f32
}

pub fn chains(board: &Board, ownership: &Ownership) -> Vec<Chain> {
    let chain =
        |color, stones| Chain { color, stones, prospects: prospects(color, stones, ownership), status: None };
    Color::BOTH
        .into_iter()
        .flat_map(|color| board.stones(color).regions().map(move |stones| chain(color, stones)))
        .collect()
}

pub fn stones_where(chains: &[Chain], test: impl Fn(&Chain) -> bool) -> PointSet {
    chains.iter().filter(|chain| test(chain)).fold(PointSet::EMPTY, |all, chain| all | chain.stones)
}
