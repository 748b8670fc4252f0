//! A review as a screen of text, or as JSON.

use std::path::Path;

use serde_json::{Value, json};

use super::grading::{Review, ReviewedMove, accuracy};
use crate::go::Color;
use crate::notation::{self, rounded};
use crate::record::Record;

const GRAPH_WIDTH: usize = 64;
/// On each side of the axis. A row shows two steps.
const GRAPH_ROWS: usize = 3;
const MOVES_SHOWN: usize = 5;

/// As in `B+3.5`.
pub fn lead(for_black: f32) -> String {
    format!("{}+{:.1}", if for_black < 0.0 { 'W' } else { 'B' }, for_black.abs())
}

pub fn to_text(path: &Path, record: &Record, review: &Review) -> String {
    let result = record.result.as_ref().map(|result| format!(", {result:.20}")).unwrap_or_default();
    let mut lines = vec![format!(
        "{}: {} moves{result}, reviewed by {}",
        path.display(),
        review.moves.len(),
        review.network
    )];
    if review.moves.is_empty() {
        return lines.concat();
    }
    lines.extend(graph(review));
    lines.push(format!(
        "\n{:<22}{:>14}{:>14}{:>14}{:>14}",
        "Accuracy, mean loss", "Whole game", "Opening", "Middle game", "Endgame"
    ));
    for color in Color::BOTH {
        let cell =
            |loss: Option<f32>| loss.map_or("-".into(), |loss| format!("{:.0}% {loss:>4.1}", accuracy(loss)));
        let cells: String =
            review.mean_losses(color).iter().map(|&loss| format!("{:>14}", cell(loss))).collect();
        lines.push(format!("{color} {:<16.16}{cells}", record.player(color).unwrap_or_default()));
    }
    let worst = review.worst();
    lines.push(if worst.is_empty() {
        "\nNo move lost much.".into()
    } else {
        format!("\n{:<18}{:>6}  Better", "Worst moves", "Lost")
    });
    for mv in worst {
        let played = notation::vertex(review.size, mv.mv);
        let better = mv.before.line.iter().copied().take(MOVES_SHOWN);
        lines.push(format!(
            "{:>4} {} {played:<7}{:>6.1}  {}",
            mv.number,
            mv.color,
            mv.loss,
            notation::moves(review.size, better)
        ));
    }
    lines.join("\n") + "\n"
}

/// Black's lead rises from the axis, and White's hangs from it.
fn graph(review: &Review) -> Vec<String> {
    let moves_per_column = review.moves.len().div_ceil(GRAPH_WIDTH);
    let mean =
        |moves: &[ReviewedMove]| moves.iter().map(|mv| mv.after.lead).sum::<f32>() / moves.len() as f32;
    let leads: Vec<f32> = review.moves.chunks(moves_per_column).map(mean).collect();
    let steps = 2.0 * GRAPH_ROWS as f32;
    let step = (leads.iter().fold(1.0f32, |most, lead| most.max(lead.abs())) / steps).ceil();
    let row = |color: Color, row: usize| {
        let cell = |lead: &f32| match (lead * color.sign() / step).round() - 2.0 * row as f32 {
            2.0.. => '█',
            1.0.. => ['▄', '▀'][color as usize],
            _ => ' ',
        };
        let label = if row + 1 == GRAPH_ROWS {
            format!("{}+{}", color.letter(), step * steps)
        } else {
            String::new()
        };
        format!("{label:>6} │{}", leads.iter().map(cell).collect::<String>()).trim_end().to_owned()
    };
    let numbers: String =
        (0..leads.len()).step_by(10).map(|column| format!("{:<10}", column * moves_per_column + 1)).collect();
    let mut lines: Vec<String> = (0..GRAPH_ROWS).rev().map(|index| row(Color::Black, index)).collect();
    lines.push(format!("{:>6} ┼{}", 0, "─".repeat(leads.len())));
    lines.extend((0..GRAPH_ROWS).map(|index| row(Color::White, index)));
    lines.push(format!("{:>6}  {}", "Move", numbers.trim_end()));
    lines
}

pub fn to_json(path: &Path, record: &Record, review: &Review) -> Value {
    let vertex = |mv| notation::vertex(review.size, mv);
    let [black, white] = Color::BOTH.map(|color| {
        let [game, opening, middle, end] = review.mean_losses(color).map(|loss| {
            loss.map(|loss| json!({ "accuracy": rounded(accuracy(loss), 1), "meanLoss": rounded(loss, 2) }))
        });
        json!({ "name": record.player(color), "game": game, "opening": opening, "middleGame": middle, "endgame": end })
    });
    let describe = |mv: &ReviewedMove| {
        json!({
            "number": mv.number,
            "color": mv.color.letter(),
            "move": vertex(mv.mv),
            "best": vertex(mv.best()),
            "line": mv.before.line.iter().copied().map(vertex).collect::<Value>(),
            "loss": rounded(mv.loss, 1),
            "grade": mv.grade.to_string(),
            "lead": rounded(mv.after.lead, 2),
            "winrate": rounded(mv.after.win_rate, 4),
        })
    };
    json!({
        "file": path.to_string_lossy(),
        "size": review.size.lines(),
        "rules": record.game.rules.nearest().to_string(),
        "komi": record.game.komi().points(),
        "handicap": record.game.handicap(),
        "result": record.result,
        "network": review.network,
        "black": black,
        "white": white,
        "moves": review.moves.iter().map(describe).collect::<Value>(),
        "worst": review.worst().iter().map(|mv| mv.number).collect::<Value>(),
    })
}
