//! Random regions of a board, which fights are drawn from.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::go::{Point, PointSet, Size};

/// The points beside `region`, diagonals included: where a wall without cutting points stands.
pub fn rim(region: PointSet, size: Size) -> PointSet {
    (region.iter().flat_map(Point::surroundings).collect::<PointSet>() & PointSet::all(size)) - region
}

/// One point of `room` in the lower half of the board: often the corner, or on the edge.
pub fn site(room: PointSet, size: Size, rng: &mut impl Rng) -> PointSet {
    let last = size.lines() - 1;
    let (top, right) = [(last, 0), (last, last), (last / 2, last)][rng.random_range(0..5) / 2];
    let preferred = room & PointSet::rectangle(Point::at(0, last), Point::at(right, top));
    (if preferred.is_empty() { room } else { preferred }).iter().choose(rng).into_iter().collect()
}

/// Adds neighbours from `room` until the region has `len` points. Each blob has its own taste for
/// lumps or lines, and for the edge.
pub fn blob(mut region: PointSet, len: usize, room: PointSet, size: Size, rng: &mut impl Rng) -> PointSet {
    let lumpiness: f32 = [0.5, 2.0, 8.0][rng.random_range(0..3)];
    let edge_pull: f32 = [1.0, 4.0, 100.0][rng.random_range(0..3)];
    while region.len() < len {
        let frontier: Vec<Point> = ((region.grown() & room) - region).iter().collect();
        let weight = |point: &Point| {
            let contacts = point.surroundings().into_iter().filter(|&other| region.contains(other)).count();
            lumpiness.powi(contacts as i32) * if size.line_of(*point) == 1 { edge_pull } else { 1.0 }
        };
        let Ok(&point) = frontier.choose_weighted(rng, weight) else { break };
        region.insert(point);
    }
    region
}

/// Takes up to `count` stones off `places`, without splitting a chain.
pub fn punch(stones: &mut PointSet, places: PointSet, count: usize, rng: &mut impl Rng) {
    for _ in 0..count {
        let chains = stones.regions().count();
        let keeps_chains = |&point: &Point| (*stones - PointSet::of(point)).regions().count() == chains;
        let Some(hole) = (*stones & places).iter().filter(keeps_chains).choose(rng) else { return };
        stones.remove(hole);
    }
}
