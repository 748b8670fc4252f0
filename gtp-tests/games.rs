//! Whole games.

use crate::driver::{EVALUATORS, Hoshi};

/// Black owns the left side, where White's A1 is dead.
const WALL: &str = "boardsize 7;komi 0.5;gogui-setup w e1 w e2 w e3 w e4 w e5 w e6 w e7 w a1 b d1 b d2 b d3 b d4 b d5 b d6 b d7";

pub fn play_out(hoshi: &mut Hoshi, lines: usize) -> Vec<String> {
    hoshi.ask(&format!("boardsize {lines}"));
    let mut moves: Vec<String> = Vec::new();
    while !moves.ends_with(&["pass".into(), "pass".into()]) {
        assert!(moves.len() < 3 * lines * lines + 40, "the game does not end: {moves:?}");
        moves.push(hoshi.ask(["genmove b", "genmove w"][moves.len() % 2]));
    }
    moves
}

#[test]
fn games_end_by_two_passes_under_all_rules() {
    for evaluator in EVALUATORS {
        for (rules, lines) in
            [("japanese", 9), ("chinese", 7), ("aga", 5), ("tromp-taylor", 6), ("territory", 3), ("area", 2)]
        {
            let mut hoshi = Hoshi::start(&format!(
                "--evaluator {evaluator} --rules {rules} --visits 60 --resign-threshold 0"
            ));
            let moves = play_out(&mut hoshi, lines);
            assert!(moves.len() > lines * lines / 4, "{moves:?}");
            let result = hoshi.ask("final_score");
            assert!(hoshi.ask("printsgf").contains(&format!("RE[{result}]")));
        }
    }
}

#[test]
fn one_evaluation_a_move_is_enough_to_finish_a_game() {
    for (evaluator, rules) in
        EVALUATORS.into_iter().flat_map(|evaluator| [(evaluator, "japanese"), (evaluator, "tromp-taylor")])
    {
        let mut hoshi =
            Hoshi::start(&format!("--evaluator {evaluator} --rules {rules} --visits 1 --resign-threshold 0"));
        assert!(play_out(&mut hoshi, 9).len() > 20);
    }
}

#[test]
fn a_beginner_varies_its_games_and_opens_off_the_edge() {
    let games = [1, 2, 3].map(|seed| {
        play_out(
            &mut Hoshi::start(&format!("--level beginner --visits 20 --resign-threshold 0 --seed {seed}")),
            9,
        )
    });
    assert!(games[0] != games[1] && games[1] != games[2]);
    for mv in games.iter().flat_map(|moves| &moves[..3]) {
        assert!(!mv.contains(['A', 'J', '1', '9']), "{mv}");
    }
}

#[test]
fn dead_stones_are_captured_where_they_would_count() {
    let ways = [
        ("--rules tromp-taylor", "genmove b"),
        ("--capture-dead", "genmove b"),
        ("", "kgs-genmove_cleanup b"),
    ];
    for (evaluator, (options, command)) in
        EVALUATORS.into_iter().flat_map(|evaluator| ways.map(|way| (evaluator, way)))
    {
        let mut hoshi = Hoshi::start(&format!("--evaluator {evaluator} {options}"));
        hoshi.ask(WALL);
        let moves = (0..25).take_while(|_| hoshi.ask(&format!("play w pass;{command}")) != "pass").count();
        assert!(moves < 25 && !hoshi.ask("list_stones w").contains("A1"), "{evaluator} {options}");
        assert!(hoshi.ask("final_score").starts_with("B+"));
    }
}

#[test]
fn the_ko_option_changes_what_is_accepted() {
    // Black's B1 would bring back a position, with the other player to move than before.
    let position = "boardsize 5;gogui-play_sequence b b1 b a2 w b2 w c2 w d1 b c1 w a1;is_legal b b1";
    let accepted = |position: &str| {
        ["simple", "situational", "positional"].map(|ko| Hoshi::start(&format!("--ko {ko}")).ask(position))
    };
    assert_eq!(accepted(position), ["1", "1", "0"]);
    assert_eq!(
        accepted("gogui-play_sequence b a2 w a1 w b2 w c1 b b1 w pass b pass;is_legal w a1"),
        ["1", "0", "0"]
    );
}
