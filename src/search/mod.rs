//! Monte Carlo tree search: one tree, shared by all threads, with two ways to value its leaves.
//!
//! `simulation` is one descent and is the place to start reading. `evaluator` is the seam behind
//! which `playouts` and `neural` stand. A search returns a [`Report`] and never prints.

mod cache;
mod evaluator;
mod limits;
mod neural;
mod node;
mod ownership;
mod playouts;
mod report;
mod simulation;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::ThreadPool;

pub use limits::{Limits, MoveSet, Restriction, Stop};
pub use report::{Candidate, Report};

use crate::go::{Color, Event, Game, Move};
use crate::network::{Crew, Network, Profile};
use cache::Cache;
use evaluator::{Evaluator, Root};
use ownership::Ownership;
use simulation::{Shared, Worker};
use tree::Tree;

/// Visits are counted in 32 bits.
const MAX_VISITS: u64 = 2_000_000_000;

/// For so many visits a thread, the threads of a search share each evaluation of a large
/// network. Apart, they would spend those few on moves that the first results rule out.
const SHARED_VISITS_PER_THREAD: u64 = 16;

/// Asks for reports while a search runs.
pub struct Progress<'a> {
    pub interval: Duration,
    pub report: &'a mut dyn FnMut(&Report),
}

pub struct Searcher {
    /// Whom a human-style network imitates. Set it before the first search.
    pub profile: Profile,
    pool: Arc<ThreadPool>,
    network: Option<(Arc<Network>, Arc<Cache>)>,
    workers: Vec<Worker>,
    tree: Tree,
    /// The game and the player to move that the tree may be used again for.
    searched: Option<(Game, Color)>,
    rng: Xoshiro256PlusPlus,
}

impl Searcher {
    /// Uses playouts if there is no network. The tree and the cache share `memory` bytes.
    pub fn new(pool: Arc<ThreadPool>, network: Option<Arc<Network>>, memory: usize, seed: u64) -> Searcher {
        let cache_memory = if network.is_some() { (memory / 16).min(64 << 20) } else { 0 };
        let network = network.map(|network| (network, Arc::new(Cache::new(cache_memory))));
        // The rest is for the threads, the built-in network, and the lists that pruning needs.
        let network_memory = if network.is_some() { (memory / 2).min(16 << 20) } else { 0 };
        let tree = Tree::new(memory / 4 * 3 - network_memory);
        Searcher {
            profile: Profile::default(),
            pool,
            network,
            workers: Vec::new(),
            tree,
            searched: None,
            rng: SeedableRng::seed_from_u64(seed),
        }
    }

    pub fn network(&self) -> Option<&Arc<Network>> {
        self.network.as_ref().map(|(network, _)| network)
    }

    /// Searches for `color`, whoever's turn it is. The root is evaluated whatever the limits are.
    pub fn search(
        &mut self,
        game: &Game,
        color: Color,
        limits: &Limits,
        mut progress: Option<Progress>,
    ) -> Report {
        let started = Instant::now();
        self.keep_what_applies(game, color, limits);
        let root = Root { game, color, widening: limits.widening, profile: self.profile };
        self.prepare_workers(&root);
        let ownership: Vec<_> = self.workers.iter().map(|_| Mutex::new(Ownership::default())).collect();
        let allowed = limits.allowed(color, 0).keeping(game.fresh_points(color));
        let threads = self.workers.len();
        let first_crew = self
            .network()
            .filter(|_| threads > 1)
            .map_or(Crew::Alone, |network| network.quickest_crew(game.size()));
        let (first, tree) = (&mut self.workers[0], &mut self.tree);
        let (taste, root_cost) =
            self.pool.install(|| first.expand_root(tree, (color, allowed), first_crew, &ownership[0]));

        let visits_at_start = self.tree.root().visits();
        let room = MAX_VISITS.saturating_sub(visits_at_start.into());
        let budget = limits.visits.map_or(room, |visits| visits.saturating_sub(1).min(room));
        let tickets = &CachePadded::new(AtomicU64::new(0));
        let report =
            |tree: &Tree| Report::new(tree, color, taste, &ownership, visits_at_start, started.elapsed());
        let (mut last_report, to_share) = (started, SHARED_VISITS_PER_THREAD * threads as u64);
        loop {
            // Pruning takes a while, so it waits for a search that has the time.
            if self.tree.is_full() && limits.has_time_for(self.tree.pruning_time()) {
                self.tree.prune();
            }
            let may_prune = !self.tree.is_full();
            let (crew, workers, cost, until) = match first_crew {
                Crew::Pool if tickets.load(Relaxed) < to_share => {
                    (Crew::Pool, 1, root_cost, budget.min(to_share))
                }
                Crew::Pool => (Crew::Alone, threads, root_cost * threads as u32, budget),
                Crew::Alone => (Crew::Alone, threads, root_cost, budget),
            };
            let shared = Shared {
                tree: &self.tree,
                limits,
                color,
                taste,
                cost,
                tickets,
                budget: until,
                may_prune,
                crew,
            };
            self.pool.in_place_scope(|scope| {
                let (running, all_done) = mpsc::channel::<()>();
                for (worker, ownership) in self.workers[..workers].iter_mut().zip(&ownership) {
                    let (running, shared) = (running.clone(), &shared);
                    scope.spawn(move |_| {
                        worker.run(shared, ownership);
                        drop(running);
                    });
                }
                drop(running);
                while let Some(progress) = &mut progress
                    && all_done.recv_timeout(progress.interval.saturating_sub(last_report.elapsed()))
                        == Err(RecvTimeoutError::Timeout)
                {
                    last_report = Instant::now();
                    (progress.report)(&report(shared.tree));
                }
            });
            if tickets.load(Relaxed) >= budget
                || !limits.has_time_for(cost)
                || !(crew == Crew::Pool || may_prune && self.tree.is_full())
            {
                return report(&self.tree);
            }
        }
    }

    fn prepare_workers(&mut self, root: &Root) {
        for worker in &mut self.workers {
            worker.evaluator.set_root(root, self.rng.random());
        }
        while self.workers.len() < self.pool.current_num_threads() {
            let rng = Xoshiro256PlusPlus::seed_from_u64(self.rng.random());
            let evaluator: Box<dyn Evaluator> = match self.network.clone() {
                Some((network, cache)) => Box::new(neural::Neural::new(network, cache, root, rng)),
                None => Box::new(playouts::Playouts::new(root, rng)),
            };
            self.workers.push(Worker::new(evaluator));
        }
    }

    /// Keeps the part of the tree that lies below the new position.
    fn keep_what_applies(&mut self, game: &Game, color: Color, limits: &Limits) {
        let is_free = limits.restrictions.is_empty();
        let earlier = self.searched.take().filter(|_| is_free);
        match earlier.and_then(|(earlier, mover)| continuation(&earlier, mover, game, color)) {
            Some(moves) => self.tree.descend(&moves),
            None => self.tree.clear(),
        }
        self.searched = is_free.then(|| (game.clone(), color));
    }
}

/// The moves, taken in turn, that lead from one search's position to another's.
fn continuation(earlier: &Game, mut mover: Color, later: &Game, color: Color) -> Option<Vec<Move>> {
    let terms = |game: &Game, mover| (game.size(), game.rules, game.points_for_white(mover));
    let has_same_terms = terms(earlier, mover) == terms(later, color);
    let events = later.events().strip_prefix(earlier.events()).filter(|_| has_same_terms)?;
    let moves = events.iter().map(|event| match *event {
        Event::Move(color, mv) if color == mover => {
            mover = !mover;
            Some(mv)
        }
        _ => None,
    });
    moves.collect::<Option<_>>().filter(|_| mover == color)
}
