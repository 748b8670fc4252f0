//! Passing and resigning, in every orientation where that could matter.

use crate::driver::{EVALUATORS, Hoshi};
use crate::picture::Picture;

impl Picture<'_> {
    fn assert_solved(&self, options: &str, commands: &str) {
        let mut hoshi = Hoshi::start(&format!("--resign-threshold 0 {options}"));
        for symmetry in 0..8 {
            let mv = hoshi.ask(&format!("{};{commands}", self.set_up(symmetry)));
            assert!(
                self.vertices('*', symmetry).contains(&mv),
                "{commands} gave {mv} in orientation {symmetry}"
            );
        }
    }
}

#[test]
fn a_forcing_move_that_wins_is_played_before_passing() {
    // The atari makes Black fill a point of territory.
    Picture("...XO..  ...XO..  ...XO..  ...XO..  ..XXO..  ..XOO..  .X.X*O.")
        .assert_solved("--rules japanese", "komi 4.5;play b pass;genmove w");
}

#[test]
fn nobody_passes_while_a_living_chain_is_in_atari() {
    let picture = Picture(
        "....XO...  ..XXXO...  ..XOOOOO.  ..X*XXXO.  ..XOOOOO.  ..XXXO...  ....XO...  ....XO...  ....XO...",
    );
    for (komi, commands) in [(0.5, "play w pass;genmove b"), (20.5, "play b pass;genmove w")] {
        picture.assert_solved("--rules chinese", &format!("komi {komi};{commands}"));
    }
}

#[test]
fn a_player_who_is_far_behind_still_wins_a_race() {
    Picture(
        ".............  ..XXX........  .XX.XXXXXX...  .XXOOOOOOXX..  .XOXX*XXO.X..  .XOXXXXXOXX..  .XOXX.X*OX...
         .XOXXXXXOX...  .XOOOOOOOX...  .XXXX.XXXX...  ....XXX......  ..O......O...  .............",
    )
    .assert_solved("--rules chinese --visits 500", "komi 0.5;genmove w");
}

#[test]
fn white_giving_stones_does_not_pass_on_an_open_board() {
    let mut hoshi = Hoshi::start("--rules japanese --resign-threshold 0");
    hoshi.ask("boardsize 9;komi 0.5;fixed_handicap 5");
    for _ in 0..8 {
        assert_ne!(hoshi.ask("genmove w"), "pass");
        hoshi.ask("genmove b");
    }
}

#[test]
fn a_rout_on_an_open_board_is_resigned_at_once() {
    let rout = Picture(
        "X.....XXX  X........  ..O.O.O..  .........  ..O.O.O..  ...O.....  ..O.O.O..  ........X  XXX.....X",
    );
    for symmetry in 0..8 {
        assert_eq!(Hoshi::start("").ask(&format!("{};genmove b", rout.set_up(symmetry))), "resign");
    }
}

#[test]
fn a_close_game_is_resigned_at_the_third_hopeless_turn_even_if_it_is_replayed() {
    let walls = Picture(&"..X...O..  ".repeat(9)).set_up(0);
    for replays in [false, true] {
        let mut hoshi = Hoshi::start("--rules chinese");
        let mut game = format!("komi 12.5;{walls}");
        hoshi.ask(&game);
        for _ in 0..2 {
            let mv = hoshi.ask("genmove b");
            assert_ne!(mv, "resign");
            game += &format!(";play b {mv};play w {}", hoshi.ask("genmove w"));
            if replays {
                hoshi.ask(&game);
            }
        }
        assert_eq!(hoshi.ask("genmove b"), "resign");
    }
}

#[test]
fn a_lost_game_is_resigned_unless_that_is_forbidden() {
    let lost = "boardsize 9;komi 6.5;gogui-setup b c1 b c2 b c3 b c4 b c5 b c6 b c7 b c8 w d1 w d2 w d3 w d4 w d5 w d6 w d7 w d8 w g2 w g3 w g4 w g5 w g6 w g7 w g8";
    for evaluator in EVALUATORS {
        let mut hoshi = Hoshi::start(&format!("--evaluator {evaluator}"));
        assert_eq!(hoshi.ask(&format!("{lost};genmove b")), "resign");
        assert!(hoshi.ask("printsgf").contains("RE[W+R]"));
        let mut hoshi = Hoshi::start(&format!("--evaluator {evaluator} --resign-threshold 0"));
        assert_eq!(hoshi.ask(&format!("{lost};genmove b")).len(), 2);
    }
}

#[test]
fn white_giving_nine_stones_plays_through_the_middle_game() {
    let mut hoshi = Hoshi::start("--visits 4");
    hoshi.ask("komi 0.5;fixed_handicap 9");
    for _ in 0..75 {
        assert!(!["resign", "pass"].contains(&hoshi.ask("genmove w").as_str()));
        hoshi.ask("genmove b");
    }
}
