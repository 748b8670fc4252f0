//! Networks whose every answer a test decides.

use std::sync::Arc;

use super::{Backend, Generator, Kernel, Network, Parallelism, Position, Prediction, Profile, Symmetry};
use crate::go::{Move, Point};

type Predict = Arc<dyn Fn(&Position) -> Prediction + Send + Sync>;

struct Fake {
    predict: Predict,
    waiting: Vec<Prediction>,
    answered: Vec<Prediction>,
}

impl Backend for Fake {
    fn add(&mut self, position: &Position, _: Symmetry, _: f32) {
        self.waiting.push((self.predict)(position));
    }

    fn run(&mut self, _: Parallelism, _: Profile) -> &[Prediction] {
        self.answered = std::mem::take(&mut self.waiting);
        &self.answered
    }
}

impl Network {
    pub(crate) fn fake(predict: impl Fn(&Position) -> Prediction + Send + Sync + 'static) -> Arc<Network> {
        let predict: Predict = Arc::new(predict);
        let fake = move |_: &Network| {
            Box::new(Fake { predict: predict.clone(), waiting: Vec::new(), answered: Vec::new() }) as _
        };
        let tiny = Network::read(&Generator::file(8, true)[..], Kernel::default(), usize::MAX).unwrap();
        Arc::new(Network { make_backend: Box::new(fake), ..tiny })
    }
}

impl Prediction {
    /// From Black's win rate and ownership, and each move's prior before they are scaled. The lead is what
    /// the ownership adds up to.
    pub(crate) fn scripted(
        position: &Position,
        win_rate: f32,
        owner: impl Fn(Point) -> f32,
        prior: impl Fn(Move) -> f32,
    ) -> Prediction {
        let board = position.board();
        let sign = position.to_move().sign();
        let legal = board.empty_points().iter().filter(|&point| board.empty_neighbors(point) > 0).collect();
        let win = 0.5 + sign * (win_rate - 0.5);
        let owned: f32 = board.size().points().map(&owner).sum();
        let lead = sign * (owned - position.area_komi());
        let mut prediction = Prediction {
            legal,
            win,
            loss: 1.0 - win,
            lead,
            score: lead,
            score_squared: lead * lead,
            pass: prior(Move::Pass),
            ..Prediction::default()
        };
        for point in board.size().points() {
            prediction.policy[point] = prior(Move::Play(point));
            prediction.ownership[point] = sign * owner(point);
        }
        prediction
    }
}
