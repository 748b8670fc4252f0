//! Whether Black's first stones are a handicap. Controllers send one in many ways, and send edited
//! positions in the same ways.

use super::color::Color;
use super::event::Event;
use super::handicap;
use super::point::{Move, Point, Size};
use super::point_set::PointSet;

/// What was said about the handicap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HandicapSource {
    #[default]
    Silent,
    /// By a record, or by asking the engine to place the stones.
    Certain(usize),
    /// By setting up so many stones, as Sabaki also does for the Black stones of an edited position.
    Likely(usize),
}

fn stone(event: &Event, color: Color) -> Option<Point> {
    event.as_move().filter(|&(mover, _)| mover == color)?.1.point()
}

/// Black's first moves in a row, each with its index. White may pass between them.
fn black_run(events: &[Event]) -> impl Iterator<Item = (usize, Point)> {
    let first = events.iter().take_while(|event| event.as_move().is_none()).count();
    let at = |index: usize| Some((index, stone(events.get(index)?, Color::Black)?));
    std::iter::successors(at(first), move |&(last, _)| {
        let has_passed = events.get(last + 1) == Some(&Event::Move(Color::White, Move::Pass));
        at(last + 1 + usize::from(has_passed))
    })
}

/// The stones that are set up before the first move.
fn placed(events: &[Event], color: Color) -> usize {
    let setups = events.iter().map_while(|event| match event {
        Event::Setup(setup) => Some(setup.added[color]),
        Event::Move(..) => None,
    });
    setups.fold(PointSet::EMPTY, |all, stones| all | stones).len()
}

/// The number of handicap stones. With `white_is_next`, White is taken to be about to answer.
pub fn handicap(size: Size, source: HandicapSource, events: &[Event], white_is_next: bool) -> usize {
    let set_up = match source {
        HandicapSource::Certain(stones) => return stones,
        HandicapSource::Likely(stones) => stones,
        HandicapSource::Silent if Color::BOTH.iter().any(|&color| placed(events, color) > 0) => return 0,
        HandicapSource::Silent => 0,
    };
    let run: Vec<(usize, Point)> = black_run(events).collect();
    let first = events.iter().take_while(|event| event.as_move().is_none()).count();
    let end = run.last().map_or(first, |&(index, _)| index + 1);
    // In a game that White keeps passing through, Black's stones are just moves.
    let has_passes = end - first > run.len();
    let is_handicap = match &events[end..] {
        [one, two, ..] if stone(one, Color::White).and(stone(two, Color::White)).is_some() => false,
        [Event::Move(Color::White, mv), ..] if !has_passes || *mv != Move::Pass => true,
        [] if white_is_next && !has_passes => true,
        _ if source != HandicapSource::Silent => true,
        _ => {
            let points: PointSet = run.iter().map(|&(_, point)| point).collect();
            handicap::fixed(size, run.len()).map(PointSet::from_iter) == Some(points)
        }
    };
    Some(set_up + run.len()).filter(|&stones| is_handicap && stones >= 2).unwrap_or(0)
}

/// How many events it takes to put down those of the `handicap` stones that come as moves.
pub fn handicap_events(handicap: usize, events: &[Event]) -> usize {
    let as_moves = handicap.saturating_sub(placed(events, Color::Black));
    black_run(events).take(as_moves).last().map_or(0, |(index, _)| index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Game;

    /// The handicap, and the events that place it. A move is a colour and a vertex.
    fn opening(source: HandicapSource, moves: &str) -> (usize, usize) {
        let mut game = Game::new(Size::new(9).unwrap());
        game.handicap_source = source;
        for (color, vertex) in moves.split(' ').map(|word| word.split_at(1)) {
            let color = if color == "B" { Color::Black } else { Color::White };
            game.play(color, game.size().parse_vertex(vertex).unwrap()).unwrap();
        }
        (game.handicap(), game.handicap_events())
    }

    #[test]
    fn white_may_pass_between_the_stones() {
        let silent = |moves| opening(HandicapSource::Silent, moves);
        assert_eq!(silent("BA1 BA2 BA3 WE5 BE6"), (3, 3));
        assert_eq!(silent("BA1 Wpass BA2 Wpass BA3 WE5 BE6"), (3, 5));
        assert_eq!(silent("BC3 Wpass BG7"), (2, 3));
        for moves in ["BA1 WE5", "BA1 Wpass WE5", "BA1 BA2 WE5 WE6", "BA1 Wpass BA2 Wpass Bpass"] {
            assert_eq!(silent(moves), (0, 0), "{moves}");
        }
    }

    #[test]
    fn no_more_stones_are_a_handicap_than_a_record_says() {
        assert_eq!(opening(HandicapSource::Certain(2), "BA1 Wpass BA2 Wpass BA3 WE5"), (2, 3));
    }
}
