//! Saving and resuming.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::driver::{Hoshi, command};

fn start_in(folder: &Path, options: &str) -> Hoshi {
    Hoshi::spawn(command(options).current_dir(folder))
}

fn resume(folder: &Path) -> Hoshi {
    start_in(folder, "--autosave game.sgf")
}

#[test]
fn a_game_resumes_with_its_rules_komi_and_history() {
    let folder = tempdir().unwrap();
    let before = resume(folder.path())
        .ask("boardsize 9;kgs-rules aga;komi 3;fixed_handicap 2;play w e5;play b pass;printsgf");
    let mut hoshi = resume(folder.path());
    assert_eq!(hoshi.ask("printsgf"), before);
    assert_eq!(hoshi.ask("undo;undo;list_stones w"), "");
    assert_eq!(hoshi.ask("get_komi"), "3.0");
}

#[test]
fn each_new_game_keeps_the_one_before() {
    let folder = tempdir().unwrap();
    resume(folder.path()).ask("play b a1");
    resume(folder.path()).ask("boardsize 9;clear_board;clear_board;play b b2;clear_board");
    let stones = |file: &str| start_in(folder.path(), "").ask(&format!("loadsgf {file};list_stones b"));
    assert_eq!(["game.1.sgf", "game.2.sgf", "game.sgf"].map(stones), ["A1", "B2", ""]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn files_of_other_programs_are_never_lost() {
    for (text, kept_as) in [("not a game", "game.sgf"), ("(;C[precious];B[aa])", "game.1.sgf")] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("game.sgf"), text).unwrap();
        resume(folder.path()).ask("play w d4");
        assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        assert_eq!(resume(folder.path()).ask("list_stones w"), "D4");
    }
}

#[test]
fn a_failed_write_is_reported_and_play_goes_on() {
    let folder = tempdir().unwrap();
    let mut hoshi = start_in(folder.path(), "--autosave later/game.sgf");
    hoshi.ask("play b a1;play w b2");
    fs::create_dir(folder.path().join("later")).unwrap();
    hoshi.ask("play b c3");
    let log = hoshi.log();
    assert_eq!(log.matches("cannot write later/game.sgf").count(), 1, "{log}");
    assert_eq!(start_in(folder.path(), "--autosave later/game.sgf").ask("list_stones b"), "C3 A1");
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_file() {
    let folder = tempdir().unwrap();
    resume(folder.path()).ask("play b d4");
    for replies_before_kill in 0..25 {
        let mut hoshi = resume(folder.path());
        hoshi.write(&"play w q16\nundo\n".repeat(100));
        for _ in 0..=replies_before_kill {
            assert_eq!(hoshi.reply(), "= ");
        }
        drop(hoshi);
        assert!(fs::read_to_string(folder.path().join("game.sgf")).unwrap().ends_with(")\n"));
        let mut hoshi = resume(folder.path());
        assert_eq!(hoshi.ask("list_stones b"), "D4");
        if hoshi.ask("list_stones w") == "Q16" {
            hoshi.ask("undo");
        }
    }
}

#[test]
fn paths_with_spaces_work_quoted_or_not() {
    let folder = tempdir().unwrap();
    let mut hoshi = start_in(folder.path(), "");
    hoshi.ask("play b a1;play b b2;printsgf my  game 2;printsgf \"other game.sgf\"");
    for (argument, stones) in [
        ("my  game 2", "B2 A1"),
        ("my  game 2 2", "A1"),
        ("\"other game.sgf\" 2", "A1"),
        ("other game.sgf", "B2 A1"),
    ] {
        assert_eq!(hoshi.ask(&format!("clear_board;loadsgf {argument};list_stones b")), stones);
    }
}

fn contents(folder: &Path) -> Vec<(String, String)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries
        .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()))
        .collect();
    files.sort();
    files
}

#[test]
fn saving_over_a_foreign_file_keeps_it_once() {
    let own = Hoshi::start("").ask("play b d4;printsgf");
    let annotated = own.replace(";B[dp]", ";B[dp]C[well played]");
    for foreign in ["(;SZ[9];B[aa]C[precious](;W[bb])(;W[cc]))\r\n", &annotated, "a shopping list"] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("a.sgf"), foreign).unwrap();
        let mut hoshi = start_in(folder.path(), "");
        let last = hoshi.ask("printsgf a.sgf;play w e5;printsgf a.sgf;printsgf");
        start_in(folder.path(), "").ask("loadsgf a.sgf;printsgf a.sgf");
        let expected = [("a.1.sgf".into(), foreign.into()), ("a.sgf".into(), last + "\n")];
        assert_eq!(contents(folder.path()), expected);
    }
}

#[test]
fn what_another_program_writes_during_a_game_is_kept() {
    let folder = tempdir().unwrap();
    let mut hoshi = resume(folder.path());
    hoshi.ask("play b a1");
    let others = ["(;B[aa]C[precious])".to_owned(), Hoshi::start("").ask("play b d4;printsgf")];
    for (text, moves) in others.iter().zip(["play w b2;play b c3", "play w d4;play b e5"]) {
        fs::write(folder.path().join("game.sgf"), text).unwrap();
        hoshi.ask(moves);
    }
    let texts: Vec<String> = contents(folder.path()).into_iter().map(|file| file.1).collect();
    assert_eq!(texts, [&others[..], &[hoshi.ask("printsgf") + "\n"]].concat());
}

#[test]
fn a_comment_sign_in_a_name_never_leads_to_another_file() {
    let folder = tempdir().unwrap();
    let mut hoshi = start_in(folder.path(), "");
    let before = hoshi.ask("printsgf game;printsgf") + "\n";
    hoshi.ask("play b a1");
    for name in ["game#1.sgf", "game #1.sgf", "game # 1.sgf", "#1.sgf", "game#", "a.sgf#2"] {
        for command in ["printsgf", "loadsgf"] {
            hoshi.write(&format!("{command} {name}"));
            assert!(hoshi.reply().contains("# starts a comment"), "{command} {name}");
        }
    }
    let after = hoshi
        .ask("printsgf \"game #1.sgf\" # quoted;printsgf b.sgf # as b.sgf;printsgf # to see a.sgf")
        + "\n";
    let expected = [("b.sgf".into(), after.clone()), ("game".into(), before), ("game #1.sgf".into(), after)];
    assert_eq!(contents(folder.path()), expected);
    assert_eq!(hoshi.ask("clear_board;loadsgf 'game #1.sgf' 2;list_stones b"), "A1");
}

#[test]
fn a_value_that_is_not_understood_is_reported() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), "(;KM[lots];B[aa])").unwrap();
    let mut hoshi = start_in(folder.path(), "");
    hoshi.ask("loadsgf game.sgf");
    for log in [hoshi.log(), resume(folder.path()).log()] {
        assert!(log.contains("game.sgf: KM[lots] is not understood"), "{log}");
    }
}

#[test]
fn a_game_resumes_with_its_whole_rules_and_its_marks() {
    let folder = tempdir().unwrap();
    let walls: String = (1..=9).map(|row| format!(";play b e{row};play w f{row}")).collect();
    let mut hoshi = start_in(folder.path(), "--autosave game.sgf --rules chinese --ko simple");
    let judged = hoshi.ask(&format!("boardsize 9{walls};play b h5;play w pass;play b pass;final_score"));
    let marked = hoshi.ask("hoshi-toggle_dead h5;final_score");
    let rules = hoshi.ask("kata-get-rules");
    assert!(marked != judged && rules.contains("SIMPLE"));
    drop(hoshi);
    let mut hoshi = resume(folder.path());
    assert_eq!(["kata-get-rules", "final_score"].map(|question| hoshi.ask(question)), [rules, marked]);
}

#[test]
fn a_second_engine_says_that_the_file_is_taken_and_uses_another() {
    for is_there in [false, true] {
        let folder = tempdir().unwrap();
        if is_there {
            resume(folder.path()).ask("play b k10");
        }
        let mut engines = [(); 2].map(|()| {
            let mut hoshi = resume(folder.path());
            hoshi.ask("name");
            hoshi
        });
        for row in 1..=3 {
            engines[0].ask(&format!("play w a{row}"));
            engines[1].ask(&format!("play w t{row}"));
        }
        let log = engines[1].log();
        assert!(log.contains("another Hoshi") && log.contains("game.new.sgf"), "{log}");
        let stones = |file: &str| start_in(folder.path(), "").ask(&format!("loadsgf {file};list_stones w"));
        assert_eq!(["game.sgf", "game.new.sgf"].map(stones), ["A3 A2 A1", "T3 T2 T1"]);
        assert_eq!(contents(folder.path()).len(), 2);
    }
}
