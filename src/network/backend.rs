//! The seam between a network and all that consults one, where tests put a fake.

use super::features::Symmetry;
use super::kernels::Parallelism;
use super::position::Position;
use super::prediction::Prediction;
use super::profile::Profile;
use crate::go::{Color, Game, PointMap};

/// One thread's way to get predictions.
pub trait Backend: Send {
    /// Puts a position in line for [`Backend::run`]. All in line must have one size.
    ///
    /// `optimism` says how far to lean, from 0 to 1, towards the optimistic policy of a network that
    /// has one. That policy favours moves which may turn out better than they look.
    fn add(&mut self, position: &Position, symmetry: Symmetry, optimism: f32);

    /// Predicts for the positions in line, in their order. A human-style network imitates `profile`.
    fn run(&mut self, parallelism: Parallelism, profile: Profile) -> &[Prediction];

    /// One position, on this thread and with the plain policy.
    fn evaluate(&mut self, position: &Position, symmetry: Symmetry) -> &Prediction {
        self.add(position, symmetry, 0.0);
        &self.run(Parallelism::Alone, Profile::default())[0]
    }

    /// From -1 for White's points to 1 for Black's, by one evaluation with `mover` to play.
    fn black_ownership(&mut self, game: &Game, mover: Color, symmetry: Symmetry) -> PointMap<f32> {
        let mut ownership = self.evaluate(&Position::new(game, mover), symmetry).ownership.clone();
        for owner in ownership.as_mut_slice() {
            *owner *= mover.sign();
        }
        ownership
    }
}
