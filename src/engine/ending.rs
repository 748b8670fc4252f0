//! How far a game is from its end: which points are settled, and when to give up.

use crate::go::{Color, Count, Game, PointSet};
use crate::judge::Verdict;
use crate::search::Candidate;

/// A surrounded point that is owned less surely than this may still be invaded.
const SECURE: f32 = 0.5;
/// A neutral point that is owned more surely than this lies behind an open border.
const NEARLY_TERRITORY: f32 = 0.7;

/// The board as a player who thinks of passing sees it.
pub struct Survey {
    pub count: Count,
    /// Territory that nobody gains by playing in.
    pub settled: PointSet,
    /// Whether borders are still to be closed, or the game has hardly begun.
    pub is_open: bool,
    /// Whether much of what is surrounded could still change hands.
    pub is_undecided: bool,
    /// Whether so much is open that counting only what is enclosed would say little.
    pub is_in_mid_game: bool,
    /// Where a move may still gain something.
    contested: PointSet,
}

impl Survey {
    pub fn new(game: &Game, verdict: &Verdict) -> Survey {
        let count = Count::with_prisoners(game, verdict.dead);
        let (mut settled, mut unfenced) = (count.seki - game.board().occupied(), PointSet::EMPTY);
        for color in Color::BOTH {
            settled |= verdict.owned(count.surrounded[color], color, SECURE);
            unfenced |= verdict.owned(count.neutral - count.living[!color].grown(), color, NEARLY_TERRITORY);
        }
        let living = count.living[Color::Black] | count.living[Color::White];
        let surrounded = count.surrounded[Color::Black] | count.surrounded[Color::White];
        let size = game.size();
        let is_nearly_empty =
            game.board().occupied().len() < (size.area() / 5).min(2 * size.lines() - 2).max(1);
        let is_undecided = is_nearly_empty || (surrounded - settled).len() > size.area() / 5;
        let is_open = is_nearly_empty || !unfenced.is_empty() || !(count.neutral - living.grown()).is_empty();
        if is_nearly_empty {
            settled = PointSet::EMPTY;
        }
        let contested = count.neutral | if is_undecided { surrounded - settled } else { PointSet::EMPTY };
        let open_space =
            count.neutral - (count.living[Color::Black].grown() & count.living[Color::White].grown());
        let is_in_mid_game = is_nearly_empty || is_open && open_space.len() > size.area() / 8;
        Survey { count, settled, is_open, is_undecided, is_in_mid_game, contested }
    }

    /// The contested points that `color` can take without going into atari.
    pub fn worthwhile(&self, game: &Game, color: Color) -> PointSet {
        let points = (self.contested & game.fresh_points(color)).iter();
        points.filter(|&point| game.board().liberties_after::<2>(color, point) == 2).collect()
    }

    /// The points where `color` works towards capturing the opponent's dead stones.
    pub fn clean_up(&self, game: &Game, color: Color) -> PointSet {
        (self.count.dead & game.board().stones(!color)).grown() & game.fresh_points(color)
    }

    pub fn is_won_by(&self, game: &Game, color: Color) -> bool {
        let as_it_stands = (!game.rules.removes_dead_stones()).then(|| Count::new(game, PointSet::EMPTY));
        as_it_stands.as_ref().unwrap_or(&self.count).outcome(game, game.rules).winner() == Some(color)
    }
}

/// Whether the game is lost even with the best move, and far enough along to say so.
pub fn is_hopeless(game: &Game, color: Color, best: &Candidate, threshold: f32) -> bool {
    let board = game.board();
    let stones_played = board.occupied().len() as u32 + board.captures(color) + board.captures(!color);
    let patience = if started_behind(game, color) { 0.6 } else { 0.2 };
    best.win_rate < threshold
        && best.lead < -2.0
        && stones_played as f32 >= patience * game.size().area() as f32
}

fn started_behind(game: &Game, color: Color) -> bool {
    const STONE: f64 = 14.0;
    const FAIR_KOMI: f64 = 7.0;
    let stones = game.handicap().max(1);
    let black_advantage = (stones - 1) as f64 * STONE + FAIR_KOMI - game.komi().points();
    black_advantage * f64::from(color.sign()) < -STONE / 2.0
}
