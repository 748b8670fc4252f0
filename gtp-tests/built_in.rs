//! What the built-in network must see.

use crate::driver::{Hoshi, field};
use crate::picture::Picture;

#[test]
fn three_stones_in_a_straight_five_are_a_seki() {
    let black_inside =
        "...XO....  XXXXO....  OOOXO....  .OOXO....  XOOXO....  XOOXO....  XOOXO....  .OOXO....  OOOXO....";
    let white_inside = black_inside.replace('X', "x").replace('O', "X").replace('x', "O");
    let mut hoshi = Hoshi::start("--rules chinese --visits 100 --resign-threshold 0");
    for (picture, color) in [(black_inside, 'b'), (&white_inside, 'w')] {
        for symmetry in 0..8 {
            let position = Picture(picture).set_up(symmetry);
            let analysis = hoshi.ask(&format!("{position};komi 0;kata-genmove_analyze {color}"));
            let lead: f32 = field(&analysis, "scoreLead").parse().unwrap();
            assert!((lead - (18.0 - 61.0)).abs() < 4.0, "{lead} for {color} in orientation {symmetry}");
        }
    }
}
