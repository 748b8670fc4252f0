//! How the process starts and ends, and what it does with its pipes.

use std::io::Write;

use crate::driver::{Hoshi, command};

#[test]
fn quit_and_the_end_of_input_end_an_analysis() {
    for script in ["lz-analyze 1\nquit\n", "kata-analyze 1\n", "boardsize 9\ngenmove b\n"] {
        let mut child = command("--ponder").spawn().unwrap();
        child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stdout.ends_with(b"\n\n") && output.stderr == b"GTP ready\n",
            "{output:?}"
        );
    }
}

#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    let mut child = command("").spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"lz-analyze 1\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr == b"GTP ready\n", "{output:?}");
}

#[test]
fn an_unread_stderr_never_blocks_a_verbose_engine() {
    let mut hoshi = Hoshi::start("-v --visits 1 --evaluator playouts");
    hoshi.ask("boardsize 7");
    assert!((0..2500).all(|_| hoshi.ask("reg_genmove b").len() == 2));
}

#[test]
fn verbose_logs_a_line_for_each_move() {
    let mut child = command("-v").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"boardsize 9\ngenmove b\ngenmove w\n").unwrap();
    let log = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(log.strip_prefix("GTP ready\n").unwrap().lines().count(), 2);
    assert!(
        ["hoshi: Black ", "200 visits", "win rate", "best line"].iter().all(|part| log.contains(part)),
        "{log}"
    );
}

#[test]
fn goguis_interrupt_cuts_a_search_short() {
    let mut hoshi = Hoshi::start("--visits 2000000000");
    hoshi.write("genmove b\n# interrupt");
    assert_eq!(hoshi.reply()[2..], hoshi.ask("list_stones b"));
}

#[test]
fn a_clock_that_has_run_out_still_gets_a_move() {
    let mut hoshi = Hoshi::start("--visits 2000000000");
    for left in ["3", "0", "-7"] {
        assert_ne!(hoshi.ask(&format!("time_settings 900 0 0;time_left b {left} 0;genmove b")), "pass");
    }
}

#[test]
fn name_and_version_can_be_chosen() {
    let mut hoshi = Hoshi::start("--gtp-name KataGo --gtp-version 1.16.0");
    assert_eq!([hoshi.ask("name"), hoshi.ask("version")], ["KataGo", "1.16.0"]);
}

#[test]
fn bad_options_stop_the_start_with_their_cause() {
    let cases = [
        ("--threads 0", "threads must be"),
        ("--memory 0", "memory must be"),
        ("--time nan", "expected seconds"),
        ("--rules ing", "expected japanese"),
        ("--param lcbStdevs", "NAME=VALUE"),
        ("--param luck=1", "no parameter \"luck\""),
        ("--param lcbStdevs=nan", "lcbStdevs must be a number from 1 to 12"),
        ("--param caution=3", "docs/changelog.md has the new names"),
        ("--param playoutDoublingAdvantage=1", "the built-in network does not know"),
        ("--kernel abacus", "this CPU supports"),
        ("--weights missing.bin.gz", "cannot load network missing.bin.gz"),
        ("--weights Cargo.toml", "not a KataGo network"),
    ];
    for (options, cause) in cases {
        let output = command(options).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn the_bench_signatures_are_those_of_the_searches_as_measured() {
    let output = String::from_utf8(command("bench --sizes 5 --seconds 0").output().unwrap().stdout).unwrap();
    let signatures: Vec<&str> = output.lines().filter(|line| line.starts_with("signature")).collect();
    assert_eq!(signatures.len(), 2);
    for signature in signatures {
        assert!(include_str!("../docs/figures.md").contains(&format!("`{signature}`")), "{signature}");
    }
}

#[test]
fn a_parameter_steers_the_search_whether_it_is_an_option_or_a_command() {
    let analysis = |options, commands| {
        Hoshi::start(options).ask(&format!("{commands};boardsize 9;play b c4;lz-genmove_analyze w"))
    };
    let wide = analysis("--param cpuctExploration=8", "name");
    assert_eq!(analysis("", "kata-set-param cpuctExploration 8"), wide);
    assert!(wide.matches("info").count() > analysis("", "name").matches("info").count());
}

#[cfg(target_os = "linux")]
#[test]
fn a_person_at_a_terminal_is_told_what_to_do() {
    let terminal = std::fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
    let mut hoshi = Hoshi::spawn(command("").stdin(terminal));
    let lines = [(); 3].map(|()| hoshi.log_line());
    assert!(lines[0] == "GTP ready" && lines[1].contains("`help`") && lines[2].contains("`hoshi serve`"));
}

#[test]
fn options_set_the_same_rules_as_commands_and_can_override_the_ko() {
    for name in ["japanese", "chinese-kgs", "aga", "tromp-taylor", "new-zealand"] {
        let by_command =
            Hoshi::start("--ko simple").ask(&format!("hoshi-settings rules {name};kata-get-rules"));
        assert_eq!(Hoshi::start(&format!("--rules {name}")).ask("kata-get-rules"), by_command);
    }
    let mut hoshi = Hoshi::start("--rules tromp-taylor --ko simple");
    assert!(hoshi.ask("kata-get-rules").contains(r#""ko":"SIMPLE","scoring":"AREA","suicide":true"#));
    let loaded = hoshi.ask("loadsgf gtp-tests/games/example.sgf;kata-get-rules");
    assert!(loaded.contains(r#""ko":"SIMPLE","scoring":"TERRITORY","suicide":false"#), "{loaded}");
}

#[test]
fn a_lenient_engine_takes_any_empty_point_under_any_rules() {
    let mut hoshi = Hoshi::start("--lenient");
    hoshi.ask("boardsize 5;kgs-rules chinese;set_position b a2 b b1 w b2 w c1;play w a1");
    assert_eq!(hoshi.ask("is_legal b b1"), "1");
    assert_ne!(hoshi.ask("reg_genmove b"), "B1");
    assert_eq!(hoshi.ask("play b b1;play b a1;play w a3;play w e4;play w d5;play b e5;captures w"), "5");
    hoshi.write("play b e4");
    assert!(hoshi.reply().contains("occupied"));
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script =
            String::from_utf8(command(&format!("completions {shell}")).output().unwrap().stdout).unwrap();
        assert!(script.contains("review") && script.contains("resign-threshold"), "{shell}");
    }
}
