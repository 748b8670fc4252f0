//! What changes hands between a move and a better one, by the ownership after each.

use crate::go::{Board, Color, PointMap, PointSet};

/// A chain is at stake if its ownership, which runs from -1 to 1, moves this far.
const AT_STAKE: f32 = 0.6;
/// A point is a part of the area if it moves this far. The lower bar is for a loss that is spread thin.
const AREA_BARS: [f32; 2] = [0.2, 0.06];
/// Stones explain a loss only if there is one of them for so many points of it.
const MOST_POINTS_A_STONE: f32 = 10.0;

/// All figures are those of the player who moved.
pub struct Swing {
    mover: Color,
    /// Black's ownership after the better move, and after the one that was played.
    ownership: [PointMap<f32>; 2],
}

impl Swing {
    pub fn new(mover: Color, better: &PointMap<f32>, played: &PointMap<f32>) -> Swing {
        Swing { mover, ownership: [better.clone(), played.clone()] }
    }

    /// The mean ownership after the better move, and after the one that was played.
    pub fn owned(&self, points: PointSet) -> [f32; 2] {
        self.ownership.each_ref().map(|ownership| ownership.mean_for(self.mover, points))
    }

    /// What the move gives away of each point, on average.
    pub fn fall(&self, points: PointSet) -> f32 {
        let [better, played] = self.owned(points);
        better - played
    }

    /// And in all.
    pub fn points(&self, points: PointSet) -> f32 {
        self.fall(points) * points.len() as f32
    }

    fn largest(&self, sets: impl Iterator<Item = PointSet>) -> Option<PointSet> {
        sets.max_by(|&a, &b| self.points(a).total_cmp(&self.points(b)))
    }

    /// The one place where most of `loss` went.
    pub fn area(&self, board: &Board, loss: f32) -> PointSet {
        let above = |bar: f32| {
            let lost: PointSet =
                board.size().points().filter(|&point| self.fall(PointSet::of(point)) > bar).collect();
            self.largest(lost.grown().regions().map(|place| place & lost)).unwrap_or_default()
        };
        let area = above(AREA_BARS[0]);
        if self.points(area) >= 0.8 * loss { area } else { above(AREA_BARS[1]) }
    }

    /// The group in `area` that changes hands most, if it is large enough to explain `loss`.
    pub fn stones(&self, board: &Board, area: PointSet, loss: f32) -> PointSet {
        let groups = Color::BOTH.into_iter().flat_map(|color| {
            let chains = board.stones(color).regions().filter(|chain| chain.overlaps(area));
            let falls = |&chain: &PointSet| self.fall(chain) >= AT_STAKE;
            let stones = chains.filter(falls).fold(PointSet::EMPTY, |all, chain| all | chain);
            stones.grown().regions().map(move |place| place & stones)
        });
        self.largest(groups)
            .filter(|group| group.len() as f32 * MOST_POINTS_A_STONE >= loss)
            .unwrap_or_default()
    }
}
