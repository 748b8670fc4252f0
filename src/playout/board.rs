//! A board that also keeps its empty points in a list and each point's 3x3 pattern.

use super::patterns::{Pattern, Shape, ShapeRing, Shapes};
use crate::go::{Board, Cell, Color, Game, Move, Point, PointMap};

#[derive(Clone)]
pub struct PlayoutBoard {
    board: Board,
    patterns: PointMap<Pattern>,
    empty: EmptyPoints,
    shapes: &'static Shapes,
    to_move: Color,
    last_move: Option<Point>,
    /// How many stones the last move captured. They end the list of empty points.
    last_captures: usize,
}

#[derive(Clone)]
struct EmptyPoints {
    list: [Point; 1024],
    len: usize,
    place: PointMap<u16>,
}

impl EmptyPoints {
    fn push(&mut self, point: Point) {
        self.place[point] = self.len as u16;
        self.list[self.len] = point;
        self.len += 1;
    }

    fn remove(&mut self, point: Point) {
        self.len -= 1;
        let last = self.list[self.len];
        let place = self.place[point];
        self.list[usize::from(place)] = last;
        self.place[last] = place;
    }
}

/// Puts a stone into the patterns around it, or takes it out again.
#[inline(always)]
fn toggle(patterns: &mut PointMap<Pattern>, color: Color, point: Point) {
    patterns.change_around(point, |place, pattern| pattern.toggle(7 - place, color.into()));
}

impl PlayoutBoard {
    pub fn new(game: &Game, to_move: Color) -> PlayoutBoard {
        let board = game.board().clone();
        let mut patterns = PointMap::default();
        for point in board.size().points() {
            patterns[point] = Pattern::around(&board, point);
        }
        let mut empty = EmptyPoints { list: [Point::NONE; 1024], len: 0, place: PointMap::default() };
        for point in board.empty_points().iter() {
            empty.push(point);
        }
        let last_move = game.last_move().filter(|last| last.0 != to_move).and_then(|last| last.1.point());
        let last_move = last_move.filter(|&point| board.cell(point) != Cell::Empty);
        PlayoutBoard { board, patterns, empty, shapes: Shapes::get(), to_move, last_move, last_captures: 0 }
    }

    pub fn copy_from(&mut self, other: &PlayoutBoard) {
        let size = other.board.size();
        let len = other.empty.len;
        self.board.copy_from(&other.board);
        self.patterns.copy_from(&other.patterns, size);
        self.empty.place.copy_from(&other.empty.place, size);
        self.empty.list[..len].copy_from_slice(other.empty_points());
        self.empty.len = len;
        self.to_move = other.to_move;
        self.last_move = other.last_move;
        self.last_captures = other.last_captures;
    }

    /// Plays a legal move for the player whose turn it is.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        let PlayoutBoard { board, patterns, empty, to_move, .. } = self;
        self.last_captures = 0;
        match mv {
            Move::Pass => board.play(*to_move, mv),
            Move::Play(point) => {
                empty.remove(point);
                toggle(patterns, *to_move, point);
                board.place(*to_move, point, |color, stone| {
                    empty.push(stone);
                    toggle(patterns, color, stone);
                    self.last_captures += 1;
                });
            }
        }
        self.last_move = mv.point();
        self.to_move = !self.to_move;
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    pub(super) fn last_move(&self) -> Option<Point> {
        self.last_move
    }

    pub(super) fn empty_points(&self) -> &[Point] {
        &self.empty.list[..self.empty.len]
    }

    pub(super) fn last_captured(&self) -> &[Point] {
        &self.empty.list[self.empty.len - self.last_captures..self.empty.len]
    }

    /// The shapes of a point's surroundings.
    #[inline(always)]
    pub(super) fn shapes_around(&self, point: Point) -> ShapeRing {
        ShapeRing::new(
            self.patterns[point],
            self.patterns.around(point).map(|pattern| self.shapes.of(pattern)),
        )
    }

    pub(super) fn shape(&self, point: Point) -> Shape {
        self.shapes.of(self.patterns[point])
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::go::{PointSet, Size};

    #[test]
    fn patterns_and_empty_points_stay_true_through_playouts() {
        for lines in [2, 5, 9, 19, 25] {
            let mut fast = PlayoutBoard::new(&Game::new(Size::new(lines).unwrap()), Color::Black);
            crate::playout::play_out(&mut fast, &mut Xoshiro256PlusPlus::seed_from_u64(7), |_, _| ());
            assert_eq!(fast.empty_points().iter().copied().collect::<PointSet>(), fast.board.empty_points());
            assert_eq!(fast.empty.len, fast.board.empty_points().len());
            assert!(fast.board.size().points().all(|p| fast.patterns[p] == Pattern::around(&fast.board, p)));
        }
    }
}
