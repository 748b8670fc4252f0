//! The variety in self-play: rules, komi, handicaps, and players from careful to careless.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::go::{ByColor, Game, HandicapSource, KoRule, Komi, Move, Rules, Size, handicap};
use crate::network::Prediction;

pub struct Scenario {
    pub game: Game,
    pub players: ByColor<Player>,
    /// Whether the game goes on to two passes however early it is decided.
    pub is_played_out: bool,
}

pub struct Player {
    temperature: f32,
    /// How often a move is picked with little regard for the policy.
    whim: f64,
    /// The lead at which the player grows slack, and the deficit at which it tries hard. This keeps
    /// games close. Doing so by komi would let a student read the lead from the komi.
    slack_at: f32,
}

impl Scenario {
    pub fn random(size: Size, rng: &mut impl Rng) -> Scenario {
        let mut game = Scenario::random_terms(size, rng);
        let stones = match rng.random_range(0..100) {
            0..10 => handicap::fixed(size, rng.random_range(2..=9)),
            10..13 if size.lines() >= 13 => handicap::free(size, rng.random_range(7..=size.lines() - 2)),
            _ => None,
        };
        // A handicap game is lopsided for long, and teaches most once White has caught up.
        let is_played_out = stones.is_some() || rng.random_bool(0.4);
        if let Some(stones) = stones {
            game.chosen_komi = None;
            let source = HandicapSource::Certain(stones.len());
            game.place_handicap(stones.into_iter().collect(), source);
        }
        let slack_at = if rng.random_bool(0.8) { 0.5 * size.lines() as f32 } else { f32::INFINITY };
        let players = ByColor::from_fn(|_| Player::random(slack_at, rng));
        Scenario { game, players, is_played_out }
    }

    /// An empty board with rules and komi.
    pub fn random_terms(size: Size, rng: &mut impl Rng) -> Game {
        let mut game = Game::new(size);
        game.rules = match rng.random_range(0..100) {
            0..48 => Rules::Japanese,
            48..88 => Rules::Chinese,
            _ => Rules::TrompTaylor,
        }
        .into();
        game.rules.ko = match rng.random_range(0..10) {
            0 => KoRule::Simple,
            1 => KoRule::Positional,
            _ => KoRule::Situational,
        };
        let half_points = match rng.random_range(0..100) {
            0..80 => rng.random_range(13..=15),
            80..87 => 1,
            _ => 14 + rng.random_range(-2 * size.lines() as i32..=2 * size.lines() as i32),
        };
        game.chosen_komi = Komi::new(f64::from(half_points) / 2.0);
        game
    }
}

impl Player {
    fn random(slack_at: f32, rng: &mut impl Rng) -> Player {
        if rng.random_bool(0.05) {
            Player { temperature: rng.random_range(1.2..2.0), whim: 0.15, slack_at: f32::INFINITY }
        } else {
            Player { temperature: rng.random_range(0.55..0.95), whim: 0.015, slack_at }
        }
    }

    pub fn choose(&self, prediction: &Prediction, lead: f32, rng: &mut impl Rng) -> Move {
        let slack = (lead / self.slack_at).clamp(-1.5, 1.5);
        let whim = self.whim * f64::from(4f32.powf(slack));
        let temperature = if rng.random_bool(whim) { 4.0 } else { self.temperature * 1.6f32.powf(slack) };
        let oddness = rng.random::<f64>() / whim.min(0.03);
        match oddness {
            ..0.06 => Move::Pass,
            ..0.16 => prediction.legal.iter().choose(rng).map_or(Move::Pass, Move::Play),
            _ => prediction.sample(temperature, rng),
        }
    }
}

/// How much a position teaches, up to one. Decided games teach less, and routs least.
pub fn interest(prediction: &Prediction, size: Size) -> f32 {
    let is_open = (prediction.win_rate() - 0.5).abs() < 0.48;
    let margin = prediction.score / (2.0 * size.lines() as f32);
    if is_open { 1.0 } else { 0.12 + 0.3 / (1.0 + margin * margin) }
}

/// Komi to add for one label only, so that the student learns what komi does: mostly none, and
/// otherwise any amount, or about as much as makes the game even.
pub fn extra_komi(size: Size, black_lead: f32, rng: &mut impl Rng) -> f32 {
    let lines = size.lines() as f32;
    let noise = rng.random_range(-1.0..1.0f32);
    let points = match rng.random_range(0..100) {
        0..8 => noise.powi(3) * (6.0 * lines),
        8..16 => noise * lines,
        16..22 if black_lead.abs() < 3.0 * lines => black_lead + noise * lines / 3.0,
        _ => 0.0,
    };
    (2.0 * points).round() / 2.0
}
