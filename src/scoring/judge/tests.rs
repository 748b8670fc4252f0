use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::orientation::Orientation;
use super::*;
use crate::go::diagram::Diagram;
use crate::go::{Move, Size};
use crate::network::Kernel;
use crate::playout::{PlayoutBoard, play_out};

fn verdict(board: &Board) -> Verdict {
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    judge(board, &Network::built_in(Kernel::default()), &pool.into())
}

/// The lower-case stones are the dead ones.
fn assert_judged(picture: &str) {
    let diagram = Diagram::parse(picture);
    assert_eq!(verdict(&diagram.board).dead, diagram.points("xo"), "{picture}");
}

#[test]
fn a_bent_four_in_the_corner_is_no_seki() {
    assert_judged("OOO.xOO  .xxxxOO  xxOOOOO  OOO.O.O  XXOOOOO  .XXXXXX  X.X....");
}

#[test]
fn a_snapback_is_no_seki() {
    assert_judged(".Xo.XOO  .XXooXO  .XXXXXO  XX.XOOO  .XXXO.O  ..XOOOO  ..XO.O.");
}

/// Black must connect three times along the edge before it can fill a liberty in the corner.
#[test]
fn stones_that_take_many_approach_moves_to_capture_are_no_seki() {
    assert_judged(
        "O..O.....  OO.O.OOO.  XXOO.OXOO  ..XOOXXXO  .XXOOOX.X  XXXXOXXX.  .XOOOOOXo  .XXXOXXoo  ....X..X.",
    );
}

/// The White stones on the third row share two liberties with Black above, but Black's group
/// below has only a killing shape for an eye.
#[test]
fn a_seki_falls_with_the_nakade_beside_it() {
    assert_judged(
        "OOOOOOO.O  xxxxxxOOO  .OOO.xO.O  OOOOOxOOO  xxxxxOOOO  OO.xxO.O.  O.xxxOOOO  xxxxOO.O.  OOOOOOOOO",
    );
}

#[test]
fn a_group_that_hangs_on_one_move_is_named_as_unsure() {
    let diagram = Diagram::parse("...xO.O  xxxxOOO  OOOOO.O  .O.OOOO  OOOOXXX  XXXXX.X  .X.XXXX");
    assert_eq!(verdict(&diagram.board).unsure, diagram.points("x"));
}

#[test]
fn turning_mirroring_and_swapping_colors_change_no_verdict() {
    let mut dead_stones = 0;
    for seed in 0..6 {
        let mut game = Game::new(Size::new(5 + seed as usize % 3).unwrap());
        let mut board = PlayoutBoard::new(&game, Color::Black);
        let mut moves = Vec::new();
        play_out(&mut board, &mut Xoshiro256PlusPlus::seed_from_u64(seed), |color, point| {
            moves.push((color, Move::Play(point)))
        });
        // Unfinished games have the most doubtful stones.
        game.play_all(&moves[..moves.len().min(game.size().area() * 3 / 4)], Game::check_leniently).unwrap();
        let plain = verdict(game.board());
        dead_stones += plain.dead.len();
        for way in Orientation::all(game.size()) {
            let turned = verdict(&game.board().with_stones(way.stones(game.board())));
            let turn = |stones: PointSet| stones.iter().map(|stone| way.point(stone)).collect::<PointSet>();
            assert_eq!((turned.dead, turned.unsure), (turn(plain.dead), turn(plain.unsure)), "seed {seed}");
        }
    }
    assert!(dead_stones > 5);
}

#[test]
fn a_group_with_one_eye_is_dead_and_one_with_two_is_not() {
    assert_judged("..xO.X.  xxxOOXX  OOOOXX.  ..O.OXX  .O..OOO  ..O....  .......");
}

#[test]
fn a_seki_with_liberties_outside_stands() {
    assert_judged(".OOO.XO  XXXXXXO  OO..OOO  .OOOO..  .......  ..O.O..  .......");
}

/// The White group below has two liberties, but can gain more by a capture in the corner.
#[test]
fn a_seki_stands_if_its_wall_can_take_prisoners() {
    assert_judged(
        "...X.....  .XXOXX...  XXOOOXXX.  OOOXOOOXX  XXXX..OOX  OXOXXXXOX  OOOOOOXOO  .xO.OXXXO  x.xOOOXOO",
    );
}

/// One move would save the Black stone at the top right, were it not short of liberties afterwards.
#[test]
fn a_search_settles_what_reading_leaves_open() {
    assert_judged(
        ".o.XXXXX.  .XXOOOXOx  .XO..OOO.  .XOOOOO.O  XXXXXOXOO  ooX.XXXXO  .X.oo...X  .oo.XXoX.  .........",
    );
}

#[test]
fn a_search_does_not_rescue_an_intruder() {
    let board = Board::new(Size::new(9).unwrap());
    let stones = PointSet::of(board.size().points().next().unwrap());
    let mut chains = [Chain { color: Color::Black, stones, prospects: -0.1, status: None }];
    let mut all_black = Ownership::default();
    all_black.as_mut_slice().fill(1.0);
    search_open_fights(&board, &mut chains, PointSet::EMPTY, |_| all_black.clone());
    assert!(!chains[0].is_dead() && chains[0].prospects < INTRUDER_DEAD_BELOW);
}

#[test]
fn a_loose_stone_in_a_wide_territory_is_dead() {
    assert_judged(&["...XO....  ".repeat(4), ".o.XO..x.  ".into(), "...XO....  ".repeat(4)].concat());
}

#[test]
fn nothing_is_dead_in_an_opening() {
    assert_judged(
        &[
            ".........  ".repeat(2),
            "..O...X..  ......... ......... .........  ..X...O..  ".into(),
            ".........  ".repeat(2),
        ]
        .concat(),
    );
}
