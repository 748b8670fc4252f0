//! How GTP and people spell colours, lists of moves, boards and figures.

mod excerpt;
pub mod indices;
pub mod katago_rules;

pub use excerpt::excerpt;

use crate::go::{Board, Color, Game, Move, Point, PointSet, Size, column_letter, handicap};

pub fn parse_color(word: &str) -> Option<Color> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Some(Color::Black),
        "w" | "white" => Some(Color::White),
        _ => None,
    }
}

pub fn moves(size: Size, moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|mv| size.vertex(mv)).collect::<Vec<_>>().join(" ")
}

pub fn vertices(size: Size, points: impl IntoIterator<Item = Point>) -> String {
    moves(size, points.into_iter().map(Move::Play))
}

/// As in `White's six stones at L2`, by a stone of their largest chain.
pub fn stones(board: &Board, stones: PointSet) -> String {
    const NUMBERS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let largest = stones.regions().max_by_key(PointSet::len).and_then(|chain| chain.first());
    let Some((stone, color)) = largest.and_then(|stone| Some((stone, board.cell(stone).color()?))) else {
        return "the stones that were captured".into();
    };
    let count = match stones.len() {
        1 => "stone".into(),
        count => format!("{} stones", NUMBERS.get(count - 2).map_or(count.to_string(), |&word| word.into())),
    };
    format!("{color}'s {count} at {}", board.size().vertex(Move::Play(stone)))
}

/// One line for each chain among `stones`.
pub fn chains(board: &Board, stones: PointSet) -> String {
    let mut chains: Vec<PointSet> =
        board.heads().filter(|&head| stones.contains(head)).map(|head| board.chain(head).collect()).collect();
    chains.sort_by_key(PointSet::first);
    chains.iter().map(|chain| vertices(board.size(), chain.iter())).collect::<Vec<_>>().join("\n")
}

/// One line for each row, from the top.
pub fn grid(size: Size, cell: impl Fn(Point) -> String) -> String {
    let row = |row| size.row(row).map(&cell).collect::<Vec<_>>().join(" ");
    (0..size.height()).map(row).collect::<Vec<_>>().join("\n")
}

/// The board between its coordinates, with the last move in parentheses. A `mark` replaces what a point shows.
pub fn drawing(game: &Game, mark: impl Fn(Point) -> Option<char>) -> String {
    let letters: String = (0..game.size().width()).flat_map(|column| [' ', column_letter(column)]).collect();
    let rows: String = (0..game.size().height()).map(|row| draw_row(game, row, &mark)).collect();
    format!("  {letters}\n{rows}  {letters}")
}

fn draw_row(game: &Game, row: usize, mark: impl Fn(Point) -> Option<char>) -> String {
    let size = game.size();
    let last = game.last_move().map(|(_, mv)| mv);
    let stars = handicap::star_points(size);
    let mut text = String::new();
    let mut gap = ' ';
    for point in size.row(row) {
        let is_last = last == Some(Move::Play(point));
        text.push(if is_last { '(' } else { gap });
        text.push(mark(point).unwrap_or(match game.board().cell(point).color() {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None if stars.contains(&point) => '+',
            None => '.',
        }));
        gap = if is_last { ')' } else { ' ' };
    }
    format!("{0:>2}{text}{gap}{0}\n", size.height() - row)
}

/// A figure for JSON, without the noise of its last digits.
pub fn rounded(figure: f32, decimals: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (f64::from(figure) * 10f64.powi(decimals)).round() / 10f64.powi(decimals) + 0.0
}

/// As in `B+3.5`.
pub fn lead(for_black: f32) -> String {
    format!("{}+{:.1}", if for_black < 0.0 { 'W' } else { 'B' }, for_black.abs())
}
