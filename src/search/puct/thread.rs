//! One thread's board, and what it makes of the network's predictions.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cache::{CachedNetwork, Evaluation, MOST_MOVES};
use super::node::NodeStats;
use super::utility::ScoreUtility;
use crate::go::{Color, Move, life};
use crate::network::{Backend, Parallelism, Position, Prediction, ROOT_OPTIMISM, Symmetry};
use crate::search::limits::MoveSet;
use crate::search::samples::{Sample, Samples};
use crate::search::task::Task;
use crate::search::value::Value;
use crate::system::lock;

/// An evaluation that expects about this error in its utility has a weight of one.
const USUAL_ERROR: f32 = 0.25;
const GREATEST_WEIGHT: f32 = 8.0;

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
    color: Color,
    area_komi: f32,
    allowed: MoveSet,
    /// The root has none.
    first_move: Option<Move>,
    is_whole: bool,
    /// Where the cache is to keep the answer.
    key: Option<u64>,
}

impl SearchThread {
    pub fn new(cached: CachedNetwork, task: &Task, seed: u64) -> SearchThread {
        let root = root_position(task);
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
        self.root = root_position(task);
        self.rng = SeedableRng::seed_from_u64(seed);
        self.position.clone_from(&self.root);
    }

    pub fn return_to_root(&mut self) {
        self.position.return_to(&self.root);
    }

    /// The value of a game that has ended, if its rules need no judgement.
    pub fn terminal_stats(&self) -> Option<NodeStats> {
        let position = &self.position;
        (position.passes().end_game() && !position.rules().removes_dead_stones()).then(|| {
            let area = life::counted_as_it_stands(position.board());
            NodeStats::of(Value::exact(life::black_lead(&area) - position.area_komi()), 1.0)
        })
    }

    fn cache_key(&self, task: &Task, position_key: u64) -> u64 {
        let profile = self.cached.network.is_human_style().then_some(task.limits.options.profile);
        BuildHasherDefault::<DefaultHasher>::new().hash_one((position_key, profile))
    }

    pub fn recall(&self, task: &Task, position_key: u64) -> Option<Evaluation> {
        self.cached.cache.get(self.cache_key(task, position_key))
    }

    /// Puts the position after `line` in the queue. With its key the answer is abridged, and cached.
    pub fn request(&mut self, task: &Task, line: &[Move], position_key: Option<u64>) {
        // Players who disagree about dead stones play on, so that is what two passes are worth.
        if self.position.passes().end_game() {
            self.position.forget_moves();
        }
        let optimism = if line.is_empty() { ROOT_OPTIMISM } else { 1.0 };
        self.backend.add(&self.position, Symmetry::from_bits(self.rng.random()), optimism);
        let allowed = task.allowed(line.len());
        self.waiting.push(Request {
            color: self.position.to_move(),
            area_komi: self.position.area_komi(),
            allowed,
            first_move: line.first().copied(),
            is_whole: position_key.is_none(),
            key: position_key.filter(|_| allowed == MoveSet::ALL).map(|key| self.cache_key(task, key)),
        });
    }

    /// Evaluates the queue.
    pub fn evaluate(
        &mut self,
        task: &Task,
        parallelism: Parallelism,
        samples: &Mutex<Samples>,
    ) -> Vec<Evaluation> {
        let answer = |(request, prediction): (Request, &Prediction)| {
            request.sample(task, prediction, samples);
            let mut moves = request.moves(task, prediction);
            let is_abridged = !request.is_whole && moves.len() > MOST_MOVES;
            let likelier = |a: &(Move, f32), b: &(Move, f32)| b.1.total_cmp(&a.1);
            if is_abridged {
                moves.select_nth_unstable_by(MOST_MOVES, likelier);
                moves.truncate(MOST_MOVES);
            }
            moves.sort_by(likelier);
            let evaluation = Evaluation { own: request.stats(task, prediction), moves, is_abridged };
            if let Some(key) = request.key {
                self.cached.cache.insert(key, &evaluation);
            }
            evaluation
        };
        self.waiting
            .drain(..)
            .zip(self.backend.run(parallelism, task.limits.options.profile))
            .map(answer)
            .collect()
    }
}

impl Request {
    fn sample(&self, task: &Task, prediction: &Prediction, samples: &Mutex<Samples>) {
        let mut samples = lock(samples);
        let Prediction { ref ownership, score, lead, no_result, .. } = *prediction;
        let size = task.game.size();
        let sign = self.color.sign();
        let lead_stdev = prediction.score_stdev();
        samples.add(
            self.first_move,
            &Sample { size, ownership, sign, lead_stdev, surplus: score - lead, no_result },
        );
        if self.first_move.is_none() {
            samples.prediction = Some(prediction.clone().into());
        }
    }

    fn stats(&self, task: &Task, prediction: &Prediction) -> NodeStats {
        // Networks saw few lopsided games, and their lead drifts there where ownership does not.
        let size = task.game.size();
        let owned: f32 = size.points().map(|point| prediction.ownership[point]).sum();
        let counted = owned - self.color.sign() * self.area_komi;
        let tolerance = 3.0 + size.area() as f32 / 40.0;
        let lead = prediction.lead.clamp(counted - tolerance, counted + tolerance);
        let value = Value { win: prediction.win_rate(), lead }.seen_by(self.color);

        let weight = prediction.uncertainty.map_or(1.0, |expected| {
            let score_utility = ScoreUtility::new(size, value, task.params.score_weight);
            let off = Value { lead: value.lead + expected.score_error, ..value };
            let error = expected.value_error + score_utility.utility(off) - score_utility.utility(value);
            USUAL_ERROR / (error.min(2.0) + USUAL_ERROR / GREATEST_WEIGHT)
        });
        NodeStats::of(value, weight.powf(task.params.uncertainty_weighting))
    }

    /// The allowed moves, with priors that add up to one.
    fn moves(&self, task: &Task, prediction: &Prediction) -> Vec<(Move, f32)> {
        let wide_root_noise =
            if self.first_move.is_none() { task.limits.options.wide_root_noise } else { 0.0 };
        let power = (task.params.policy_temperature * (1.0 + 4.0 * wide_root_noise)).recip();
        let allowed = prediction.moves().filter(|&(mv, _)| self.allowed.contains(mv));
        let mut moves: Vec<_> = allowed.map(|(mv, prior)| (mv, prior.powf(power))).collect();
        let total = moves.iter().map(|(_, prior)| prior).sum::<f32>().max(f32::MIN_POSITIVE);
        for (_, prior) in &mut moves {
            *prior /= total;
        }
        moves
    }
}

fn root_position(task: &Task) -> Position {
    let mut position = Position::new(task.game, task.color);
    if position.passes().end_game() || task.limits.options.forgets_history {
        position.forget_moves();
    }
    position
}
