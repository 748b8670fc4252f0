//! Random games played to the end, quickly and with some sense.
//!
//! Playouts know only the simple ko and count by area. They allocate nothing.

mod board;
mod masks;
mod patterns;
mod policy;
mod priors;
mod tactics;

use rand::Rng;

pub use board::PlayoutBoard;
pub use priors::Priors;

use crate::go::{ByColor, Color, Move, Passes, Point, PointSet, life};

/// Plays until both players pass, and returns each one's area. `played` sees every stone.
pub fn play_out(
    board: &mut PlayoutBoard,
    rng: &mut impl Rng,
    mut played: impl FnMut(Color, Point),
) -> ByColor<PointSet> {
    // Without superko, several kos can keep a game going for ever.
    let mut moves_left = 3 * board.board().size().area();
    let mut passes = Passes::default();
    while !passes.end_game() && moves_left > 0 {
        let mv = policy::choose(board, rng);
        if let Move::Play(point) = mv {
            played(board.to_move(), point);
        }
        passes = passes.after(board.to_move(), mv);
        board.play(mv);
        moves_left -= 1;
    }
    life::counted_as_it_stands(board.board())
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::go::diagram::Diagram;

    /// In how many of 200 playouts the lower-case stones end up as the opponent's area.
    fn deaths(picture: &str, to_move: Color) -> usize {
        let diagram = Diagram::parse(picture);
        let start = PlayoutBoard::new(&diagram.game(to_move), to_move);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let dies = |_: &i32| {
            let area = play_out(&mut start.clone(), &mut rng, |_, _| ());
            area[Color::White].overlaps(diagram.points("x"))
                || area[Color::Black].overlaps(diagram.points("o"))
        };
        (0..200).filter(dies).count()
    }

    #[test]
    fn seki_survives() {
        let seki = ".ooo.xO  xxxxxxO  OOOOOOO  .O.O.O.  OOOOOOO  .O.O.O.  OOOOOOO";
        assert_eq!(Color::BOTH.map(|color| deaths(seki, color)), [0, 0]);
    }

    #[test]
    fn a_nakade_kills() {
        let bulky_five = "OO.xxxO  O.xxxxO  xxxxxxO  OOOOOOO  .O.O.O.  OOOOOOO  .O.O.O.";
        let deaths = Color::BOTH.map(|color| deaths(bulky_five, color));
        assert!(deaths.iter().all(|&deaths| deaths >= 195), "{deaths:?}");
    }

    #[test]
    fn two_eyes_are_never_filled() {
        assert_eq!(deaths(".x.xO  xxxxO  OOOOO  .O.O.  OOOOO", Color::Black), 0);
    }
}
