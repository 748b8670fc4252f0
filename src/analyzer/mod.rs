//! Positions in, reports out. An `Analyzer` owns the threads, the networks and the cache, and no game.
//!
//! It searches one position with all threads and keeps the tree for the next, or works through a
//! `Queue` of positions several at a time.

mod networks;
mod queue;
mod settings;
mod slot;

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

pub use networks::NetworkStore;
pub use queue::Queue;
pub use settings::{AnalyzerSettings, Evaluator, MAX_THREADS, StartError};
pub use slot::SearchSlot;

use crate::go::{Color, Game};
use crate::network::{Network, Position, Prediction, Profile, Symmetry};
use crate::search::{Limits, Params, Progress, Report, Searcher};
use crate::system::{lock, memory};
use settings::MAX_MEMORY_MB;

const FRESH_MEMORY: usize = 4 << 20;
/// Without a time limit, a fetched network is chosen as for this one.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// Searches positions. Its clones share the threads, the networks and the last search's tree.
///
/// ```
/// use std::sync::Arc;
/// use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
/// use std::time::Duration;
///
/// use hoshi::{Analyzer, AnalyzerSettings, Game, Limits, Progress, Report, Size};
///
/// let analyzer = Analyzer::new(AnalyzerSettings::default())?;
/// let game = Game::new(Size::new(9)?);
///
/// // Look in now and then, and cancel once there is enough.
/// let is_enough = Arc::new(AtomicBool::new(false));
/// let mut look = |so_far: &Report| is_enough.store(so_far.visits >= 100, Relaxed);
/// let mut limits = Limits::visits(1_000_000);
/// let seen = is_enough.clone();
/// limits.stop = Some(Arc::new(move || seen.load(Relaxed)));
/// let report = analyzer.analyze(&game, &limits, Some(Progress::every(Duration::from_millis(10), &mut look)));
///
/// assert!((100..1_000_000).contains(&report.visits));
/// for candidate in report.candidates.iter().take(3) {
///     println!("{}: {:.0}%", game.size().vertex(candidate.mv), 100.0 * candidate.win_rate);
/// }
/// assert!(game.size().points().all(|point| report.ownership()[point].abs() < 0.9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Analyzer {
    pub(crate) networks: Arc<NetworkStore>,
    settings: AnalyzerSettings,
    pool: Arc<ThreadPool>,
    /// The last search's tree and cache. It is made at the first, so that starting up takes no time.
    kept: Arc<Mutex<Option<Searcher>>>,
}

/// What values positions: a network, or else playouts. The seed is used if that is a change.
#[derive(Clone)]
pub struct EvaluatorChoice {
    pub network: Option<Arc<Network>>,
    pub seed: u64,
}

impl Analyzer {
    /// Starts the threads, and loads the network that the settings name.
    pub fn new(settings: AnalyzerSettings) -> Result<Analyzer, StartError> {
        Analyzer::start(NetworkStore::new(&settings)?.into(), settings)
    }

    /// Another with the same networks, and these threads, memory and parameters.
    pub(crate) fn restarted(&self, settings: AnalyzerSettings) -> Result<Analyzer, StartError> {
        Analyzer::start(self.networks.clone(), settings)
    }

    fn start(networks: Arc<NetworkStore>, settings: AnalyzerSettings) -> Result<Analyzer, StartError> {
        let AnalyzerSettings { threads, memory_mb, .. } = settings;
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(StartError::Threads(threads));
        }
        if !(1..=MAX_MEMORY_MB).contains(&memory_mb) {
            return Err(StartError::Memory(memory_mb));
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        // A browser lets us start no threads.
        let pool = if cfg!(target_family = "wasm") { builder.use_current_thread() } else { builder }.build();
        let pool = pool.map_err(|cause| StartError::ThreadsRefused(threads, cause.to_string()))?.into();
        let analyzer = Analyzer { networks, settings, pool, kept: Arc::default() };
        let knows_advantage =
            || analyzer.network_at(USUAL_TIME).is_some_and(|network| network.knows_advantage());
        if analyzer.settings.params.black_advantage(Color::Black) != 0.0 && !knows_advantage() {
            return Err(StartError::Advantage);
        }
        Ok(analyzer)
    }

    /// Another with the same threads and tree, and with the network of this name as the given one.
    #[cfg(feature = "page")]
    pub(crate) fn choosing(&self, name: &str) -> Option<Analyzer> {
        Some(Analyzer { networks: self.networks.choosing(name)?.into(), ..self.clone() })
    }

    /// One whose only network is a fake.
    #[cfg(test)]
    pub(crate) fn faking(network: Arc<Network>) -> Analyzer {
        let settings = AnalyzerSettings { threads: 1, seed: Some(1), memory_mb: 8, ..Default::default() };
        Analyzer::start(NetworkStore::faking(network).into(), settings).unwrap()
    }

    /// Searches for the player to move, with all threads and with what applies of the last search's tree.
    pub fn analyze(&self, game: &Game, limits: &Limits, progress: Option<Progress>) -> Report {
        let time = limits.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        self.search(self.evaluator_at(time), game, game.to_move(), limits, progress)
    }

    /// The network that is strongest with so much time for a position, or `None` if playouts are to be used.
    pub(crate) fn network_at(&self, time: Duration) -> Option<Arc<Network>> {
        (self.settings.evaluator == Evaluator::Network).then(|| self.networks.best_at(time, self.threads()))
    }

    /// The same with the settings' seed, for work that is no part of a game.
    pub(crate) fn evaluator_at(&self, time: Option<Duration>) -> EvaluatorChoice {
        EvaluatorChoice {
            network: self.network_at(time.unwrap_or(USUAL_TIME)),
            seed: self.settings.seed_or_random(),
        }
    }

    pub(crate) fn settings(&self) -> &AnalyzerSettings {
        &self.settings
    }

    pub(crate) fn pool(&self) -> &Arc<ThreadPool> {
        &self.pool
    }

    pub(crate) fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    fn with_searcher<T>(
        &self,
        EvaluatorChoice { network, seed }: EvaluatorChoice,
        work: impl FnOnce(&mut Searcher) -> T,
    ) -> T {
        let mut kept = lock(&self.kept);
        kept.take_if(|kept| {
            kept.cached().map(|cached| Arc::as_ptr(&cached.network)) != network.as_ref().map(Arc::as_ptr)
        });
        work(kept.get_or_insert_with(|| {
            let bytes = memory::for_search(self.settings.memory_mb);
            Searcher::new(self.pool.clone(), network, self.settings.params, bytes, seed)
        }))
    }

    /// With all threads, and with what applies of the last search's tree.
    pub(crate) fn search(
        &self,
        evaluator: EvaluatorChoice,
        game: &Game,
        color: Color,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        self.with_searcher(evaluator, |searcher| searcher.search(game, color, limits, progress))
    }

    /// With the built-in network, one thread and no earlier tree, so that only the seed can change the result.
    pub(crate) fn search_afresh(
        &self,
        game: &Game,
        color: Color,
        limits: &Limits,
        seed: u64,
        progress: Option<Progress>,
    ) -> Report {
        let network = Some(self.networks.built_in());
        Searcher::new(self.pool.clone(), network, Params::default(), FRESH_MEMORY, seed).search_on(
            &|| 0,
            game,
            color,
            limits,
            progress,
        )
    }

    /// One evaluation, with no search.
    pub(crate) fn evaluate(
        &self,
        network: Arc<Network>,
        position: &Position,
        symmetry: Symmetry,
        optimism: f32,
        profile: Profile,
    ) -> Prediction {
        let parallelism = network.quickest_parallelism(position.board().size());
        let mut backend = network.backend();
        backend.add(position, symmetry, optimism);
        self.pool.install(|| backend.run(parallelism, profile)[0].clone())
    }

    /// Hands each item to `work` at one of so many slots, until the queue is closed and empty.
    pub(crate) fn work_through<T: Send>(
        &self,
        queue: &Queue<T>,
        evaluator: EvaluatorChoice,
        slots: usize,
        work: impl Fn(T, &mut SearchSlot) + Sync,
    ) {
        let threads = self.threads();
        let seed = evaluator.seed;
        let searchers = self.with_searcher(evaluator, |searcher| searcher.split(slots));
        let serve = &|mut searcher: Searcher| {
            while let Some((item, lease)) = queue.take(threads) {
                // Which slot gets an item is chance, and must not matter.
                searcher.restart(seed.wrapping_add(lease.serial));
                work(item, &mut SearchSlot { searcher: &mut searcher, granted: &|| lease.granted(threads) });
            }
        };
        thread::scope(|scope| {
            let mut searchers = searchers.into_iter();
            let own = searchers.next();
            // If the system grants fewer threads, the others do the work.
            for searcher in searchers {
                drop(thread::Builder::new().spawn_scoped(scope, move || serve(searcher)));
            }
            if let Some(searcher) = own {
                serve(searcher);
            }
        });
    }

    /// Forgets the tree and the cached evaluations.
    pub(crate) fn forget(&self) {
        *lock(&self.kept) = None;
    }

    /// Forgets the evaluations of a queue that is being worked through.
    pub(crate) fn clear_cache(&self) {
        for cached in lock(&self.kept).iter().flat_map(Searcher::cached) {
            cached.cache.clear();
        }
    }
}
