//! The points on which a fight is read, as a small graph whose sets of points fit in one number.
//!
//! All else is ground, which no move changes. A chain that touches its own player's ground cannot be captured.

use std::iter;

use crate::go::{Board, ByColor, Color, Point, PointSet};

/// A set of an arena's points, one for each bit.
pub type Bits = u128;

pub const MOST_POINTS: usize = Bits::BITS as usize;

/// The indices of a set's points.
pub fn each(mut bits: Bits) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

pub fn lowest(bits: Bits) -> Bits {
    bits & bits.wrapping_neg()
}

pub fn has_several(bits: Bits) -> bool {
    bits & bits.wrapping_sub(1) != 0
}

pub struct Arena {
    /// As the fight begins.
    pub board: Board,
    points: Vec<Point>,
    neighbors: [Bits; MOST_POINTS],
    pub all: Bits,
    /// The points beside each player's ground.
    pub ground: ByColor<Bits>,
    /// Those of them that are only beside empty points which belong to nobody.
    pub exits: ByColor<Bits>,
    /// The shapes of four in a corner whose capture leads to the ko of the bent four.
    pub bent_fours: Vec<Bits>,
}

impl Arena {
    /// The stones outside `region` are their players' ground, and so are the empty points that they have `claimed`. The
    /// other empty points are ways out for both. No chain may lie partly inside. `None` if it is too large.
    pub fn new(board: &Board, region: PointSet, claimed: ByColor<PointSet>) -> Option<Arena> {
        if region.len() > MOST_POINTS {
            return None;
        }
        let mut arena = Arena {
            board: board.clone(),
            points: region.iter().collect(),
            neighbors: [0; MOST_POINTS],
            all: 0,
            ground: ByColor::default(),
            exits: ByColor::default(),
            bent_fours: Vec::new(),
        };
        arena.all = arena.bits(region);
        for (index, point) in region.iter().enumerate() {
            arena.neighbors[index] = arena.bits(point.neighbors().into_iter().collect());
        }
        let outside = board.empty_points() - region;
        let ways_out = arena.bits((outside - claimed[Color::Black] - claimed[Color::White]).grown());
        for color in Color::BOTH {
            let firm = arena.bits(((board.stones(color) - region) | (claimed[color] & outside)).grown());
            arena.ground[color] = firm | ways_out;
            arena.exits[color] = ways_out & !firm;
        }
        arena.bent_fours =
            bent_fours(board).map(|shape| arena.bits(shape)).filter(|bits| bits.count_ones() == 4).collect();
        Some(arena)
    }

    /// Those of the points that it has.
    pub fn bits(&self, points: PointSet) -> Bits {
        let indices = (0..self.points.len()).filter(|&index| points.contains(self.points[index]));
        indices.fold(0, |bits, index| bits | 1 << index)
    }

    pub fn point(&self, index: usize) -> Point {
        self.points[index]
    }

    pub fn points(&self, bits: Bits) -> PointSet {
        each(bits).map(|index| self.points[index]).collect()
    }

    pub fn neighbors(&self, index: usize) -> Bits {
        self.neighbors[index % MOST_POINTS]
    }

    /// The neighbours of all these points.
    pub fn around(&self, bits: Bits) -> Bits {
        each(bits).fold(0, |around, index| around | self.neighbors(index))
    }

    /// The parts of `within` that hold `seed`, and their points' neighbours.
    pub fn flood(&self, seed: Bits, within: Bits) -> (Bits, Bits) {
        let mut reached = 0;
        let mut around = 0;
        let mut front = seed & within;
        while front != 0 {
            reached |= front;
            around |= self.around(front);
            front = around & within & !reached;
        }
        (reached, around)
    }

    /// The connected parts of `within` that hold some of `seeds`, each with its neighbours.
    pub fn parts(&self, seeds: Bits, within: Bits) -> impl Iterator<Item = (Bits, Bits)> {
        let mut left = seeds & within;
        iter::from_fn(move || {
            let part = (left != 0).then(|| self.flood(lowest(left), within))?;
            left &= !part.0;
            Some(part)
        })
    }

    /// The whole board with these stones in the arena.
    pub fn board_with(&self, stones: ByColor<Bits>) -> Board {
        let region = self.points(self.all);
        self.board.with_stones(ByColor::from_fn(|color| {
            (self.board.stones(color) - region) | self.points(stones[color])
        }))
    }
}

fn bent_fours(board: &Board) -> impl Iterator<Item = PointSet> {
    let size = board.size();
    (0..8).map(move |turn: u8| {
        let turned = |(along, across): (usize, usize)| {
            let (column, row) = if turn & 4 == 0 { (along, across) } else { (across, along) };
            let mirrored = |bit: u8, line: usize, lines: usize| {
                if turn & bit == 0 { Some(line) } else { lines.checked_sub(line + 1) }
            };
            size.point(mirrored(1, column, size.width())?, mirrored(2, row, size.height())?)
        };
        [(0, 1), (0, 0), (1, 0), (2, 0)].into_iter().filter_map(turned).collect()
    })
}
