//! Which threads carry a search on, until the situation changes.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::ThreadPool;
use web_time::Instant;

use super::report::Report;
use super::tree::{Shared, Tree};

/// Asks for reports while a search runs.
pub struct Progress<'a> {
    pub(crate) interval: Duration,
    /// When the next one is due.
    pub(crate) due: Instant,
    pub(crate) report: &'a mut dyn FnMut(&Report),
}

impl<'a> Progress<'a> {
    /// Has `report` called that often, on the thread that asked for the search.
    pub fn every(interval: Duration, report: &'a mut dyn FnMut(&Report)) -> Progress<'a> {
        Progress { interval, due: Instant::now() + interval, report }
    }

    fn send(&mut self, report: &Report) {
        (self.report)(report);
        self.due = Instant::now() + self.interval;
    }
}

pub struct Workers<'a, T: Tree> {
    pub tree: &'a T,
    /// Without one, the first worker runs on the calling thread.
    pub pool: Option<&'a ThreadPool>,
    pub workers: &'a mut [T::Worker],
}

impl<T: Tree> Workers<'_, T> {
    /// Returns when the workers have nothing more to do, or `is_outdated` says so.
    pub fn run(
        self,
        shared: &Shared,
        is_outdated: impl Fn() -> bool + Sync,
        progress: &mut Option<Progress>,
        report: impl Fn() -> Report,
    ) {
        let Some(pool) = self.pool else {
            let is_due = |progress: &Progress| progress.due <= Instant::now();
            for progress in progress.iter_mut().filter(|progress| is_due(progress)) {
                progress.send(&report());
            }
            let must_pause = || is_outdated() || progress.as_ref().is_some_and(is_due);
            return self.tree.grow(&mut self.workers[0], shared, &must_pause);
        };
        pool.in_place_scope(|scope| {
            let (running, all_done) = mpsc::channel::<()>();
            for worker in self.workers.iter_mut() {
                let running = running.clone();
                let is_outdated = &is_outdated;
                scope.spawn(move |_| {
                    self.tree.grow(worker, shared, is_outdated);
                    drop(running);
                });
            }
            drop(running);
            while let Some(progress) = progress
                && all_done.recv_timeout(progress.due.saturating_duration_since(Instant::now()))
                    == Err(RecvTimeoutError::Timeout)
            {
                progress.send(&report());
            }
        });
    }
}
