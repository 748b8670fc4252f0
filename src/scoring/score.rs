//! What a position comes to.

use crate::go::{Count, Outcome, PointSet};

/// The count of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Score {
    /// Who wins, and by how much.
    pub outcome: Outcome,
    /// Who holds what, with the dead stones.
    pub count: Count,
    /// Whether the game is far from over, so that the outcome is a search's estimate.
    pub is_estimate: bool,
    /// The stones that the judge could not settle.
    pub unsure: PointSet,
}
