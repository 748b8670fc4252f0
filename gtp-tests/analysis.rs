//! Analysis streams, as the controllers ask for them and parse them.

use regex_lite::Regex;

use crate::driver::{EVALUATORS, Hoshi};

const MOVE: &str = r"(?:[A-J]\d|pass)";
const FLOAT: &str = r"-?\d+\.\d+";

fn leela_line() -> Regex {
    Regex::new(&format!(
        r"^(?:info move {MOVE} visits \d+ winrate \d+ prior \d+ lcb \d+ order \d+ pv(?: {MOVE})+ ?)+$"
    ))
    .unwrap()
}

fn kata_info() -> String {
    let figures = ["winrate", "scoreMean", "scoreStdev", "scoreLead", "prior", "lcb"]
        .map(|key| format!("{key} {FLOAT}"));
    format!(r"info move {MOVE} visits \d+ {} order \d+ pv(?: {MOVE})+", figures.join(" "))
}

/// The first update. Any input, even an empty line, then ends the reply.
fn first_update(hoshi: &mut Hoshi, command: &str) -> String {
    hoshi.write(&format!("5 {command}"));
    assert_eq!(hoshi.line(), "=5");
    let update = hoshi.line();
    hoshi.write("");
    hoshi.reply();
    update
}

#[test]
fn every_argument_form_streams() {
    for evaluator in EVALUATORS {
        let mut hoshi = Hoshi::start(&format!("--evaluator {evaluator}"));
        hoshi.ask("boardsize 9");
        for form in [
            "B 5",
            "5",
            "b interval 5",
            "black 5 minmoves 3 maxmoves 4",
            "5 avoid b pass,resign 1 avoid w a1:c3 9",
        ] {
            let update = first_update(&mut hoshi, &format!("lz-analyze {form}"));
            assert!(leela_line().is_match(&update), "{update}");
        }
        let update = first_update(
            &mut hoshi,
            "kata-analyze 5 ownership true pvVisits true rootInfo true movesOwnership true",
        );
        let pattern = format!(
            r"^(?:{} pvVisits(?: \d+)+ movesOwnership(?: {FLOAT}){{81}} )+rootInfo visits .* ownership(?: {FLOAT}){{81}}$",
            kata_info()
        );
        assert!(Regex::new(&pattern).unwrap().is_match(&update), "{update}");
        assert_eq!(hoshi.ask("list_stones b"), "");
    }
}

#[test]
fn allow_avoid_and_move_counts_are_obeyed() {
    let mut hoshi = Hoshi::start("");
    hoshi.ask("boardsize 9");
    let mut moves = |options: &str| {
        let update = first_update(&mut hoshi, &format!("lz-analyze b 2 {options}"));
        let mut moves: Vec<String> =
            update.split("info move ").skip(1).map(|info| info[..2].to_owned()).collect();
        moves.sort();
        moves
    };
    assert_eq!(moves("minmoves 9 allow b a1,b2 1"), ["A1", "B2"]);
    assert_eq!(moves("minmoves 9 avoid b a1:j8,a9:h9,pass 1"), ["J9"]);
    assert_eq!(moves("minmoves 40").len().min(40), 40);
    assert_eq!(moves("maxmoves 1").len(), 1);
}

#[test]
fn input_does_not_cut_an_analysed_move_short() {
    for (command, pattern) in [
        ("lz-genmove_analyze b 100000", leela_line()),
        ("genmove_analyze b", Regex::new(&kata_info()).unwrap()),
        ("kata-genmove_analyze b", Regex::new(&kata_info()).unwrap()),
    ] {
        let mut hoshi = Hoshi::start("");
        hoshi.ask("boardsize 9");
        hoshi.write(&format!("{command}\nlist_stones b"));
        let reply = hoshi.reply();
        let [_, update, play] = reply.lines().collect::<Vec<_>>()[..] else { panic!("{reply}") };
        assert!(pattern.is_match(update), "{update}");
        let visits = update
            .split(" visits ")
            .skip(1)
            .map(|rest| rest.split(' ').next().unwrap().parse::<u32>().unwrap());
        assert_eq!(visits.sum::<u32>(), 199);
        assert_eq!(hoshi.reply().replace("=", "play"), play);
    }
}

#[test]
fn the_win_rate_is_the_movers_and_follows_komi() {
    let mut hoshi = Hoshi::start("");
    for (komi, color, is_winning) in [(60, "b", false), (-60, "b", true), (60, "w", true)] {
        hoshi.ask(&format!("boardsize 9;komi {komi}"));
        let reply = hoshi.ask(&format!("lz-genmove_analyze {color}"));
        let win_rate: u32 = reply.split(' ').nth(6).unwrap().parse().unwrap();
        assert!(if is_winning { win_rate > 8500 } else { win_rate < 1500 }, "{reply}");
    }
}

#[test]
fn pondering_adds_to_the_tree_that_the_next_search_uses() {
    let mut hoshi = Hoshi::start("--ponder --visits 1");
    hoshi.ask("boardsize 9;genmove b");
    // Each look adds one visit itself, so any beyond that were pondered.
    let has_pondered = (1..2000).any(|looks| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        let text = hoshi.ask("hoshi-best_moves");
        text.rsplit(' ').nth(1).unwrap().parse::<u32>().unwrap() > 3 * looks + 50
    });
    assert!(has_pondered);
}
