//! Players and points as the page and stored findings name them. Points are numbered in reading order.

use serde::{Deserialize, Serialize};

use crate::go::{Color, Move, Point, PointSet, Size};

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
    point.row() * size.width() + point.column()
}

pub fn point_at(size: Size, index: usize) -> Result<Point, String> {
    size.point(index % size.width(), index / size.width())
        .ok_or_else(|| format!("point {index} is off the board"))
}

/// A pass has no number.
pub fn index_of_move(size: Size, mv: Move) -> Option<usize> {
    mv.point().map(|point| index_of(size, point))
}

pub fn indices(size: Size, moves: &[Move]) -> Vec<Option<usize>> {
    moves.iter().map(|&mv| index_of_move(size, mv)).collect()
}

pub fn moves_at(size: Size, indices: &[Option<usize>]) -> Result<Vec<Move>, String> {
    let mv =
        |index: &Option<usize>| index.map_or(Ok(Move::Pass), |index| point_at(size, index).map(Move::Play));
    indices.iter().map(mv).collect()
}

pub fn indices_of(size: Size, points: PointSet) -> Vec<usize> {
    points.iter().map(|point| index_of(size, point)).collect()
}

pub fn points_at(size: Size, indices: &[usize]) -> Result<PointSet, String> {
    indices.iter().map(|&index| point_at(size, index)).collect()
}
