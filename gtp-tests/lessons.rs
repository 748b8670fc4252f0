//! A review's lessons, its summary of a player, and its problems.

use std::fs;

use serde_json::json;

use crate::folders::{GAME, folder_with, lines_of, names, run};

/// Black leaves four stones in atari, and White takes them.
const ATARI: &str = "(;SZ[9]KM[7]RU[Chinese]PB[Ann]PW[Bo]RE[W+R]AB[de:ge][cf][cd][cc][cg]AW[dd:gd][df:gf][he][gc][gg]PL[B];B[ai];W[ce])";

#[test]
fn a_lesson_names_the_stones_and_the_punishment_in_every_output() {
    let folder = folder_with(&[("game.sgf", ATARI)]);
    let review = &lines_of(&folder, "review --json --color b game.sgf")[0];
    let lesson = &review["lessons"][0];
    let fields =
        ["number", "numbers", "color", "kind", "stones", "punished"].map(|name| lesson[name].clone());
    assert_eq!(json!(fields), json!([1, [1], "B", "atari", ["D5", "E5", "F5", "G5"], true]));
    assert_eq!((&lesson["punishment"][0], &lesson["line"][0]), (&json!("C5"), &json!("C5")));

    let report = run(&folder, "review game.sgf").1;
    assert!(report.contains("stones left in atari") && report.contains("2  x  x  x  x  O"), "{report}");
    let annotated = fs::read_to_string(folder.path().join("game.review.sgf")).unwrap();
    for part in [
        "Lesson: After A1, Black's four stones at D5 are in atari",
        "TR[de]",
        "(;B[ce]",
        "(;B[ai]C[The punishment",
    ] {
        assert!(annotated.contains(part), "{part}\n{annotated}");
    }
    run(&folder, "review game.review.sgf -o again.sgf");
    let again = fs::read_to_string(folder.path().join("again.sgf")).unwrap();
    assert_eq!(
        ["Lesson: ", "TR[", "The punishment"].map(|it| again.matches(it).count()),
        [2, 1, 2],
        "{again}"
    );
}

#[test]
fn a_current_review_is_not_searched_again_but_one_with_other_settings_or_moves_is() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let fresh = lines_of(&folder, "review --json game.sgf");
    run(&folder, "review game.sgf");
    // Another seed would give other figures.
    assert_eq!(lines_of(&folder, "review --json --seed 2 game.sgf"), fresh);
    for options in ["--afresh", "--visits 9", "--komi 0.5"] {
        let moves = &lines_of(&folder, &format!("review --json --seed 2 {options} game.sgf"))[0]["moves"];
        assert_ne!(*moves, fresh[0]["moves"], "{options}");
    }
    fs::write(
        folder.path().join("game.sgf"),
        GAME.replace("B[aa]", "B[ef]").replace(";B[ef];W[gg]", "").replace("(;W[ef])", ""),
    )
    .unwrap();
    assert!(lines_of(&folder, "review --json game.sgf")[0]["moves"][4]["loss"].as_f64() < Some(3.0));
}

#[test]
fn a_folder_ends_with_the_players_summary_and_passes_over_other_games() {
    let won = GAME.replace("PB[Ann]", "PB[ann]RE[B+R]");
    let folder = folder_with(&[("a.sgf", ATARI), ("b.sgf", &won), ("c.sgf", &GAME.replace("Ann", "Cy"))]);
    let lines = lines_of(&folder, "review --json --player Ann .");
    assert!(
        lines[..2].iter().flat_map(|game| game["lessons"].as_array().unwrap()).all(|it| it["color"] == "B")
    );
    let summary = &lines[2]["summary"];
    assert_eq!(json!([summary["games"], summary["won"], summary["lost"]]), json!([2, 1, 1]));
    let atari = summary["kinds"].as_array().unwrap().iter().find(|it| it["kind"] == "atari").unwrap();
    let cost = lines[0]["lessons"][0]["loss"].as_f64().unwrap() / 2.0;
    assert!(
        (atari["pointsPerGame"].as_f64().unwrap() - cost).abs() < 0.06
            && atari["example"]["game"] == "./a.sgf"
    );

    assert!(run(&folder, "review --player ann .").1.contains("2 games: 1 won, 1 lost."));
    assert_eq!(names(folder.path()), ["a.review.sgf", "a.sgf", "b.review.sgf", "b.sgf", "c.sgf"]);
    let (succeeded, _, log) = run(&folder, "review --player Dee .");
    assert!(!succeeded && log.contains("player called Dee"), "{log}");
}

#[test]
fn a_lesson_with_one_answer_becomes_a_problem_and_one_with_many_does_not() {
    let folder = folder_with(&[("a.sgf", ATARI), ("b.sgf", "(;SZ[19];B[pd];W[dp];B[aa];W[pp])")]);
    for _ in 0..2 {
        assert!(
            run(&folder, "review --color black --problems set.sgf .").1.contains("One problem is in set.sgf")
        );
    }
    assert_eq!(names(folder.path()), ["a.review.sgf", "a.sgf", "b.review.sgf", "b.sgf", "set.sgf"]);
    let problems = fs::read_to_string(folder.path().join("set.sgf")).unwrap();
    assert!(problems.contains("(;B[ce]C[Correct") && problems.contains("(;B[ai]WV[]"), "{problems}");
    let (succeeded, _, log) = run(&folder, "review --problems a.sgf .");
    assert!(!succeeded && log.contains("would replace a game"), "{log}");
}
