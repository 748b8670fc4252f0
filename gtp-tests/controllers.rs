//! Whole conversations in the manner of controllers that cannot be run here, each with the options
//! that `docs/front-ends.md` gives for it.

use crate::driver::Hoshi;

/// The word after `key` in an update.
fn field<'a>(update: &'a str, key: &str) -> &'a str {
    update.split(' ').skip_while(|word| *word != key).nth(1).unwrap()
}

/// Starts an analysis, takes one update, and stops it with another command, whose reply is returned.
fn glimpse(hoshi: &mut Hoshi, analysis: &str, opening: &str, stop: &str) -> (String, String) {
    hoshi.write(analysis);
    assert_eq!(hoshi.line(), opening);
    let update = hoshi.line();
    hoshi.write(stop);
    assert!(hoshi.reply().lines().all(|line| line.starts_with("info move ")));
    (update, hoshi.reply())
}

#[test]
fn lizzie_numbers_its_commands_and_analyses_without_a_color() {
    let mut hoshi = Hoshi::start("--gtp-name KataGo --gtp-version 1.16");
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
    let mut hoshi = Hoshi::start("--ko simple");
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
}

#[test]
fn gtp2ogs_ends_lines_with_crlf_and_replays_the_game_for_every_move() {
    let mut hoshi = Hoshi::start("--rules chinese --ko simple --lag 0.5");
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
    let mut hoshi = Hoshi::start("--rules tromp-taylor --ko positional --capture-dead --lag 0.3");
    hoshi.ask("list_commands");
    let mut ask = |command: &str| {
        hoshi.write(command);
        let (reply, end) = (hoshi.line(), hoshi.line());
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
