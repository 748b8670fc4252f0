//! A part of the board with a line of play, as books print it.

use crate::go::{Board, Color, Move, Point, PointSet, column_letter};

/// An edge that is no further away than this is shown.
const NEAR_EDGE: usize = 2;

/// The rectangle around `shown`, with the `marked` stones in small letters and the line's moves numbered.
pub fn excerpt(board: &Board, shown: PointSet, marked: PointSet, line: &[Move], first: Color) -> String {
    let size = board.size();
    let Some([from, to]) = shown.corners() else { return String::new() };
    let span = |from: usize, to: usize, last: usize| {
        let start = if from <= NEAR_EDGE { 0 } else { from };
        start..=if to + NEAR_EDGE >= last { last } else { to }
    };
    let columns = span(from.column(), to.column(), size.width() - 1);
    let rows = span(from.row(), to.row(), size.height() - 1);
    let number = |point: Point| {
        let place = line.iter().position(|&mv| mv == Move::Play(point));
        let is_in_view = columns.contains(&point.column()) && rows.contains(&point.row());
        place.filter(|_| is_in_view && board.empty_points().contains(point)).map(|place| place + 1)
    };
    let cell = |point: Point| {
        let letters = if marked.contains(point) { ["x", "o"] } else { ["X", "O"] };
        let stone = board.cell(point).color().map_or(".", |color| letters[color as usize]);
        format!("{:>3}", number(point).map_or(stone.into(), |number| number.to_string()))
    };
    let letters: String = columns.clone().map(|column| format!("{:>3}", column_letter(column))).collect();
    let mut lines = vec![format!("  {letters}")];
    for row in rows.clone() {
        let cells: String = columns.clone().map(|column| cell(Point::at(column, row))).collect();
        lines.push(format!("{:>2}{cells}", size.height() - row));
    }
    let unshown = (1..).zip(line).filter(|&(place, mv)| mv.point().and_then(number) != Some(place));
    let notes: String = unshown.map(|(place, &mv)| format!(" {place} at {}.", size.vertex(mv))).collect();
    lines.extend((!line.is_empty()).then(|| format!("{first} plays 1.{notes}")));
    lines.join("\n")
}
