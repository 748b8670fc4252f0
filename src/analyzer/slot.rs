//! Where one position of a queue is searched.

use std::sync::Arc;

use crate::go::{Color, Game};
use crate::network::{Network, Parallelism, Position, Prediction, Profile, Symmetry};
use crate::search::{Limits, Progress, Report, Searcher};

pub struct SearchSlot<'a> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) granted: &'a (dyn Fn() -> usize + Sync),
}

impl SearchSlot<'_> {
    /// What a human-style network says. The pool may be another slot's, so this thread does it alone.
    pub fn evaluate(&self, network: Arc<Network>, position: &Position, profile: Profile) -> Prediction {
        let mut backend = network.backend();
        backend.add(position, Symmetry::default(), 0.0);
        backend.run(Parallelism::Alone, profile)[0].clone()
    }

    pub fn search(
        &mut self,
        game: &Game,
        color: Color,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        self.searcher.search_on(self.granted, game, color, limits, progress)
    }
}
