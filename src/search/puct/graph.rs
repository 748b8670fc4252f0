//! The positions of a search. Lines that reach the same one may share its node.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::cache::CachedNetwork;
use super::node::NodeRef;
use super::selection::Puct;
use super::table::Table;
use super::utility::Utility;
use crate::go::{Color, Move, Size};
use crate::network::{Prediction, Symmetry};
use crate::search::params::Params;
use crate::search::task::Task;

/// What keeps the threads of a search from working side by side.
pub struct Contention {
    /// How often one has found nothing to do.
    pub collisions: u64,
    /// What it takes to update the root, which is all of a visit that only one thread can do at a time.
    pub serial_time: Duration,
}

pub struct Graph {
    pub(super) cached: CachedNetwork,
    /// What the nodes may take.
    pub(super) bytes: usize,
    pub(super) table: Table,
    pub(super) root: NodeRef,
    /// Every move at the root with its prior, in the order in which they are tried.
    pub(super) root_moves: Vec<(Move, f32)>,
    pub(super) root_symmetries: Vec<Symmetry>,
    pub(super) root_prediction: Box<Prediction>,
    pub(super) utility: Utility,
    /// How often a thread has found nothing to do.
    pub(super) collisions: AtomicU64,
}

impl Graph {
    pub fn new(cached: CachedNetwork, bytes: usize) -> Graph {
        Graph {
            cached,
            bytes,
            table: Table::new(bytes, Size::STANDARD),
            root: NodeRef::default(),
            root_moves: Vec::new(),
            root_symmetries: Vec::new(),
            root_prediction: Box::default(),
            utility: Utility::default(),
            collisions: 0.into(),
        }
    }

    pub fn contention(&self, params: &Params) -> Contention {
        const TRIES: u32 = 200;
        let started = Instant::now();
        (0..TRIES).for_each(|_| self.root.update(params));
        Contention { collisions: self.collisions.load(Relaxed), serial_time: started.elapsed() / TRIES }
    }

    pub(super) fn puct<'a>(&self, task: &'a Task, mover: Color, is_root: bool) -> Puct<'a> {
        let costs = task.limits.costs.as_deref().filter(|_| is_root);
        Puct { params: &task.params, radius: self.utility.radius(), sign: mover.sign(), is_root, costs }
    }
}
