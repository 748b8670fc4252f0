//! Sets of points as one bit row per line, for flood fills that treat whole rows at once.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};
use std::{array, iter};

use super::color::Color;
use super::point::{Point, PointMap, STRIDE, Size};

/// Some points of a board. `|`, `&` and `-` join, intersect and subtract.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet([u32; STRIDE]);

impl PointSet {
    /// No points.
    pub const EMPTY: PointSet = PointSet([0; STRIDE]);

    /// Every point of any board, and the edges too.
    pub(crate) const GRID: PointSet = PointSet([u32::MAX; STRIDE]);

    /// Every point of a board.
    pub(crate) fn all(size: Size) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.0[1..=size.height()].fill(((1 << size.width()) - 1) << 1);
        set
    }

    /// The rectangle that has these opposite corners.
    pub(crate) fn rectangle(a: Point, b: Point) -> PointSet {
        let left = a.column().min(b.column());
        let right = a.column().max(b.column());
        let mut set = PointSet::EMPTY;
        set.0[a.row().min(b.row()) + 1..=a.row().max(b.row()) + 1].fill((4 << right) - (2 << left));
        set
    }

    pub(crate) fn of(point: Point) -> PointSet {
        PointSet::from_iter([point])
    }

    /// Whether the point is one of them.
    pub fn contains(&self, point: Point) -> bool {
        self.0[point.index() / STRIDE] >> (point.index() % STRIDE) & 1 != 0
    }

    /// Adds a point.
    pub fn insert(&mut self, point: Point) {
        self.0[point.index() / STRIDE] |= 1 << (point.index() % STRIDE);
    }

    /// Takes a point out.
    pub fn remove(&mut self, point: Point) {
        self.0[point.index() / STRIDE] &= !(1 << (point.index() % STRIDE));
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub(crate) fn overlaps(&self, other: PointSet) -> bool {
        !(*self & other).is_empty()
    }

    pub(crate) fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    /// The upper left and the lower right corner of the smallest rectangle that holds them.
    pub(crate) fn corners(&self) -> Option<[Point; 2]> {
        let columns = || self.iter().map(Point::column);
        let top_left = Point::at(columns().min()?, self.first()?.row());
        Some([top_left, Point::at(columns().max()?, self.iter().last()?.row())])
    }

    /// The points in reading order.
    pub fn iter(self) -> impl Iterator<Item = Point> {
        let mut row = 0;
        let mut bits = self.0[0];
        iter::from_fn(move || {
            while bits == 0 {
                row += 1;
                bits = *self.0.get(row)?;
            }
            let column = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Point::from_index(row * STRIDE + column))
        })
    }

    /// The set with all its neighbours, edge cells included.
    pub(crate) fn grown(&self) -> PointSet {
        let mut grown = self.0.map(|row| row | row << 1 | row >> 1);
        for (row, above) in grown[1..].iter_mut().zip(&self.0) {
            *row |= above;
        }
        for (row, below) in grown.iter_mut().zip(&self.0[1..]) {
            *row |= below;
        }
        PointSet(grown)
    }

    /// The regions of `within` that touch or overlap this set.
    pub(crate) fn flood_into(&self, within: PointSet) -> PointSet {
        let mut reached = *self;
        loop {
            let next = reached.grown() & within;
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// The connected parts of the set.
    pub(crate) fn regions(mut self) -> impl Iterator<Item = PointSet> {
        iter::from_fn(move || {
            let region = PointSet::of(self.first()?).flood_into(self);
            self -= region;
            Some(region)
        })
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::EMPTY;
        for point in points {
            set.insert(point);
        }
        set
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    fn bitand(self, other: PointSet) -> PointSet {
        PointSet(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    fn bitor(self, other: PointSet) -> PointSet {
        PointSet(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl Sub for PointSet {
    type Output = PointSet;

    fn sub(self, other: PointSet) -> PointSet {
        PointSet(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

impl BitOrAssign for PointSet {
    fn bitor_assign(&mut self, other: PointSet) {
        *self = *self | other;
    }
}

impl SubAssign for PointSet {
    fn sub_assign(&mut self, other: PointSet) {
        *self = *self - other;
    }
}

impl PointMap<f32> {
    /// The mean over these points of a figure that is Black's, such as ownership, as it is for `color`.
    pub(crate) fn mean_for(&self, color: Color, points: PointSet) -> f32 {
        color.sign() * points.iter().map(|point| self[point]).sum::<f32>() / points.len().max(1) as f32
    }
}
