//! How players name the points of a board.

use std::{error, fmt};

use super::point::{Move, Size};

const COLUMNS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

pub fn column_letter(column: usize) -> char {
    COLUMNS[column].into()
}

/// Why some text names no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadVertex {
    /// It is neither a letter with a number, nor `pass`.
    Malformed,
    /// A board of this size has no such point.
    OffBoard(Size),
}

impl fmt::Display for BadVertex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            BadVertex::Malformed => {
                f.write_str("expected a column letter other than I and a row number, or pass")
            }
            BadVertex::OffBoard(size) => write!(f, "it is off the {}x{} board", size.width(), size.height()),
        }
    }
}

impl error::Error for BadVertex {}

impl Size {
    /// A move as `D4` or `pass`.
    pub fn vertex(self, mv: Move) -> String {
        match mv {
            Move::Play(point) => format!("{}{}", column_letter(point.column()), self.height() - point.row()),
            Move::Pass => "pass".into(),
        }
    }

    /// Reads `D4` or `pass`, in any letter case.
    pub fn parse_vertex(self, text: &str) -> Result<Move, BadVertex> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        let (letter, digits) = text.split_at_checked(1).ok_or(BadVertex::Malformed)?;
        let column = COLUMNS.iter().position(|known| [*known].eq_ignore_ascii_case(letter.as_bytes()));
        let number = digits.parse::<usize>().ok().filter(|_| !digits.starts_with('+'));
        let (column, number) = column.zip(number).ok_or(BadVertex::Malformed)?;
        let point = self.height().checked_sub(number).and_then(|row| self.point(column, row));
        point.map(Move::Play).ok_or(BadVertex::OffBoard(self))
    }
}
