//! What a player holds against some moves at the root, beside their results.

use crate::go::{Move, PointMap};

/// A cost of one over this takes two thirds from a move's prior.
const AVERSION: f32 = 10.0;

/// In the search's utility, where a win is two more than a loss.
#[derive(Clone, Debug, Default)]
pub struct MoveCosts {
    pub points: PointMap<f32>,
    pub pass: f32,
    /// Black's lead in the count, if a pass would end the game and the count is known.
    pub result: Option<f32>,
}

impl MoveCosts {
    pub(super) fn of(&self, mv: Move) -> f32 {
        mv.point().map_or(self.pass, |point| self.points[point])
    }

    /// What is left of the prior that a move would have without its cost.
    pub(super) fn prior_factor(&self, mv: Move) -> f32 {
        (-AVERSION * self.of(mv)).exp()
    }

    /// Lowers the priors of costly moves. What they lose goes to the pass, if that is free.
    pub(super) fn steer(&self, moves: &mut [(Move, f32)]) {
        let lost: f32 = moves.iter().map(|&(mv, prior)| prior * (1.0 - self.prior_factor(mv))).sum();
        for (mv, prior) in moves {
            *prior = *prior * self.prior_factor(*mv)
                + if *mv == Move::Pass && self.pass == 0.0 { lost } else { 0.0 };
        }
    }
}
