//! Monte Carlo tree search: one tree, shared by all threads, with two ways to value its leaves.
//!
//! `simulation` is one descent and is the place to start reading. `evaluator` is the seam behind
//! which `playouts` and `neural` stand. A search returns a [`Report`] and never prints.

mod cache;
mod evaluator;
mod limits;
mod neural;
mod node;
mod playouts;
mod report;
mod samples;
mod simulation;
mod team;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crossbeam_utils::CachePadded;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::ThreadPool;

pub use cache::Cache;
pub use limits::{Detail, Limits, MoveSet, Restriction, Stop, Style};
pub use report::{Candidate, Report};
pub use samples::Outlook;
pub use team::Progress;

use crate::go::{Color, Event, Game, Move};
use crate::network::{Crew, Network};
use evaluator::{Evaluator, Root};
use samples::Samples;
use simulation::{Shared, Worker};
use team::Team;
use tree::Tree;

/// Visits are counted in 32 bits.
const MAX_VISITS: u64 = 2_000_000_000;

/// For so many visits a thread, the threads of a search share each evaluation of a large
/// network. Apart, they would spend those few on moves that the first results rule out.
const SHARED_VISITS_PER_THREAD: u64 = 16;

/// A network, and what it has said so far.
#[derive(Clone)]
pub struct Guide {
    pub network: Arc<Network>,
    pub cache: Arc<Cache>,
}

pub struct Searcher {
    pool: Arc<ThreadPool>,
    guide: Option<Guide>,
    workers: Vec<Worker>,
    tree: Tree,
    tree_bytes: usize,
    /// The game and the player to move that the tree may be used again for.
    searched: Option<(Game, Color)>,
    rng: Xoshiro256PlusPlus,
}

impl Searcher {
    /// Uses playouts if there is no network. The tree and the cache share `memory` bytes.
    pub fn new(pool: Arc<ThreadPool>, network: Option<Arc<Network>>, memory: usize, seed: u64) -> Searcher {
        let guide = network
            .map(|network| Guide { network, cache: Arc::new(Cache::new((memory / 16).min(64 << 20))) });
        // The rest is for the threads, the built-in network, and the lists that pruning needs.
        let network_memory = if guide.is_some() { (memory / 2).min(16 << 20) } else { 0 };
        Searcher::assemble(pool, guide, memory / 4 * 3 - network_memory, seed)
    }

    fn assemble(pool: Arc<ThreadPool>, guide: Option<Guide>, tree_bytes: usize, seed: u64) -> Searcher {
        let (tree, rng) = (Tree::new(tree_bytes), SeedableRng::seed_from_u64(seed));
        Searcher { pool, guide, workers: Vec::new(), tree, tree_bytes, searched: None, rng }
    }

    /// So many searchers that share this one's cache, and the memory of its tree. [`Searcher::restart`] seeds them.
    pub fn split(&mut self, parts: usize) -> Vec<Searcher> {
        (self.tree, self.searched) = (Tree::new(self.tree_bytes), None);
        let part = |_| Searcher::assemble(self.pool.clone(), self.guide.clone(), self.tree_bytes / parts, 0);
        (0..parts).map(part).collect()
    }

    pub fn guide(&self) -> Option<&Guide> {
        self.guide.as_ref()
    }

    /// Makes the next search start from nothing but the cache.
    pub fn restart(&mut self, seed: u64) {
        (self.searched, self.rng) = (None, SeedableRng::seed_from_u64(seed));
    }

    /// Searches for `color`, whoever's turn it is. The root is evaluated whatever the limits are.
    pub fn search(
        &mut self,
        game: &Game,
        color: Color,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        let threads = self.pool.current_num_threads();
        self.search_on(&|| threads, game, color, limits, progress)
    }

    /// The same on as many of the pool's threads as `granted` says at each moment, or with none on this one.
    pub fn search_on(
        &mut self,
        granted: &(dyn Fn() -> usize + Sync),
        game: &Game,
        color: Color,
        limits: &Limits,
        mut progress: Option<Progress>,
    ) -> Report {
        let (started, root) = (Instant::now(), Root { game, color, style: limits.style });
        self.keep_what_applies(game, color, limits);
        self.workers.iter_mut().for_each(|worker| worker.evaluator.set_root(&root, self.rng.random()));
        let (mut samples, network) = (Vec::new(), self.guide.as_ref().map(|guide| guide.network.clone()));
        let pool_threads = self.pool.current_num_threads();
        let crew_for = |threads: usize, visits: u64| match &network {
            Some(network)
                if threads == pool_threads.max(2) && visits < SHARED_VISITS_PER_THREAD * threads as u64 =>
            {
                network.quickest_crew(game.size())
            }
            _ => Crew::Alone,
        };

        self.hire(1, &root, &mut samples);
        let (allowed, first_crew) =
            (limits.allowed(color, 0).keeping(game.fresh_points(color)), crew_for(granted(), 0));
        let mut expand =
            || self.workers[0].expand_root(&mut self.tree, (color, allowed), first_crew, &samples[0]);
        let (taste, root_cost) = if granted() > 0 { self.pool.install(expand) } else { expand() };

        let visits_at_start = self.tree.root().visits();
        let room = MAX_VISITS.saturating_sub(visits_at_start.into());
        let budget = limits.visits.map_or(room, |visits| visits.saturating_sub(1).min(room));
        let tickets = &CachePadded::new(AtomicU64::new(0));
        let report = |tree: &Tree, samples: &[Mutex<Samples>]| Report {
            network: network.as_ref().map(|network| network.name().into()),
            ..Report::new(tree, &root, taste, samples, visits_at_start, started.elapsed())
        };
        loop {
            let (threads, visits) = (granted(), || tickets.load(Relaxed));
            let crew = crew_for(threads, visits());
            let cost = root_cost
                * if first_crew == Crew::Pool && crew == Crew::Alone { pool_threads as u32 } else { 1 };
            if visits() >= budget || !limits.has_time_for(cost) {
                return report(&self.tree, &samples);
            }
            // Pruning takes a while, so it waits for a search that has the time.
            if self.tree.is_full() && limits.has_time_for(self.tree.pruning_time()) {
                self.tree.prune();
            }
            let workers = if crew == Crew::Pool { 1 } else { threads.max(1) };
            self.hire(workers, &root, &mut samples);
            let (tree, may_prune) = (&self.tree, !self.tree.is_full());
            let shared = Shared { tree, limits, color, taste, cost, tickets, budget, crew };
            let is_outdated = || {
                may_prune && tree.is_full()
                    || granted() != threads
                    || crew == Crew::Pool && crew_for(threads, visits()) != crew
            };
            let team = Team {
                pool: (threads > 0).then_some(&self.pool),
                workers: &mut self.workers[..workers],
                samples: &samples,
            };
            team.run(&shared, is_outdated, &mut progress, || report(tree, &samples));
        }
    }

    /// Sees to it that there are so many workers, each with its samples.
    fn hire(&mut self, count: usize, root: &Root, samples: &mut Vec<Mutex<Samples>>) {
        samples
            .resize_with(count.max(samples.len()), || Samples::new(root.style.detail > Detail::Root).into());
        while self.workers.len() < count {
            let rng = Xoshiro256PlusPlus::seed_from_u64(self.rng.random());
            let evaluator: Box<dyn Evaluator> = match self.guide.clone() {
                Some(Guide { network, cache }) => Box::new(neural::Neural::new(network, cache, root, rng)),
                None => Box::new(playouts::Playouts::new(root, rng)),
            };
            self.workers.push(Worker::new(evaluator));
        }
    }

    /// Keeps the part of the tree that lies below the new position. Its samples are not kept.
    fn keep_what_applies(&mut self, game: &Game, color: Color, limits: &Limits) {
        let is_free = limits.restrictions.is_empty();
        let earlier = self.searched.take().filter(|_| is_free && limits.style.detail < Detail::MoveOwnership);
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
