//! What one search is asked.

use super::limits::{Limits, MoveSet};
use super::params::Params;
use super::value::Value;
use crate::go::{Color, Game};

pub struct Task<'a> {
    pub game: &'a Game,
    pub color: Color,
    pub limits: &'a Limits,
    pub params: Params,
}

impl Task<'_> {
    /// The moves that may be made so many moves into a line. Those at the root are legal under any rules.
    pub fn allowed(&self, depth: usize) -> MoveSet {
        let allowed =
            self.limits.allowed(if depth.is_multiple_of(2) { self.color } else { !self.color }, depth);
        if depth == 0 { allowed.keeping(self.game.fresh_points(self.color)) } else { allowed }
    }

    /// Whether the restrictions leave any move at the root.
    pub fn has_move(&self) -> bool {
        let allowed = self.limits.allowed(self.color, 0);
        allowed.pass || !self.allowed(0).points.is_empty()
    }

    /// The value of a pass at the root, if that ends the game with a known count.
    pub fn result_of_passing(&self) -> Option<Value> {
        self.limits.costs.as_ref()?.result.map(Value::exact)
    }
}
