//! Stones, chains, captures and the simple ko. This is the only place where stones are captured.
//!
//! Each chain is a ring of stones through `next`, and one of them, its head, carries the chain's
//! size and liberties. Empty points and edges have the head [`Point::NONE`], whose liberties are
//! a bin that lets updates run without branches.

use std::hint::select_unpredictable;
use std::{array, fmt, iter};

use super::color::{ByColor, Cell, Color};
use super::liberties::Liberties;
use super::point::{GRID, Move, Point, PointMap, Size};
use super::point_set::PointSet;

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// A stone is there.
    Occupied,
    /// The board has no such point.
    OffBoard,
    /// The stone would have no liberty.
    Suicide,
    /// It would retake a ko at once.
    Ko,
    /// It would bring back an earlier position, which the rules' superko forbids.
    Repetition,
    /// The game has 10,000 moves.
    GameTooLong,
}

impl std::error::Error for IllegalMove {}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            IllegalMove::Occupied => "the point is occupied",
            IllegalMove::OffBoard => "the point is off the board",
            IllegalMove::Suicide => "suicide is not allowed",
            IllegalMove::Ko => "the ko cannot be retaken at once",
            IllegalMove::Repetition => "repetition of an earlier position",
            IllegalMove::GameTooLong => "the game has reached its limit of 10000 moves",
        })
    }
}

/// Zobrist keys, from SplitMix64.
static KEYS: [[u64; GRID]; 2] = {
    let mut keys = [[0; GRID]; 2];
    let mut i = 0;
    while i < 2 * GRID {
        let mut z = (i as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[i / GRID][i % GRID] = z ^ z >> 31;
        i += 1;
    }
    keys
};

fn key(color: Color, point: Point) -> u64 {
    KEYS[color as usize][point.index()]
}

/// Which of four heads has not appeared earlier among them.
#[inline(always)]
fn first_mentions([a, b, c, d]: [Point; 4]) -> [bool; 4] {
    [true, b != a, (c != a) & (c != b), (d != a) & (d != b) & (d != c)]
}

/// The stones and their chains. A [`Game`](super::Game) plays on it.
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    cells: PointMap<Cell>,
    head: PointMap<Point>,
    next: PointMap<Point>,
    chain_size: PointMap<u16>,
    liberties: PointMap<Liberties>,
    stones: ByColor<PointSet>,
    captures: ByColor<u32>,
    hash: u64,
    ko: Option<(Color, Point)>,
}

impl Board {
    pub(crate) fn new(size: Size) -> Board {
        let mut cells = PointMap::filled(Cell::Edge);
        for point in size.points() {
            cells[point] = Cell::Empty;
        }
        Board {
            size,
            cells,
            head: PointMap::filled(Point::NONE),
            next: PointMap::filled(Point::NONE),
            chain_size: PointMap::default(),
            liberties: PointMap::default(),
            stones: ByColor::default(),
            captures: ByColor::default(),
            hash: 0,
            ko: None,
        }
    }

    /// This board with other stones on it. Nothing is captured, even if it has no liberty.
    pub(crate) fn with_stones(&self, stones: ByColor<PointSet>) -> Board {
        let mut board = Board { captures: self.captures, ..Board::new(self.size) };
        for color in Color::BOTH {
            for point in stones[color].iter() {
                board.add_stone(color, point);
            }
        }
        board
    }

    /// Like `clone_from`, but faster on small boards.
    pub(crate) fn copy_from(&mut self, other: &Board) {
        self.size = other.size;
        self.cells.copy_from(&other.cells, other.size);
        self.head.copy_from(&other.head, other.size);
        self.next.copy_from(&other.next, other.size);
        self.chain_size.copy_from(&other.chain_size, other.size);
        self.liberties.copy_from(&other.liberties, other.size);
        self.stones = other.stones;
        self.captures = other.captures;
        self.hash = other.hash;
        self.ko = other.ko;
    }

    /// How many lines it has.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn cell(&self, point: Point) -> Cell {
        self.cells[point]
    }

    /// One player's stones.
    pub fn stones(&self, color: Color) -> PointSet {
        self.stones[color]
    }

    /// Both players' stones.
    pub fn occupied(&self) -> PointSet {
        self.stones[Color::Black] | self.stones[Color::White]
    }

    /// The points without a stone.
    pub fn empty_points(&self) -> PointSet {
        PointSet::all(self.size) - self.occupied()
    }

    /// How many stones a player has captured.
    pub fn captures(&self, color: Color) -> u32 {
        self.captures[color]
    }

    /// A hash of the stones alone.
    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    /// Who may not play where, because it would retake a ko.
    pub(crate) fn ko(&self) -> Option<(Color, Point)> {
        self.ko
    }

    /// The stone that stands for the chain at `stone`.
    pub(crate) fn head(&self, stone: Point) -> Point {
        self.head[stone]
    }

    /// One stone of each chain.
    pub(crate) fn heads(&self) -> impl Iterator<Item = Point> {
        self.occupied().iter().filter(|&stone| self.head[stone] == stone)
    }

    pub(crate) fn liberties(&self, stone: Point) -> Liberties {
        self.liberties[self.head[stone]]
    }

    /// The cells beside `point`, each with its chain's liberties if it has a stone.
    #[inline(always)]
    pub(crate) fn sides(&self, point: Point) -> [(Cell, Liberties); 4] {
        let cells = self.cells.beside(point);
        let heads = self.head.beside(point);
        array::from_fn(|side| (cells[side], self.liberties[heads[side]]))
    }

    pub(crate) fn chain_size(&self, stone: Point) -> usize {
        usize::from(self.chain_size[self.head[stone]])
    }

    /// The stones of the chain at `stone`.
    pub(crate) fn chain(&self, stone: Point) -> impl Iterator<Item = Point> {
        iter::successors(Some(stone), move |&last| Some(self.next[last]).filter(|&p| p != stone))
    }

    pub(crate) fn empty_neighbors(&self, point: Point) -> usize {
        point.neighbors().iter().map(|&p| usize::from(self.cells[p] == Cell::Empty)).sum()
    }

    pub(crate) fn touches(&self, point: Point, color: Color) -> bool {
        point.neighbors().iter().any(|&p| self.cells[p] == color.into())
    }

    /// Whether a chain of `color` has its last liberty here.
    pub(crate) fn is_last_liberty(&self, point: Point, color: Color) -> bool {
        point.neighbors().iter().any(|&stone| self.has_chain(stone, color, 1))
    }

    /// Whether `point` holds a stone of `color` whose chain has exactly this many liberties.
    #[inline(always)]
    pub(crate) fn has_chain(&self, point: Point, color: Color, liberties: usize) -> bool {
        (self.cells[point] == color.into()) & (self.liberties(point).count() == liberties)
    }

    /// Everything that can be held against a move without knowing the game's history.
    #[inline]
    pub(crate) fn check(&self, color: Color, point: Point) -> Result<(), IllegalMove> {
        if self.cells[point] != Cell::Empty {
            return Err(IllegalMove::Occupied);
        }
        if self.ko == Some((color, point)) {
            return Err(IllegalMove::Ko);
        }
        let gives_liberty = |p: Point| {
            let in_atari = self.liberties(p).count() == 1;
            (self.cells[p] == color.into()) & !in_atari | (self.cells[p] == (!color).into()) & in_atari
        };
        let breathes = self.empty_neighbors(point) > 0 || point.neighbors().into_iter().any(gives_liberty);
        if breathes { Ok(()) } else { Err(IllegalMove::Suicide) }
    }

    #[inline]
    pub(crate) fn is_legal(&self, color: Color, point: Point) -> bool {
        self.check(color, point).is_ok()
    }

    /// The hash after a legal move.
    pub(crate) fn hash_after(&self, color: Color, point: Point) -> u64 {
        self.hash ^ key(color, point) ^ self.hash_of_captives(!color, point)
    }

    pub(crate) fn hash_after_suicide(&self, color: Color, point: Point) -> u64 {
        self.hash ^ self.hash_of_captives(color, point)
    }

    /// Of `color`'s chains whose last liberty is `point`.
    fn hash_of_captives(&self, color: Color, point: Point) -> u64 {
        let heads = point.neighbors().map(|p| self.head[p]);
        iter::zip(heads, first_mentions(heads))
            .filter(|&(head, first)| first && self.has_chain(head, color, 1))
            .flat_map(|(head, _)| self.chain(head))
            .fold(0, |hash, stone| hash ^ key(color, stone))
    }

    /// The liberties that a stone on the empty `point` would have, counted up to `ENOUGH`.
    pub(crate) fn liberties_after<const ENOUGH: usize>(&self, color: Color, point: Point) -> usize {
        let mut found = [Point::NONE; ENOUGH];
        let mut count = 0;
        let neighbors = point.neighbors();
        let is_captured = |p: Point| self.has_chain(p, !color, 1) && self.liberties(p).single() == point;
        let mut has_enough_with = |stone: Point| {
            for p in stone.neighbors() {
                let is_free = self.cells[p] == Cell::Empty || is_captured(p);
                if is_free && p != point && count < ENOUGH && !found.contains(&p) {
                    found[count] = p;
                    count += 1;
                }
            }
            count == ENOUGH
        };
        let friends = neighbors.into_iter().filter(|&p| self.cells[p] == color.into());
        if friends.clone().any(|p| self.liberties(p).count() > ENOUGH)
            || has_enough_with(point)
            || friends.flat_map(|p| self.chain(p)).any(has_enough_with)
        {
            return ENOUGH;
        }
        count
    }

    /// Makes a move on an empty point, legal or not. A suicide takes its own chain off.
    pub(crate) fn play(&mut self, color: Color, mv: Move) {
        match mv {
            Move::Play(point) => self.place(color, point, |_, _| ()),
            Move::Pass => self.ko = None,
        }
    }

    /// [`Board::play`] for callers that follow which stones leave the board.
    #[inline(always)]
    pub(crate) fn place(&mut self, color: Color, point: Point, mut removed: impl FnMut(Color, Point)) {
        debug_assert_eq!(self.cells[point], Cell::Empty);
        self.add_stone(color, point);
        self.ko = None;
        let is_captive =
            |(cell, liberties): (Cell, Liberties)| (cell == (!color).into()) & (liberties.count() == 0);
        if self.sides(point).into_iter().fold(false, |any, side| any | is_captive(side)) {
            let before = self.captures[color];
            for neighbor in point.neighbors() {
                if self.has_chain(neighbor, !color, 0) {
                    self.remove_chain(!color, neighbor, &mut removed);
                }
            }
            let is_lone_in_atari = self.chain_size(point) == 1 && self.has_chain(point, color, 1);
            if self.captures[color] == before + 1 && is_lone_in_atari {
                self.ko = Some((!color, self.liberties(point).single()));
            }
        } else if self.liberties(point).count() == 0 {
            self.remove_chain(color, point, &mut removed);
        }
    }

    #[inline(always)]
    fn add_stone(&mut self, color: Color, point: Point) {
        let heads = self.head.beside(point);
        let cells = self.cells.beside(point);
        let mut largest = point;
        let mut largest_size = 0;
        let mut friends = 0u32;
        for (side, (head, first)) in iter::zip(heads, first_mentions(heads)).enumerate() {
            self.liberties[head].remove_if(first, point);
            let is_friend = first & (cells[side] == color.into());
            friends |= u32::from(is_friend) << side;
            let size = select_unpredictable(is_friend, self.chain_size[head], 0);
            largest = select_unpredictable(size > largest_size, head, largest);
            largest_size = largest_size.max(size);
        }
        self.cells[point] = color.into();
        self.stones[color].insert(point);
        self.hash ^= key(color, point);
        self.next[point] = point;
        self.chain_size[point] = 0;
        self.liberties[point] = Liberties::default();

        self.enlist(point, largest);
        self.splice(point, largest);
        if friends & friends.wrapping_sub(1) != 0 {
            for (side, head) in heads.into_iter().enumerate() {
                if friends >> side & 1 != 0 && head != largest {
                    self.merge(head, largest);
                }
            }
        }
    }

    /// Counts `stone` and the liberties that only it has towards the chain at `head`.
    #[inline(always)]
    fn enlist(&mut self, stone: Point, head: Point) {
        let mut liberties = self.liberties[head];
        // The chain has a neighbour already if it holds a corner beside that, or the point beyond.
        let [top_left, _, top_right, _, _, bottom_left, _, bottom_right] =
            self.head.around(stone).map(|other| other == head);
        let by_corner = [
            top_left | top_right,
            top_left | bottom_left,
            top_right | bottom_right,
            bottom_left | bottom_right,
        ];
        for (side, (neighbor, cell)) in iter::zip(stone.neighbors(), self.cells.beside(stone)).enumerate() {
            let is_known = by_corner[side] | (self.head[neighbor.neighbors()[side]] == head);
            liberties.add_if((cell == Cell::Empty) & !is_known, neighbor);
        }
        self.liberties[head] = liberties;
        self.head[stone] = head;
        self.chain_size[head] += 1;
    }

    /// Joins two rings of stones into one.
    fn splice(&mut self, a: Point, b: Point) {
        (self.next[a], self.next[b]) = (self.next[b], self.next[a]);
    }

    fn merge(&mut self, absorbed: Point, head: Point) {
        let mut stone = absorbed;
        for _ in 0..self.chain_size[absorbed] {
            self.enlist(stone, head);
            stone = self.next[stone];
        }
        self.splice(absorbed, head);
    }

    fn remove_chain(&mut self, color: Color, mut stone: Point, removed: &mut impl FnMut(Color, Point)) {
        let size = self.chain_size[self.head[stone]];
        self.captures[!color] += u32::from(size);
        for _ in 0..size {
            self.cells[stone] = Cell::Empty;
            self.head[stone] = Point::NONE;
            self.stones[color].remove(stone);
            self.hash ^= key(color, stone);
            let heads = self.head.beside(stone);
            for (head, first) in iter::zip(heads, first_mentions(heads)) {
                self.liberties[head].add_if(first, stone);
            }
            removed(color, stone);
            stone = self.next[stone];
        }
    }
}
