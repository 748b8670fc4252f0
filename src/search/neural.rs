//! Values leaves by a network, and steers by PUCT: a move is tried as often as its probability
//! and its results so far deserve.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cache::{Cache, Evaluation, MOST_MOVES};
use super::evaluator::{Evaluator, Expansion, Root, Taste};
use super::limits::{Detail, MoveSet, Style};
use super::node::{Node, Offer, Value};
use super::samples::{Sample, Samples};
use super::tree::Children;
use crate::go::{Color, Move, Size, life};
use crate::network::{Crew, Network, Position, Prediction, ROOT_OPTIMISM, Runner, Symmetry};

const EXPLORATION: f32 = 1.0;
/// Exploration grows with the logarithm of the visits, from about this many on.
const EXPLORATION_BASE: f32 = 500.0;
const EXPLORATION_GROWTH: f32 = 0.45;
/// How much worse than its parent an untried move is taken to be (first-play urgency).
const UNTRIED_PENALTY: f32 = 0.2;
const UNTRIED_PENALTY_AT_ROOT: f32 = 0.1;
/// Below the root, less likely moves are left out of the tree.
const LEAST_PRIOR: f32 = 0.0005;

pub struct Neural {
    runner: Runner,
    cache: Arc<Cache>,
    root: Position,
    position: Position,
    depth: usize,
    first_move: Option<Move>,
    style: Style,
    /// The leaves whose positions are in the runner's line.
    waiting: Vec<Leaf>,
    network: Arc<Network>,
    rng: Xoshiro256PlusPlus,
}

/// What it takes to make use of a prediction.
struct Leaf {
    color: Color,
    area_komi: f32,
    allowed: MoveSet,
    /// The root has none.
    first_move: Option<Move>,
    /// Where the cache is to keep it.
    key: Option<u64>,
}

impl Neural {
    pub fn new(network: Arc<Network>, cache: Arc<Cache>, root: &Root, rng: Xoshiro256PlusPlus) -> Neural {
        let (runner, style, root) = (Runner::new(network.clone()), root.style, root_position(root));
        let (position, waiting) = (root.clone(), Vec::new());
        Neural { runner, cache, position, root, depth: 0, first_move: None, style, waiting, network, rng }
    }

    fn cache_key(&self) -> u64 {
        let profile = self.network.is_human_style().then_some(self.style.profile);
        BuildHasherDefault::<DefaultHasher>::new().hash_one((self.position.key(), profile))
    }
}

impl Leaf {
    fn value(&self, size: Size, prediction: &Prediction, samples: &Mutex<Samples>) -> Value {
        if let Ok(mut samples) = samples.lock() {
            let Prediction { ref ownership, score, lead, no_result, .. } = *prediction;
            let (sign, lead_stdev) = (self.color.sign(), prediction.score_stdev());
            samples.add(
                self.first_move,
                &Sample { size, ownership, sign, lead_stdev, surplus: score - lead, no_result },
            );
            if self.first_move.is_none() {
                samples.instinct = Some(prediction.clone().into());
            }
        }
        // Networks saw few lopsided games, and their lead drifts there where ownership does not.
        let owned: f32 = size.points().map(|point| prediction.ownership[point]).sum();
        let counted = owned - self.color.sign() * self.area_komi;
        let tolerance = 3.0 + size.area() as f32 / 40.0;
        let lead = prediction.lead.clamp(counted - tolerance, counted + tolerance);
        Value { win: prediction.win_rate(), lead }.seen_by(self.color)
    }

    /// The likeliest moves.
    fn shortlist(&self, prediction: &Prediction) -> [(Move, f32); MOST_MOVES] {
        let least = if self.allowed == MoveSet::ALL { LEAST_PRIOR } else { 0.0 };
        let mut moves: Vec<_> =
            prediction.moves().filter(|&(mv, prior)| prior >= least && self.allowed.contains(mv)).collect();
        moves.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        std::array::from_fn(|rank| moves.get(rank).copied().unwrap_or((Move::Pass, 0.0)))
    }

    /// Every move, with its odds evened out by `widening`.
    fn root_offers(&self, prediction: &Prediction, widening: f32) -> Vec<Offer> {
        let allowed = prediction.moves().filter(|&(mv, _)| self.allowed.contains(mv));
        let moves: Vec<_> =
            allowed.map(|(mv, prior)| (mv, prior.powf((1.0 + 4.0 * widening).recip()))).collect();
        let total = moves.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
        moves.into_iter().map(|(mv, weight)| offer((mv, weight / total))).collect()
    }
}

fn offers_of(evaluation: &Evaluation) -> impl Iterator<Item = Offer> {
    evaluation.moves.into_iter().filter(|&(_, prior)| prior > 0.0).map(offer)
}

fn root_position(root: &Root) -> Position {
    let mut position = Position::new(root.game, root.color);
    if position.passes().end_game() || root.style.forgets_history {
        position.forget_moves();
    }
    position
}

fn offer((mv, prior): (Move, f32)) -> Offer {
    Offer { mv, prior, prior_games: 0.0 }
}

impl Evaluator for Neural {
    fn set_root(&mut self, root: &Root, seed: u64) {
        (self.root, self.style) = (root_position(root), root.style);
        self.position.clone_from(&self.root);
        self.rng = SeedableRng::seed_from_u64(seed);
    }

    fn taste(&self, root: Value) -> Taste {
        let scale = 0.75 * self.root.board().size().lines() as f32;
        // A centre a little nearer to zero makes a leader careful and a trailer bold.
        Taste::WinsAndPoints { center: root.lead - (0.2 * root.lead).clamp(-scale, scale), scale }
    }

    fn visits_before_expansion(&self) -> u32 {
        0
    }

    fn return_to_root(&mut self) {
        self.position.return_to(&self.root);
        (self.depth, self.first_move) = (0, None);
    }

    fn select(&self, parent: &Node, children: Children, taste: Taste) -> usize {
        let color = self.position.to_move();
        let visits = parent.visits() as f32;
        let reach = (EXPLORATION + EXPLORATION_GROWTH * (visits / EXPLORATION_BASE).ln_1p())
            * (visits - 0.99).max(0.01).sqrt();
        let (mut best, mut best_untried, mut tried_share) = ((f32::MIN, 0), (f32::MIN, 0), 0.0);
        for (index, node) in children.nodes.iter().enumerate() {
            let (prior, own, pending) = (node.offer().prior, node.visits() as f32, node.in_flight() as f32);
            if own + pending == 0.0 {
                best_untried = if prior > best_untried.0 { (prior, index) } else { best_untried };
                continue;
            }
            tried_share += prior;
            let utility = (own * taste.utility(color, node.mean()) - 1.4 * pending) / (own + pending);
            let urgency = utility + reach * prior / (1.0 + own + pending);
            best = if urgency > best.0 { (urgency, index) } else { best };
        }
        let penalty = if self.depth == 0 {
            self.style.untried_penalty.unwrap_or(UNTRIED_PENALTY_AT_ROOT)
        } else {
            UNTRIED_PENALTY
        };
        let expected = taste.utility(color, parent.mean().for_opponent()) - penalty * f32::sqrt(tried_share);
        let tries_new_move = best_untried.0 >= 0.0 && expected + reach * best_untried.0 > best.0;
        if tries_new_move { best_untried.1 } else { best.1 }
    }

    fn play(&mut self, mv: Move) {
        self.position.play(mv);
        (self.depth, self.first_move) = (self.depth + 1, self.first_move.or(Some(mv)));
    }

    fn is_game_over(&self) -> bool {
        self.position.passes().end_game()
    }

    fn evaluate(&mut self, expansion: Option<Expansion>, _: &Mutex<Samples>) -> Option<Value> {
        if self.is_game_over() {
            if !self.position.rules().removes_dead_stones() {
                let area = life::counted_as_it_stands(self.position.board());
                return Some(Value::exact(life::black_lead(&area) - self.position.area_komi()));
            }
            // Players who disagree about dead stones play on, so that is what passing is worth.
            self.position.forget_moves();
        }
        let (allowed, is_root) =
            expansion.as_ref().map_or((MoveSet::ALL, false), |asked| (asked.allowed, asked.is_root));
        let key = (allowed == MoveSet::ALL && !is_root).then(|| self.cache_key());
        let needs_sample = self.depth == 1 && self.style.detail == Detail::MoveOwnership;
        if let Some(known) = key.filter(|_| !needs_sample).and_then(|key| self.cache.get(key)) {
            expansion.into_iter().for_each(|expansion| expansion.offers.extend(offers_of(&known)));
            return Some(known.value);
        }
        self.runner.optimism = if is_root { ROOT_OPTIMISM } else { 1.0 };
        self.runner.add(&self.position, Symmetry::from_bits(self.rng.random()));
        let (color, area_komi) = (self.position.to_move(), self.position.area_komi());
        self.waiting.push(Leaf { color, area_komi, allowed, first_move: self.first_move, key });
        None
    }

    fn batch(&self) -> usize {
        self.network.batch(self.root.board().size())
    }

    fn catch_up(&mut self, crew: Crew, samples: &Mutex<Samples>, deliver: &mut dyn FnMut(Value, &[Offer])) {
        (self.runner.crew, self.runner.profile) = (crew, self.style.profile);
        for (leaf, prediction) in self.waiting.drain(..).zip(self.runner.run()) {
            let value = leaf.value(self.root.board().size(), prediction, samples);
            if leaf.first_move.is_none() {
                deliver(value, &leaf.root_offers(prediction, self.style.widening));
            } else {
                let evaluation = Evaluation { value, moves: leaf.shortlist(prediction) };
                leaf.key.into_iter().for_each(|key| self.cache.insert(key, evaluation));
                deliver(value, &offers_of(&evaluation).collect::<Vec<_>>());
            }
        }
    }
}
