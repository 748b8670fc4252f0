//! `hoshi review` and `hoshi score`, and the files that they read and write.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::driver::{Hoshi, command};

/// Black's third move, in the corner of the first line, is much the worst.
const GAME: &str =
    "(;SZ[9]KM[7]RU[Chinese]PB[Ann]C[ours];B[ee];W[eg];B[fg];W[ff]C[cut];B[aa](;W[fh];B[ef];W[gg])(;W[ef]))";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Whether it succeeded, its stdout and its stderr.
fn run(folder: &TempDir, options: &str) -> (bool, String, String) {
    let output = command(&format!("--visits 8 {options}")).current_dir(folder).output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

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
fn the_report_fits_a_screen_and_the_review_is_the_same_game() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let (succeeded, report, _) = run(&folder, "review game.sgf");
    assert!(
        succeeded && report.lines().count() <= 24 && report.lines().all(|line| line.chars().count() <= 80),
        "{report}"
    );
    assert!(
        report.contains("Black Ann")
            && report.contains("   5 Black A9")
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
fn no_file_is_overwritten_in_silence() {
    let folder = folder_with(&[("game.sgf", GAME), ("game.review.sgf", "my notes")]);
    assert!(run(&folder, "review game.sgf").1.contains("kept as game.review.1.sgf"));
    assert_eq!(fs::read_to_string(folder.path().join("game.review.1.sgf")).unwrap(), "my notes");
    for (output, cause) in [("./game.sgf", "the game itself"), ("none/out.sgf", "no such folder")] {
        let (succeeded, _, log) = run(&folder, &format!("review game.sgf --output {output}"));
        assert!(!succeeded && log.contains(cause), "{log}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("game.sgf")).unwrap(), GAME);
}

#[test]
fn a_folder_goes_on_past_a_bad_file_and_fails() {
    let gib = "\\HS\n\\HE\n\\GS\nSTO 0 2 1 3 3\n\\GE";
    let folder =
        folder_with(&[("a.sgf", "(;B[zz])"), ("b.GIB", gib), ("c.sgf", "(;SZ[9])"), ("notes.txt", "")]);
    for _ in 0..2 {
        let (succeeded, _, log) = run(&folder, "review .");
        assert!(!succeeded && log.contains("a.sgf: move 1") && log.contains("1 of 3"), "{log}");
        assert_eq!(
            names(folder.path()),
            ["a.sgf", "b.GIB", "b.review.sgf", "c.review.sgf", "c.sgf", "notes.txt"]
        );
    }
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
