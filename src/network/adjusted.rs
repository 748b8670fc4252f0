//! A network whose predictions are rewritten, so that a search can be after something else than winning the game.

use std::sync::Arc;

use super::{Backend, Network, Parallelism, Position, Prediction, Profile, Symmetry};
use crate::go::Color;

/// Gets a prediction and the player to move.
type Adjust = Arc<dyn Fn(&mut Prediction, Color) + Send + Sync>;

struct Adjusted {
    inner: Box<dyn Backend>,
    adjust: Adjust,
    movers: Vec<Color>,
    predictions: Vec<Prediction>,
}

impl Backend for Adjusted {
    fn add(&mut self, position: &Position, symmetry: Symmetry, optimism: f32) {
        self.inner.add(position, symmetry, optimism);
        self.movers.push(position.to_move());
    }

    fn run(&mut self, parallelism: Parallelism, profile: Profile) -> &[Prediction] {
        self.predictions = self.inner.run(parallelism, profile).to_vec();
        for (prediction, mover) in self.predictions.iter_mut().zip(self.movers.drain(..)) {
            (self.adjust)(prediction, mover);
        }
        &self.predictions
    }
}

impl Network {
    pub(crate) fn adjusted(
        self: &Arc<Network>,
        adjust: impl Fn(&mut Prediction, Color) + Send + Sync + 'static,
    ) -> Arc<Network> {
        let inner = self.clone();
        let adjust: Adjust = Arc::new(adjust);
        let make_backend = move |_: &Network| {
            Box::new(Adjusted {
                inner: inner.backend(),
                adjust: adjust.clone(),
                movers: Vec::new(),
                predictions: Vec::new(),
            }) as _
        };
        Arc::new(Network {
            model: self.model.clone(),
            convoy: self.convoy.clone(),
            file: None,
            make_backend: Box::new(make_backend),
            ..**self
        })
    }
}
