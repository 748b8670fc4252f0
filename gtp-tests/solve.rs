//! `hoshi solve`, and the same in GTP.

use std::fs;

use serde_json::json;

use crate::driver::Hoshi;
use crate::folders::{folder_with, lines_of, run};

const THREE: &str = "SZ[19]AW[ar:dr][ds]AB[aq:eq][er][es]";

#[test]
fn a_diagram_gets_its_line_a_sentence_and_how_sure_that_is() {
    let folder = folder_with(&[("three.sgf", &format!("(;{THREE}PL[B])"))]);
    let expected = "three.sgf
    A  B  C  D  E
 3  X  X  X  X  X
 2  o  o  o  o  X
 1  .  1  .  o  X
Black plays 1.
Black kills White's five stones at A2 by playing at B1.
This is proved, for play on 3 empty points between A2 and D1.

";
    assert_eq!(run(&folder, "solve three.sgf").1, expected);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn without_a_player_both_get_an_answer_and_a_move_number_asks_about_a_game() {
    let folder = folder_with(&[
        ("both.sgf", &format!("(;{THREE})")),
        ("game.sgf", &format!("(;{THREE};B[pd];W[bs])")),
    ]);
    let answers = |command| {
        let fields = ["toMove", "outcome", "moves", "proved"];
        lines_of(&folder, command)
            .iter()
            .map(|answer| json!(fields.map(|name| &answer[name])))
            .collect::<Vec<_>>()
    };
    let lives = json!(["W", "lives", ["B1"], true]);
    assert_eq!(answers("solve --json both.sgf"), [json!(["B", "kills", ["B1"], true]), lives.clone()]);
    assert_eq!(answers("solve --json --move 1 --target b2 game.sgf"), [lives]);
    assert_eq!(answers("solve --json --move 2 --target B2 game.sgf"), [json!(["B", "alive", [], true])]);
}

#[test]
fn a_solution_never_replaces_what_somebody_wrote() {
    let folder = folder_with(&[("three.sgf", &format!("(;{THREE}PL[B])")), ("mine.sgf", "(;C[mine])")]);
    let count = || fs::read_dir(folder.path()).unwrap().count();
    assert!(run(&folder, "solve three.sgf -o three.sgf").2.contains("would replace the game itself"));
    for _ in 0..2 {
        run(&folder, "solve three.sgf -o mine.sgf");
        assert_eq!(count(), 3);
    }
    assert!(fs::read_to_string(folder.path().join("mine.sgf")).unwrap().contains("(;B[bs]TE[1]C[Correct"));
    for _ in 0..2 {
        run(&folder, "solve three.sgf -o out/");
        assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    }
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let folder = folder_with(&[("three.sgf", &format!("(;{THREE})")), ("empty.sgf", "(;SZ[9])")]);
    for (command, cause) in [
        ("solve empty.sgf", "nothing is at stake"),
        ("solve three.sgf --target K10", "there is no stone at K10"),
        ("solve three.sgf --target Z99", "no point of this board"),
        ("solve three.sgf --move 3", "only 0 moves"),
    ] {
        let (is_success, stdout, stderr) = run(&folder, command);
        assert!(!is_success && stdout.is_empty() && stderr.contains(cause), "{command}: {stderr}");
    }
}

#[test]
fn gtp_solves_for_the_player_to_move() {
    let mut hoshi = Hoshi::start("");
    hoshi.ask("boardsize 9;gogui-setup w a2 w b2 w c2 w d2 w d1 b a3 b b3 b c3 b d3 b e3 b e2 b e1;gogui-setup_player w");
    for command in ["hoshi-solve", "hoshi-solve D1"] {
        let reply = hoshi.ask(command);
        assert!(reply.starts_with("White lives at B1") && reply.ends_with("\nline B1"), "{reply}");
    }
    hoshi.write("hoshi-solve J9");
    assert!(hoshi.reply().contains("there is no stone at J9"));
}
