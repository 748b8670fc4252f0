//! The sixteen ways to turn, mirror and recolour a position.
//!
//! Chance and the network would treat each a little differently. So only one of them is ever
//! judged, and its verdict is turned back.

use super::verdict::Verdict;
use crate::go::{Board, ByColor, Color, Point, PointSet, Size};
use crate::network::Symmetry;

#[derive(Clone, Copy)]
pub struct Orientation {
    size: Size,
    symmetry: Symmetry,
    swaps_colors: bool,
}

impl Orientation {
    pub fn all(size: Size) -> impl Iterator<Item = Orientation> {
        Symmetry::of(size).flat_map(move |symmetry| {
            [false, true].map(|swaps_colors| Orientation { size, symmetry, swaps_colors })
        })
    }

    pub fn point(self, point: Point) -> Point {
        self.symmetry.image(self.size, point)
    }

    pub fn color(self, color: Color) -> Color {
        if self.swaps_colors { !color } else { color }
    }

    pub fn stones(self, board: &Board) -> ByColor<PointSet> {
        ByColor::from_fn(|color| {
            board.stones(self.color(color)).iter().map(|stone| self.point(stone)).collect()
        })
    }
}

/// Where a position is its own image, a stone is dead only if all of its images are.
pub fn judge_once(board: &Board, judge: impl FnOnce(&Board) -> Verdict) -> Verdict {
    let size = board.size();
    let spelling =
        |way: &Orientation| Color::BOTH.map(|color| way.stones(board)[color].iter().collect::<Vec<_>>());
    let first = Orientation::all(size).map(|way| spelling(&way)).min();
    let ways: Vec<Orientation> = Orientation::all(size).filter(|way| Some(spelling(way)) == first).collect();
    let found = judge(&Board::new(size).with_stones(ways[0].stones(board)));

    let images = |point: Point| ways.iter().map(move |way| way.point(point));
    let mut verdict = Verdict {
        dead: size.points().filter(|&point| images(point).all(|image| found.dead.contains(image))).collect(),
        unsure: size
            .points()
            .filter(|&point| images(point).any(|image| found.unsure.contains(image)))
            .collect(),
        ..Verdict::default()
    };
    for point in size.points() {
        // Sums in double precision are exact here, so their order cannot matter.
        let owned = ways.iter().map(|way| found.ownership[way.point(point)] * way.color(Color::Black).sign());
        verdict.ownership[point] = (owned.map(f64::from).sum::<f64>() / ways.len() as f64) as f32;
    }
    verdict
}
