//! The seam between a search and the tree that it grows.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::report::RootStats;
use super::task::Task;
use crate::go::{Move, Size};
use crate::network::Parallelism;

/// Lines that cycle through kos end here.
pub const MAX_DEPTH: usize = 400;

/// What all threads of one search have in common.
pub struct Shared<'a> {
    pub task: &'a Task<'a>,
    /// About how long one visit takes.
    pub cost: Duration,
    /// Visits begun, out of `budget`.
    pub tickets: &'a AtomicU64,
    pub budget: u64,
    pub parallelism: Parallelism,
}

impl Shared<'_> {
    pub fn take_ticket(&self) -> bool {
        let next = |taken: u64| (taken < self.budget).then_some(taken + 1);
        self.tickets.fetch_update(Relaxed, Relaxed, next).is_ok()
    }

    pub fn return_ticket(&self) {
        self.tickets.fetch_sub(1, Relaxed);
    }

    pub fn has_time_for(&self, visits: usize) -> bool {
        self.task.limits.has_time_for(self.cost * visits as u32)
    }
}

/// All threads grow a tree at once. What needs it to themselves takes `&mut self`.
pub trait Tree: Sync {
    /// What each thread keeps for itself, such as the board on which it follows a descent.
    type Worker: Send;

    /// The evaluations or playouts in a visit.
    const WORK_PER_VISIT: u64 = 1;

    fn new_worker(&self, task: &Task, seed: u64) -> Self::Worker;

    /// Readies the worker of an earlier search.
    fn reset_worker(worker: &mut Self::Worker, task: &Task, seed: u64);

    /// Keeps only what lies below these moves, or nothing.
    fn keep(&mut self, moves: Option<&[Move]>, task: &Task);

    /// Evaluates the root, which counts as a visit, and gives it all of its moves.
    fn open_root(&mut self, worker: &mut Self::Worker, task: &Task, parallelism: Parallelism);

    /// Makes visits until the limits are reached, or `must_pause` says so.
    fn grow(&self, worker: &mut Self::Worker, shared: &Shared, must_pause: &dyn Fn() -> bool);

    /// Who gets one visit done soonest.
    fn quickest_parallelism(&self, _: Size) -> Parallelism {
        Parallelism::Alone
    }

    fn visits(&self) -> u32;

    fn root_stats(&self, task: &Task) -> RootStats;

    fn is_full(&self) -> bool;

    /// A generous guess at how long [`Tree::prune`] takes.
    fn pruning_time(&self) -> Duration;

    /// Makes room by dropping what was visited least.
    fn prune(&mut self);
}
