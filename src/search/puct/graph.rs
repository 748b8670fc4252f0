//! The positions of a search. Lines that reach the same one may share its node.

use super::cache::CachedNetwork;
use super::node::NodeRef;
use super::selection::Puct;
use super::table::Table;
use super::utility::Utility;
use crate::go::{Color, Move, Size};
use crate::network::{Prediction, Symmetry};
use crate::search::task::Task;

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
        }
    }

    pub(super) fn puct<'a>(&self, task: &'a Task, mover: Color, is_root: bool) -> Puct<'a> {
        let costs = task.limits.costs.as_deref().filter(|_| is_root);
        Puct { params: &task.params, radius: self.utility.radius(), sign: mover.sign(), is_root, costs }
    }
}
