//! Whether Black's first stones are a handicap. Controllers send one in many ways, and send edited
//! positions in the same ways.

use super::color::Color;
use super::game::Event;
use super::handicap;
use super::point::{Move, Size};
use super::point_set::PointSet;

/// What was said about the handicap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Claim {
    #[default]
    Silent,
    /// By a record, or by asking the engine to place the stones.
    Certain(usize),
    /// By naming the points, as Sabaki also does for the Black stones of an edited position.
    Likely(usize),
}

/// The number of handicap stones. With `white_is_next`, White is taken to be about to answer.
pub fn handicap(size: Size, claim: Claim, events: &[Event], white_is_next: bool) -> usize {
    let stone = |event: &Event, color: Color| match *event {
        Event::Move(mover, Move::Play(point)) if mover == color => Some(point),
        _ => None,
    };
    let opening: PointSet = events.iter().map_while(|event| stone(event, Color::Black)).collect();
    let run = events.iter().take_while(|event| stone(event, Color::Black).is_some()).count();
    let (stones, rest) = match claim {
        Claim::Certain(stones) => return stones,
        Claim::Likely(stones) => (stones, events.get(1..).unwrap_or_default()),
        Claim::Silent => (run, &events[run..]),
    };
    let is_handicap = match rest {
        [first, second, ..] if stone(first, Color::White).and(stone(second, Color::White)).is_some() => false,
        [Event::Move(Color::White, _), ..] => true,
        [] if white_is_next => true,
        _ => claim != Claim::Silent || handicap::fixed(size, run).map(PointSet::from_iter) == Some(opening),
    };
    if is_handicap && stones >= 2 { stones } else { 0 }
}
