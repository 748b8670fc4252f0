//! What to look at next: every position once, and then those around the moves that seem to lose most.
//!
//! Single evaluations jitter by several points, and a false accusation is worse than a missed one.
//! The plan follows from the looks so far, so a review can be put down and taken up again.

use std::collections::{BTreeMap, BTreeSet};

use super::grading::{Look, ReviewedMove, fall};
use crate::go::{Color, Game, Move};

/// A move that seems to lose fewer points is not looked at again.
const WORTH_A_LOOK: f32 = 1.0;

/// So many events into the game, with Black (0) or White (1) to move.
pub type Place = (usize, usize);
pub type Looks = BTreeMap<Place, Look>;
/// A move, with the number of events before it.
type Played = (usize, (Color, Move));

/// A deeper look at the moves that seem worst.
struct Round {
    /// How many glances each position is worth.
    depth: u32,
    moves: usize,
}

impl Round {
    /// Two for each move, and some for the moves that a changed verdict brings under suspicion.
    fn positions(&self) -> usize {
        self.moves * 5 / 2
    }
}

/// Positions that are to be searched alike, the most urgent first.
pub struct Batch {
    pub places: Vec<Place>,
    pub depth: u32,
    /// How many glances' worth of work is left, at most.
    pub work_left: usize,
}

pub struct Plan {
    moves: Vec<Played>,
    rounds: [Round; 2],
}

fn around(&(events, (color, _)): &Played) -> [Place; 2] {
    [(events, color as usize), (events + 1, (!color) as usize)]
}

fn distinct(places: impl Iterator<Item = Place>) -> Vec<Place> {
    let mut seen = BTreeSet::new();
    places.filter(|&place| seen.insert(place)).collect()
}

impl Plan {
    pub fn new(game: &Game) -> Plan {
        let moves =
            game.events().iter().enumerate().filter_map(|(index, event)| Some((index, event.as_move()?)));
        let moves: Vec<Played> = moves.collect();
        Plan {
            rounds: [Round { depth: 5, moves: (moves.len() / 8).max(12) }, Round { depth: 16, moves: 8 }],
            moves,
        }
    }

    fn work_from(&self, round: usize) -> usize {
        self.rounds[round..].iter().map(|round| round.positions() * round.depth as usize).sum()
    }

    pub fn share_done(&self, work_left: usize) -> f32 {
        (1.0 - work_left as f32 / (self.moves.len() + 1 + self.work_from(0)) as f32).max(0.0)
    }

    pub fn next(&self, looks: &Looks) -> Option<Batch> {
        let places = distinct(self.moves.iter().flat_map(around).filter(|place| !looks.contains_key(place)));
        if !places.is_empty() {
            return Some(Batch { work_left: places.len() + self.work_from(0), places, depth: 1 });
        }
        let suspicion = |mv: &Played| fall(mv.1.0, around(mv).map(|place| &looks[&place]));
        let mut suspects: Vec<_> = self.moves.iter().map(|mv| (suspicion(mv), mv)).collect();
        suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
        let deepest = looks.values().map(|look| look.depth).max()?;
        self.rounds.iter().enumerate().filter(|(_, round)| round.depth >= deepest).find_map(
            |(index, round)| {
                let room = round
                    .positions()
                    .saturating_sub(looks.values().filter(|look| look.depth == round.depth).count());
                let worst = suspects.iter().take(round.moves).filter(|suspect| suspect.0 >= WORTH_A_LOOK);
                let places = worst
                    .flat_map(|suspect| around(suspect.1))
                    .filter(|place| looks[place].depth < round.depth);
                let places = distinct(places.take(room));
                let work_left = room * round.depth as usize + self.work_from(index + 1);
                (!places.is_empty()).then_some(Batch { places, depth: round.depth, work_left })
            },
        )
    }

    /// The moves up to the first that has not been looked at.
    pub fn graded(&self, looks: &Looks) -> Vec<ReviewedMove> {
        let graded = |(index, mv): (usize, &Played)| {
            let [before, after] = around(mv).map(|place| looks.get(&place));
            Some(ReviewedMove::new(index + 1, mv.0, mv.1, [before?, after?]))
        };
        self.moves.iter().enumerate().map_while(graded).collect()
    }
}
