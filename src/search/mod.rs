//! Monte Carlo tree search, with two ways to value a position.
//!
//! `rave` and `puct` each keep a tree of their own kind, behind the seam in `tree`. `run` has
//! what they share: limits, threads and reports. A search returns a [`Report`] and never prints.

mod costs;
mod limits;
mod ownership;
mod params;
mod puct;
mod rave;
mod report;
mod run;
mod task;
#[cfg(test)]
mod tests;
mod time_budget;
mod tree;
mod value;
mod workers;

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::ThreadPool;

pub use costs::MoveCosts;
pub use limits::{Limits, MOST_SECONDS, MOST_VISITS, MoveSet, Restriction, SearchOptions, Stop};
pub use ownership::OwnershipStats;
pub use params::{Params, WHERE_NAMED};
pub use puct::{CachedNetwork, Contention};
pub use report::{Candidate, Details, Report};
pub use time_budget::TimeBudget;
pub use workers::Progress;

use crate::go::{Color, Event, Game, Move};
use crate::network::Network;
use puct::Graph;
use rave::Arena;
use run::{Search, Threads};
use task::Task;

enum Method {
    Playouts(Box<Search<Arena>>),
    Network(Box<Search<Graph>>),
}

pub struct Searcher {
    pool: Arc<ThreadPool>,
    cached: Option<CachedNetwork>,
    params: Params,
    method: Method,
    tree_bytes: usize,
    /// The game, the player to move and the parameters that the tree may be used again for.
    searched: Option<(Game, Color, Params)>,
    rng: Xoshiro256PlusPlus,
}

impl Searcher {
    /// Uses playouts if there is no network. The tree and the cache share `memory` bytes.
    pub fn new(
        pool: Arc<ThreadPool>,
        network: Option<Arc<Network>>,
        params: Params,
        memory: usize,
        seed: u64,
    ) -> Searcher {
        let cached = network.map(|network| CachedNetwork::new(network, (memory / 8).min(256 << 20)));
        // The rest is for the threads, the built-in network, and the lists that pruning needs.
        let network_memory = if cached.is_some() { (memory / 2).min(16 << 20) } else { 0 };
        let tree_bytes = memory / 4 * 3 - network_memory;
        let method = Method::new(cached.clone(), tree_bytes);
        let rng = SeedableRng::seed_from_u64(seed);
        Searcher { pool, cached, params, method, tree_bytes, searched: None, rng }
    }

    /// So many searchers that share this one's cache, and the memory of its tree. [`Searcher::restart`] seeds them.
    pub fn split(&mut self, parts: usize) -> Vec<Searcher> {
        self.method = Method::new(self.cached.clone(), self.tree_bytes);
        self.searched = None;
        let tree_bytes = self.tree_bytes / parts;
        let part = |_| Searcher {
            pool: self.pool.clone(),
            cached: self.cached.clone(),
            params: self.params,
            method: Method::new(self.cached.clone(), tree_bytes),
            tree_bytes,
            searched: None,
            rng: self.rng.clone(),
        };
        (0..parts).map(part).collect()
    }

    pub fn cached(&self) -> Option<&CachedNetwork> {
        self.cached.as_ref()
    }

    /// In the tree as it stands, if that is a network's.
    pub fn contention(&self) -> Option<Contention> {
        if let Method::Network(search) = &self.method {
            Some(search.tree.contention(&self.params))
        } else {
            None
        }
    }

    /// Makes the next search start from nothing but the cache.
    pub fn restart(&mut self, seed: u64) {
        self.searched = None;
        self.rng = SeedableRng::seed_from_u64(seed);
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
        progress: Option<Progress>,
    ) -> Report {
        let params = limits.options.params.unwrap_or(self.params);
        let shaping = params.shaping_the_tree(color);
        let is_free = limits.restrictions.is_empty();
        let earlier = self.searched.take().filter(|earlier| is_free && earlier.2 == shaping);
        let since = earlier.and_then(|(earlier, mover, _)| continuation(&earlier, mover, game, color));
        self.searched = is_free.then(|| (game.clone(), color, shaping));

        let task = Task { game, color, limits, params };
        let threads = Threads { pool: &self.pool, granted };
        let rng = &mut self.rng;
        match &mut self.method {
            Method::Playouts(search) => search.run(&task, since.as_deref(), threads, rng, progress),
            Method::Network(search) => search.run(&task, since.as_deref(), threads, rng, progress),
        }
    }
}

impl Method {
    fn new(cached: Option<CachedNetwork>, bytes: usize) -> Method {
        match cached {
            Some(cached) => Method::Network(Search::new(Graph::new(cached, bytes)).into()),
            None => Method::Playouts(Search::new(Arena::new(bytes)).into()),
        }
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
