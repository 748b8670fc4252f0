//! How GTP spells vertices, and lists and grids of them.

use crate::engine::Decision;
use crate::go::{Board, Move, Point, PointSet, Size};

const COLUMNS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

pub fn column_letter(column: usize) -> char {
    COLUMNS[column].into()
}

pub fn vertex(size: Size, mv: Move) -> String {
    match mv {
        Move::Play(point) => format!("{}{}", column_letter(point.column()), size.lines() - point.row()),
        Move::Pass => "pass".into(),
    }
}

pub fn decision(size: Size, decision: Decision) -> String {
    match decision {
        Decision::Move(mv) => vertex(size, mv),
        Decision::Resign => "resign".into(),
    }
}

pub fn parse_vertex(size: Size, text: &str) -> Result<Move, String> {
    if text.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    let malformed = "expected a column letter other than I and a row number, or pass";
    let (letter, digits) = text.split_at_checked(1).ok_or(malformed)?;
    let column =
        COLUMNS.iter().position(|known| [*known].eq_ignore_ascii_case(letter.as_bytes())).ok_or(malformed)?;
    let number: usize = digits.parse().ok().filter(|_| !digits.starts_with('+')).ok_or(malformed)?;
    let point = size.lines().checked_sub(number).and_then(|row| size.point(column, row));
    point.map(Move::Play).ok_or_else(|| format!("it is off the {size}x{size} board"))
}

pub fn moves(size: Size, moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|mv| vertex(size, mv)).collect::<Vec<_>>().join(" ")
}

pub fn vertices(size: Size, points: impl IntoIterator<Item = Point>) -> String {
    moves(size, points.into_iter().map(Move::Play))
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
    (0..size.lines()).map(row).collect::<Vec<_>>().join("\n")
}
