//! Whole conversations in the manner of controllers that cannot be run here, each with the options
//! that `docs/front-ends.md` gives for it.

use crate::driver::{Hoshi, field};

const LIZZIE: &str = "--gtp-name KataGo --gtp-version 1.16.0 --rules chinese --lenient";

/// Starts an analysis, takes one update, and stops it with another command, whose reply is returned.
fn glimpse(hoshi: &mut Hoshi, analysis: &str, opening: &str, stop: &str) -> (String, String) {
    hoshi.write(analysis);
    assert_eq!(hoshi.line(), opening);
    let update = hoshi.line();
    hoshi.write(stop);
    assert!(hoshi.reply().lines().all(|line| line.starts_with("info move ")));
    (update, hoshi.reply())
}

/// A board that knows only simple ko lets this come round again and again.
fn ko_with_passes() -> String {
    "play b a2;play w b2;play b b1;play w c1".to_owned()
        + &";play b pass;play w a1;play b pass;play w pass;play b b1;play w pass".repeat(2)
}

#[test]
fn sabaki_pipelines_an_edited_position_and_analyses_it() {
    let mut hoshi = Hoshi::start("--rules chinese --lenient");
    hoshi.write("name\nversion\nprotocol_version\nlist_commands");
    assert!([(); 4].map(|()| hoshi.reply())[3].lines().any(|name| name == "kata-genmove_analyze"));
    let whites: String = (1..=7).map(|row| format!("\nplay W E{row}")).collect();
    hoshi.write(&format!("komi 0\nboardsize 7\nclear_board\nset_free_handicap D1 D2 D3 D4 D5 D6 D7{whites}"));
    assert_eq!([(); 11].map(|()| hoshi.reply()), ["= "; 11]);
    assert_eq!(hoshi.ask("final_score"), "B+7.0");
    let (update, reply) = glimpse(&mut hoshi, "kata-analyze B 50", "=", "protocol_version");
    assert!(reply == "= 2" && field(&update, "scoreLead").parse::<f32>().unwrap() > 3.0, "{update}");
    assert!(hoshi.ask("kata-genmove_analyze B 50").lines().last().unwrap().starts_with("play "));
    hoshi.ask(&format!("undo;clear_board;{};quit", ko_with_passes()));
}

#[test]
fn gogui_synchronises_plays_and_asks_for_dead_stones() {
    let mut hoshi = Hoshi::start("");
    hoshi.ask("name;protocol_version;version;list_commands;gogui-interrupt;gogui-analyze_commands");
    hoshi.ask(
        "boardsize 7;clear_board;komi -10.5;time_settings 600 0 0;gogui-setup B A2 W B4;gogui-setup_player B",
    );
    let walls: String = (1..=7).map(|row| format!(" B C{row} W D{row}")).collect();
    hoshi.ask(&format!("gogui-play_sequence{walls} B B6 W F4;gg-undo 1;play W PASS;time_left B 590 0"));
    assert_eq!(hoshi.ask("genmove B"), "pass");
    assert_eq!(hoshi.ask("final_status_list dead"), "B4");
}

#[test]
fn twogtp_sends_komi_once_and_compares_the_results_as_text() {
    let mut players =
        [1, 2].map(|seed| Hoshi::start(&format!("--seed {seed} --visits 20 --resign-threshold 0")));
    for player in &mut players {
        player.ask("protocol_version;name;version;list_commands;boardsize 5;komi 3.5");
    }
    for _ in 0..2 {
        assert_eq!(
            players.each_mut().map(|player| player.ask("boardsize 5;clear_board;get_komi")),
            ["3.5"; 2]
        );
        let mut moves: Vec<String> = Vec::new();
        while !moves.ends_with(&["pass".into(), "pass".into()]) {
            let turn = moves.len() % 2;
            let color = ["B", "W"][moves.len() % 2];
            let mv = players[turn].ask(&format!("genmove {color}"));
            players[1 - turn].ask(&format!("play {color} {}", mv.to_uppercase()));
            moves.push(mv);
            assert!(moves.len() < 200);
        }
        let [first, second] = players.each_mut().map(|player| player.ask("cputime;final_score"));
        assert_eq!(first, second);
    }
}

#[test]
fn lizzie_yzy_reads_and_sets_rules_and_limits() {
    let mut hoshi = Hoshi::start(LIZZIE);
    // It takes the first number after the name for a playout advantage.
    assert!(hoshi.ask("name;version").parse::<f64>().is_err());
    assert_eq!(hoshi.ask("list_commands;kata-get-param playoutDoublingAdvantage"), "0.0");
    assert_eq!(hoshi.ask("kata-get-param analysisWideRootNoise"), "0.0");
    let rules = hoshi.ask("komi 7.5;boardsize 9;kata-get-rules");
    assert!(rules.contains(r#""scoring":"AREA""#) && rules.contains(r#""whiteHandicapBonus":"N""#));
    let chosen = rules.replace("SITUATIONAL", "SIMPLE").replace(r#""N""#, r#""N-1""#);
    assert_eq!(hoshi.ask(&format!("kata-set-rules {chosen};kata-get-rules")), chosen);

    let analysis = "kata-analyze B 10 ownership true pvVisits true movesOwnership true";
    let mut moves_tried = |setting: &str| {
        hoshi.ask(&format!("kata-set-param analysisWideRootNoise {setting};clear_cache"));
        let (update, reply) = glimpse(&mut hoshi, analysis, "=", "stop");
        assert_eq!(reply, "= ");
        update.matches("info ").count()
    };
    assert!(moves_tried("0") < moves_tried("5"));

    assert_eq!(hoshi.ask("kata-set-param maxVisits 30;kata-get-param maxVisits"), "30");
    for _ in 0..2 {
        let reply = hoshi.ask("clear_cache;kata-genmove_analyze B rootInfo true");
        assert_eq!(field(reply.split_once("rootInfo").unwrap().1, "visits"), "30");
    }
    hoshi.ask(&format!("clear_board;{}", ko_with_passes()));
}

#[test]
fn lizgoban_waits_for_a_word_on_stderr() {
    let mut hoshi = Hoshi::start(LIZZIE);
    assert_eq!(hoshi.log_line(), "GTP ready");
    hoshi.ask("1 name;2 version;3 boardsize 9;4 komi 7.5;5 play b e5");
    let (update, _) = glimpse(&mut hoshi, "6 kata-analyze interval 10 ownership true", "=6", "7 name");
    assert!(field(&update, "winrate").parse::<f32>().is_ok());
}

#[test]
fn a_script_for_katago_runs_unchanged() {
    let mut hoshi = Hoshi::start("");
    hoshi.ask(
        "boardsize 7;kata-set-rules stone-scoring;kata-set-rule suicide true;set_position b c3 w e5 b c5",
    );
    assert_eq!(hoshi.ask("list_stones b"), "C5 C3");
    let [black, white, next] = ["b 0", "w 0", "0"].map(|args| hoshi.ask(&format!("kata-raw-nn {args}")));
    assert!(black == next && black != white);
    for name in hoshi.ask("kata-list-params").split(' ') {
        let value = hoshi.ask(&format!("kata-get-param {name}"));
        assert_eq!(hoshi.ask(&format!("kata-set-param {name} {value};kata-get-param {name}")), value);
    }
    assert!(hoshi.ask("kata-genmove_analyze b noResultValue true").contains("play "));
}

#[test]
fn lizzie_numbers_its_commands_and_analyses_without_a_color() {
    let mut hoshi = Hoshi::start(LIZZIE);
    assert!(hoshi.ask("1 name").starts_with("KataGo"));
    assert!(hoshi.ask("2 version").split('.').nth(1).unwrap().parse::<u32>().unwrap() >= 15);
    hoshi.ask("3 boardsize 9;4 komi 40.5;5 play B E5");
    let (update, reply) = glimpse(&mut hoshi, "6 kata-analyze 10 ownership true", "=6", "7 name");
    assert_eq!(reply, "=7 KataGo");
    assert!(field(&update, "scoreMean").parse::<f32>().unwrap() > 10.0, "{update}");
    assert_eq!(update.split_once(" ownership ").unwrap().1.split(' ').count(), 81);
    hoshi.ask("8 undo");
    let (update, _) = glimpse(&mut hoshi, "9 lz-analyze 10", "=9", "10 name");
    assert!(field(&update, "winrate").parse::<u32>().unwrap() < 2000, "{update}");
    assert_eq!(hoshi.ask("11 time_settings 0 2 1;12 genmove B"), hoshi.ask("13 list_stones B"));
}

#[test]
fn q5go_sets_up_by_moves_and_must_never_see_an_error() {
    let mut hoshi = Hoshi::start("--lenient");
    assert_eq!(hoshi.ask("1 protocol_version"), "2");
    hoshi.ask("2 boardsize 9;3 clear_board;4 komi 0.5");
    for name in ["lz-analyze", "kata-analyze", "kata-set-rules"] {
        assert_eq!(hoshi.ask(&format!("5 known_command {name}")), "true");
    }
    hoshi.ask("6 kata-set-rules japanese;7 play black C3;8 play black G7;9 time_settings 1 1 0");
    let (update, reply) =
        glimpse(&mut hoshi, "10 kata-analyze white 100", "=10", "11 known_command known_command");
    assert_eq!(reply, "=11 true");
    assert!(field(&update, "scoreStdev").parse::<f32>().unwrap() > 0.0);
    assert_eq!(field(&update, "move"), field(&update, "pv"));
    assert!(hoshi.ask("12 kata-genmove_analyze white 100").lines().last().unwrap().starts_with("play "));
    assert!(hoshi.ask("13 undo;14 final_score").starts_with('B'));
    hoshi.ask(&format!("15 kata-set-rules chinese-kgs;16 clear_board;{}", ko_with_passes()));
}

#[test]
fn gtp2ogs_ends_lines_with_crlf_and_replays_the_game_for_every_move() {
    let mut hoshi = Hoshi::start("--rules chinese --lenient --lag 0.5");
    assert!(hoshi.ask("list_commands\r").contains("kata-list_time_settings"));
    assert!(hoshi.ask("kata-list_time_settings\r").contains("fischer-capped"));
    let mut moves = vec!["play black C3\r".to_owned(), "play black G7\r".to_owned()];
    for color in ["white", "black", "white"] {
        hoshi.ask(&format!("boardsize 9\r;clear_board\r;komi 0.5\r;{}", moves.join(";")));
        hoshi.write("kata-time_settings fischer-capped 120 10 300 -1\r\ntime_left black 120 0\r");
        hoshi.write(&format!("time_left white 120 0\r\ngenmove {color}\r"));
        assert_eq!([(); 3].map(|()| hoshi.reply()), ["= "; 3]);
        moves.push(format!("play {color} {}\r", &hoshi.reply()[2..]));
    }
    assert_eq!(hoshi.ask("list_stones white\r").split(' ').count(), 2);
    assert!(hoshi.ask("printsgf\r").contains("HA[2]"));
    let three_stones = "boardsize 19\r;clear_board\r;play black Q4\r;play black Q16\r;play black D4\r";
    assert!(hoshi.ask(&format!("{three_stones};genmove white\r;printsgf\r")).contains("HA[3]"));
    let suicide =
        "play black A2\r;play white A1\r;play black B2\r;play white pass\r;play black C1\r;play white B1\r";
    assert_eq!(hoshi.ask(&format!("clear_board\r;{suicide};captures black\r")), "2");
    assert_eq!(hoshi.ask("clear_board\r;place_free_handicap 12\r").split(' ').count(), 12);
}

/// Black has the left three columns of 7x7 but for a dead stone on B4, and White has the rest.
fn finished_game() -> String {
    let walls = (1..=7).map(|row| format!("play b c{row};play w d{row};"));
    walls.collect::<String>() + "play b a2;play w b4"
}

#[test]
fn kgs_disputes_a_dead_stone_and_has_it_captured() {
    let mut hoshi = Hoshi::start("--ponder --lag 0.5");
    hoshi.ask("list_commands;name;version;kgs-rules chinese;boardsize 7;kgs-time_settings byoyomi 600 30 5");
    hoshi.ask(&format!("clear_board;komi -10.5;{};play b b6;play w pass", finished_game()));
    assert_eq!(hoshi.ask("genmove b"), "pass");
    assert_eq!(hoshi.ask("time_left b 30 4;final_status_list dead"), "B4");
    hoshi.ask("undo;undo");
    let moves = (0..20).take_while(|_| hoshi.ask("play w pass;kgs-genmove_cleanup b") != "pass").count();
    assert!(moves < 20 && hoshi.ask("captures b") == "1");
    assert_eq!(hoshi.ask("kgs-game_over;list_stones w").split(' ').count(), 7);
}

#[test]
fn cgos_reads_two_lines_a_reply_and_counts_every_stone() {
    let mut hoshi = Hoshi::start("--rules tromp-taylor --capture-dead --lag 0.3");
    hoshi.ask("list_commands");
    let mut ask = |command: &str| {
        hoshi.write(command);
        let reply = hoshi.line();
        let end = hoshi.line();
        assert!(reply.starts_with("= ") && end.is_empty(), "{command}: {reply}");
        reply[2..].to_owned()
    };
    for command in
        format!("boardsize 7;komi -10.5;time_settings 300 0 0;clear_board;{}", finished_game()).split(';')
    {
        ask(command);
    }
    let has_moved = |_: &usize| ["time_left b 300 0", "genmove b", "play w pass"].map(&mut ask)[1] != "pass";
    assert!((0..40).take_while(has_moved).count() < 40);
    assert!(ask("captures b") != "0" && ask("final_score").starts_with("B+"));
}

#[test]
fn the_python_client_of_cgos_takes_its_move_from_an_analysis() {
    let mut hoshi = Hoshi::start("--rules tromp-taylor --capture-dead --lag 0.3");
    hoshi.ask("list_commands;boardsize 7;komi 9;time_settings 300 0 0;clear_board;time_left b 300 0");
    let reply = hoshi.ask("kata-genmove_analyze b ownership true");
    let (update, last) = reply.rsplit_once("\nplay ").unwrap();
    assert!(field(update, "pv") == last && hoshi.ask("list_stones b") == last);
    assert_eq!(hoshi.ask("get_komi"), "9.0");
}
