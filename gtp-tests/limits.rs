//! What is too large is refused, and what is merely large works, on a system that is short of memory.

use std::fs::{self, File};
use std::process::Command;

use crate::driver::{EVALUATORS, Hoshi, piped};

fn capped(megabytes: usize, options: &str) -> Command {
    limited(&format!("-v {}", megabytes << 10), options)
}

fn limited(limit: &str, options: &str) -> Command {
    let mut shell = Command::new("sh");
    let script = format!("ulimit {limit} && exec \"$0\" --threads 1 {options}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_hoshi")]);
    piped(shell)
}

#[test]
fn a_search_keeps_to_the_memory_that_there_is() {
    for evaluator in EVALUATORS {
        let options = format!("--memory 65536 --visits 300 --evaluator {evaluator}");
        let mut hoshi = Hoshi::spawn(&mut capped(100, &options));
        assert_eq!(hoshi.ask("boardsize 9;genmove b"), hoshi.ask("list_stones b"));
    }
}

/// Windows gives the main thread a megabyte.
#[test]
fn counting_and_playing_leave_a_quarter_of_a_small_stack_free() {
    let mut hoshi = Hoshi::spawn(limited("-s 768", "--visits 20").env("RUST_MIN_STACK", "786432"));
    assert_eq!(hoshi.ask("loadsgf gtp-tests/games/example.sgf;final_score"), "W+16.5");
    assert_eq!(hoshi.ask("clear_board;genmove b"), hoshi.ask("list_stones b"));
}

#[test]
fn endless_lines_and_huge_files_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    File::create(folder.path().join("huge.sgf")).unwrap().set_len(1 << 30).unwrap();
    let mut hoshi = Hoshi::spawn(capped(100, "").current_dir(&folder));
    for (command, cause) in [("x".repeat(120 << 20), "too long"), ("loadsgf huge.sgf".into(), "32 MB")] {
        hoshi.write(&command);
        assert!(hoshi.reply().contains(cause), "{cause}");
    }
    assert_eq!(hoshi.ask("name"), "Hoshi");
}

#[test]
fn a_network_that_does_not_fit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let zeros = |count: usize| "0 ".repeat(count);
    let stem = format!("stem 1 1 22 2048 1 1 {} globals 19 2048 {}", zeros(22 * 2048), zeros(19 * 2048));
    let norm = format!("norm 2048 1 0 0 {} relu", zeros(2 * 2048));
    let file =
        format!("big 8 22 19 trunk 1 2048 0 0 0 0 {stem} ordinary_block b {norm} c 7 7 2048 2048 1 1 0");
    fs::write(folder.path().join("big.txt"), file).unwrap();
    let output = capped(300, "--weights big.txt").current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("not enough memory"), "{output:?}");
}
