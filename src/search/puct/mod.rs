//! Values positions by a network, and steers by PUCT: a move is tried as often as its prior and its
//! results so far deserve. `simulation` is one visit, and the place to start reading.
//!
//! The algorithm and its values are those that David Wu has published for KataGo. `docs/search.md` has the formulas.

mod backup;
mod bias;
mod cache;
mod evaluation;
mod findings;
mod graph;
mod move_selection;
mod node;
mod root;
mod selection;
mod shards;
mod simulation;
mod stats;
mod table;
#[cfg(test)]
mod tests;
mod thread;
mod utility;

use std::time::Duration;

pub use cache::CachedNetwork;
pub use graph::{Contention, Graph};

use super::report::RootStats;
use super::task::Task;
use super::tree::{Shared, Tree};
use crate::go::{Move, Size};
use crate::network::Parallelism;
use node::NodeRef;
use table::Table;
use thread::SearchThread;

impl Tree for Graph {
    type Worker = SearchThread;

    fn new_worker(&self, task: &Task, seed: u64) -> SearchThread {
        SearchThread::new(self.cached.clone(), task, seed)
    }

    fn reset_worker(thread: &mut SearchThread, task: &Task, seed: u64) {
        thread.set_root(task, seed);
    }

    fn keep(&mut self, moves: Option<&[Move]>, task: &Task) {
        let below = |node: NodeRef, &mv: &Move| node.read().child(mv);
        match moves.and_then(|moves| moves.iter().try_fold(self.root.clone(), below)) {
            Some(node) => {
                self.root = node;
                self.table.tidy();
            }
            None => {
                self.root = NodeRef::default();
                self.table = Table::new(self.bytes, task.game.size());
            }
        }
    }

    fn open_root(&mut self, thread: &mut SearchThread, task: &Task, parallelism: Parallelism) {
        self.open(thread, task, parallelism);
    }

    fn grow(&self, thread: &mut SearchThread, shared: &Shared, must_pause: &dyn Fn() -> bool) {
        self.simulate(thread, shared, must_pause);
    }

    fn quickest_parallelism(&self, size: Size) -> Parallelism {
        self.cached.network.quickest_parallelism(size)
    }

    fn visits(&self) -> u32 {
        self.root.visits()
    }

    fn root_stats(&self, task: &Task) -> RootStats {
        self.findings(task)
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
