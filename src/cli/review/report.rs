//! A review as text.

use crate::cli::games::Loaded;
use crate::go::{Color, Game, Move, PointSet};
use crate::notation;
use crate::review::{Lesson, Review, ReviewedMove, Summary, accuracy};
use crate::system::files::printable;

const WIDTH: usize = 80;
const GUTTER: usize = 4;
const GRAPH_WIDTH: usize = 64;
/// On each side of the axis. A row shows two steps.
const GRAPH_ROWS: usize = 3;
const MOVES_SHOWN: usize = 5;
/// A move that is more steps from a lesson's stones is left out of its diagrams, or named below them.
const NEAR: usize = 4;

/// The count after two passes, and else what the record says.
pub fn result(loaded: &Loaded, review: &Review) -> Option<String> {
    review.outcome.map(|outcome| outcome.to_string()).or(loaded.tree.result())
}

pub fn game(loaded: &Loaded, review: &Review, players: &[Color]) -> String {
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
    for &color in players {
        let cell =
            |loss: Option<f32>| loss.map_or("-".into(), |loss| format!("{:.0}% {loss:>4.1}", accuracy(loss)));
        let cells: String =
            review.mean_losses(color).iter().map(|&loss| format!("{:>14}", cell(loss))).collect();
        lines.push(format!("{color} {:<16.16}{cells}", loaded.tree.player(color).unwrap_or_default()));
    }
    let lessons: Vec<&Lesson> =
        review.lessons.iter().filter(|lesson| players.contains(&lesson.color)).collect();
    lines.extend(lessons.is_empty().then(|| "\nNo move lost much.".into()));
    lines.extend(lessons.iter().map(|it| lesson(&loaded.game, it)));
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

/// The sentences, and side by side the punishment and the better line.
fn lesson(game: &Game, lesson: &Lesson) -> String {
    let Lesson { number, color, loss, .. } = *lesson;
    let position = lesson.position(game);
    let board = position.board();
    let mut sentences = vec![lesson.text()];
    sentences.extend(lesson.sequel());

    let anchor: PointSet =
        if lesson.stones.is_empty() { lesson.line[0].point().into_iter().collect() } else { lesson.stones };
    let is_near =
        |mv: &Move| mv.point().is_some_and(|point| anchor.iter().any(|it| it.distance(point) <= NEAR));
    let lines = [lesson.refutation(), lesson.line.clone()].map(|mut line| {
        line.truncate(line.iter().skip(2).take(MOVES_SHOWN - 2).take_while(|mv| is_near(mv)).count() + 2);
        line
    });
    let near =
        lines.iter().flatten().filter(|mv| is_near(mv)).filter_map(|mv| mv.point()).collect::<PointSet>();
    let shown = (anchor | near).grown().grown() & PointSet::all(board.size());
    let diagrams = [("Played:", &lines[0]), ("Better:", &lines[1])].map(|(name, line)| {
        format!("{name}\n{}", notation::excerpt(board, shown, lesson.stones, line, color))
    });
    let heading = format!(
        "Move {number}, {color} {}, loses {loss:.1}: {}",
        board.size().vertex(lesson.mv),
        lesson.kind.title().to_lowercase()
    );
    format!("\n{heading}\n{}\n{}", textwrap::fill(&sentences.join(" "), WIDTH), side_by_side(&diagrams))
}

/// Or one below the other, if they do not fit.
fn side_by_side([left, right]: &[String; 2]) -> String {
    let width = left.lines().chain(right.lines()).map(str::len).max().unwrap_or(0);
    if 2 * width + GUTTER > WIDTH {
        return format!("{left}\n{right}");
    }
    let rows =
        left.lines().zip(right.lines()).map(|(left, right)| format!("{left:<0$}{right}", width + GUTTER));
    rows.collect::<Vec<_>>().join("\n")
}

pub fn summary(player: &str, summary: &Summary) -> String {
    let mut lines = vec![format!("What keeps happening to {}", printable(player))];
    lines.extend(summary.sentences().iter().map(|sentence| textwrap::fill(sentence, WIDTH)));
    for habit in &summary.kinds {
        let example =
            format!("{}, move {}: {}", habit.example.game, habit.example.number, habit.example.text);
        lines.push(format!(
            "\n{}\n{}",
            habit.heading,
            textwrap::indent(&textwrap::fill(&example, WIDTH - 2), "  ")
        ));
    }
    lines.join("\n")
}
