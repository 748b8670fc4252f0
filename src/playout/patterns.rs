//! What the eight points around a move say about it, looked up in one table.

use std::array;
use std::sync::LazyLock;

use crate::go::{Board, Cell, Color, Point};

/// Urgent shapes, after the hane, cut and edge patterns of Gelly et al. (2006). The move is at
/// `*`, and either player may make it. `X` and `O` are opposing stones, `x` is anything but `X`,
/// `o` anything but `O`, `?` anything, and `#` the edge.
#[rustfmt::skip]
const URGENT: [[&str; 12]; 3] = [
    ["XOX", "XO.", "XO?", "XOO", "XO?", "XO?", "?X?", "X.?", "?X?", "?XO", "?XO", "?XO"],
    [".*.", ".*.", "X*.", ".*.", "O*o", "O*O", "O*O", "O*?", "x*O", "?*?", "?*x", "O*X"],
    ["???", "?.?", "?.?", "?.?", "?o?", "?x?", "ooo", "###", "###", "###", "###", "###"],
];

/// Two bits for each of [`Point::surroundings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    pub fn around(board: &Board, point: Point) -> Pattern {
        let mut pattern = Pattern::default();
        for (place, &p) in point.surroundings().iter().enumerate() {
            pattern.toggle(place, board.cell(p));
        }
        pattern
    }

    #[inline(always)]
    pub fn toggle(&mut self, place: usize, cell: Cell) {
        self.0 ^= (cell as u16) << (2 * place);
    }

    fn cell(self, place: usize) -> u16 {
        self.0 >> (2 * place) & 3
    }

    fn count(self, places: [usize; 4], cell: Cell) -> u8 {
        places.iter().map(|&place| u8::from(self.cell(place) == cell as u16)).sum()
    }
}

/// The facts about one pattern.
#[derive(Clone, Copy)]
pub struct Shape(u8);

const SIDES: [usize; 4] = [1, 3, 4, 6];
const CORNERS: [usize; 4] = [0, 2, 5, 7];

impl Shape {
    const EMPTY_SIDES: u8 = 7;
    const URGENT: u8 = 1 << 3;
    const EYE: [u8; 2] = [1 << 4, 1 << 5];
    const TOUCHES: [u8; 2] = [1 << 6, 1 << 7];

    fn new(pattern: Pattern, templates: &[u32]) -> Shape {
        let cells =
            (0..8).fold(0, |cells, place| cells | 1 << (4 * place + usize::from(pattern.cell(place))));
        let is_urgent = templates.iter().fold(false, |any, allowed| any | (cells & !allowed == 0));
        let mut bits = pattern.count(SIDES, Cell::Empty) | (Shape::URGENT * u8::from(is_urgent));
        let edges = pattern.count(SIDES, Cell::Edge);
        for color in Color::BOTH {
            let own_sides = pattern.count(SIDES, color.into());
            let is_eye = own_sides + edges == 4 && pattern.count(CORNERS, (!color).into()) + edges.min(1) < 2;
            bits |= Shape::EYE[color as usize] * u8::from(is_eye);
            bits |= Shape::TOUCHES[color as usize] * u8::from(own_sides > 0);
        }
        Shape(bits)
    }

    pub fn empty_sides(self) -> u8 {
        self.0 & Shape::EMPTY_SIDES
    }

    pub fn is_urgent(self) -> bool {
        self.0 & Shape::URGENT != 0
    }

    /// Whether the point is surrounded by `color` and the diagonals do not make it false.
    pub fn is_eye_of(self, color: Color) -> bool {
        self.0 & Shape::EYE[color as usize] != 0
    }

    pub fn touches(self, color: Color) -> bool {
        self.0 & Shape::TOUCHES[color as usize] != 0
    }
}

/// The shapes of the empty points around one, a byte each, so that all are asked at once. Answers have a
/// bit for each of [`Point::surroundings`].
#[derive(Clone, Copy)]
pub struct ShapeRing {
    shapes: u64,
    empty: u32,
}

impl ShapeRing {
    #[inline(always)]
    pub fn new(center: Pattern, shapes: [Shape; 8]) -> ShapeRing {
        let mut empty = u32::from(!(center.0 | center.0 >> 1)) & 0x5555;
        empty = (empty | empty >> 1) & 0x3333;
        empty = (empty | empty >> 2) & 0x0f0f;
        ShapeRing {
            shapes: u64::from_le_bytes(shapes.map(|shape| shape.0)),
            empty: (empty | empty >> 4) & 0xff,
        }
    }

    #[inline(always)]
    fn having(self, bit: u8) -> u32 {
        // The product gathers the lowest bit of every byte in the highest byte.
        let lowest_bits = self.shapes >> bit.trailing_zeros() & 0x0101_0101_0101_0101;
        (lowest_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32 & self.empty
    }

    pub fn urgent(self) -> u32 {
        self.having(Shape::URGENT)
    }

    /// The neighbours that have one or two empty sides, and none that is `color`'s.
    pub fn enclosed_against(self, color: Color) -> u32 {
        let neighbors = SIDES.iter().map(|place| 1 << place).sum::<u32>();
        // Of the counts from zero to four, only one and two differ in their lowest bits.
        (self.having(1) ^ self.having(2)) & !self.having(Shape::TOUCHES[color as usize]) & neighbors
    }
}

pub struct Shapes([Shape; 1 << 16]);

impl Shapes {
    pub fn get() -> &'static Shapes {
        static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
            let variants =
                |picture| (0..8).flat_map(move |turn| Color::BOTH.map(|x| template(picture, turn, x)));
            let templates: Vec<u32> = (0..URGENT[0].len()).flat_map(variants).collect();
            Shapes(array::from_fn(|code| Shape::new(Pattern(code as u16), &templates)))
        });
        &SHAPES
    }

    pub fn of(&self, pattern: Pattern) -> Shape {
        self.0[usize::from(pattern.0)]
    }
}

/// One picture under one symmetry, as four bits per place that say which cells may stand there.
fn template(picture: usize, symmetry: usize, x: Color) -> u32 {
    let bit = |cell: Cell| 1 << cell as u32;
    let allowed = |square: usize| {
        let mirror = |line: usize, flag: usize| if symmetry & flag != 0 { 2 - line } else { line };
        let row = mirror(square / 3, 1);
        let column = mirror(square % 3, 2);
        let (row, column) = if symmetry & 4 != 0 { (column, row) } else { (row, column) };
        match URGENT[row][picture].as_bytes()[column] {
            b'X' => bit(x.into()),
            b'O' => bit((!x).into()),
            b'x' => 15 ^ bit(x.into()),
            b'o' => 15 ^ bit((!x).into()),
            b'.' => bit(Cell::Empty),
            b'#' => bit(Cell::Edge),
            _ => 15,
        }
    };
    [0, 1, 2, 3, 5, 6, 7, 8]
        .into_iter()
        .enumerate()
        .fold(0, |all, (place, square)| all | allowed(square) << (4 * place))
}
