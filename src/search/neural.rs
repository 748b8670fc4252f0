//! Values leaves by a network, and steers by PUCT: a move is tried as often as its probability
//! and its results so far deserve.

use std::sync::{Arc, Mutex};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cache::{Cache, Evaluation, MOST_MOVES};
use super::evaluator::{Evaluator, Expansion, Root, Taste};
use super::limits::MoveSet;
use super::node::{Node, Offer, Value};
use super::ownership::Ownership;
use super::tree::Children;
use crate::go::{Move, life};
use crate::network::{Network, Position, ROOT_OPTIMISM, Runner, Symmetry};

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
    widening: f32,
    /// The legal moves of the position last run through the network.
    moves: Vec<(Move, f32)>,
    rng: Xoshiro256PlusPlus,
}

impl Neural {
    pub fn new(network: Arc<Network>, cache: Arc<Cache>, root: &Root, rng: Xoshiro256PlusPlus) -> Neural {
        let (widening, root) = (root.widening, root_position(root));
        Neural {
            runner: Runner::new(network),
            cache,
            position: root.clone(),
            root,
            depth: 0,
            widening,
            moves: Vec::new(),
            rng,
        }
    }

    fn run_network(&mut self, ownership: &Mutex<Ownership>) -> Value {
        let (color, size) = (self.position.to_move(), self.position.board().size());
        self.runner.optimism = if self.depth == 0 { ROOT_OPTIMISM } else { 1.0 };
        let prediction = self.runner.evaluate(&self.position, Symmetry::from_bits(self.rng.random()));
        if let Ok(mut ownership) = ownership.lock()
            && ownership.wants_samples()
        {
            size.points()
                .for_each(|point| ownership.sums[point] += prediction.ownership[point] * color.sign());
            ownership.lead_stdev_sum += prediction.score_stdev();
            ownership.samples += 1.0;
        }
        self.moves.clear();
        self.moves.extend(prediction.moves());

        // Networks saw few lopsided games, and their lead drifts there where ownership does not.
        let owned: f32 = size.points().map(|point| prediction.ownership[point]).sum();
        let counted = owned - color.sign() * self.position.area_komi();
        let tolerance = 3.0 + size.area() as f32 / 40.0;
        let lead = prediction.lead.clamp(counted - tolerance, counted + tolerance);
        Value { win: prediction.win_rate(), lead }.seen_by(color)
    }

    /// Keeps the likeliest of `moves`.
    fn shortlist(&mut self, allowed: MoveSet) -> [(Move, f32); MOST_MOVES] {
        let least = if allowed == MoveSet::ALL { LEAST_PRIOR } else { 0.0 };
        self.moves.retain(|&(mv, prior)| prior >= least && allowed.contains(mv));
        self.moves.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        std::array::from_fn(|rank| self.moves.get(rank).copied().unwrap_or((Move::Pass, 0.0)))
    }
}

fn root_position(root: &Root) -> Position {
    let mut position = Position::new(root.game, root.color);
    if position.passes().end_game() {
        position.forget_moves();
    }
    position
}

fn offer((mv, prior): (Move, f32)) -> Offer {
    Offer { mv, prior, prior_games: 0.0 }
}

impl Evaluator for Neural {
    fn set_root(&mut self, root: &Root, seed: u64) {
        (self.root, self.widening) = (root_position(root), root.widening);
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
        self.depth = 0;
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
        let penalty = if self.depth == 0 { UNTRIED_PENALTY_AT_ROOT } else { UNTRIED_PENALTY };
        let expected = taste.utility(color, parent.mean().for_opponent()) - penalty * f32::sqrt(tried_share);
        let tries_new_move = best_untried.0 >= 0.0 && expected + reach * best_untried.0 > best.0;
        if tries_new_move { best_untried.1 } else { best.1 }
    }

    fn play(&mut self, mv: Move) {
        self.position.play(mv);
        self.depth += 1;
    }

    fn is_game_over(&self) -> bool {
        self.position.passes().end_game()
    }

    fn evaluate(&mut self, expansion: Option<Expansion>, ownership: &Mutex<Ownership>) -> Value {
        if self.is_game_over() {
            if !self.position.rules().removes_dead_stones() {
                let area = life::counted_as_it_stands(self.position.board());
                return Value::exact(life::black_lead(&area) - self.position.area_komi());
            }
            // Players who disagree about dead stones play on, so that is what passing is worth.
            self.position.forget_moves();
        }
        if let Some(Expansion { allowed, is_root: true, offers }) = expansion {
            let value = self.run_network(ownership);
            offers.extend(self.moves.iter().copied().filter(|&(mv, _)| allowed.contains(mv)).map(offer));
            offers
                .iter_mut()
                .for_each(|offer| offer.prior = offer.prior.powf((1.0 + 4.0 * self.widening).recip()));
            let total: f32 = offers.iter().map(|offer| offer.prior).sum();
            offers.iter_mut().for_each(|offer| offer.prior /= total.max(f32::MIN_POSITIVE));
            return value;
        }
        let allowed = expansion.as_ref().map_or(MoveSet::ALL, |expansion| expansion.allowed);
        let key = (allowed == MoveSet::ALL).then(|| self.position.key());
        let evaluation = key.and_then(|key| self.cache.get(key)).unwrap_or_else(|| {
            let evaluation =
                Evaluation { value: self.run_network(ownership), moves: self.shortlist(allowed) };
            key.into_iter().for_each(|key| self.cache.insert(key, evaluation));
            evaluation
        });
        if let Some(Expansion { offers, .. }) = expansion {
            offers.extend(evaluation.moves.into_iter().filter(|&(_, prior)| prior > 0.0).map(offer));
        }
        evaluation.value
    }
}
