//! Grades and annotations, from made-up searches.

use super::annotate::annotated;
use super::grading::{Grade, Look, Review, ReviewedMove};
use super::*;
use crate::go::{Color, Game, Move, Point};

/// The lead after each move is given, and the search always wants A9 and then B9.
fn reviewed(sgf: &str, leads: &[f32]) -> (Record, Review) {
    let record = record::read(sgf.as_bytes(), None, Game::new).unwrap();
    let line = [0, 1].map(|column| Move::Play(Point::at(column, 0))).to_vec();
    let look = |lead: f32| Look {
        depth: 1,
        visits: 10,
        lead,
        win_rate: 0.75,
        line: line.clone(),
        best_moves: vec![line[0]],
    };
    let looks: Vec<Look> = [0.0].iter().chain(leads).copied().map(look).collect();
    let events = record.game.events().iter().enumerate();
    let moves = events.map(|(at, event)| {
        ReviewedMove::new(at + 1, at, event.as_move().unwrap(), [&looks[at], &looks[at + 1]])
    });
    let review = Review { size: record.game.size(), network: "test".into(), moves: moves.collect() };
    (record, review)
}

fn annotate(sgf: &str, leads: &[f32]) -> String {
    let (record, review) = reviewed(sgf, leads);
    annotated(&record, &review).to_string()
}

#[test]
fn a_loss_is_the_movers_and_the_best_move_has_none() {
    let (_, review) =
        reviewed("(;SZ[9];B[cc];W[dd];B[aa];W[ee];B[ff];W[gg])", &[-2.0, 10.0, 0.0, -5.0, -9.0, -8.0]);
    let (losses, grades): (Vec<f32>, Vec<Grade>) = review.moves.iter().map(|mv| (mv.loss, mv.grade)).unzip();
    assert_eq!(losses, [2.0, 12.0, 0.0, 0.0, 4.0, 1.0]);
    assert_eq!(
        grades,
        [Grade::Inaccuracy, Grade::Blunder, Grade::Best, Grade::Good, Grade::Mistake, Grade::Good]
    );
    assert_eq!(review.worst().iter().map(|mv| mv.number).collect::<Vec<_>>(), [2, 5, 1]);
    assert_eq!(review.mean_losses(Color::Black), [Some(2.0), Some(2.0), None, None]);
}

#[test]
fn a_mistake_gets_a_mark_the_better_line_and_the_graphs_figures() {
    let text = annotate("(;SZ[9]KM[650]AP[foxwq];B[cc];W[dd]C[oops])", &[0.0, 4.0]);
    for part in [
        "KM[650]AP[foxwq]",
        "(;W[dd]BM[1]SBKV[75.00]SBKS[4.00]LZ[0.7.4 25.0 10\nmove A9 visits 10 winrate 7500 prior 0 scoreMean 4.00 pv A9 B9]",
        "C[oops\n\nHoshi: mistake. It loses 4.0 points; A9 was better.\nB+4.0, and Black wins 75%.]",
        "(;W[aa]HOSHI[line];B[ba]HOSHI[line]))",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_the_user_added() {
    let game = "(;SZ[9]C[mine];B[cc]TE[1]SBKV[12](;W[dd]C[Hoshi: hello\\]];B[ee])(;W[ff]))";
    let first = [-5.0, 4.0, -3.0];
    let second = [0.0, 0.0, 0.0];
    let once = annotate(game, &first);
    assert_eq!(annotate(&once, &first), once);
    assert_eq!(annotate(&once, &second), annotate(game, &second));
    assert!(once.contains(";B[cc]TE[1]SBKV[12]SBKS"), "{once}");

    let edited = once
        .replace("B+4.0, and Black wins 75%.]H", "B+4.0, and Black wins 75%.\nI see]H")
        .replace(";W[aa]", ";W[aa]C[why?]");
    let again = annotate(&edited, &second);
    assert!(
        again.contains("C[Hoshi: hello\\]\n\nI see\n\nHoshi: good.") && again.contains(";W[aa]C[why?]"),
        "{again}"
    );
    assert!(!again.contains("mistake") && !again.contains("BM[") && !again.contains(";B[aa]"), "{again}");
}
