//! Finds the node of a position, and keeps the number of nodes within bounds.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use super::bias::Biases;
use super::node::{Node, NodeRef};
use crate::system::lock;

/// With its moves, its edge, its share of a bias and its place in the table.
const BYTES_PER_NODE: usize = 900;
const FEWEST_NODES: usize = 256;
/// Pruning leaves about one node in this many.
const PRUNED_TO: usize = 3;

pub struct Table {
    /// The edges own the nodes, so those that the root no longer reaches are gone.
    nodes: Mutex<HashMap<u64, Weak<Mutex<Node>>>>,
    /// The length of `nodes`, for a look without the lock.
    len: AtomicUsize,
    len_when_swept: usize,
    capacity: usize,
    pub biases: Biases,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table {
            nodes: Mutex::default(),
            len: AtomicUsize::new(0),
            len_when_swept: 0,
            capacity: (bytes / BYTES_PER_NODE).max(FEWEST_NODES),
            biases: Biases::default(),
        }
    }

    fn nodes(&self) -> MutexGuard<'_, HashMap<u64, Weak<Mutex<Node>>>> {
        lock(&self.nodes)
    }

    pub fn get(&self, key: u64) -> Option<NodeRef> {
        self.nodes().get(&key)?.upgrade().map(NodeRef)
    }

    /// Returns another thread's node, if that came first.
    pub fn insert(&self, key: u64, node: NodeRef) -> NodeRef {
        let mut nodes = self.nodes();
        let known = nodes.entry(key).or_default();
        let node = known.upgrade().map_or(node, NodeRef);
        *known = Arc::downgrade(&node.0);
        self.len.store(nodes.len(), Relaxed);
        node
    }

    pub fn is_full(&self) -> bool {
        self.len.load(Relaxed) >= self.capacity
    }

    pub fn clear(&mut self) {
        *self = Table::new(self.capacity * BYTES_PER_NODE);
    }

    /// Forgets the nodes that are gone, now and then.
    pub fn tidy(&mut self) {
        if self.len.load(Relaxed) > 2 * self.len_when_swept {
            self.sweep();
        }
    }

    fn sweep(&mut self) {
        self.nodes().retain(|_, node| node.strong_count() > 0);
        self.biases.sweep();
        let len = self.nodes().len();
        self.len = len.into();
        self.len_when_swept = len;
    }

    pub fn pruning_time(&self) -> Duration {
        Duration::from_micros(self.len.load(Relaxed) as u64)
    }

    /// Only the most visited nodes keep their children.
    pub fn prune(&mut self, root: &NodeRef) {
        let below_root = |node: &NodeRef| !Arc::ptr_eq(&node.0, &root.0);
        let nodes: Vec<NodeRef> =
            self.nodes().values().filter_map(Weak::upgrade).map(NodeRef).filter(below_root).collect();
        let size = |node: MutexGuard<Node>| (node.stats.visits, node.edges.len());
        let mut sizes: Vec<(u32, usize)> = nodes.iter().map(|node| size(node.lock())).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let mut kept = 0;
        let first_too_many = sizes.into_iter().find(|&(_, children)| {
            kept += children;
            kept > self.capacity / PRUNED_TO
        });
        for node in nodes {
            let mut node = node.lock();
            if first_too_many.is_some_and(|(visits, _)| node.stats.visits <= visits) {
                node.collapse();
            }
        }
        self.sweep();
    }
}
