//! How SGF spells points and colours.

use crate::go::{Color, Move, Point, PointSet, Size};

/// At most the start of a value, on one line, for a message.
pub fn quoted(value: &str) -> String {
    format!("[{}]", value.chars().take(20).flat_map(char::escape_debug).collect::<String>())
}

pub fn point(value: &str, size: Size) -> Option<Point> {
    let &[column, row] = value.trim().as_bytes() else { return None };
    size.point(column.checked_sub(b'a')?.into(), row.checked_sub(b'a')?.into())
}

pub fn spell_point(point: Point) -> String {
    [point.column(), point.row()].iter().map(|&line| char::from(b'a' + line as u8)).collect()
}

pub fn mv(value: &str, size: Size) -> Option<Move> {
    let value = value.trim();
    let is_pass = value.is_empty()
        || value.eq_ignore_ascii_case("pass")
        || value == "tt" && size.point(19, 19).is_none();
    if is_pass { Some(Move::Pass) } else { point(value, size).map(Move::Play) }
}

/// One point, a rectangle given by two corners, or nothing.
pub fn points(value: &str, size: Size) -> Option<PointSet> {
    match value.split_once(':') {
        Some((first, second)) => Some(PointSet::rectangle(point(first, size)?, point(second, size)?)),
        None => Some(mv(value, size)?.point().into_iter().collect()),
    }
}

pub fn color(value: &str) -> Option<Color> {
    match value.trim().bytes().next()? {
        b'B' | b'b' | b'1' => Some(Color::Black),
        b'W' | b'w' | b'2' => Some(Color::White),
        _ => None,
    }
}
