//! Measures the search's speed, and signs its behaviour so that a refactoring can be checked.

use std::error::Error;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use crate::analyzer::{Analyzer, Evaluator, MAX_THREADS, StartError};
use crate::go::{Game, Rules, Size};
use crate::network::{Network, Position, Profile, Symmetry};
use crate::search::{Contention, Limits, Params, Report, Searcher};

/// The visits in each signed position, on 9x9 and on 19x19.
const SIGNED_PLAYOUT_VISITS: [u64; 2] = [300, 300];
const SIGNED_NETWORK_VISITS: [u64; 2] = [300, 60];
/// The size of the cache decides which evaluations it forgets, so `--memory` must have no say.
const SIGNED_MEMORY: usize = 64 << 20;
/// What a sleeping evaluation takes, and how many of them a search lasts.
const NAP: Duration = Duration::from_millis(200);
const NAPS: u32 = 25;

/// Prints a row for each evaluator, size and thread count, searching `time` for each.
///
/// Playouts are measured unless the analyzer has a network file, and the network unless it asks
/// for playouts.
pub fn run(
    analyzer: &Analyzer,
    sizes: &[Size],
    time: Duration,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let settings = analyzer.settings();
    let mut pools = vec![analyzer.pool().clone()];
    if settings.threads > 1 {
        pools.insert(0, ThreadPoolBuilder::new().num_threads(1).build()?.into());
    }
    let bench = Bench { pools, memory: settings.memory_mb.saturating_mul(1 << 20), time };
    let weights = analyzer.networks.given.clone();

    if weights.is_none() {
        writeln!(output, "playouts\n size threads  playouts/s")?;
        bench.each_speed(sizes, None, |size, pool, speed, _| {
            writeln!(output, "{size:>5} {:>7} {speed:>11.0}", pool.current_num_threads())
        })?;
        writeln!(output, "signature {:016x}", bench.signature(None, SIGNED_PLAYOUT_VISITS))?;
    }
    if settings.evaluator == Evaluator::Network {
        let network = weights.unwrap_or_else(|| Network::built_in(settings.kernel));
        let peak = network.kernel().measure_peak();
        writeln!(
            output,
            "network {}, kernel {}, peak {:.0} GMAC/s a core",
            network.name(),
            network.kernel(),
            peak / 1e9
        )?;
        writeln!(output, " size threads    visits/s  share of peak  ms for one  MB streamed  serial µs")?;
        bench.each_speed(sizes, Some(&network), |size, pool, speed, serial_time| {
            let streamed = network.take_bytes_streamed() as f64 / 1e6;
            let threads = pool.current_num_threads();
            let alone = pool.install(|| time_for_one(&network, size));
            network.take_bytes_streamed();
            let share = 100.0 * speed * network.work(size) as f64 / (peak * threads as f64);
            writeln!(
                output,
                "{size:>5} {threads:>7} {speed:>11.1} {share:>13.0}% {:>11.2} {streamed:>12.0} {:>10.1}",
                1e3 * alone.as_secs_f64(),
                1e6 * serial_time.as_secs_f64()
            )
        })?;
        if network.is_built_in() {
            // Kernels round differently, and every CPU has this one.
            let network = Network::built_in("portable".parse()?);
            writeln!(output, "signature {:016x}", bench.signature(Some(&network), SIGNED_NETWORK_VISITS))?;
        }
    }
    Ok(())
}

/// Shows how the search would use more threads than this machine has cores. The built-in network is made to sleep
/// after each evaluation, as if it were a large one with a core for each thread.
pub fn sleep(analyzer: &Analyzer, threads: &[usize], mut output: impl Write) -> Result<(), Box<dyn Error>> {
    if let Some(&count) = threads.iter().find(|count| !(1..=MAX_THREADS).contains(count)) {
        return Err(StartError::Threads(count).into());
    }
    // Visits would flatter it, since a transposition needs no evaluation.
    static EVALUATIONS: AtomicU32 = AtomicU32::new(0);
    let network = analyzer.networks.built_in().adjusted(|_, _| {
        EVALUATIONS.fetch_add(1, Relaxed);
        std::thread::sleep(NAP);
    });
    let bench = Bench { pools: vec![analyzer.pool().clone()], memory: SIGNED_MEMORY, time: NAP };
    writeln!(output, "threads  share of the ideal rate  collisions for 100 visits  serial µs")?;
    for &count in threads {
        let pool = ThreadPoolBuilder::new().num_threads(count).build()?.into();
        let [_, _, game] = bench.positions(Size::STANDARD);
        let (report, contention) = bench.search(&pool, Some(&network), &game, Limits::time(NAPS * NAP));
        let Contention { collisions, serial_time } = contention.ok_or("the search has no network")?;
        let ideal = count as f64 * report.elapsed.div_duration_f64(NAP);
        writeln!(
            output,
            "{count:>7} {:>23.0}% {:>26.1} {:>10.1}",
            100.0 * f64::from(EVALUATIONS.swap(0, Relaxed)) / ideal,
            100.0 * collisions as f64 / f64::from(report.visits),
            1e6 * serial_time.as_secs_f64()
        )?;
    }
    Ok(())
}

/// The median time of a single evaluation, with the help of the other threads where that pays.
fn time_for_one(network: &Arc<Network>, size: Size) -> Duration {
    let game = Game::new(size);
    let mut backend = network.backend();
    let parallelism = network.quickest_parallelism(size);
    let mut times = [(); 15].map(|()| {
        let started = Instant::now();
        backend.add(&Position::new(&game, game.to_move()), Symmetry::default(), 0.0);
        backend.run(parallelism, Profile::default());
        started.elapsed()
    });
    *times.select_nth_unstable(7).1
}

struct Bench {
    /// The first has one thread.
    pools: Vec<Arc<ThreadPool>>,
    memory: usize,
    time: Duration,
}

impl Bench {
    fn each_speed<E>(
        &self,
        sizes: &[Size],
        network: Option<&Arc<Network>>,
        mut row: impl FnMut(Size, &ThreadPool, f64, Duration) -> Result<(), E>,
    ) -> Result<(), E> {
        for &size in sizes {
            let positions = self.positions(size);
            for pool in &self.pools {
                let reports = positions.iter().map(|game| {
                    let deadline = Instant::now().checked_add(self.time / positions.len() as u32);
                    self.search(pool, network, game, Limits { deadline, ..Limits::default() })
                });
                let (reports, contentions): (Vec<Report>, Vec<_>) = reports.unzip();
                let work: u64 = reports.iter().map(|report| report.work).sum();
                let time: Duration = reports.iter().map(|report| report.elapsed).sum();
                let serial_time =
                    contentions.iter().flatten().map(|it| it.serial_time).max().unwrap_or_default();
                row(size, pool, work as f64 / time.as_secs_f64(), serial_time)?;
            }
        }
        Ok(())
    }

    fn search(
        &self,
        pool: &Arc<ThreadPool>,
        network: Option<&Arc<Network>>,
        game: &Game,
        limits: Limits,
    ) -> (Report, Option<Contention>) {
        let mut searcher = Searcher::new(pool.clone(), network.cloned(), Params::default(), self.memory, 1);
        (searcher.search(game, game.to_move(), &limits, None), searcher.contention())
    }

    fn search_by_playouts(&self, game: &Game, visits: u64) -> Report {
        self.search(&self.pools[0], None, game, Limits { visits: Some(visits), ..Limits::default() }).0
    }

    /// The empty board, an opening and a middle game, the same on every run.
    fn positions(&self, size: Size) -> [Game; 3] {
        let mut game = Game::new(size);
        game.rules = Rules::Chinese.into();
        [0, size.area() / 10, size.area() / 4].map(|moves| {
            while game.events().len() < moves
                && game.play(game.to_move(), self.search_by_playouts(&game, 20).best().mv).is_ok()
            {
            }
            game.clone()
        })
    }

    /// An FNV-style hash of where a fixed number of visits go.
    fn signature(&self, network: Option<&Arc<Network>>, visits: [u64; 2]) -> u64 {
        let bench = Bench { pools: self.pools.clone(), memory: SIGNED_MEMORY, time: self.time };
        let mut candidates = Vec::new();
        for (size, visits) in [9, 19].into_iter().flat_map(Size::new).zip(visits) {
            for game in bench.positions(size) {
                let limits = Limits { visits: Some(visits), ..Limits::default() };
                candidates.extend(bench.search(&bench.pools[0], network, &game, limits).0.candidates);
            }
        }
        candidates.iter().fold(0xcbf2_9ce4_8422_2325, |hash, candidate| {
            (hash ^ (u64::from(candidate.visits) << 16 | u64::from(candidate.mv.to_bits())))
                .wrapping_mul(0x100_0000_01b3)
        })
    }
}
