//! Positions in, reports out. An [`Analyzer`] owns the threads, the networks and the cache, and no game.
//!
//! It searches one position with all threads and keeps the tree for the next, or works through a
//! [`Queue`] of positions several at a time.

mod memory;
mod queue;
mod shelf;

use std::sync::{Arc, Mutex};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub use queue::Queue;
pub use shelf::Shelf;

use crate::go::{Color, Game};
use crate::locking::lock;
use crate::network::{Network, Position, Prediction, Profile, Runner, Symmetry};
use crate::search::{Limits, Params, Progress, Report, Searcher};

pub const MAX_THREADS: usize = 256;
const MAX_MEMORY_MB: usize = 65_536;
const FRESH_MEMORY: usize = 4 << 20;

pub struct Analyzer {
    pub shelf: Arc<Shelf>,
    pool: Arc<ThreadPool>,
    memory_mb: usize,
    params: Params,
    /// The last search's tree and cache. It is made at the first, so that starting up takes no time.
    kept: Mutex<Option<Searcher>>,
}

/// What values positions: a network, or else playouts. The seed is used if that is a change.
pub struct Means {
    pub network: Option<Arc<Network>>,
    pub seed: u64,
}

/// Where one position of a queue is searched.
pub struct Desk<'a> {
    searcher: &'a mut Searcher,
    granted: &'a (dyn Fn() -> usize + Sync),
}

impl Desk<'_> {
    /// What a human-style network says. The pool may be another desk's, so this thread does it alone.
    pub fn evaluate(&self, network: Arc<Network>, position: &Position, profile: Profile) -> Prediction {
        let mut runner = Runner::new(network);
        runner.profile = profile;
        runner.evaluate(position, Symmetry::default()).clone()
    }

    pub fn search(
        &mut self,
        game: &Game,
        color: Color,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        self.searcher.search_on(self.granted, game, color, limits, progress)
    }
}

impl Analyzer {
    pub fn new(
        shelf: Arc<Shelf>,
        threads: usize,
        memory_mb: usize,
        params: Params,
    ) -> Result<Analyzer, String> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(format!("threads must be from 1 to {MAX_THREADS}, not {threads}"));
        }
        if !(1..=MAX_MEMORY_MB).contains(&memory_mb) {
            return Err(format!("memory must be from 1 to {MAX_MEMORY_MB} MB, not {memory_mb}"));
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        // A browser lets us start no threads.
        let pool = if cfg!(target_family = "wasm") { builder.use_current_thread() } else { builder }.build();
        let pool = Arc::new(pool.map_err(|cause| format!("cannot start {threads} threads: {cause}"))?);
        Ok(Analyzer { shelf, pool, memory_mb, params, kept: Mutex::default() })
    }

    /// Another with the same threads, and with this network as the given one.
    #[cfg(feature = "site")]
    pub fn with_network(&self, network: Arc<Network>) -> Analyzer {
        let shelf = Shelf::holding(network).into();
        let pool = self.pool.clone();
        Analyzer { shelf, pool, kept: Mutex::default(), ..*self }
    }

    pub fn pool(&self) -> &Arc<ThreadPool> {
        &self.pool
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    fn with_searcher<T>(&self, Means { network, seed }: Means, work: impl FnOnce(&mut Searcher) -> T) -> T {
        let mut kept = lock(&self.kept);
        kept.take_if(|kept| {
            kept.guide().map(|guide| Arc::as_ptr(&guide.network)) != network.as_ref().map(Arc::as_ptr)
        });
        work(kept.get_or_insert_with(|| {
            Searcher::new(self.pool.clone(), network, self.params, memory::for_search(self.memory_mb), seed)
        }))
    }

    /// With all threads, and with what applies of the last search's tree.
    pub fn search(
        &self,
        means: Means,
        game: &Game,
        color: Color,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        self.with_searcher(means, |searcher| searcher.search(game, color, limits, progress))
    }

    /// With the built-in network, one thread and no earlier tree, so that only the seed can change the result.
    pub fn search_afresh(
        &self,
        game: &Game,
        color: Color,
        limits: &Limits,
        seed: u64,
        progress: Option<Progress>,
    ) -> Report {
        let network = Some(self.shelf.built_in());
        Searcher::new(self.pool.clone(), network, Params::default(), FRESH_MEMORY, seed).search_on(
            &|| 0,
            game,
            color,
            limits,
            progress,
        )
    }

    /// One evaluation, with no search.
    pub fn evaluate(
        &self,
        network: Arc<Network>,
        position: &Position,
        (symmetry, optimism): (Symmetry, f32),
        profile: Profile,
    ) -> Prediction {
        let crew = network.quickest_crew(position.board().size());
        let mut runner = Runner::new(network);
        runner.optimism = optimism;
        runner.profile = profile;
        runner.crew = crew;
        self.pool.install(|| runner.evaluate(position, symmetry).clone())
    }

    /// Hands each item to `work` at one of so many desks, until the queue is closed and empty.
    pub fn work_through<T: Send>(
        &self,
        queue: &Queue<T>,
        means: Means,
        desks: usize,
        work: impl Fn(T, &mut Desk) + Sync,
    ) {
        let threads = self.threads();
        let seed = means.seed;
        let searchers = self.with_searcher(means, |searcher| searcher.split(desks));
        let serve = &|mut searcher: Searcher| {
            while let Some((item, turn)) = queue.take(threads) {
                // Which desk gets an item is chance, and must not matter.
                searcher.restart(seed.wrapping_add(turn.serial));
                work(item, &mut Desk { searcher: &mut searcher, granted: &|| turn.granted(threads) });
            }
        };
        thread::scope(|scope| {
            let mut searchers = searchers.into_iter();
            let own = searchers.next();
            // If the system grants fewer threads, the others do the work.
            for searcher in searchers {
                drop(thread::Builder::new().spawn_scoped(scope, move || serve(searcher)));
            }
            own.into_iter().for_each(serve);
        });
    }

    /// Forgets the tree and the cached evaluations.
    pub fn forget(&self) {
        *lock(&self.kept) = None;
    }

    /// Forgets the evaluations of a queue that is being worked through.
    pub fn clear_cache(&self) {
        for guide in lock(&self.kept).iter().flat_map(Searcher::guide) {
            guide.cache.clear();
        }
    }
}
