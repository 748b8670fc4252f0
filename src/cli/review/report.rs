//! A review as a screen of text, or as JSON.

use serde_json::{Value, json};

use crate::cli::games::Loaded;
use crate::go::{Color, Move};
use crate::notation::{self, rounded};
use crate::review::{Review, ReviewedMove, accuracy};

const GRAPH_WIDTH: usize = 64;
/// On each side of the axis. A row shows two steps.
const GRAPH_ROWS: usize = 3;
const MOVES_SHOWN: usize = 5;

/// The count after two passes, and else what the record says.
fn result(loaded: &Loaded, review: &Review) -> Option<String> {
    review.outcome.map(|outcome| outcome.to_string()).or(loaded.tree.result())
}

pub fn to_text(loaded: &Loaded, review: &Review) -> String {
    let result = result(loaded, review);
    let ending = result.as_ref().map(|result| format!(", {result:.20}")).unwrap_or_default();
    let mut lines = vec![format!(
        "{}: {} moves{ending}, reviewed by {}",
        loaded.title,
        review.moves.len(),
        review.network
    )];
    let recorded = loaded.tree.result().filter(|recorded| Some(recorded) != result.as_ref());
    lines.extend(recorded.map(|recorded| format!("That is Hoshi's count. The record says {recorded:.20}.")));
    lines.extend(loaded.tree.notes(&loaded.game));
    if review.moves.is_empty() {
        return lines.join("\n");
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
        lines.push(format!("{color} {:<16.16}{cells}", loaded.tree.player(color).unwrap_or_default()));
    }
    let worst = review.worst(&Color::BOTH);
    lines.push(if worst.is_empty() {
        "\nNo move lost much.".into()
    } else {
        format!("\n{:<18}{:>6}  Better", "Worst moves", "Lost")
    });
    for (mv, assessment) in worst {
        let played = review.size.vertex(mv.mv);
        let better = notation::moves(review.size, assessment.line.iter().copied().take(MOVES_SHOWN));
        lines.push(format!("{:>4} {} {played:<7}{:>6.1}  {better}", mv.number, mv.color, assessment.loss));
    }
    lines.join("\n") + "\n"
}

/// Black's lead rises from the axis, and White's hangs from it.
fn graph(review: &Review) -> Vec<String> {
    let moves_per_column = review.moves.len().div_ceil(GRAPH_WIDTH);
    let mean = |moves: &[ReviewedMove]| moves.iter().map(|mv| mv.lead()).sum::<f32>() / moves.len() as f32;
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

pub fn to_json(loaded: &Loaded, review: &Review) -> String {
    let vertex = |&mv: &Move| review.size.vertex(mv);
    let [black, white] = Color::BOTH.map(|color| {
        let [game, opening, middle, end] = review.mean_losses(color).map(|loss| {
            loss.map(|loss| json!({ "accuracy": rounded(accuracy(loss), 1), "meanLoss": rounded(loss, 2) }))
        });
        json!({ "name": loaded.tree.player(color), "game": game, "opening": opening, "middleGame": middle, "endgame": end })
    });
    let describe = |mv: &ReviewedMove| {
        let assessment = mv.assessment.as_ref();
        let line = assessment.map_or(&[][..], |it| &it.line);
        json!({
            "number": mv.number,
            "color": mv.color.letter(),
            "move": review.size.vertex(mv.mv),
            "best": line.first().map(vertex),
            "line": line.iter().map(vertex).collect::<Value>(),
            "loss": assessment.map(|it| rounded(it.loss, 1)),
            "grade": assessment.map(|it| it.grade.to_string()),
            "lead": rounded(mv.lead(), 2),
            "winrate": rounded(mv.win_rate(), 4),
        })
    };
    loaded.json_line(json!({
        "result": result(loaded, review),
        "network": review.network,
        "black": black,
        "white": white,
        "moves": review.moves.iter().map(describe).collect::<Value>(),
        "worst": review.worst(&Color::BOTH).iter().map(|(mv, _)| mv.number).collect::<Value>(),
    }))
}
