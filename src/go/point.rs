//! Board sizes, points and moves.
//!
//! Every size lives in the top left corner of one 32x32 grid, inside a ring of edge cells. So a
//! neighbour is always a fixed step away and never out of range.

use std::fmt;
use std::ops::{Index, IndexMut, Range};
use std::str::FromStr;

pub(super) const STRIDE: usize = 32;
pub(super) const GRID: usize = STRIDE * STRIDE;
/// How far each of a point's surroundings lies from the first.
const IN_BLOCK: [usize; 8] = [0, 1, 2, STRIDE, STRIDE + 2, 2 * STRIDE, 2 * STRIDE + 1, 2 * STRIDE + 2];

/// The numbers of a board's columns and rows. It is spelled as in SGF: `19`, or `9:13` for 9 columns and 13 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A number of lines that no board has.
#[derive(Debug)]
pub struct BadSize(String);

impl fmt::Display for BadSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the board size {:.20} is not between {} and {}", self.0, Size::MIN, Size::MAX)
    }
}

impl std::error::Error for BadSize {}

impl Size {
    /// The fewest lines.
    pub const MIN: usize = 2;
    /// The most lines, which is where the letters of GTP end.
    pub const MAX: usize = 25;
    /// 19×19.
    pub const STANDARD: Size = Size { width: 19, height: 19 };

    /// A square board.
    pub fn new(lines: usize) -> Result<Size, BadSize> {
        Size::rectangle(lines, lines)
    }

    /// A board of so many columns and rows.
    pub fn rectangle(width: usize, height: usize) -> Result<Size, BadSize> {
        let checked = |lines: usize| {
            (Self::MIN..=Self::MAX)
                .contains(&lines)
                .then_some(lines as u8)
                .ok_or_else(|| BadSize(lines.to_string()))
        };
        Ok(Size { width: checked(width)?, height: checked(height)? })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// Whether they are the same.
    pub fn is_square(self) -> bool {
        self.width == self.height
    }

    /// The lines along one side, or along that of a square of about the same area.
    pub fn lines(self) -> usize {
        self.area().isqrt()
    }

    /// The number of points.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The point at a column and a row, both counted from zero at the top left.
    pub fn point(self, column: usize, row: usize) -> Option<Point> {
        (column < self.width() && row < self.height()).then(|| Point::at(column, row))
    }

    /// All points in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |row| self.row(row))
    }

    pub(crate) fn row(self, row: usize) -> impl Iterator<Item = Point> {
        (0..self.width()).map(move |column| Point::at(column, row))
    }

    /// The line that a point is on, where the outermost is 1.
    pub(crate) fn line_of(self, point: Point) -> usize {
        let from_edge = |offset: usize, lines: usize| (offset + 1).min(lines - offset);
        from_edge(point.column(), self.width()).min(from_edge(point.row(), self.height()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_square() { self.width.fmt(f) } else { f.pad(&format!("{}:{}", self.width, self.height)) }
    }
}

/// Also takes `9x13`.
impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Size, BadSize> {
        let (width, height) = text.split_once([':', 'x']).unwrap_or((text, text));
        let number = |lines: &str| lines.parse().map_err(|_| BadSize(text.into()));
        Size::rectangle(number(width)?, number(height)?)
    }
}

/// An intersection, or an edge cell beside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// An edge cell that stands for "no point" where a branch would cost too much.
    pub(crate) const NONE: Point = Point(0);

    pub(crate) const fn at(column: usize, row: usize) -> Point {
        Point(((row + 1) * STRIDE + column + 1) as u16)
    }

    pub(super) fn from_index(index: usize) -> Point {
        Point(index as u16)
    }

    /// The remainder changes nothing, but lets the compiler drop bounds checks.
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % GRID
    }

    /// From zero, at the left.
    pub fn column(self) -> usize {
        self.index() % STRIDE - 1
    }

    /// From zero, at the top.
    pub fn row(self) -> usize {
        self.index() / STRIDE - 1
    }

    /// The indices from the first of its surroundings to the last.
    #[inline(always)]
    fn block(self) -> Range<usize> {
        let first = usize::from(self.0).wrapping_sub(STRIDE + 1);
        let len = IN_BLOCK[7] + 1;
        let first = first.min(GRID - len);
        first..first + len
    }

    fn step(self, right: i16, down: i16) -> Point {
        Point(self.0.wrapping_add_signed(down * STRIDE as i16 + right))
    }

    /// Above, left, right, below.
    #[inline(always)]
    pub(crate) fn neighbors(self) -> [Point; 4] {
        [self.step(0, -1), self.step(-1, 0), self.step(1, 0), self.step(0, 1)]
    }

    /// The eight surrounding points in reading order, so that `i` and `7 - i` are opposite.
    #[inline(always)]
    pub(crate) fn surroundings(self) -> [Point; 8] {
        let [above, left, right, below] = self.neighbors();
        let top_left = self.step(-1, -1);
        let top_right = self.step(1, -1);
        let bottom_left = self.step(-1, 1);
        let bottom_right = self.step(1, 1);
        [top_left, above, top_right, left, right, bottom_left, below, bottom_right]
    }

    /// The number of steps along the lines to another point.
    pub(crate) fn distance(self, other: Point) -> usize {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }
}

/// What a player does on a turn. Resigning is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on a point.
    Play(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Where the stone goes, unless it is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Move::Play(point) => Some(point),
            Move::Pass => None,
        }
    }

    /// A form that fits an atomic.
    pub(crate) fn to_bits(self) -> u16 {
        self.point().unwrap_or(Point::NONE).0
    }

    pub(crate) fn from_bits(bits: u16) -> Move {
        if Point(bits) == Point::NONE { Move::Pass } else { Move::Play(Point(bits)) }
    }
}

/// One value for each point of the grid.
#[derive(Clone, Debug, PartialEq)]
pub struct PointMap<T>([T; GRID]);

impl<T: Copy> PointMap<T> {
    pub(crate) const fn filled(value: T) -> Self {
        PointMap([value; GRID])
    }

    /// What [`Point::neighbors`] hold. One test of the bounds serves them all, which playouts feel.
    #[inline(always)]
    pub(crate) fn beside(&self, point: Point) -> [T; 4] {
        let [_, above, _, left, right, _, below, _] = self.around(point);
        [above, left, right, below]
    }

    /// The same for [`Point::surroundings`].
    #[inline(always)]
    pub(crate) fn around(&self, point: Point) -> [T; 8] {
        let block = &self.0[point.block()];
        IN_BLOCK.map(|offset| block[offset])
    }

    /// Changes each of [`Point::surroundings`], given its place among them.
    #[inline(always)]
    pub(crate) fn change_around(&mut self, point: Point, change: impl Fn(usize, &mut T)) {
        let block = &mut self.0[point.block()];
        for (place, offset) in IN_BLOCK.into_iter().enumerate() {
            change(place, &mut block[offset]);
        }
    }

    pub(crate) fn as_slice(&self) -> &[T] {
        &self.0
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.0
    }

    /// Only the rows that a board of this size uses.
    pub(crate) fn used_mut(&mut self, size: Size) -> &mut [T] {
        &mut self.0[..(size.height() + 2) * STRIDE]
    }

    pub(crate) fn copy_from(&mut self, other: &Self, size: Size) {
        let used = self.used_mut(size);
        used.copy_from_slice(&other.0[..used.len()]);
    }
}

impl<T: Copy + Default> Default for PointMap<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}
