//! Giving a handicap. An engine that expects perfect replies sees no way to catch up, so the network is told that the
//! opponent searches less. KataGo calls that the playout doubling advantage.

use std::sync::Mutex;

use crate::go::{Color, Game};
use crate::system::lock;

/// Networks have not learned what more than this means.
const GREATEST_ADVANTAGE: f32 = 2.75;
const STEP: f32 = 0.125;
/// Below these win rates it sees no hope, and above them it need not gamble.
const LEAST_WIN_RATE: f32 = 0.05;
const GREATEST_WIN_RATE: f32 = 0.25;

/// The points that handicap and komi put `color` behind by. They are negative for the other player.
pub fn starting_deficit(game: &Game, color: Color) -> f32 {
    const FAIR_KOMI: f32 = 7.0;
    let stone = if game.rules.counts_territory() { 14.0 } else { 15.0 };
    let extra_stones = game.handicap_facing(color).saturating_sub(1) as f32;
    -color.sign() * (extra_stones * stone + FAIR_KOMI - game.points_for_white(color) as f32)
}

/// A turn, by the number of events before it and the board's hash, and the advantage for the one after it.
type Plan = (usize, u64, f32);

/// Steers the advantage from turn to turn. It knows a game by its positions, because many clients replay it for each move.
#[derive(Default)]
pub struct AdvantageTracker(Mutex<Option<Plan>>);

impl AdvantageTracker {
    /// The doublings that `color` is to be given now. `per_point` of its deficit is the most that it gets.
    pub fn advantage(&self, game: &Game, color: Color, per_point: f32) -> f32 {
        let area = game.size().area() as f32;
        // A point counts for more on a small board.
        let scaling = (361.0 / area).powf(0.75);
        let beyond_even = starting_deficit(game, color) - (4.0 / scaling).max(2.0);
        if beyond_even <= 0.0 || game.size().lines() <= 7 {
            return 0.0;
        }
        let cap = ((per_point * beyond_even * scaling).min(GREATEST_ADVANTAGE) / STEP).round() * STEP;
        let is_of_this_game = |&(events, hash, _): &Plan| {
            !game.board().stones(color).is_empty()
                && game.situations().get(events).is_some_and(|it| it.0 == hash)
        };
        lock(&self.0).filter(is_of_this_game).map_or(cap, |plan| plan.2.clamp(0.0, cap))
    }

    /// Takes note of the win rate that a search with this advantage has found.
    pub fn record(&self, game: &Game, advantage: f32, win_rate: f32) {
        let change = f32::from(win_rate < LEAST_WIN_RATE) - f32::from(win_rate > GREATEST_WIN_RATE);
        *lock(&self.0) = Some((game.events().len(), game.board().hash(), advantage + change * STEP));
    }
}
