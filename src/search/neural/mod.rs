//! Values positions by a network, and steers by PUCT: a move is tried as often as its odds and its
//! results so far deserve. `simulation` is one visit, and the place to start reading.
//!
//! The refinements in `selection`, `backup` and `bias` are those that David Wu describes for KataGo.

mod backup;
mod bias;
mod cache;
mod evaluation;
mod findings;
mod node;
mod root;
mod selection;
mod simulation;
mod table;
mod taste;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::report::Findings;
use super::samples::Samples;
use super::tree::{Shared, Task, Tree};
use crate::go::{Move, Size};
use crate::network::{Crew, Network, Runner, Symmetry};
use cache::Cache;
use evaluation::{Evaluator, Oracle};
use node::NodeRef;
use table::Table;
use taste::Taste;

/// A network, and what it has said so far.
#[derive(Clone)]
pub struct Guide {
    pub network: Arc<Network>,
    pub cache: Arc<Cache>,
}

impl Guide {
    pub(super) fn new(network: Arc<Network>, cache_bytes: usize) -> Guide {
        Guide { network, cache: Arc::new(Cache::new(cache_bytes)) }
    }
}

/// The positions of a search. Lines that reach the same one with the same number of moves share its node.
pub struct Graph {
    guide: Guide,
    /// Makes what one thread asks for predictions.
    oracle: Box<dyn Fn() -> Box<dyn Oracle> + Send + Sync>,
    table: Table,
    root: NodeRef,
    /// Every move at the root with the network's odds, the most appealing first.
    root_moves: Vec<(Move, f32)>,
    root_symmetries: Vec<Symmetry>,
    taste: Taste,
}

impl Graph {
    pub fn guided_by(guide: Guide, bytes: usize) -> Graph {
        let network = guide.network.clone();
        let (root, root_moves, root_symmetries, taste) = Default::default();
        let oracle = Box::new(move || Box::new(Runner::new(network.clone())) as _);
        Graph { guide, oracle, table: Table::new(bytes), root, root_moves, root_symmetries, taste }
    }
}

impl Tree for Graph {
    type Worker = Evaluator;

    fn hire(&self, task: &Task, seed: u64) -> Evaluator {
        Evaluator::new((self.oracle)(), self.guide.clone(), task, seed)
    }

    fn brief(evaluator: &mut Evaluator, task: &Task, seed: u64) {
        evaluator.set_root(task, seed);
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

    fn open_root(&mut self, evaluator: &mut Evaluator, task: &Task, crew: Crew, samples: &Mutex<Samples>) {
        self.open(evaluator, task, crew, samples);
    }

    fn grow(
        &self,
        evaluator: &mut Evaluator,
        shared: &Shared,
        samples: &Mutex<Samples>,
        must_pause: &dyn Fn() -> bool,
    ) {
        self.simulate(evaluator, shared, samples, must_pause);
    }

    fn quickest_crew(&self, size: Size) -> Crew {
        self.guide.network.quickest_crew(size)
    }

    fn visits(&self) -> u32 {
        self.root.lock().summary.visits
    }

    fn findings(&self, task: &Task) -> Findings {
        self.find(task)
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
