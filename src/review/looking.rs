//! Searches the positions that the plan asks for, several at a time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::grading::{Look, Review};
use super::plan::{Batch, Looks, Plan};
use crate::analyzer::{Analyzer, Means, Queue};
use crate::engine::{Config, Evaluator};
use crate::go::{Color, Game, Size};
use crate::locking::lock;
use crate::network::Network;
use crate::search::{Limits, Stop};

/// Without a think time, a fetched network is chosen as for this one.
const USUAL_TIME: Duration = Duration::from_millis(500);
/// By default a glance has as many visits as make so many multiply-adds, within these bounds.
const GLANCE_WORK: u64 = 6_000_000_000;
const GLANCE_VISITS: [u64; 2] = [2, 64];
const GLANCE_PLAYOUTS: u64 = 400;

pub struct Reviewer<'a> {
    analyzer: &'a Analyzer,
    pub network: Option<Arc<Network>>,
    /// For a glance.
    pub time: Option<Duration>,
    pub visits: Option<u64>,
    pub stop: Option<Stop>,
    seed: u64,
}

impl Reviewer<'_> {
    pub fn new<'a>(analyzer: &'a Analyzer, config: &Config) -> Reviewer<'a> {
        let network = (config.evaluator == Evaluator::Network)
            .then(|| analyzer.shelf.best_at(config.time.unwrap_or(USUAL_TIME)));
        let time = config.time;
        let visits = config.visits;
        let seed = config.seed_or_random();
        Reviewer { analyzer, network, time, visits, stop: None, seed }
    }

    /// Tells `progress` the share of the work that is done.
    pub fn review(&self, game: &Game, progress: &(dyn Fn(f32) + Sync)) -> Review {
        let plan = Plan::new(game);
        let mut looks = Looks::new();
        while let Some(batch) = plan.next(&looks) {
            let left = AtomicUsize::new(batch.work_left);
            let depth = batch.depth as usize;
            let advance = || progress(plan.share_done(left.fetch_sub(depth, Relaxed) - depth));
            looks.extend(self.look(game, batch, &advance));
        }
        self.conclude(game, &looks)
    }

    /// Does a little more: about so many glances for each thread, or a position for each.
    #[cfg(feature = "page")]
    pub fn go_on(&self, game: &Game, looks: &mut Looks, glances: usize) {
        if let Some(mut batch) = Plan::new(game).next(looks) {
            // Both sides of a move come together, or the first could clear it of suspicion.
            let positions = self.analyzer.threads() * glances.div_ceil(batch.depth as usize);
            batch.places.truncate(positions.next_multiple_of(2));
            looks.extend(self.look(game, batch, &|| ()));
        }
    }

    #[cfg(feature = "page")]
    pub fn progress(game: &Game, looks: &Looks) -> f32 {
        let plan = Plan::new(game);
        plan.next(looks).map_or(1.0, |batch| plan.share_done(batch.work_left))
    }

    pub fn conclude(&self, game: &Game, looks: &Looks) -> Review {
        let network = self.network.as_ref().map_or("playouts", |network| network.name()).into();
        Review { size: game.size(), network, moves: Plan::new(game).graded(looks) }
    }

    pub fn usual_visits(&self, size: Size) -> u64 {
        let affordable = |network: &Arc<Network>| {
            (GLANCE_WORK / network.multiply_adds(size)).clamp(GLANCE_VISITS[0], GLANCE_VISITS[1])
        };
        self.network.as_ref().map_or(GLANCE_PLAYOUTS, affordable)
    }

    fn look(
        &self,
        game: &Game,
        Batch { mut places, depth, .. }: Batch,
        advance: &(dyn Fn() + Sync),
    ) -> Looks {
        let glance = self.visits.or(self.time.is_none().then(|| self.usual_visits(game.size())));
        let visits = glance.map(|visits| visits.saturating_mul(depth.into()));
        let queue = Queue::new();
        let looks = Mutex::new(Looks::new());
        // Neighbours find each other's evaluations in the cache.
        places.sort();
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
                let limits = Limits { visits, deadline, stop: self.stop.clone(), ..Limits::default() };
                let report = desk.search(&game.up_to(events), Color::BOTH[mover], &limits, None);
                lock(&looks).insert(place, Look::new(&report, game.size(), depth));
                advance();
            },
        );
        std::mem::take(&mut lock(&looks))
    }
}
