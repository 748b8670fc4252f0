//! A review as JSON.

use serde_json::{Value, json};

use super::report::result;
use crate::cli::games::{Loaded, one_line};
use crate::go::{Color, Move, PointSet};
use crate::notation::rounded;
use crate::review::{Lesson, Review, ReviewedMove, Summary, accuracy};

pub fn game(loaded: &Loaded, review: &Review, players: &[Color]) -> String {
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
    let vertices =
        |points: PointSet| points.iter().map(|point| vertex(&Move::Play(point))).collect::<Value>();
    let teach = |lesson: &Lesson| {
        json!({
            "number": lesson.number,
            "numbers": lesson.numbers,
            "color": lesson.color.letter(),
            "move": vertex(&lesson.mv),
            "loss": rounded(lesson.loss, 1),
            "kind": lesson.kind,
            "text": lesson.text(),
            "stones": vertices(lesson.stones),
            "area": vertices(lesson.area),
            "line": lesson.line.iter().map(vertex).collect::<Value>(),
            "punishment": lesson.punishment.iter().map(vertex).collect::<Value>(),
            "punished": lesson.is_punished,
        })
    };
    loaded.json_line(json!({
        "result": result(loaded, review),
        "network": review.network,
        "black": black,
        "white": white,
        "moves": review.moves.iter().map(describe).collect::<Value>(),
        "worst": review.worst(players).iter().map(|(mv, _)| mv.number).collect::<Value>(),
        "lessons": review.lessons.iter().filter(|lesson| players.contains(&lesson.color)).map(teach).collect::<Value>(),
    }))
}

pub fn summary(player: &str, summary: &Summary) -> String {
    one_line(&json!({ "player": player, "summary": summary }))
}
