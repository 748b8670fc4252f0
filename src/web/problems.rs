//! Life and death for the page. `page/api.js` describes the same shapes.

use serde::Serialize;

use super::host::Host;
use crate::go::Game;
use crate::notation::indices::{Side, indices, indices_of};
use crate::record::{Cursor, GameTree};
use crate::search::{Limits, Stop};
use crate::solver::{self, Question, Solver};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    to_move: Side,
    defender: Side,
    target: Vec<usize>,
    outcome: String,
    moves: Vec<Option<usize>>,
    line: Vec<Option<usize>>,
    proved: bool,
    sentences: [String; 2],
}

/// What a problem's record says beside its stones.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Posed {
    to_move: Option<Side>,
    target: Vec<usize>,
    is_real_game: bool,
    /// The record's own.
    answer: Vec<Option<usize>>,
}

#[derive(Serialize)]
pub struct Shape {
    name: &'static str,
    grade: &'static str,
    sgf: String,
}

pub fn solve(host: &Host, game: &Game, question: &Question, stop: Stop) -> Result<Vec<Solution>, String> {
    let limits = Limits { stop: Some(stop), ..Solver::limits(host.time(), host.visits()) };
    let solutions =
        Solver::new(host.analyzer()).solve(game, question, &limits).map_err(|cause| format!("{cause}."))?;
    let size = game.size();
    let spell = |solution: solver::Solution| Solution {
        to_move: solution.to_move.into(),
        defender: solution.defender.into(),
        target: indices_of(size, solution.target),
        outcome: solution.outcome.to_string(),
        moves: indices(size, &solution.moves),
        line: indices(size, &solution.line),
        proved: solution.is_proved,
        sentences: solution.sentences(game.board()),
    };
    Ok(solutions.into_iter().map(spell).collect())
}

/// The problem's position alone, without what would give its answer away.
pub fn pose(tree: &GameTree) -> Result<(Cursor, Posed), String> {
    let (game, question) = solver::pose(tree, None).map_err(|cause| format!("{cause}."))?;
    let answer = if question.is_real_game { Vec::new() } else { solver::recorded_answer(tree) };
    let posed = Posed {
        to_move: question.to_move.map(Side::from),
        target: indices_of(game.size(), question.target),
        is_real_game: question.is_real_game,
        answer: indices(game.size(), &answer),
    };
    Ok((Cursor::new(GameTree::of_position(game.board(), question.to_move.unwrap_or(game.to_move()))), posed))
}

pub fn shapes() -> Vec<Shape> {
    solver::shapes().map(|solver::Shape { name, grade, sgf }| Shape { name, grade, sgf }).collect()
}
