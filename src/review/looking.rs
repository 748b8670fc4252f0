//! Glances at every position of a game, and then looks again around the moves that seem to lose most.
//!
//! Single evaluations jitter by several points, and a false accusation is worse than a missed one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::grading::{Look, Review, ReviewedMove, fall};
use crate::analyzer::{Analyzer, Means, Queue, lock};
use crate::go::{Color, Game, Move};
use crate::network::Network;
use crate::search::Limits;

/// By default a glance has as many visits as make so many multiply-adds, within these bounds.
const GLANCE_WORK: usize = 6_000_000_000;
const GLANCE_VISITS: [usize; 2] = [2, 64];
const GLANCE_PLAYOUTS: usize = 400;
/// A move that seems to lose fewer points is not looked at again.
const WORTH_A_LOOK: f32 = 1.0;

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

/// So many events into the game, with Black (0) or White (1) to move.
type Place = (usize, usize);
/// A move, with the number of events before it.
type Played = (usize, (Color, Move));

pub struct Reviewer<'a> {
    pub analyzer: &'a Analyzer,
    pub network: Option<Arc<Network>>,
    /// For a glance.
    pub time: Option<Duration>,
    pub visits: Option<u64>,
    pub seed: u64,
}

impl Reviewer<'_> {
    /// Tells `progress` the share of the work that is done.
    pub fn review(&self, game: &Game, progress: &(dyn Fn(f32) + Sync)) -> Review {
        let moves =
            game.events().iter().enumerate().filter_map(|(index, event)| Some((index, event.as_move()?)));
        let moves: Vec<Played> = moves.collect();
        let around =
            |&(index, (color, _)): &Played| [(index, color as usize), (index + 1, (!color) as usize)];
        let rounds = [Round { depth: 5, moves: (moves.len() / 8).max(12) }, Round { depth: 16, moves: 8 }];
        let total = moves.len()
            + 1
            + rounds.iter().map(|round| round.positions() * round.depth as usize).sum::<usize>();
        let done = AtomicU32::new(0);
        let advance = |depth: u32| progress((done.fetch_add(depth, Relaxed) + depth) as f32 / total as f32);

        let mut looks = self.look(game, moves.iter().flat_map(around).collect(), 1, &advance);
        for round in rounds {
            let mut room = round.positions();
            loop {
                let suspicion = |mv: &Played| fall(mv.1.0, around(mv).map(|place| &looks[&place]));
                let mut suspects: Vec<_> = moves.iter().map(|mv| (suspicion(mv), mv)).collect();
                suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
                let worst = suspects.iter().take(round.moves).filter(|suspect| suspect.0 >= WORTH_A_LOOK);
                let places = worst
                    .flat_map(|suspect| around(suspect.1))
                    .filter(|place| looks[place].depth < round.depth);
                let places: BTreeSet<Place> = places.take(room).collect();
                if places.is_empty() {
                    break;
                }
                room -= places.len();
                looks.extend(self.look(game, places, round.depth, &advance));
            }
        }
        let reviewed = |(index, mv): (usize, &Played)| {
            ReviewedMove::new(index + 1, mv.0, mv.1, around(mv).map(|place| &looks[&place]))
        };
        let network = self.network.as_ref().map_or("playouts", |network| network.name()).into();
        Review { size: game.size(), network, moves: moves.iter().enumerate().map(reviewed).collect() }
    }

    fn look(
        &self,
        game: &Game,
        places: BTreeSet<Place>,
        depth: u32,
        advance: &(dyn Fn(u32) + Sync),
    ) -> BTreeMap<Place, Look> {
        let usual = || {
            let affordable = |network: &Arc<Network>| GLANCE_WORK / network.multiply_adds(game.size());
            self.network.as_ref().map_or(GLANCE_PLAYOUTS, |network| {
                affordable(network).clamp(GLANCE_VISITS[0], GLANCE_VISITS[1])
            }) as u64
        };
        let visits =
            self.visits.or(self.time.is_none().then(usual)).map(|visits| visits.saturating_mul(depth.into()));
        let (queue, looks) = (Queue::new(), Mutex::new(BTreeMap::new()));
        queue.add(places.into_iter().map(|place| (0, place)));
        queue.close();
        let means = Means { network: self.network.clone(), seed: self.seed };
        self.analyzer.work_through(
            &queue,
            means,
            self.analyzer.threads(),
            |place @ (events, mover), desk| {
                let deadline =
                    self.time.and_then(|time| Instant::now().checked_add(time.saturating_mul(depth)));
                let report = desk.search(
                    &game.up_to(events),
                    Color::BOTH[mover],
                    &Limits { visits, deadline, ..Limits::default() },
                    None,
                );
                lock(&looks).insert(place, Look::new(&report, game.size(), depth));
                advance(depth);
            },
        );
        std::mem::take(&mut lock(&looks))
    }
}
