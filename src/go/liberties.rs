//! A chain's liberties, summarised in one word.

use super::point::Point;

const SUM_SHIFT: u32 = 12;
const SQUARES_SHIFT: u32 = 32;

/// The count, the sum and the sum of squares of the liberties' indices.
///
/// A liberty comes or goes with one addition. The sums name the liberties when there are one or
/// two, which is when tactics ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Liberties(u64);

impl Liberties {
    fn term(point: Point) -> u64 {
        let index = point.index() as u64;
        1 | index << SUM_SHIFT | (index * index) << SQUARES_SHIFT
    }

    /// Takes the condition as an argument because a branch on it would be unpredictable.
    pub(super) fn add_if(&mut self, condition: bool, point: Point) {
        self.0 = self.0.wrapping_add(Self::term(point) * u64::from(condition));
    }

    pub(super) fn remove_if(&mut self, condition: bool, point: Point) {
        self.0 = self.0.wrapping_sub(Self::term(point) * u64::from(condition));
    }

    pub fn count(self) -> usize {
        (self.0 % (1 << SUM_SHIFT)) as usize
    }

    fn sum(self) -> usize {
        (self.0 as u32 >> SUM_SHIFT) as usize
    }

    /// The last liberty of a chain in atari.
    pub fn single(self) -> Point {
        debug_assert_eq!(self.count(), 1);
        Point::from_index(self.sum())
    }

    /// For a chain that has two liberties, the one that is not `known`. Otherwise it is nonsense.
    pub fn other_than(self, known: Point) -> Point {
        Point::from_index(self.sum().wrapping_sub(known.index()))
    }

    /// The liberties of a chain that has two, by `(a - b)² = 2(a² + b²) - (a + b)²`.
    pub fn pair(self) -> [Point; 2] {
        debug_assert_eq!(self.count(), 2);
        let sum = self.sum() as i32;
        let squares = (self.0 >> SQUARES_SHIFT) as i32;
        let gap = ((2 * squares - sum * sum) as f32).sqrt() as i32;
        [sum - gap, sum + gap].map(|twice| Point::from_index(twice as usize / 2))
    }
}
