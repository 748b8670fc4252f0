//! What `hoshi review` and `hoshi score` say.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::driver::Hoshi;
use crate::folders::{GAME, folder_with, lines_of, names, run};

#[test]
fn the_json_names_the_worst_move_and_writes_nothing() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let review: Value = serde_json::from_str(&run(&folder, "review --json game.sgf").1).unwrap();
    let (moves, worst) = (review["moves"].as_array().unwrap(), &review["moves"][4]);
    assert_eq!((moves.len(), &review["worst"][0], &review["komi"]), (8, &json!(5), &json!(7.0)));
    assert_eq!((&worst["number"], &worst["color"], &worst["move"]), (&json!(5), &json!("B"), &json!("A9")));
    assert!(
        worst["loss"].as_f64() > Some(5.0)
            && worst["lead"].as_f64() < Some(-3.0)
            && worst["winrate"].as_f64() < Some(0.3),
        "{worst}"
    );
    assert_eq!(names(folder.path()), ["game.sgf"]);
}

#[test]
fn the_report_fits_a_screens_width_and_the_review_is_the_same_game() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let (succeeded, report, _) = run(&folder, "review game.sgf");
    assert!(
        succeeded
            && report.lines().take_while(|line| !line.starts_with("Move ")).count() <= 16
            && report.lines().all(|line| line.chars().count() <= 80),
        "{report}"
    );
    assert!(
        report.contains("Black Ann")
            && report.contains("Move 5, Black A9, loses ")
            && report.ends_with("hoshi networks get b18\n"),
        "{report}"
    );
    let [game, review] = ["game.sgf", "game.review.sgf"].map(|name| folder.path().join(name));
    assert_eq!(fs::read_to_string(&game).unwrap(), GAME);
    let text = fs::read_to_string(&review).unwrap();
    assert!(
        ["C[ours\n\nReviewed", "C[cut\n\nHoshi", "(;W[ef])", ";B[aa]BM["]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    let board = |path: &Path| Hoshi::start("").ask(&format!("loadsgf {};showboard", path.display()));
    assert_eq!(board(&review), board(&game));
}

#[test]
fn the_readme_shows_the_real_count() {
    let table = Hoshi::start("").ask("loadsgf gtp-tests/games/example.sgf;hoshi-score");
    assert!(include_str!("../README.md").contains(&format!("{}\n```", table.trim())), "{table}");
}

#[test]
fn score_shows_the_dead_stones_the_table_and_the_result() {
    let folder = folder_with(&[("game.sgf", include_str!("games/example.sgf"))]);
    let text = run(&folder, "score game.sgf").1;
    assert!(text.contains(" 5 b o b X O w w x w 5") && text.contains("In force: japanese, W+16.5"), "{text}");
    let (succeeded, line, log) = run(&folder, "score --json missing.sgf game.sgf");
    let score: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(
        (&score["result"], &score["dead"], &score["white"]["total"]),
        (&json!("W+16.5"), &json!(["B5", "H5"]), &json!(43.5))
    );
    assert!(!succeeded && log.contains("missing.sgf"));
}

/// Two walls, with Black ahead by 9 on the board.
const WALLS: &str = "SZ[9]AB[ea:ei]AW[fa:fi]";

#[test]
fn after_two_passes_the_review_ends_at_the_count_and_not_at_the_records_result() {
    let folder = folder_with(&[("game.sgf", &format!("(;{WALLS}KM[6.5]RU[Japanese]RE[W+7.5];B[];W[])"))]);
    let review = &lines_of(&folder, "review --json game.sgf")[0];
    assert_eq!(review["result"], lines_of(&folder, "score --json game.sgf")[0]["result"]);
    assert_eq!((&review["result"], &review["recordedResult"]), (&json!("B+2.5"), &json!("W+7.5")));
    assert_eq!((&review["moves"][1]["lead"], &review["worst"]), (&json!(2.5), &json!([])));
    assert!(run(&folder, "review game.sgf").1.contains("The record says W+7.5"));
}

#[test]
fn a_pass_that_leaves_points_on_the_board_is_a_mistake() {
    // Black's wall has a gap, which leaves the whole left side to nobody.
    let open = "(;SZ[9]KM[6.5]RU[Japanese]AB[ea:eh]AW[fa:fi]PL[W];W[];B[])";
    let unfinished = "(;SZ[9]KM[6.5]RU[Japanese];B[ee];W[cc];B[];W[gg])";
    let folder = folder_with(&[("unfinished.sgf", unfinished), ("open.sgf", open)]);
    for (name, index) in [("unfinished.sgf", 2), ("open.sgf", 1)] {
        let pass = &lines_of(&folder, &format!("review --json {name}"))[0]["moves"][index];
        assert!(pass["loss"].as_f64() >= Some(3.0) && pass["best"] != "pass", "{pass}");
    }
}

#[test]
fn handicap_stones_have_no_grade_in_any_output() {
    let folder = folder_with(&[("game.sgf", "(;SZ[9]HA[3]KM[0.5];B[aa];W[];B[ai];W[];B[ia];W[ee];B[cc])")]);
    let review = &lines_of(&folder, "review --json game.sgf")[0];
    let is_graded = |mv: &Value| !mv["grade"].is_null() || !mv["loss"].is_null();
    let graded: Vec<bool> = review["moves"].as_array().unwrap().iter().map(is_graded).collect();
    assert_eq!(graded, [false, false, false, false, false, true, true]);
    run(&folder, "review game.sgf");
    let annotated = fs::read_to_string(folder.path().join("game.review.sgf")).unwrap();
    assert!(annotated.contains(";B[aa];W[];B[ai];W[];B[ia]"), "{annotated}");
}

#[test]
fn what_was_assumed_is_said_in_every_output() {
    let named = format!("(;{WALLS}KM[6.5]RU[Japanese];B[];W[])");
    let folder = folder_with(&[("bare.sgf", &format!("(;{WALLS};B[];W[])")), ("named.sgf", &named)]);
    for (name, is_bare) in [("bare", true), ("named", false)] {
        let reports = ["review", "score"].map(|job| run(&folder, &format!("{job} {name}.sgf")).1);
        let annotated = fs::read_to_string(folder.path().join(format!("{name}.review.sgf"))).unwrap();
        for text in reports.iter().chain([&annotated]) {
            let said = ["6.5 is assumed", "japanese rules are assumed"].map(|words| text.contains(words));
            assert_eq!(said, [is_bare; 2], "{text}");
        }
        for job in ["review", "score"] {
            let assumed = &lines_of(&folder, &format!("{job} --json {name}.sgf"))[0]["assumed"];
            assert_eq!(*assumed, if is_bare { json!(["komi", "rules"]) } else { json!([]) });
        }
    }
}

#[test]
fn komi_and_rules_on_the_command_line_override_the_record() {
    let folder = folder_with(&[("game.sgf", &format!("(;{WALLS}KM[6.5]RU[Japanese]AB[aa];B[];W[])"))]);
    for job in ["review", "score"] {
        let result =
            |options: String| lines_of(&folder, &format!("{options} --json game.sgf"))[0]["result"].clone();
        assert_eq!(result(job.into()), "B+1.5");
        assert_eq!(result(format!("{job} --komi -2")), "B+10.0");
        assert_eq!(result(format!("{job} --rules chinese")), "B+2.5");
        assert_eq!(result(format!("--rules chinese {job} --komi 9.5")), "W+0.5");
    }
    run(&folder, "review --rules chinese --komi 9.5 game.sgf");
    assert_eq!(lines_of(&folder, "score --json game.review.sgf")[0]["result"], "W+0.5");
}

#[test]
fn a_record_that_was_cut_gets_a_warning_wherever_it_is_read() {
    let folder = folder_with(&[("cut.sgf", "(;SZ[9]RE[W+20.5];B[ee];W[cc]")]);
    let mut hoshi = Hoshi::start("");
    hoshi.ask(&format!("loadsgf {}", folder.path().join("cut.sgf").display()));
    let [review, score] = ["review", "score"].map(|job| run(&folder, &format!("{job} cut.sgf")).2);
    let annotated = fs::read_to_string(folder.path().join("cut.review.sgf")).unwrap();
    let json = lines_of(&folder, "review --json cut.sgf")[0]["warnings"].to_string();
    for text in [hoshi.log(), review, score, annotated, json] {
        assert!(text.contains("cut short"), "{text}");
    }
}

#[test]
fn every_game_of_a_file_is_reviewed_and_scored() {
    let broken = "(;SZ[9];B[aa];W[aa])";
    let folder = folder_with(&[("games.sgf", &format!("{GAME}\n{broken}\n(;{WALLS}PB[Cy];B[];W[])"))]);
    for job in ["review", "score"] {
        let games = lines_of(&folder, &format!("{job} --json games.sgf"));
        let found: Vec<Value> =
            games.iter().map(|game| json!([game["game"], game["black"]["name"]])).collect();
        assert_eq!(found, [json!([1, "Ann"]), json!([3, "Cy"])]);
    }
    let (succeeded, reports, log) = run(&folder, "review games.sgf");
    assert!(reports.contains("games.sgf, game 1") && reports.contains("games.sgf, game 3"), "{reports}");
    assert!(!succeeded && log.contains("game 2: move 2") && log.contains("1 of 3"), "{log}");
    let annotated = fs::read_to_string(folder.path().join("games.review.sgf")).unwrap();
    assert!(annotated.matches("Hoshi: ").count() >= 10 && annotated.contains(broken), "{annotated}");
}
