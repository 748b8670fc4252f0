//! When to give up.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::handicap::starting_deficit;
use crate::go::{Color, Game};
use crate::search::Candidate;
use crate::system::lock;

/// A close game is given up at so many hopeless turns running.
const HOPELESS_TURNS: usize = 3;
/// It is late in a game when stones have been played on this share of the board.
const LATE: f32 = 0.6;
/// In points. A smaller deficit at the start is no handicap.
const HALF_A_MOVE: f32 = 7.0;
const REMEMBERED_TURNS: usize = 64;

/// The number of events so far, the board's hash and the player to move.
type TurnKey = (usize, u64, Color);

/// How readily a player gives up.
#[derive(Clone, Copy, PartialEq)]
pub enum ResignPolicy {
    Usual,
    /// Only a rout, late in the game.
    Late,
    Never,
}

/// The latest hopeless turns. They are known by their positions, because many clients clear the board
/// and replay the game for each move.
#[derive(Default)]
pub struct ResignTracker(Mutex<VecDeque<TurnKey>>);

impl ResignTracker {
    /// Takes note of a search's best move, and says whether it is time to resign.
    pub fn should_resign(
        &self,
        game: &Game,
        color: Color,
        best: &Candidate,
        threshold: f32,
        policy: ResignPolicy,
    ) -> bool {
        let area = game.size().area() as f32;
        let deficit =
            Some(starting_deficit(game, color)).filter(|&deficit| deficit > HALF_A_MOVE).unwrap_or(0.0);
        let is_hopeless = best.win_rate < threshold && best.lead < -(1.5 + area / 100.0);
        let mut hopeless = lock(&self.0);
        let now = (game.events().len(), game.board().hash(), color);
        hopeless.retain(|&turn| turn != now);
        if !is_hopeless {
            return false;
        }
        hopeless.truncate(REMEMBERED_TURNS);
        hopeless.push_front(now);

        let board = game.board();
        let stones_played = board.occupied().len() as u32 + board.captures(color) + board.captures(!color);
        // Whoever gives a handicap is meant to be behind for most of the game.
        let patience = area * if deficit > 0.0 { LATE } else { 0.2 };
        let is_rout = best.lead < -(area / 4.0 + deficit);
        let running = 1 + earlier_turns(game, color).take_while(|turn| hopeless.contains(turn)).count();
        let played = stones_played as f32;
        let has_lasted = running >= HOPELESS_TURNS;
        match policy {
            ResignPolicy::Usual => is_rout && played >= patience / 2.0 || has_lasted && played >= patience,
            ResignPolicy::Late => is_rout && has_lasted && played >= LATE * area,
            ResignPolicy::Never => false,
        }
    }
}

/// The latest first.
fn earlier_turns(game: &Game, color: Color) -> impl Iterator<Item = TurnKey> {
    let events = game.events().iter().enumerate().rev();
    let own = events.filter(move |(_, event)| event.as_move().is_some_and(|(mover, _)| mover == color));
    own.map(move |(index, _)| (index, game.situations()[index].0, color))
}
