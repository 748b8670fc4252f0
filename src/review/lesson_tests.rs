//! The reasons for mistakes, from made-up ownership, and which of them become lessons.

use super::explanation::{Comparison, Explanation};
use super::lessons::lessons;
use super::plan::Plan;
use super::position_eval::{Ending, Evals, PositionEval};
use super::swing::Swing;
use super::*;
use crate::analyzer::{Analyzer, AnalyzerSettings};
use crate::go::diagram::Diagram;
use crate::go::{Color, Event, Move, PointMap, PointSet};
use crate::record::HouseRules;
use crate::solver::Solver;

/// Black plays `moves[0]` where `moves[1]` is better, and White answers at `moves[2]`. The points with the `lost` marks
/// change from Black's to White's, and those with the `settled` ones are Black's either way.
fn lesson(picture: &str, moves: &str, lost: &str, settled: &str) -> Lesson {
    let diagram = Diagram::parse(picture);
    let before = diagram.game(Color::Black);
    let moves: Vec<Move> =
        moves.split(' ').map(|vertex| before.size().parse_vertex(vertex).unwrap()).collect();
    let [good, bad] = [1.0, -1.0].map(|owned| {
        let mut ownership = PointMap::default();
        diagram.points(lost).iter().for_each(|point| ownership[point] = owned);
        diagram.points(settled).iter().for_each(|point| ownership[point] = 1.0);
        ownership
    });
    let after = [moves[1], moves[0]].map(|mv| {
        let mut game = before.clone();
        game.apply(Event::Move(Color::Black, mv));
        game
    });
    let swing = Swing::new(Color::Black, &good, &bad);
    let comparison = Comparison {
        before: &before,
        mover: Color::Black,
        played: moves[0],
        better: moves[1],
        after,
        swing,
        loss: 8.0,
        punishment: vec![moves[2]],
    };
    let analyzer = Analyzer::new(AnalyzerSettings { threads: 1, ..AnalyzerSettings::default() }).unwrap();
    Lesson::new(
        &before,
        Color::Black,
        8.0,
        &moves[1..2],
        &comparison.explain(&Solver::quick(&analyzer), &None),
    )
}

const ATARI: &str = "....... ....... ..OO... .Oxx... ..OO... ....... .......";
const CORNER: &str =
    "......... ......... ......... ......... ......... ......... OOOOO.... xxxxO.... ***xO....";

#[test]
fn stones_in_atari_and_a_missed_capture_are_told_by_the_rules() {
    let left = lesson(ATARI, "G7 E4 E4", "x", "");
    assert_eq!(
        (left.kind, left.text().as_str()),
        (
            Kind::Atari,
            "After G7, Black's two stones at C4 are in atari, and White takes them at E4. Playing E4 first keeps them alive."
        )
    );
    let missed = lesson("....... ....... ..XX... .Xoo... ..XX... ....... .......", "G7 E4 E4", "o", "");
    assert_eq!((missed.kind, missed.stones.len()), (Kind::Capture, 2));
}

#[test]
fn a_ladder_is_blamed_only_if_it_comes_out_that_way() {
    let board = |prey: &str, breaker: &str| {
        let rows = format!(
            "**....... ..h...... .hp...... .h....... ......... ......... ......{breaker}.. ......... ........."
        );
        rows.replace('p', prey).replace('h', if prey == "X" { "O" } else { "X" })
    };
    // The stone at C7 is driven to the lower right.
    let in_atari = |breaker| board("X", breaker).replace(".OX.", ".OXO");
    let run = |breaker| lesson(&in_atari(breaker), "C6 A9 C5", "*", "").kind;
    assert_eq!([run("."), run("X")], [Kind::Ladder, Kind::LargerPoint]);
    let chase =
        |breaker| lesson(&board("O", breaker).replace(".X.......", ".X*......"), "D7 A9 C6", "*", "").kind;
    assert_eq!([chase("O"), chase(".")], [Kind::Ladder, Kind::LargerPoint]);
}

#[test]
fn the_solver_confirms_a_death_and_overrules_an_ownership_that_is_wrong() {
    let died = lesson(CORNER, "H8 B1 B1", "x*", "");
    assert_eq!(
        (died.kind, died.sentences[0].as_str()),
        (Kind::Died, "After H8, White can kill Black's five stones at A2, starting with B1.")
    );
    // With four points in a row the group lives anyway.
    let roomy = CORNER.replace("OOOOO.... xxxxO.... ***xO....", "OOOOOO... xxxxxO... ****xO...");
    assert_ne!(lesson(&roomy, "H8 B1 B1", "x*", "").kind, Kind::Died);
}

#[test]
fn cuts_borders_needless_moves_and_passes_each_have_their_check() {
    let cuttable =
        "......... ......... ......... ...x*.... ...OXX... ......... ......... ......... .........";
    let open = "..*X..... ..*XO.... .***O.... ..*XO.... ...XO.... ...XO.... ...XO.... ...XO.... ...XO....";
    let settled = "+++XO.... +++XO.**. +++XO.**. +++XO.... +++XO.... +++XO.... +++XO.... +++XO.... +++XO....";
    assert_eq!(lesson(cuttable, "J1 E6 E6", "*", "").kind, Kind::LargerPoint);
    let cut = cuttable.replace("...x*....", ".xxx*....");
    assert_eq!(lesson(&cut.replace('x', "X"), "J1 E6 E6", "*", "").kind, Kind::LargerPoint);
    assert_eq!(lesson(open, "J1 D7 D7", "*", "").kind, Kind::Border);
    assert_eq!(lesson(settled, "B2 G7 G7", "*", "+").kind, Kind::Needless);
    assert_eq!(lesson(settled, "pass G7 G7", "*", "+").kind, Kind::Pass);
    let elsewhere = lesson(settled, "H1 G7 G7", "*", "+");
    assert_eq!(
        elsewhere.text(),
        "H1 loses about 8 points, mainly in the upper right, where White plays G7. G7 was the larger point."
    );
    assert!(lesson(settled, "H1 G7 G5", "*", "+").text().contains("mainly in the upper right. "));
    assert!(lesson(settled, "B2 G7 G7", "*", "+").text().ends_with(". G7 was still worth playing."));
}

/// Each of Black's moves loses 10 points less its number, and White's lose none.
fn lessons_of(better: [&str; 4], explain: impl Fn(usize, Explanation) -> Explanation) -> Vec<Lesson> {
    let sgf = b"(;SZ[13];B[aa];W[ma];B[ab];W[mb];B[ac];W[mc];B[ad];W[md])";
    let game = HouseRules::default().open(sgf, None).unwrap().game().clone();
    let mut evals = Evals::new();
    let mut lead = 0.0;
    for (events, (color, mv)) in game.moves().chain([(Color::Black, Move::Pass)]).enumerate() {
        let loss = if color == Color::Black { 9.0 - events as f32 / 2.0 } else { 0.0 };
        let best = if color == Color::Black {
            game.size().parse_vertex(better[events / 2 % 4]).unwrap()
        } else {
            mv
        };
        let explanation = Some(explain(events + 1, Explanation::plain(mv, loss)).into());
        let line = vec![best];
        let ending = Ending::Unchecked;
        let eval = PositionEval {
            effort: 1,
            visits: 1,
            lead,
            win_rate: 0.5,
            best_moves: line.clone(),
            line,
            ending,
            explanation,
        };
        evals.insert((events, color), eval);
        lead -= loss;
    }
    lessons(&game, &Plan::new(&game).graded(&evals))
}

fn numbers(lessons: &[Lesson]) -> Vec<Vec<usize>> {
    lessons.iter().map(|lesson| lesson.numbers.clone()).collect()
}

#[test]
fn the_same_point_or_the_same_stones_are_one_lesson() {
    let by_point = lessons_of(["D4", "K10", "D4", "D4"], |_, plain| plain);
    assert_eq!(numbers(&by_point), [vec![1, 5, 7], vec![3]]);
    assert_eq!(by_point[0].sentences[1], "D4 was better, and it was urgent from move 1 to 7.");

    let stones = PointSet::of(crate::go::Point::at(0, 0));
    let about_stones = |number, plain| if number > 3 { Explanation { stones, ..plain } } else { plain };
    assert_eq!(numbers(&lessons_of(["D4", "K10", "G7", "K4"], about_stones)), [vec![1], vec![3], vec![5, 7]]);
}

#[test]
fn a_move_that_a_second_look_clears_is_no_lesson_and_a_clear_reason_comes_first() {
    let explain = |number, plain| match number {
        1 => Explanation { loss: 1.0, ..plain },
        7 => Explanation { kind: Kind::Needless, ..plain },
        _ => plain,
    };
    assert_eq!(numbers(&lessons_of(["D4", "K10", "G7", "K4"], explain)), [[7], [3], [5]]);
}
