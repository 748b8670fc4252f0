//! What a position beside a pass comes to in the count.
//!
//! A pass is blamed only for what can be had: what is left is played out, and the judge counts the result.

use super::explanation::LONGEST_LINE;
use super::position_eval::{Ending, PositionEval};
use crate::go::{Color, Game, Move};
use crate::scoring::{EndgameStatus, Scorer};
use crate::search::{MoveCosts, Report};

/// A game that takes more moves than this to finish was not near its end.
const MOST_MOVES: usize = 40;

/// Searches for a player, with these costs on its moves.
pub type Search<'a> = &'a dyn Fn(&Game, Color, MoveCosts) -> Report;

/// Fills in [`PositionEval::ending`], and the line that leads to that count.
pub fn count(eval: &mut PositionEval, scorer: &Scorer, game: &Game, mover: Color, search: Search) {
    let verdict = scorer.verdict(game.board());
    let status = EndgameStatus::new(game, &verdict);
    // A seki that reading could not confirm is still no reason to play on.
    let is_settled = status.is_settled_for(game, mover) && (verdict.unsure - status.count.seki).is_empty();
    let as_it_stands = || (vec![Move::Pass], lead(scorer, game));
    let finished = if is_settled || game.passes().end_game() {
        Some(as_it_stands())
    } else if status.is_in_mid_game {
        None
    } else {
        // With the borders closed, only a ko goes on for so long, and it shows no gain for either player.
        play_out(scorer, game.clone(), mover, search).or_else(|| (!status.is_open).then(as_it_stands))
    };
    eval.ending = finished.as_ref().map_or(Ending::Open, |&(_, lead)| Ending::Counted(lead));
    if let Some((line, _)) = finished {
        eval.explanation = None;
        eval.best_moves = vec![line[0]];
        eval.line = line.into_iter().take(LONGEST_LINE).collect();
    }
}

fn lead(scorer: &Scorer, game: &Game) -> f32 {
    scorer.count(game).lead(game, game.rules) as f32
}

/// The moves up to the second pass, and Black's lead then.
fn play_out(scorer: &Scorer, mut game: Game, mut mover: Color, search: Search) -> Option<(Vec<Move>, f32)> {
    let mut line = Vec::new();
    while !game.passes().end_game() {
        let is_final = game.passes().would_end_game(mover);
        let (status, mut costs) = scorer.endgame(&game, &game, mover, is_final);
        // What a few visits find there is more often a mirage than a tesuji.
        status.forbid_invasions(&game, mover, &mut costs);
        let mv = search(&game, mover, costs).best().mv;
        game.play(mover, mv).ok().filter(|()| line.len() < MOST_MOVES)?;
        line.push(mv);
        mover = !mover;
    }
    Some((line, lead(scorer, &game)))
}
