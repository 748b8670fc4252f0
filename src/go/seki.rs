//! Finds the groups that live in seki, given which stones are dead.
//!
//! A group that is alive without two eyes can only be alive in seki. Unfilled neutral points hide
//! connections, so each player is first given all of them that can be filled safely.

use super::board::Board;
use super::color::{ByColor, Color};
use super::point::{Move, Point};
use super::point_set::PointSet;

/// The largest eye that dead stones inside it can keep from becoming two.
const LARGEST_SINGLE_EYE: usize = 6;

/// The stones and eyes of all groups in seki. `living` is the board without the `dead` stones.
pub fn find(living: &Board, dead: PointSet, surrounded: ByColor<PointSet>) -> PointSet {
    let neutral = living.empty_points() - surrounded[Color::Black] - surrounded[Color::White];
    let dependent =
        ByColor::from_fn(|color| dependent_groups(living, color, dead, surrounded[color], neutral));
    // It takes two: each side's group must share a liberty with such a group of the other.
    let shared = neutral & dependent[Color::Black].grown() & dependent[Color::White].grown();
    Color::BOTH.iter().fold(PointSet::EMPTY, |seki, &color| seki | shared.flood_into(dependent[color]))
}

/// The stones and eyes of the groups that cannot live by themselves.
fn dependent_groups(
    living: &Board,
    color: Color,
    dead: PointSet,
    eyes: PointSet,
    neutral: PointSet,
) -> PointSet {
    let filled = fill_safely(living, color, neutral);
    let groups = (filled.stones(color) | eyes).regions();
    let elbow_room = neutral - living.stones(!color).grown();
    let dependent = groups
        .filter(|&group| (group & elbow_room).len() < 3 && !has_two_eyes(&filled, color, group & eyes, dead));
    dependent.fold(PointSet::EMPTY, |all, group| all | group) - neutral
}

fn fill_safely(living: &Board, color: Color, mut neutral: PointSet) -> Board {
    let mut board = living.clone();
    let is_safe = |board: &Board, point: Point| {
        board.touches(point, color)
            && !point.neighbors().iter().any(|&p| board.has_chain(p, !color, 1))
            && board.liberties_after::<2>(color, point) == 2
    };
    while let Some(point) = neutral.iter().find(|&point| is_safe(&board, point)) {
        board.play(color, Move::Play(point));
        neutral.remove(point);
    }
    board
}

fn has_two_eyes(board: &Board, color: Color, eyes: PointSet, dead: PointSet) -> bool {
    let worth = |eye: PointSet| match eye.len() {
        1 => usize::from(!eye.iter().any(|point| is_false_eye(board, color, point))),
        2 => 1,
        size if size <= LARGEST_SINGLE_EYE && eye.overlaps(dead) => 1,
        _ => 2,
    };
    eyes.regions().map(worth).sum::<usize>() >= 2
}

/// An eye is false if a chain around it has no other eye to lean on.
fn is_false_eye(board: &Board, color: Color, eye: Point) -> bool {
    let enemies = board.stones(!color).grown();
    eye.neighbors().into_iter().filter(|&p| board.cell(p) == color.into()).any(|stone| {
        let liberties = board.chain(stone).collect::<PointSet>().grown() & board.empty_points();
        let is_whole_border = eye
            .neighbors()
            .iter()
            .all(|&p| board.cell(p) != color.into() || board.head(p) == board.head(stone));
        (liberties - enemies).len() < 2 && !is_whole_border
    })
}
