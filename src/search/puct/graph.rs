//! The positions of a search. Lines that reach the same one with the same number of moves share its node.

use super::cache::CachedNetwork;
use super::node::NodeRef;
use super::table::Table;
use super::utility::ScoreUtility;
use crate::go::Move;
use crate::network::Symmetry;

pub struct Graph {
    pub(super) cached: CachedNetwork,
    pub(super) table: Table,
    pub(super) root: NodeRef,
    /// Every move at the root with its prior, in the order in which they are tried.
    pub(super) root_moves: Vec<(Move, f32)>,
    pub(super) root_symmetries: Vec<Symmetry>,
    pub(super) score_utility: ScoreUtility,
}

impl Graph {
    pub fn new(cached: CachedNetwork, bytes: usize) -> Graph {
        Graph {
            cached,
            table: Table::new(bytes),
            root: NodeRef::default(),
            root_moves: Vec::new(),
            root_symmetries: Vec::new(),
            score_utility: ScoreUtility::default(),
        }
    }
}
