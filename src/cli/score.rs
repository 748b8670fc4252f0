//! `hoshi score`: each game's board and count, as text or as a line of JSON.

use std::io::Write;

use serde_json::{Value, json};

use super::games::{Batch, Fallible, Loaded};
use crate::analyzer::Analyzer;
use crate::go::{Color, Move, Point, PointSet};
use crate::notation;
use crate::scoring::{ROWS, Score, Scorer};

pub fn run(analyzer: &Analyzer, batch: &Batch, mut output: impl Write) -> Fallible {
    let scorer = Scorer::new(analyzer);
    batch.each_file(|_, games| {
        for loaded in games.flatten() {
            let score = scorer.score(&loaded.game);
            writeln!(
                output,
                "{}",
                if batch.as_json { to_json(&loaded, &score) } else { to_text(&loaded, &score) }
            )?;
        }
        Ok(())
    })
}

fn to_text(Loaded { title, tree, game, .. }: &Loaded, score: &Score) -> String {
    let mark = |point: Point| match game.board().cell(point).color() {
        Some(color) => score.count.dead.contains(point).then_some(['x', 'o'][color as usize]),
        None => {
            let owner = Color::BOTH
                .into_iter()
                .find(|&color| score.count.territory(color, game.rules).contains(point));
            owner.map(|color| ['b', 'w'][color as usize])
        }
    };
    let mut lines = vec![
        title.clone(),
        notation::drawing(game, mark),
        "X is Black and O White, x and o are dead, and b and w are territory.\n".into(),
        score.table(game),
    ];
    lines.extend(tree.result().map(|result| format!("The record says: {result:.40}")));
    lines.extend(tree.notes(game));
    lines.join("\n") + "\n"
}

fn to_json(loaded: &Loaded, score: &Score) -> String {
    let game = &loaded.game;
    let list = |points: PointSet| {
        points.iter().map(|point| game.size().vertex(Move::Play(point))).collect::<Value>()
    };
    let [black, white] = Color::BOTH.map(|color| {
        let tally = score.count.tally(game, color, game.rules);
        let mut player = json!({ "name": loaded.tree.player(color), "points": list(score.count.territory(color, game.rules)) });
        for row in &ROWS {
            let figure = (row.figure)(&tally);
            player[row.key] = if matches!(row.key, "komi" | "button" | "total") { json!(figure) } else { json!(figure as i64) };
        }
        player
    });
    loaded.json_line(json!({
        "result": score.outcome.to_string(),
        "isEstimate": score.is_estimate,
        "dead": list(score.count.dead),
        "unsure": list(score.unsure),
        "black": black,
        "white": white,
    }))
}
