//! One search from start to end, whatever its tree is.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_utils::CachePadded;
use rand::Rng;
use rayon::ThreadPool;
use web_time::Instant;

use super::limits::MOST_VISITS;
use super::report::Report;
use super::task::Task;
use super::tree::{Shared, Tree};
use super::workers::{Progress, Workers};
use crate::go::Move;
use crate::network::Parallelism;

pub struct Threads<'a> {
    pub pool: &'a ThreadPool,
    /// How many of the pool's may be used now. With none, the calling thread does the work.
    pub granted: &'a (dyn Fn() -> usize + Sync),
}

pub struct Search<T: Tree> {
    pub tree: T,
    workers: Vec<T::Worker>,
}

impl<T: Tree + Send> Search<T> {
    pub fn new(tree: T) -> Search<T> {
        Search { tree, workers: Vec::new() }
    }

    /// `since` has the moves that were played since the last search, if its tree may be used again.
    pub fn run(
        &mut self,
        task: &Task,
        since: Option<&[Move]>,
        Threads { pool, granted }: Threads,
        rng: &mut impl Rng,
        mut progress: Option<Progress>,
    ) -> Report {
        let started = Instant::now();
        let limits = task.limits;
        self.tree.keep(since, task);
        for worker in &mut self.workers {
            T::reset_worker(worker, task, rng.next_u64());
        }
        let pool_threads = pool.current_num_threads();
        let quickest = self.tree.quickest_parallelism(task.game.size());
        let shared_among =
            |threads: usize| if threads == pool_threads.max(2) { quickest } else { Parallelism::Alone };

        self.add_workers(1, task, rng);
        let first_parallelism = shared_among(granted());
        let opened = Instant::now();
        let mut open = || self.tree.open_root(&mut self.workers[0], task, first_parallelism);
        if granted() > 0 {
            pool.install(open)
        } else {
            open()
        }
        let root_cost = opened.elapsed();
        let visits_at_start = self.tree.visits();

        let room = if task.has_move() { MOST_VISITS.saturating_sub(visits_at_start.into()) } else { 0 };
        let budget = limits.visits.map_or(room, |visits| visits.saturating_sub(1).min(room));
        let tickets = &CachePadded::new(AtomicU64::new(0));
        let report = |tree: &T| {
            let work = u64::from(tree.visits() - visits_at_start + 1) * T::WORK_PER_VISIT;
            Report::new(tree.root_stats(task), task.color, work, started.elapsed())
        };
        loop {
            let threads = granted();
            let visits = || tickets.load(Relaxed);
            // Threads do more apart. They share an evaluation only if there are too few visits, or too little time, for that.
            let cost_apart =
                root_cost * if first_parallelism == Parallelism::Pool { pool_threads as u32 } else { 1 };
            let is_short =
                2 * budget.saturating_sub(visits()) <= threads as u64 || !limits.has_time_for(cost_apart);
            let parallelism = if is_short { shared_among(threads) } else { Parallelism::Alone };
            let cost = if parallelism == Parallelism::Pool { root_cost } else { cost_apart };
            let has_had_enough = limits.time_budget.is_some_and(|time_budget| {
                time_budget.is_enough(started.elapsed(), visits(), &self.tree.root_stats(task).candidates)
            });
            if visits() >= budget || !limits.has_time_for(cost) || has_had_enough {
                return report(&self.tree);
            }
            // Pruning takes a while, so it waits for a search that has the time.
            if self.tree.is_full() && limits.has_time_for(self.tree.pruning_time()) {
                self.tree.prune();
            }
            let workers = if parallelism == Parallelism::Pool { 1 } else { threads.max(1) };
            self.add_workers(workers, task, rng);
            let tree = &self.tree;
            let may_prune = !self.tree.is_full();
            let next_look = limits.time_budget.map(|time_budget| time_budget.next_look(started.elapsed()));
            let is_outdated = || {
                may_prune && tree.is_full()
                    || granted() != threads
                    || next_look.is_some_and(|next_look| started.elapsed() >= next_look)
            };
            let workers =
                Workers { tree, pool: (threads > 0).then_some(pool), workers: &mut self.workers[..workers] };
            let shared = Shared { task, cost, tickets, budget, parallelism };
            workers.run(&shared, is_outdated, &mut progress, || report(tree));
        }
    }

    /// Sees to it that there are so many workers.
    fn add_workers(&mut self, count: usize, task: &Task, rng: &mut impl Rng) {
        while self.workers.len() < count {
            self.workers.push(self.tree.new_worker(task, rng.next_u64()));
        }
    }
}
