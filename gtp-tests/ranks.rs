//! Ranks, the weak levels, and teaching.

use crate::driver::{Hoshi, command};
use crate::games::play_out;

/// On 9x9, in SGF's letters: the mover's stones, the opponent's, and the only move, as b18 sees it.
const ATARIS: [(&str, &str, &str); 3] = [
    // Four cutting stones can be taken.
    ("be cd dd ed fd cf df ef ff", "ce de ee fe gg cg gc cc fg ec dc dg", "ge"),
    // These two arose in games between weak ranks: four stones can be taken, and six saved.
    ("bb cb cc ad dd be de cf cg eh", "eb bc dc bd cd ed ce fe df ef dg", "ac"),
    ("cc gc dd ed fd gd id ee df ff gf hf dg gg gh", "dc ec fc hc cd hd ce de fe ge he ef eg fg fh fi", "gb"),
];

fn vertex(point: &str, orientation: usize) -> String {
    let mut lines = [0, 1].map(|axis| usize::from(point.as_bytes()[axis] - b'a'));
    lines = [0, 1].map(|axis| if orientation >> axis & 1 == 1 { 8 - lines[axis] } else { lines[axis] });
    lines.rotate_left(orientation >> 2 & 1);
    format!("{}{}", char::from(b"ABCDEFGHJ"[lines[0]]), 9 - lines[1])
}

fn setup(sides: [(&str, &str); 2], orientation: usize) -> String {
    let stones = sides.iter().flat_map(|&(color, points)| points.split(' ').map(move |point| (color, point)));
    stones.fold("gogui-setup".into(), |command, (color, point)| {
        format!("{command} {color} {}", vertex(point, orientation))
    })
}

#[test]
fn weak_levels_take_and_save_stones_in_atari() {
    for (level, least) in [("beginner", 0.7), ("easy", 0.9), ("medium", 1.0)] {
        let mut hoshi = Hoshi::start(&format!("--level {level} --visits 50"));
        for (own, other, answer) in ATARIS {
            let finds = |&case: &usize| {
                let [mover, opponent] = if case & 8 == 0 { ["w", "b"] } else { ["b", "w"] };
                let setup = setup([(mover, own), (opponent, other)], case);
                hoshi.ask(&format!("boardsize 9;{setup};genmove {mover}")) == vertex(answer, case)
            };
            let found = (0..32).filter(finds).count();
            assert!(found as f32 >= least * 32.0, "{level} found {answer} in {found} of 32");
        }
    }
}

#[test]
fn a_rank_plays_alike_whatever_the_machine_has() {
    let game = |options: &str| play_out(&mut Hoshi::start(&format!("--level 12k {options}")), 7);
    let usual = game("");
    assert_eq!(
        game("--threads 3 --visits 1 --time 0 --evaluator playouts --param cpuctExploration=3"),
        usual
    );
    assert_ne!(game("--seed 2"), usual);
}

#[test]
fn the_best_ranks_vary_their_openings() {
    let mut hoshi = Hoshi::start("--level 3d");
    let opening = |_| hoshi.ask("boardsize 9;genmove b;genmove w;genmove b;genmove w;showboard");
    assert!((0..6).map(opening).collect::<std::collections::HashSet<_>>().len() >= 4);
}

#[test]
fn learners_get_to_count_unless_a_threshold_is_given() {
    let resigns = |options: &str| {
        let mut hoshi = Hoshi::start(options);
        hoshi.ask("boardsize 9;gogui-setup b a1 b b1 b c1 b j1 b j2 b a8 b a9 b g9 b h9 b j9 w c3 w c5 w c7 w d4 w e3 w e5 w e7 w g3 w g5 w g7");
        hoshi.ask("genmove b") == "resign"
    };
    let options =
        ["", "--level 15k", "--level 5k", "--level easy", "--teach", "--level 15k --resign-threshold 0.05"];
    assert_eq!(options.map(resigns), [true, false, false, false, false, true]);
}

#[test]
fn a_much_better_rank_wins_and_the_game_is_played_to_the_count() {
    let mut players = ["1d", "25k"].map(|rank| Hoshi::start(&format!("--level {rank}")));
    for player in &mut players {
        drop(player.ask("boardsize 9;fixed_handicap 2;komi 0.5"));
    }
    let mut moves: Vec<String> = Vec::new();
    while !moves.ends_with(&["pass".into(), "pass".into()]) {
        let turn = moves.len() % 2;
        let color = ["w", "b"][moves.len() % 2];
        moves.push(players[turn].ask(&format!("genmove {color}")));
        assert!(moves.len() < 250 && moves[moves.len() - 1] != "resign", "{moves:?}");
        players[1 - turn].ask(&format!("play {color} {}", moves[moves.len() - 1]));
    }
    assert!(players[0].ask("final_score").starts_with("W+"));
}

#[test]
fn a_teacher_gives_ground_only_when_ahead() {
    // White's G5 takes four stones, and is worth far more than any one gift.
    let (own, other, _) = ATARIS[0];
    let reply = |options: &str, position: &str| {
        Hoshi::start(&format!("--visits 50 {options}")).ask(&format!("boardsize 9;{position};genmove w"))
    };
    assert_eq!(reply("--teach", &setup([("w", own), ("b", other)], 0)), "G5");

    let gifts = |komi: &str| {
        let opening = format!("komi {komi};gogui-play_sequence b e5 w g4 b f3 w g3 b g6");
        reply("--teach", &opening) != reply("", &opening)
    };
    assert_eq!([gifts("25"), gifts("-10")], [true, false]);
}

#[test]
fn ranks_are_set_and_listed_like_levels() {
    let mut hoshi = Hoshi::start("--level 12K");
    assert_eq!([hoshi.ask("hoshi-level"), hoshi.ask("hoshi-skill")], ["12k", "3"]);
    assert!(hoshi.ask("hoshi-settings level 1d;hoshi-settings").contains("/strong/30k/29k"));
    assert!(hoshi.ask("hoshi-settings").contains("/1k/1d/2d/3d] level 1d\n"));
    hoshi.write("hoshi-level 31k");
    assert!(hoshi.reply().contains("from 30k to 3d"));
    assert_eq!([hoshi.ask("hoshi-level"), hoshi.ask("hoshi-teach true;hoshi-teach")], ["1d", "true"]);

    let refusal = command("--level 5k --human-style").output().unwrap();
    assert!(
        !refusal.status.success() && String::from_utf8_lossy(&refusal.stderr).contains("networks get human")
    );
}
