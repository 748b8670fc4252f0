//! One thread's board, and its questions to the network.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cache::CachedNetwork;
use super::evaluation::{Evaluation, MOST_MOVES, Viewpoint};
use crate::go::Move;
use crate::network::{Backend, Network, Parallelism, Position, Prediction, Symmetry};
use crate::search::limits::MoveSet;
use crate::search::task::Task;

pub struct SearchThread {
    pub position: Position,
    pub rng: Xoshiro256PlusPlus,
    root: Position,
    backend: Box<dyn Backend>,
    cached: CachedNetwork,
    /// For the positions that the backend has been given.
    waiting: Vec<Request>,
}

/// What it takes to make use of a prediction.
struct Request {
    viewpoint: Viewpoint,
    allowed: MoveSet,
    temperature: f32,
    most_moves: usize,
    /// Where the cache is to keep the answer.
    key: Option<u64>,
}

impl SearchThread {
    pub fn new(cached: CachedNetwork, task: &Task, seed: u64) -> SearchThread {
        let root = root_position(task, &cached.network);
        let rng = SeedableRng::seed_from_u64(seed);
        SearchThread {
            position: root.clone(),
            rng,
            root,
            backend: cached.network.backend(),
            cached,
            waiting: Vec::new(),
        }
    }

    pub fn set_root(&mut self, task: &Task, seed: u64) {
        self.root = root_position(task, &self.cached.network);
        self.rng = SeedableRng::seed_from_u64(seed);
        self.position.clone_from(&self.root);
    }

    pub fn return_to_root(&mut self) {
        self.position.return_to(&self.root);
    }

    /// It has all that an evaluation depends on, but for the last moves and a symmetry that was drawn.
    fn cache_key(&self, task: &Task, position_key: u64) -> u64 {
        let params = &task.params;
        let profile = self.cached.network.is_human_style().then_some(task.limits.options.profile);
        let numbers = [self.root.black_advantage() + 0.0, params.optimism, params.policy_temperature];
        let symmetry = params.symmetry().map(Symmetry::number);
        BuildHasherDefault::<DefaultHasher>::new().hash_one((
            position_key,
            profile,
            numbers.map(f32::to_bits),
            symmetry,
        ))
    }

    pub fn recall(&self, task: &Task, position_key: u64) -> Option<Evaluation> {
        self.cached.cache.get(self.cache_key(task, position_key))
    }

    /// Puts the position, which is so many moves deep, in the queue. With its key the answer is abridged, and cached.
    pub fn request(&mut self, task: &Task, depth: usize, position_key: Option<u64>) {
        let request = self.add(task, depth, position_key);
        self.waiting.push(request);
    }

    fn add(&mut self, task: &Task, depth: usize, position_key: Option<u64>) -> Request {
        // Players who disagree about dead stones play on, so that is what two passes are worth.
        if self.position.passes().end_game() {
            self.position.forget_moves();
        }
        let params = &task.params;
        let optimism = if depth == 0 { params.root_optimism } else { params.optimism };
        let symmetry = params.symmetry().unwrap_or_else(|| Symmetry::from_bits(self.rng.random()));
        self.backend.add(&self.position, symmetry, optimism);
        let allowed = task.allowed(depth);
        Request {
            viewpoint: Viewpoint::of(&self.position),
            allowed,
            temperature: params.policy_temperature
                * if depth == 0 { params.root_policy_temperature } else { 1.0 },
            most_moves: if position_key.is_some() { MOST_MOVES } else { usize::MAX },
            key: position_key.filter(|_| allowed == MoveSet::ALL).map(|key| self.cache_key(task, key)),
        }
    }

    /// Evaluates the queue.
    pub fn evaluate(&mut self, task: &Task, parallelism: Parallelism) -> Vec<Evaluation> {
        let answer = |(request, prediction): (Request, &Prediction)| {
            let evaluation = request.evaluation(prediction);
            if let Some(key) = request.key {
                self.cached.cache.insert(key, &evaluation);
            }
            evaluation
        };
        let predictions = self.backend.run(parallelism, task.limits.options.profile);
        self.waiting.drain(..).zip(predictions).map(answer).collect()
    }

    pub fn evaluate_root(&mut self, task: &Task, parallelism: Parallelism) -> (Evaluation, Prediction) {
        let request = self.add(task, 0, None);
        let prediction = &self.backend.run(parallelism, task.limits.options.profile)[0];
        (request.evaluation(prediction), prediction.clone())
    }
}

impl Request {
    fn evaluation(&self, prediction: &Prediction) -> Evaluation {
        Evaluation::new(prediction, self.viewpoint, self.moves(prediction), self.most_moves)
    }

    /// The allowed moves, with priors that add up to one.
    fn moves(&self, prediction: &Prediction) -> Vec<(Move, f32)> {
        let mut moves: Vec<_> = prediction.moves().filter(|&(mv, _)| self.allowed.contains(mv)).collect();
        if self.temperature != 1.0 {
            let top = moves.iter().map(|(_, prior)| *prior).fold(f32::MIN_POSITIVE, f32::max);
            for (_, prior) in &mut moves {
                *prior = (*prior / top).powf(self.temperature.recip());
            }
        }
        let total = moves.iter().map(|(_, prior)| prior).sum::<f32>().max(f32::MIN_POSITIVE);
        for (_, prior) in &mut moves {
            *prior /= total;
        }
        moves
    }
}

fn root_position(task: &Task, network: &Network) -> Position {
    let mut position = Position::new(task.game, task.color);
    if position.passes().end_game() || task.params.forgets_history == Some(true) {
        position.forget_moves();
    }
    if network.knows_advantage() {
        position.set_black_advantage(task.params.black_advantage(task.color));
    }
    position
}
