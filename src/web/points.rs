//! Players and points as the page names them. Points are numbered in reading order.

use serde::{Deserialize, Serialize};

use crate::go::{Color, Move, Point, Size};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Side {
    Black,
    White,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::BOTH[side as usize]
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        [Side::Black, Side::White][color as usize]
    }
}

pub fn index_of(size: Size, point: Point) -> usize {
    point.row() * size.lines() + point.column()
}

pub fn point_at(size: Size, index: usize) -> Result<Point, String> {
    size.point(index % size.lines(), index / size.lines())
        .ok_or_else(|| format!("point {index} is off the board"))
}

/// A pass has no number.
pub fn index_of_move(size: Size, mv: Move) -> Option<usize> {
    mv.point().map(|point| index_of(size, point))
}
