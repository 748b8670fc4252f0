//! The variety in self-play: rules, komi, handicaps, and players from careful to careless.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::go::{ByColor, Game, KoRule, Komi, Move, Rules, Size, handicap};
use crate::network::Prediction;

pub struct Scenario {
    pub game: Game,
    pub players: ByColor<Player>,
}

pub struct Player {
    temperature: f32,
    /// How often a move is picked with little regard for the policy.
    whim: f64,
}

impl Scenario {
    pub fn random(size: Size, rng: &mut impl Rng) -> Scenario {
        let mut game = Game::new(size);
        game.rules = match rng.random_range(0..100) {
            0..48 => Rules::Japanese,
            48..88 => Rules::Chinese,
            _ => Rules::TrompTaylor,
        };
        game.ko_rule = match rng.random_range(0..10) {
            0 => KoRule::Simple,
            1 => KoRule::Positional,
            _ => KoRule::Situational,
        };
        let stones = handicap::fixed(size, rng.random_range(2..=9)).filter(|_| rng.random_bool(0.16));
        if let Some(stones) = stones {
            game.place_handicap(stones.into_iter().collect());
        } else {
            let spread = if rng.random_bool(0.7) { 1 } else { size.lines() as i32 * 2 };
            game.chosen_komi = Komi::new(f64::from(14 + rng.random_range(-spread..=spread)) / 2.0);
        }
        Scenario { game, players: ByColor::from_fn(|_| Player::random(rng)) }
    }
}

impl Player {
    fn random(rng: &mut impl Rng) -> Player {
        if rng.random_bool(0.08) {
            Player { temperature: rng.random_range(1.2..2.0), whim: 0.15 }
        } else {
            Player { temperature: rng.random_range(0.6..1.1), whim: 0.025 }
        }
    }

    pub fn choose(&self, prediction: &Prediction, rng: &mut impl Rng) -> Move {
        let temperature = if rng.random_bool(self.whim) { 4.0 } else { self.temperature };
        match rng.random_range(0..1000) {
            0..2 => Move::Pass,
            2..5 => prediction.legal.iter().choose(rng).map_or(Move::Pass, Move::Play),
            _ => prediction.sample(temperature, rng),
        }
    }
}
