//! The part of a diagram that holds one problem, as a smaller board. A network evaluates that several times as fast.

use crate::go::{Board, ByColor, Event, Game, Move, Point, PointMap, PointSet, Size};

/// The empty lines that are left around a problem.
const MARGIN: usize = 3;
/// Networks know little of smaller boards.
const FEWEST_LINES: usize = 9;

#[derive(Clone, Copy)]
pub struct Window {
    size: Size,
    /// Of its upper left corner on the whole board.
    column: usize,
    row: usize,
}

impl Window {
    pub fn whole(size: Size) -> Window {
        Window { size, column: 0, row: 0 }
    }

    /// It has these points, and those edges of the board that are near them.
    pub fn around(points: PointSet, whole: Size) -> Window {
        let Some([from, to]) = points.corners() else { return Window::whole(whole) };
        let span =
            |from: usize, to: usize, lines: usize| from.saturating_sub(MARGIN)..lines.min(to + MARGIN + 1);
        let columns = span(from.column(), to.column(), whole.width());
        let rows = span(from.row(), to.row(), whole.height());
        // Networks know squares best.
        let lines = FEWEST_LINES.max(columns.len()).max(rows.len());
        let [width, height] = [whole.width(), whole.height()].map(|whole| whole.min(lines));
        let column = columns.start.min(whole.width() - width);
        let row = rows.start.min(whole.height() - height);
        Size::rectangle(width, height).map_or(Window::whole(whole), |size| Window { size, column, row })
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn inward(self, point: Point) -> Option<Point> {
        self.size.point(point.column().checked_sub(self.column)?, point.row().checked_sub(self.row)?)
    }

    pub fn outward(self, mv: Move) -> Move {
        mv.point()
            .map_or(mv, |point| Move::Play(Point::at(point.column() + self.column, point.row() + self.row)))
    }

    pub fn points(self, points: PointSet) -> PointSet {
        points.iter().filter_map(|point| self.inward(point)).collect()
    }

    /// A map of the window, on the whole board. It is zero elsewhere.
    pub fn map_outward(self, map: &PointMap<f32>) -> PointMap<f32> {
        let mut whole = PointMap::default();
        for point in self.size.points() {
            whole[Point::at(point.column() + self.column, point.row() + self.row)] = map[point];
        }
        whole
    }

    /// The stones of `board` that it shows, under the terms of `game`.
    pub fn position(self, game: &Game, board: &Board) -> Game {
        let stones = ByColor::from_fn(|color| self.points(board.stones(color)));
        game.with_board(&Board::new(self.size).with_stones(stones))
    }

    /// The game as it stands, with its last move if that is in view, since that may have taken a ko.
    pub fn game(self, game: &Game) -> Game {
        let last = game
            .events()
            .last()
            .and_then(Event::as_move)
            .and_then(|(color, mv)| Some((color, self.inward(mv.point()?)?)));
        let Some((color, point)) = last else { return self.position(game, game.board()) };
        let mut shown = self.position(game, game.up_to(game.events().len() - 1).board());
        match shown.play(color, Move::Play(point)) {
            Ok(()) => shown,
            Err(_) => self.position(game, game.board()),
        }
    }
}
