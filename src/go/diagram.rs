//! Boards drawn as text, for tests.

use super::{Board, ByColor, Color, Game, Point, PointSet, Setup, Size};

/// Rows are separated by white space. `X` and `x` are Black, `O` and `o` White, and any other
/// character is an empty point. A test finds points again by their character.
pub struct Diagram {
    pub board: Board,
    marks: Vec<(Point, char)>,
}

impl Diagram {
    pub fn parse(picture: &str) -> Diagram {
        let rows: Vec<&str> = picture.split_whitespace().collect();
        let size = Size::rectangle(rows[0].len(), rows.len()).unwrap();
        assert!(rows.iter().all(|row| row.len() == size.width()), "the diagram is ragged");
        let marks = size.points().zip(rows.concat().chars()).collect();
        let empty = Diagram { board: Board::new(size), marks };
        let stones = ByColor::from_fn(|color| empty.points(["Xx", "Oo"][color as usize]));
        Diagram { board: empty.board.with_stones(stones), ..empty }
    }

    pub fn points(&self, marks: &str) -> PointSet {
        self.marks.iter().filter(|(_, mark)| marks.contains(*mark)).map(|&(point, _)| point).collect()
    }

    pub fn point(&self, mark: char) -> Point {
        self.points(&mark.to_string()).first().unwrap()
    }

    pub fn game(&self, to_move: Color) -> Game {
        let mut game = Game::new(self.board.size());
        let added = ByColor::from_fn(|color| self.board.stones(color));
        game.set_up(Setup { added, to_move: Some(to_move), ..Setup::default() }).unwrap();
        game
    }
}
