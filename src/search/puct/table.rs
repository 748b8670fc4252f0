//! Finds the node of a position, and keeps the number of nodes within bounds.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::bias::Biases;
use super::node::{Node, NodeRef};
use super::shards::Shards;
use crate::go::{PointSet, Size};
use crate::network::Position;
use crate::search::params::Params;

/// With its moves, its edge, its share of a bias and its place in the table, but without its ownership.
const BYTES_PER_NODE: usize = 900;
const FEWEST_NODES: usize = 256;
/// Pruning leaves about one node in this many.
const PRUNED_TO: usize = 3;

pub struct Table {
    /// The edges own the nodes, so those that the root no longer reaches are gone.
    nodes: Shards<Weak<Node>>,
    len: AtomicUsize,
    len_when_swept: usize,
    capacity: usize,
    pub biases: Biases,
}

/// The key of a node. Lines share a node where no repetition can tell them apart later.
///
/// `turn` is the number of moves so far. With that in its key, no node can be its own descendant.
pub fn key(position: &Position, position_key: u64, turn: usize, parent: &Node, params: &Params) -> u64 {
    let is_shared = params.uses_graph && shortest_cycle(position) > params.repetition_bound;
    let line = (!is_shared).then_some(parent.key);
    BuildHasherDefault::<DefaultHasher>::new().hash_one((position_key, turn, line))
}

/// A position cannot come back until the last move's chain has been taken, which means filling all that is empty beside it.
fn shortest_cycle(position: &Position) -> usize {
    let Some(point) = position.recent_moves().next().and_then(|mv| mv.point()) else { return 0 };
    let board = position.board();
    let is_suicide = board.empty_points().contains(point);
    let chain = if is_suicide { PointSet::of(point) } else { board.chain(point).collect() };
    chain.flood_into(chain | board.empty_points()).len()
}

impl Table {
    pub fn new(bytes: usize, size: Size) -> Table {
        Table {
            nodes: Shards::default(),
            len: AtomicUsize::new(0),
            len_when_swept: 0,
            capacity: (bytes / (BYTES_PER_NODE + size.area())).max(FEWEST_NODES),
            biases: Biases::default(),
        }
    }

    pub fn get(&self, key: u64) -> Option<NodeRef> {
        self.nodes.of(key).get(&key)?.upgrade()
    }

    /// Returns another thread's node, if that came first.
    pub fn insert(&self, node: NodeRef) -> NodeRef {
        let mut shard = self.nodes.of(node.key);
        let known = shard.entry(node.key).or_insert_with(|| {
            self.len.fetch_add(1, Relaxed);
            Weak::new()
        });
        let node = known.upgrade().unwrap_or(node);
        *known = Arc::downgrade(&node);
        node
    }

    pub fn is_full(&self) -> bool {
        self.len.load(Relaxed) >= self.capacity
    }

    /// Forgets the nodes that are gone, now and then.
    pub fn tidy(&mut self) {
        if self.len.load(Relaxed) > 2 * self.len_when_swept {
            self.sweep();
        }
    }

    fn sweep(&mut self) {
        self.len_when_swept = self.nodes.retain(|node| node.strong_count() > 0);
        self.len = self.len_when_swept.into();
        self.biases.sweep();
    }

    pub fn pruning_time(&self) -> Duration {
        Duration::from_micros(self.len.load(Relaxed) as u64)
    }

    /// Only the most visited nodes keep their children.
    pub fn prune(&mut self, root: &NodeRef) {
        let mut nodes = Vec::new();
        for shard in self.nodes.all() {
            nodes.extend(shard.values().filter_map(Weak::upgrade).filter(|node| !Arc::ptr_eq(node, root)));
        }
        let mut sizes: Vec<(u32, usize)> =
            nodes.iter().map(|node| (node.visits(), node.read().edges.len())).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let mut kept = 0;
        let first_too_many = sizes.into_iter().find(|&(_, children)| {
            kept += children;
            kept > self.capacity / PRUNED_TO
        });
        for node in nodes {
            if first_too_many.is_some_and(|(visits, _)| node.visits() <= visits) {
                node.collapse();
            }
        }
        self.sweep();
    }
}
