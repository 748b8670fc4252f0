//! `hoshi gtp`, which stands in for KataGo, and the log.

use std::fs;
use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::{Hoshi, piped};
use crate::folders::{folder_with, names};

const CONFIG: &str = "\u{feff}# A bot\r\nrules = japanese\r\nlogDir = logs\r\nlogAllGTPCommunication = true\r\n\
    logSearchInfo = true\r\nmaxVisits = 7 # few\r\nnumSearchThreads = 1\r\nallowResignation = false\r\nlagBuffer = 1.5\r\n\
    cudaUseFP16 = auto\r\ndefaultBoardSize = 7\r\ncpuctExploration = 1.25\r\n";
const NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/network/built_in.bin.gz");
const HUMAN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/gtp-tests/networks/human-style.bin.gz");

fn command(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = piped(Command::new(env!("CARGO_BIN_EXE_hoshi")));
    command.current_dir(folder).args(["gtp", "-model", NETWORK, "-config", "bot.cfg"]).args(arguments);
    command
}

fn json(hoshi: &mut Hoshi, command: &str) -> Value {
    serde_json::from_str(&hoshi.ask(command)).unwrap()
}

#[test]
fn it_follows_katagos_command_line_and_config() {
    let folder = folder_with(&[("bot.cfg", CONFIG)]);
    let mut hoshi =
        Hoshi::spawn(&mut command(&folder, &["-override-config", "taxRule=NONE,maxTime=9", "--lag", "2"]));
    let answers = ["name", "version", "query_boardsize", "get_komi"].map(|command| hoshi.ask(command));
    assert_eq!(answers, ["KataGo", "1.17.2+hoshi", "7", "7.5"]);
    let rules = json(&mut hoshi, "kata-get-rules");
    assert_eq!((&rules["scoring"], &rules["tax"]), (&json!("TERRITORY"), &json!("NONE")));
    let params = json(&mut hoshi, "kata-get-params");
    let names_read = [
        "maxVisits",
        "maxTime",
        "lagBuffer",
        "allowResignation",
        "cpuctExploration",
        "analysisWideRootNoise",
    ];
    assert_eq!(json!(names_read.map(|name| &params[name])), json!([7, 9.0, 2.0, false, 1.25, 0.04]));
    assert_eq!(json(&mut hoshi, "kata-get-models")[0]["name"], NETWORK);
    // A suicide of two stones, which Japanese rules forbid.
    hoshi.ask("set_position w a3 w b2 w b1 b a2;play b a1;genmove w");

    assert_eq!(hoshi.log(), "GTP ready, beginning main protocol loop\n");
    let logs = folder.path().join("logs");
    let log = fs::read_to_string(logs.join(&names(&logs)[0])).unwrap();
    assert!(
        log.contains("Z < genmove w\n") && log.contains(": 7 visits") && log.contains("Z > = KataGo\n"),
        "{log}"
    );
}

#[test]
fn a_wrong_setting_is_named_with_its_line() {
    let folder = folder_with(&[("bot.cfg", "rules = japanese\nkoRule = BANANA\n")]);
    let output = command(&folder, &[]).output().unwrap();
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("bot.cfg, line 2: koRule")
    );
}

#[test]
fn a_human_style_config_plays_that_networks_moves() {
    let folder = folder_with(&[("bot.cfg", CONFIG)]);
    let moves = |share: &str| {
        let settings = format!("humanSLProfile=preaz_5k,humanSLChosenMoveProp={share}");
        let arguments = ["-human-model", HUMAN, "-override-config", &settings, "--seed", "1"];
        let mut hoshi = Hoshi::spawn(&mut command(&folder, &arguments));
        assert_eq!(json(&mut hoshi, "kata-get-models")[1]["usesHumanSLProfile"], true);
        hoshi.ask("genmove b;genmove w;genmove b;genmove w;printsgf")
    };
    assert_ne!(moves("1"), moves("0"));
}

#[test]
fn a_search_leaves_the_move_to_the_controller_and_can_be_cancelled() {
    let mut hoshi = Hoshi::start("--size 7");
    assert_eq!(hoshi.ask("kata-search b"), "D4");
    assert!(hoshi.ask("kata-search_analyze b").ends_with("\nplay D4"));
    assert_eq!(hoshi.ask("list_stones b"), "");
    hoshi.ask("kata-set-param maxVisits 2000000000");
    for (command, end) in [
        ("kata-search_cancellable b", "= cancelled"),
        ("kata-search_analyze_cancellable b", "play cancelled"),
    ] {
        hoshi.write(&format!("{command}\n"));
        assert!(hoshi.reply().ends_with(end));
    }
}

#[test]
fn several_parameters_are_set_together_or_not_at_all() {
    let mut hoshi = Hoshi::start("");
    hoshi.ask(r#"kata-set-params {"maxVisits":9,"useUncertainty":"False","antiMirror":false,"chosenMoveTemperature":0.3}"#);
    hoshi.write(r#"kata-set-params {"maxVisits":11,"wideRootNoise":-1}"#);
    assert!(hoshi.reply().starts_with('?'));
    let values = ["maxVisits", "useUncertainty", "chosenMoveTemperature"]
        .map(|name| hoshi.ask(&format!("kata-get-param {name}")));
    assert_eq!(values, ["9", "false", "0.3"]);
    assert!(hoshi.log().contains("chosenMoveTemperature has no effect"));
}

#[test]
fn a_script_with_bare_crs_is_read_and_logged_after_what_the_log_had() {
    let folder = folder_with(&[("bot.log", "earlier\n")]);
    let mut child = crate::folders::command_in(&folder, "--log bot.log").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"1 boardsize 5\r2 name\r").unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"=1 \n\n=2 Hoshi\n\n");
    let log = fs::read_to_string(folder.path().join("bot.log")).unwrap();
    let lines: Vec<&str> =
        log.lines().map(|line| line.split_once("Z ").map_or(line, |parts| parts.1)).collect();
    assert_eq!(lines, ["earlier", "< 1 boardsize 5", "> =1", "< 2 name", "> =2 Hoshi"]);
}

#[test]
fn an_analysis_has_katagos_fields_in_its_order_and_the_mirror_images() {
    let folder = folder_with(&[("bot.cfg", CONFIG)]);
    let reply = Hoshi::spawn(&mut command(&folder, &[])).ask("genmove_analyze b minmoves 9");
    let keys =
        |info: &str| info.split(' ').step_by(2).take_while(|&key| key != "pv").collect::<Vec<_>>().join(" ");
    let figures = "move visits edgeVisits utility winrate scoreMean scoreStdev scoreLead scoreSelfplay prior lcb utilityLcb weight";
    assert_eq!(keys(reply.split("info ").nth(1).unwrap()), format!("{figures} order"));
    assert!(
        reply.split("info ").any(|info| keys(info) == format!("{figures} isSymmetryOf order")),
        "{reply}"
    );
}
