//! A position in the graph, and the edges that lead out of it.
//!
//! A visit only reads a node's body, so that visits do not wait for each other. It is written to add an edge.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crossbeam_utils::atomic::AtomicCell;

use super::bias::Share;
use super::evaluation::{Moves, Ownership};
use super::stats::NodeStats;
use crate::go::{Color, Move};

pub type NodeRef = Arc<Node>;

#[derive(Default)]
pub struct Node {
    pub key: u64,
    /// Its own evaluation, and all that was found below.
    pub stats: AtomicCell<NodeStats>,
    /// The visits that `stats` does not know of yet. Whoever brings the first works them all in.
    pub updates_due: AtomicU32,
    body: RwLock<Body>,
}

#[derive(Default)]
pub struct Body {
    /// `None` where no move may be made, as at the end of the game.
    pub mover: Option<Color>,
    /// What the network said.
    pub own: NodeStats,
    pub ownership: Ownership,
    /// First those of the edges, and then the untried ones, the likeliest first.
    pub moves: Moves,
    /// Whether there are more moves, too unlikely to be kept until these have been tried.
    pub is_abridged: bool,
    pub edges: Vec<Edge>,
    pub bias: Option<Share>,
}

#[derive(Default)]
pub struct Edge {
    /// The child has more if other lines reach it too.
    pub visits: AtomicU32,
    /// Threads now below this edge. Each counts as a loss, which sends the others elsewhere.
    pub in_flight: AtomicU32,
    /// Empty until the position has been evaluated.
    pub child: OnceLock<NodeRef>,
}

/// An edge at one moment.
pub struct Child<'a> {
    pub mv: Move,
    pub prior: f32,
    /// The child's, with the edge's share of its visits and weight.
    pub stats: NodeStats,
    pub in_flight: u32,
    pub node: Option<&'a NodeRef>,
}

impl Node {
    pub fn new(key: u64, body: Body) -> NodeRef {
        Arc::new(Node { key, stats: body.own.into(), updates_due: 0.into(), body: body.into() })
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Body> {
        self.body.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Body> {
        self.body.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn visits(&self) -> u32 {
        self.stats.load().visits
    }

    /// Lets go of the children, and keeps what they have shown.
    pub fn collapse(&self) {
        let mut body = self.write();
        body.own = self.stats.load();
        body.bias = None;
        body.edges = Vec::new();
    }
}

impl Body {
    pub fn children(&self) -> Vec<Child<'_>> {
        let edges = self.edges.iter().zip(&*self.moves);
        edges
            .map(|(edge, &(mv, prior))| {
                let visits = edge.visits.load(SeqCst);
                let node = edge.child.get();
                let stats = node.map(|node| node.stats.load().after(visits)).unwrap_or_default();
                Child { mv, prior, stats, in_flight: edge.in_flight.load(SeqCst), node }
            })
            .collect()
    }

    pub fn visited_children(&self) -> Vec<Child<'_>> {
        let mut children = self.children();
        children.retain(|child| child.stats.visits > 0);
        children
    }

    pub fn child(&self, mv: Move) -> Option<NodeRef> {
        self.children().iter().find(|child| child.mv == mv)?.node.cloned()
    }

    pub fn untried(&self) -> &[(Move, f32)] {
        &self.moves[self.edges.len()..]
    }

    /// Takes more untried moves, the likeliest first.
    pub fn offer(&mut self, moves: &[(Move, f32)]) {
        let tried = &self.moves[..self.edges.len()];
        let new = moves.iter().filter(|(mv, _)| tried.iter().all(|known| known.0 != *mv));
        self.moves = tried.iter().chain(new).copied().collect();
    }

    /// Sees to it that the move with this index has an edge. Another thread may have been first.
    pub fn open_edge(&mut self, index: usize) {
        if index == self.edges.len() {
            self.edges.reserve_exact(usize::from(self.edges.is_empty()));
            self.edges.push(Edge::default());
        }
    }
}
