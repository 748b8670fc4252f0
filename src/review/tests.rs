//! Grades and annotations, from made-up searches.

use std::cell::OnceCell;

use super::plan::Plan;
#[cfg(feature = "page")]
use super::plan::Work;
use super::position_eval::{Ending, Evals, PositionEval};
use super::*;
use crate::analyzer::{Analyzer, AnalyzerSettings};
use crate::go::diagram::Diagram;
use crate::go::{Color, Game, Move, Outcome, Point};
use crate::network::{Network, Position, Prediction};
use crate::record::{Cursor, HouseRules};
use crate::scoring::Scorer;
use crate::search::{Limits, MoveCosts, MoveSet, Restriction};

/// The lead after each move is given, and the search always wants A9 and then B9.
fn reviewed(sgf: &str, leads: &[f32]) -> (Cursor, Review) {
    let cursor = HouseRules::default().open(sgf.as_bytes(), None).unwrap();
    let game = cursor.game();
    let line = [0, 1].map(|column| Move::Play(Point::at(column, 0))).to_vec();
    let mut evals = Evals::new();
    for (events, &lead) in [0.0].iter().chain(leads).enumerate() {
        let best_moves = vec![line[0]];
        let eval = PositionEval {
            effort: 1,
            visits: 10,
            lead,
            win_rate: 0.75,
            line: line.clone(),
            best_moves,
            ending: Ending::Unchecked,
            explanation: None,
        };
        evals.extend(Color::BOTH.map(|color| ((events, color), eval.clone())));
    }
    let review = Review {
        size: game.size(),
        network: "test".into(),
        visits: 10,
        progress: 1.0,
        moves: Plan::new(game).graded(&evals),
        outcome: None,
        lessons: Vec::new(),
        is_graded: true,
        settings: None,
        evals: Evals::new(),
    };
    (cursor, review)
}

fn annotate(sgf: &str, leads: &[f32]) -> String {
    let (cursor, review) = reviewed(sgf, leads);
    let mut tree = cursor.tree().clone();
    review.annotate(&mut tree, cursor.game());
    tree.to_string()
}

fn losses(review: &Review) -> Vec<Option<f32>> {
    review.moves.iter().map(|mv| mv.assessment.as_ref().map(|it| it.loss)).collect()
}

/// Reviews two passes, Black's first, in the position of a diagram.
fn passed_out(picture: &str, predict: impl Fn(&Position) -> Prediction + Send + Sync + 'static) -> Review {
    let mut game = Diagram::parse(picture).game(Color::Black);
    game.play_all(&Color::BOTH.map(|color| (color, Move::Pass)), Game::check).unwrap();
    Reviewer::new(&Analyzer::faking(Network::fake(predict)), Glance { visits: Some(8), time: None })
        .review(&game, |_| ())
}

#[test]
fn handicap_stones_and_the_passes_between_them_are_not_graded() {
    let leads = [-30.0, 30.0, -30.0, -29.0, -31.0];
    for sgf in ["(;SZ[9]HA[2];B[cc];W[];B[dd];W[ee];B[ff])", "(;SZ[9];B[cc];W[tt];B[dd];W[ee];B[ff])"] {
        let (_, review) = reviewed(sgf, &leads);
        assert_eq!(losses(&review), [None, None, None, Some(1.0), Some(2.0)]);
        assert_eq!(Color::BOTH.map(|color| review.mean_losses(color)[0]), [Some(2.0), Some(1.0)]);
        assert!(annotate(sgf, &leads).contains(";B[cc];W[];B[dd];W[ee]SBKV"));
    }
}

#[test]
fn a_settled_game_ends_at_its_count_and_its_passes_lose_nothing_whatever_the_network_thinks() {
    // It gives all to whoever is to move, so that each pass seems to throw the game away.
    let fickle = |position: &Position| {
        let sign = position.to_move().sign();
        Prediction::scripted(position, 0.5 + 0.4 * sign, |_| -0.5 * sign, |mv| f32::from(mv != Move::Pass))
    };
    let review = passed_out("...XO.. XXXXOOO .o.XO.. ...XO.. XXXXOOO ...XO.. ...XO..", fickle);
    assert_eq!(losses(&review), [Some(0.0); 2]);
    assert_eq!(
        (review.outcome, review.moves[1].lead(), review.moves[1].win_rate()),
        (Some(Outcome::Counted(-0.5)), -0.5, 0.0)
    );
}

#[test]
fn a_last_ko_that_is_never_settled_shows_no_gain_and_is_no_reason_to_invade() {
    let diagram = Diagram::parse(
        "..XOkO... ...XO.... ...XOOOOO XXXXO.... .b.XO..w. ...XOOOOO XXXXO.... ...XO.... ...XO....",
    );
    let game = diagram.game(Color::Black);
    let analyzer = Analyzer::new(AnalyzerSettings::default()).unwrap();
    let scorer = Scorer::new(&analyzer);
    let first_costs = OnceCell::new();
    let never_passing = |game: &Game, color: Color, costs: MoveCosts| {
        first_costs.get_or_init(|| ['k', 'b', 'w'].map(|mark| costs.points[diagram.point(mark)] >= 1.0));
        let allowed = MoveSet { points: game.fresh_points(color), pass: false };
        let limits =
            Limits { restrictions: vec![Restriction { color, allowed, depth: 1 }], ..Limits::visits(1) };
        analyzer.search_afresh(game, color, &limits, 0, None)
    };
    let mut eval = PositionEval::new(&analyzer.analyze(&game, &Limits::visits(1), None), game.size(), 1);
    ending::count(&mut eval, &scorer, &game, Color::Black, &never_passing);
    assert_eq!(first_costs.get(), Some(&[false, false, true]));
    assert_eq!(eval.counted(), Some(scorer.count(&game).lead(&game, game.rules) as f32));
}

#[test]
fn a_loss_is_the_movers_and_the_best_move_has_none() {
    let (_, review) =
        reviewed("(;SZ[9];B[cc];W[dd];B[aa];W[ee];B[ff];W[gg])", &[-2.0, 10.0, 0.0, -5.0, -9.0, -8.0]);
    let assessments = review.moves.iter().flat_map(|mv| &mv.assessment);
    let (losses, grades): (Vec<f32>, Vec<Grade>) = assessments.map(|it| (it.loss, it.grade)).unzip();
    assert_eq!(losses, [2.0, 12.0, 0.0, 0.0, 4.0, 1.0]);
    assert_eq!(
        grades,
        [Grade::Inaccuracy, Grade::Blunder, Grade::Best, Grade::Good, Grade::Mistake, Grade::Good]
    );
    assert_eq!(review.worst(&Color::BOTH).iter().map(|(mv, _)| mv.number).collect::<Vec<_>>(), [2, 5, 1]);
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

#[cfg(feature = "page")]
#[test]
fn an_annotated_record_gives_its_review_back() {
    let sgf = "(;SZ[9];B[cc];W[dd]SBKS[99];W[ee];B[aa];W[ff];B[];W[gg])";
    let leads = [-4.0, 10.25, 14.0, 0.0, -0.5, -9.0, -8.0];
    let (_, original) = reviewed(sgf, &leads);
    let cursor = HouseRules::default().open(annotate(sgf, &leads).as_bytes(), None).unwrap();
    let (evals, network) = comments::evals_in(cursor.tree(), cursor.game()).unwrap();
    let plan = Plan::new(cursor.game());
    let recalled = Review { moves: plan.graded(&evals), ..original.clone() };
    assert!(network == "test" && plan.next(&evals).is_some_and(|batch| matches!(batch.work, Work::Explain)));
    assert_eq!(losses(&recalled)[3..], losses(&original)[3..]);
    let worst = |review: &Review| -> Vec<_> {
        review.worst(&Color::BOTH).iter().map(|(mv, it)| (mv.number, it.grade, it.line.clone())).collect()
    };
    assert_eq!(worst(&recalled), worst(&original));
    assert!(comments::evals_in(reviewed(sgf, &leads).0.tree(), cursor.game()).is_none());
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
