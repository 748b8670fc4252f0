//! One thread's board, and what it makes of the network's predictions.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Guide;
use super::cache::MOST_MOVES;
use super::node::Summary;
use super::taste::Taste;
use crate::go::{Color, Move, life};
use crate::locking::lock;
use crate::network::{Crew, Position, Prediction, Profile, ROOT_OPTIMISM, Runner, Symmetry};
use crate::search::limits::MoveSet;
use crate::search::samples::{Sample, Samples};
use crate::search::tree::Task;
use crate::search::value::Value;

/// An evaluation that expects about this error in its utility has a weight of one.
const USUAL_ERROR: f32 = 0.25;
const GREATEST_WEIGHT: f32 = 8.0;

/// A network, as far as the search needs one.
pub trait Oracle: Send {
    fn add(&mut self, position: &Position, symmetry: Symmetry, optimism: f32);

    /// Predicts for the positions that were added, in their order.
    fn run(&mut self, crew: Crew, profile: Profile) -> &[Prediction];
}

impl Oracle for Runner {
    fn add(&mut self, position: &Position, symmetry: Symmetry, optimism: f32) {
        self.optimism = optimism;
        Runner::add(self, position, symmetry);
    }

    fn run(&mut self, crew: Crew, profile: Profile) -> &[Prediction] {
        self.crew = crew;
        self.profile = profile;
        Runner::run(self)
    }
}

pub struct Evaluation {
    pub own: Summary,
    /// The likeliest first.
    pub moves: Vec<(Move, f32)>,
    pub is_abridged: bool,
}

pub struct Evaluator {
    pub position: Position,
    pub rng: Xoshiro256PlusPlus,
    root: Position,
    oracle: Box<dyn Oracle>,
    guide: Guide,
    /// For the positions that the oracle has been given.
    waiting: Vec<Question>,
}

/// What it takes to make use of a prediction.
struct Question {
    color: Color,
    area_komi: f32,
    allowed: MoveSet,
    /// The root has none.
    first_move: Option<Move>,
    is_whole: bool,
    /// Where the cache is to keep the answer.
    key: Option<u64>,
}

impl Evaluator {
    pub fn new(oracle: Box<dyn Oracle>, guide: Guide, task: &Task, seed: u64) -> Evaluator {
        let root = root_position(task);
        let rng = SeedableRng::seed_from_u64(seed);
        Evaluator { position: root.clone(), rng, root, oracle, guide, waiting: Vec::new() }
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
    pub fn count(&self) -> Option<Summary> {
        let position = &self.position;
        (position.passes().end_game() && !position.rules().removes_dead_stones()).then(|| {
            let area = life::counted_as_it_stands(position.board());
            Summary::of(Value::exact(life::black_lead(&area) - position.area_komi()), 1.0)
        })
    }

    fn cache_key(&self, task: &Task, position_key: u64) -> u64 {
        let profile = self.guide.network.is_human_style().then_some(task.limits.style.profile);
        BuildHasherDefault::<DefaultHasher>::new().hash_one((position_key, profile))
    }

    pub fn recall(&self, task: &Task, position_key: u64) -> Option<Evaluation> {
        self.guide.cache.get(self.cache_key(task, position_key))
    }

    /// Puts the position after `line` in the queue. With its key the answer is abridged, and cached.
    pub fn ask(&mut self, task: &Task, line: &[Move], position_key: Option<u64>) {
        // Players who disagree about dead stones play on, so that is what two passes are worth.
        if self.position.passes().end_game() {
            self.position.forget_moves();
        }
        let optimism = if line.is_empty() { ROOT_OPTIMISM } else { 1.0 };
        self.oracle.add(&self.position, Symmetry::from_bits(self.rng.random()), optimism);
        let allowed = task.allowed(line.len());
        self.waiting.push(Question {
            color: self.position.to_move(),
            area_komi: self.position.area_komi(),
            allowed,
            first_move: line.first().copied(),
            is_whole: position_key.is_none(),
            key: position_key.filter(|_| allowed == MoveSet::ALL).map(|key| self.cache_key(task, key)),
        });
    }

    /// Evaluates the queue.
    pub fn answers(&mut self, task: &Task, crew: Crew, samples: &Mutex<Samples>) -> Vec<Evaluation> {
        let answer = |(question, prediction): (Question, &Prediction)| {
            question.sample(task, prediction, samples);
            let mut moves = question.moves(task, prediction);
            let is_abridged = !question.is_whole && moves.len() > MOST_MOVES;
            let likelier = |a: &(Move, f32), b: &(Move, f32)| b.1.total_cmp(&a.1);
            if is_abridged {
                moves.select_nth_unstable_by(MOST_MOVES, likelier);
                moves.truncate(MOST_MOVES);
            }
            moves.sort_by(likelier);
            let evaluation = Evaluation { own: question.summary(task, prediction), moves, is_abridged };
            if let Some(key) = question.key {
                self.guide.cache.insert(key, &evaluation);
            }
            evaluation
        };
        self.waiting.drain(..).zip(self.oracle.run(crew, task.limits.style.profile)).map(answer).collect()
    }
}

impl Question {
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
            samples.instinct = Some(prediction.clone().into());
        }
    }

    fn summary(&self, task: &Task, prediction: &Prediction) -> Summary {
        // Networks saw few lopsided games, and their lead drifts there where ownership does not.
        let size = task.game.size();
        let owned: f32 = size.points().map(|point| prediction.ownership[point]).sum();
        let counted = owned - self.color.sign() * self.area_komi;
        let tolerance = 3.0 + size.area() as f32 / 40.0;
        let lead = prediction.lead.clamp(counted - tolerance, counted + tolerance);
        let value = Value { win: prediction.win_rate(), lead }.seen_by(self.color);

        let weight = prediction.uncertainty.map_or(1.0, |expected| {
            let taste = Taste::new(size, value, task.params.score_weight);
            let off = Value { lead: value.lead + expected.score_error, ..value };
            let error = expected.value_error + taste.utility(off) - taste.utility(value);
            USUAL_ERROR / (error.min(2.0) + USUAL_ERROR / GREATEST_WEIGHT)
        });
        Summary::of(value, weight.powf(task.params.uncertainty_weighting))
    }

    /// The allowed moves, with odds that add up to one.
    fn moves(&self, task: &Task, prediction: &Prediction) -> Vec<(Move, f32)> {
        let widening = if self.first_move.is_none() { task.limits.style.widening } else { 0.0 };
        let power = (task.params.policy_temperature * (1.0 + 4.0 * widening)).recip();
        let allowed = prediction.moves().filter(|&(mv, _)| self.allowed.contains(mv));
        let mut moves: Vec<_> = allowed.map(|(mv, odds)| (mv, odds.powf(power))).collect();
        let total = moves.iter().map(|(_, odds)| odds).sum::<f32>().max(f32::MIN_POSITIVE);
        for (_, odds) in &mut moves {
            *odds /= total;
        }
        moves
    }
}

fn root_position(task: &Task) -> Position {
    let mut position = Position::new(task.game, task.color);
    if position.passes().end_game() || task.limits.style.forgets_history {
        position.forget_moves();
    }
    position
}
