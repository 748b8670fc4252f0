//! A position in the graph, and the edges that lead out of it.
//!
//! Each node has a lock. A thread that holds one may take a child's, but never a parent's.

use std::sync::{Arc, Mutex, MutexGuard};

use super::bias::Share;
use crate::go::{Color, Move};
use crate::search::value::Value;
use crate::system::lock;

/// A weighted mean of evaluations, for Black.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeStats {
    pub visits: u32,
    pub weight: f32,
    /// The sum of the weights' squares.
    pub weight_squares: f32,
    pub value: Value,
    /// Of the utility.
    pub variance: f32,
}

impl NodeStats {
    pub fn of(value: Value, weight: f32) -> NodeStats {
        NodeStats { visits: 1, weight, weight_squares: weight * weight, value, variance: 0.0 }
    }

    /// The same results, from another number of visits.
    pub fn after(self, visits: u32) -> NodeStats {
        let share = visits as f32 / self.visits.max(1) as f32;
        NodeStats { visits, weight: self.weight * share, weight_squares: self.weight_squares * share, ..self }
    }
}

pub struct Edge {
    pub mv: Move,
    pub prior: f32,
    /// The child's stats when this edge was last taken, with the edge's own visits.
    pub stats: NodeStats,
    /// Threads now below this edge. Each counts as a loss, which sends the others elsewhere.
    pub in_flight: u32,
    /// `None` until the position has been evaluated.
    pub child: Option<NodeRef>,
}

#[derive(Default)]
pub struct Node {
    /// `None` where no move may be made, as at the end of the game.
    pub mover: Option<Color>,
    /// What the network said.
    pub own: NodeStats,
    /// That, and all that was found below.
    pub stats: NodeStats,
    pub edges: Vec<Edge>,
    /// The moves that have no edge yet, the likeliest last.
    pub untried: Vec<(Move, f32)>,
    /// Whether there are more moves, too unlikely to be kept until these have been tried.
    pub is_abridged: bool,
    pub bias: Option<Share>,
}

#[derive(Clone, Default)]
pub struct NodeRef(pub Arc<Mutex<Node>>);

impl NodeRef {
    pub fn lock(&self) -> MutexGuard<'_, Node> {
        lock(&self.0)
    }
}

impl From<Node> for NodeRef {
    fn from(node: Node) -> NodeRef {
        NodeRef(Arc::new(node.into()))
    }
}

impl Node {
    /// One that no move leads out of.
    pub fn last(own: NodeStats) -> Node {
        Node { own, stats: own, ..Node::default() }
    }

    pub fn child(&self, mv: Move) -> Option<NodeRef> {
        self.edges.iter().find(|edge| edge.mv == mv)?.child.clone()
    }

    /// Takes all of the moves, the likeliest first.
    pub fn offer(&mut self, moves: &[(Move, f32)]) {
        let is_new = |&&(mv, _): &&(Move, f32)| self.edges.iter().all(|edge| edge.mv != mv);
        self.untried = Vec::with_capacity(moves.len());
        self.untried.extend(moves.iter().rev().filter(is_new));
    }

    /// Gives the likeliest untried move an edge, and returns its index.
    pub fn try_next(&mut self) -> usize {
        let edge = |(mv, prior)| Edge { mv, prior, stats: NodeStats::default(), in_flight: 0, child: None };
        self.edges.reserve_exact(usize::from(self.edges.is_empty()));
        self.edges.extend(self.untried.pop().map(edge));
        self.edges.len() - 1
    }

    /// Lets go of the children, and keeps what they have shown.
    pub fn collapse(&mut self) {
        self.own = self.stats;
        self.bias = None;
        self.untried.extend(std::mem::take(&mut self.edges).iter().rev().map(|edge| (edge.mv, edge.prior)));
    }
}
