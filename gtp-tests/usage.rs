//! How the command behaves as one: help, tips, idle options, and stdin and stdout.

use std::io::Write;
use std::process::Command;

use crate::driver::{Hoshi, piped};
use crate::folders::{GAME, command_in, folder_with, names};

/// Whether it succeeded, and all that it printed.
fn plain(arguments: &str) -> (bool, String) {
    let output =
        piped(Command::new(env!("CARGO_BIN_EXE_hoshi"))).args(arguments.split(' ')).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn each_help_lists_what_does_something_there_and_the_rest_is_refused() {
    for (command, useful, idle) in [
        ("review", "--visits", "--level"),
        ("score", "--komi", "--teach"),
        ("solve", "--time", "--komi"),
        ("analysis", "--log", "--ponder"),
        ("bench", "--weights", "--visits"),
    ] {
        let (succeeded, help) = plain(&format!("help {command}"));
        assert!(
            succeeded && help.contains(useful) && !help.contains(idle) && help.contains("Example:"),
            "{help}"
        );
    }
    assert!(plain("help").1.contains("Examples:"));
    for arguments in [
        "score --teach a.sgf",
        "--teach score a.sgf",
        "--ponder review a.sgf",
        "completions bash --threads 2",
    ] {
        let (succeeded, text) = plain(arguments);
        assert!(!succeeded && text.contains("does nothing in `hoshi "), "{arguments}: {text}");
    }
}

#[test]
fn a_slip_gets_a_tip() {
    assert!(plain("game.sgf").1.contains("`hoshi review game.sgf`"));
    #[cfg(feature = "fetch")]
    assert!(plain("networks gte").1.contains("`hoshi networks get NAME`"));
}

#[test]
fn the_version_says_what_is_inside_and_whom_it_stands_in_for() {
    assert!(plain("--version").1.contains("Networks inside: Hoshi's own"));
    assert!(plain("version").1.starts_with("KataGo v1.17.2+hoshi\n"));
}

#[test]
fn size_and_komi_set_the_first_game() {
    let mut hoshi = Hoshi::start("--size 9:13 --komi -2.5");
    assert_eq!([hoshi.ask("query_boardsize"), hoshi.ask("get_komi")], ["9:13", "-2.5"]);
}

#[test]
fn a_dash_is_stdin_or_stdout_and_never_a_file() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let problem = "(;SZ[9:6]PL[B]AW[ae:de][df]AB[ad:ed][ee][ef])";
    for (options, input, start, part) in [
        ("score -", GAME, "-\n", "In force: chinese"),
        ("review -", GAME, "-: 8 moves", "name its file with --output"),
        ("review - -o -", GAME, "(;", "Reviewed by Hoshi"),
        ("review game.sgf -o -", "", "(;", "Reviewed by Hoshi"),
        ("solve -", problem, "-\n", "by playing at B1"),
        ("solve - -o -", problem, "(;", "SZ[9:6]"),
    ] {
        let mut child = command_in(&folder, options).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert!(text.starts_with(start) && text.contains(part), "{options}: {text}");
    }
    assert_eq!(names(folder.path()), ["game.sgf"]);
}

#[test]
fn rules_with_a_tax_can_be_chosen() {
    let rules = crate::driver::Hoshi::start("--rules stone-scoring").ask("kata-get-rules");
    assert!(rules.contains(r#""tax":"ALL""#), "{rules}");
}
