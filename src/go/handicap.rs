//! Star points and the handicap stones that go on them.

use super::point::{Point, Size};

/// The most stones that [`fixed`] places on this board.
pub fn most_fixed(size: Size) -> usize {
    let most = |lines: usize| match lines {
        ..7 => 0,
        lines if lines == 7 || lines % 2 == 0 => 4,
        _ => 9,
    };
    most(size.width()).min(most(size.height()))
}

/// The standard places for `stones` handicap stones, in the order of the GTP specification.
pub fn fixed(size: Size, stones: usize) -> Option<Vec<Point>> {
    if !(2..=most_fixed(size)).contains(&stones) {
        return None;
    }
    let [[left, middle_column, right], [top, middle_row, bottom]] =
        [size.width(), size.height()].map(|lines| {
            let near = if lines < 12 { 2 } else { 3 };
            [near, lines / 2, lines - 1 - near]
        });
    let corners = [(left, bottom), (right, top), (left, top), (right, bottom)];
    let sides = [(left, middle_row), (right, middle_row), (middle_column, bottom), (middle_column, top)];
    let center = (stones >= 5 && stones % 2 == 1).then_some((middle_column, middle_row));
    let around = corners.into_iter().chain(sides).take(stones - usize::from(center.is_some()));
    Some(around.chain(center).map(|(column, row)| Point::at(column, row)).collect())
}

/// Places any number of stones that leaves a point empty: the fixed ones as far as they go, then
/// each as far as possible from the others and from the edge.
pub fn free(size: Size, stones: usize) -> Option<Vec<Point>> {
    if !(2..size.area()).contains(&stones) {
        return None;
    }
    let mut placed = fixed(size, stones.min(most_fixed(size))).unwrap_or_default();
    let mut room: Vec<(usize, Point)> =
        size.points().map(|point| ((2 * size.line_of(point) - 1).pow(2), point)).collect();
    for index in 0..stones {
        if index == placed.len() {
            placed.push(room.iter().max()?.1);
        }
        for (room, point) in &mut room {
            let across = point.column().abs_diff(placed[index].column());
            let down = point.row().abs_diff(placed[index].row());
            *room = (across * across + down * down).min(*room);
        }
    }
    Some(placed)
}

/// The points that a board marks with a dot.
pub fn star_points(size: Size) -> Vec<Point> {
    let marked = if size.lines() < 15 { 5 } else { 9 };
    fixed(size, marked.min(most_fixed(size))).unwrap_or_default()
}
