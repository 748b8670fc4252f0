//! Life and death in the present position.

use super::reply::{Answer, say};
use crate::go::PointSet;
use crate::notation;
use crate::protocol::gtp::args::Args;
use crate::protocol::gtp::session::Session;
use crate::search::Limits;
use crate::solver::{Question, Solution, Solver, is_real_game};

/// Two lines for each problem: the answer with how sure it is, and the main line.
pub fn solve(session: &mut Session, args: Args) -> Answer {
    let target = if args.is_empty() { PointSet::EMPTY } else { PointSet::of(args.last(Args::point)?) };
    let game = session.engine.game();
    let player = &session.engine.player;
    let question = Question {
        to_move: Some(game.to_move()),
        target,
        is_real_game: is_real_game(game),
        ..Question::default()
    };
    let limits = Limits {
        stop: Some(session.interrupt.clone()),
        ..Solver::limits(player.settings.time, player.settings.visits)
    };
    let solutions = Solver::new(player.analyzer()).solve(game, &question, &limits);
    let solutions = solutions.map_err(|cause| format!("cannot solve: {cause}"))?;
    let describe = |solution: &Solution| {
        let line = notation::moves(game.size(), solution.line.iter().copied());
        format!("{}\n{}", solution.sentences(game.board()).join(" "), format!("line {line}").trim_end())
    };
    say(solutions.iter().map(describe).collect::<Vec<_>>().join("\n"))
}
