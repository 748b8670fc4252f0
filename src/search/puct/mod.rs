//! Values positions by a network, and steers by PUCT: a move is tried as often as its prior and its
//! results so far deserve. `simulation` is one visit, and the place to start reading.
//!
//! The refinements in `selection`, `backup` and `bias` are those that David Wu describes for KataGo.

mod backup;
mod bias;
mod cache;
mod graph;
mod move_selection;
mod node;
mod root;
mod selection;
mod simulation;
mod table;
#[cfg(test)]
mod tests;
mod thread;
mod utility;

use std::sync::Mutex;
use std::time::Duration;

pub use cache::CachedNetwork;
pub use graph::Graph;

use super::report::RootStats;
use super::samples::Samples;
use super::task::Task;
use super::tree::{Shared, Tree};
use crate::go::{Move, Size};
use crate::network::Parallelism;
use node::NodeRef;
use thread::SearchThread;

impl Tree for Graph {
    type Worker = SearchThread;

    fn new_worker(&self, task: &Task, seed: u64) -> SearchThread {
        SearchThread::new(self.cached.clone(), task, seed)
    }

    fn reset_worker(thread: &mut SearchThread, task: &Task, seed: u64) {
        thread.set_root(task, seed);
    }

    fn keep(&mut self, moves: Option<&[Move]>) {
        let below = |node: NodeRef, &mv: &Move| node.lock().child(mv);
        match moves.and_then(|moves| moves.iter().try_fold(self.root.clone(), below)) {
            Some(node) => {
                self.root = node;
                self.table.tidy();
            }
            None => {
                self.root = NodeRef::default();
                self.table.clear();
            }
        }
    }

    fn open_root(
        &mut self,
        thread: &mut SearchThread,
        task: &Task,
        parallelism: Parallelism,
        samples: &Mutex<Samples>,
    ) {
        self.open(thread, task, parallelism, samples);
    }

    fn grow(
        &self,
        thread: &mut SearchThread,
        shared: &Shared,
        samples: &Mutex<Samples>,
        must_pause: &dyn Fn() -> bool,
    ) {
        self.simulate(thread, shared, samples, must_pause);
    }

    fn quickest_parallelism(&self, size: Size) -> Parallelism {
        self.cached.network.quickest_parallelism(size)
    }

    fn visits(&self) -> u32 {
        self.root.lock().stats.visits
    }

    fn root_stats(&self, task: &Task) -> RootStats {
        self.rank_moves(task)
    }

    fn is_full(&self) -> bool {
        self.table.is_full()
    }

    fn pruning_time(&self) -> Duration {
        self.table.pruning_time()
    }

    fn prune(&mut self) {
        self.table.prune(&self.root);
    }
}
