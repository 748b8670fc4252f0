//! Measures the search's speed, and signs its behaviour so that a refactoring can be checked.

use std::error::Error;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use crate::analyzer::{Analyzer, Evaluator};
use crate::go::{Game, Rules, Size};
use crate::network::{Network, Position, Profile, Symmetry};
use crate::search::{Limits, Params, Report, Searcher};

/// The visits in each signed position, on 9x9 and on 19x19.
const SIGNED_PLAYOUT_VISITS: [u64; 2] = [300, 300];
const SIGNED_NETWORK_VISITS: [u64; 2] = [300, 60];
/// The size of the cache decides which evaluations it forgets, so `--memory` must have no say.
const SIGNED_MEMORY: usize = 64 << 20;

/// Prints a row for each evaluator, size and thread count, searching `time` for each.
///
/// Playouts are measured unless the analyzer has a network file, and the network unless it asks
/// for playouts.
pub fn run(
    analyzer: &Analyzer,
    sizes: &[usize],
    time: Duration,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let sizes: Vec<Size> = sizes.iter().map(|&lines| Size::new(lines)).collect::<Result<_, _>>()?;
    let settings = analyzer.settings();
    let mut pools = vec![analyzer.pool().clone()];
    if settings.threads > 1 {
        pools.insert(0, ThreadPoolBuilder::new().num_threads(1).build()?.into());
    }
    let bench = Bench { pools, memory: settings.memory_mb.saturating_mul(1 << 20), time };
    let weights = analyzer.networks.given.clone();

    if weights.is_none() {
        writeln!(output, "playouts\n size threads  playouts/s")?;
        bench.each_speed(&sizes, None, |size, pool, speed| {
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
        writeln!(output, " size threads    visits/s  share of peak  ms for one")?;
        bench.each_speed(&sizes, Some(&network), |size, pool, speed| {
            let threads = pool.current_num_threads();
            let alone = pool.install(|| time_for_one(&network, size));
            let share = 100.0 * speed * network.multiply_adds(size) as f64 / (peak * threads as f64);
            writeln!(
                output,
                "{size:>5} {threads:>7} {speed:>11.1} {share:>13.0}% {:>11.2}",
                1000.0 * alone.as_secs_f64()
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
        mut row: impl FnMut(Size, &ThreadPool, f64) -> Result<(), E>,
    ) -> Result<(), E> {
        for &size in sizes {
            let positions = self.positions(size);
            for pool in &self.pools {
                let reports = positions.iter().map(|game| {
                    let deadline = Instant::now().checked_add(self.time / positions.len() as u32);
                    self.search(pool, network, game, Limits { deadline, ..Limits::default() })
                });
                let (work, time) = reports.fold((0, 0.0), |sum, report| {
                    (sum.0 + report.work, sum.1 + report.elapsed.as_secs_f64())
                });
                row(size, pool, work as f64 / time)?;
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
    ) -> Report {
        Searcher::new(pool.clone(), network.cloned(), Params::default(), self.memory, 1).search(
            game,
            game.to_move(),
            &limits,
            None,
        )
    }

    fn search_by_playouts(&self, game: &Game, visits: u64) -> Report {
        self.search(&self.pools[0], None, game, Limits { visits: Some(visits), ..Limits::default() })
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
                candidates.extend(bench.search(&bench.pools[0], network, &game, limits).candidates);
            }
        }
        candidates.iter().fold(0xcbf2_9ce4_8422_2325, |hash, candidate| {
            (hash ^ (u64::from(candidate.visits) << 16 | u64::from(candidate.mv.to_bits())))
                .wrapping_mul(0x100_0000_01b3)
        })
    }
}
