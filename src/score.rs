//! Counts the games in files.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::engine::{Config, Engine};
use crate::go::{Color, Move, Point, PointSet};
use crate::{batch, notation};

/// Prints each game's board and count, or one line of JSON for each. A folder stands for its records.
pub fn run(
    config: &Config,
    games: &[PathBuf],
    as_json: bool,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new(Config { autosave: None, may_use_fetched: false, ..config.clone() })?;
    batch::each_game(games, |path, bytes| {
        batch::warn(path, &engine.load_sgf(bytes, None)?);
        let text = if as_json { to_json(&mut engine, path).to_string() } else { to_text(&mut engine, path) };
        Ok(writeln!(output, "{text}")?)
    })
}

fn to_text(engine: &mut Engine, path: &Path) -> String {
    let count = engine.count();
    let sheet = engine.score_sheet();
    let game = engine.game();
    let mark = |point: Point| match game.board().cell(point).color() {
        Some(color) => count.dead.contains(point).then_some(['x', 'o'][color as usize]),
        None => {
            let owner =
                Color::BOTH.into_iter().find(|&color| count.territory(color, game.rules).contains(point));
            owner.map(|color| ['b', 'w'][color as usize])
        }
    };
    let recorded = engine.record().result.as_ref().map(|result| format!("The record says: {result:.40}\n"));
    format!(
        "{}\n{}\nX is Black and O White, x and o are dead, and b and w are territory.\n\n{sheet}\n{}",
        path.display(),
        notation::drawing(game, mark),
        recorded.unwrap_or_default()
    )
}

fn to_json(engine: &mut Engine, path: &Path) -> Value {
    let count = engine.count();
    let score = engine.score();
    let unsure = engine.unsure_stones();
    let is_estimate = engine.is_score_estimated();
    let game = engine.game();
    let list = |points: PointSet| {
        points.iter().map(|point| notation::vertex(game.size(), Move::Play(point))).collect::<Vec<_>>()
    };
    let [black, white] = Color::BOTH.map(|color| {
        let tally = count.tally(game, color, game.rules);
        json!({
            "name": engine.record().player(color),
            "points": list(count.territory(color, game.rules)),
            "territory": tally.territory,
            "captures": tally.captures,
            "deadStones": tally.dead_stones,
            "livingStones": tally.living_stones,
            "komi": tally.komi,
            "handicapPoints": tally.handicap_points,
            "total": tally.total(),
        })
    });
    json!({
        "file": path.to_string_lossy(),
        "size": game.size().lines(),
        "rules": game.rules.nearest().to_string(),
        "komi": game.komi().points(),
        "result": score.to_string(),
        "recordedResult": engine.record().result,
        "isEstimate": is_estimate,
        "dead": list(count.dead),
        "unsure": list(unsure),
        "black": black,
        "white": white,
    })
}
