//! Decides which stones are dead.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::go::{Board, ByColor, Color, Game, PointMap, PointSet, Setup, life};
use crate::network::Network;
use crate::playout::{PlayoutBoard, play_out};

#[derive(Clone)]
pub struct Verdict {
    pub dead: PointSet,
    /// From -1 for White's points to 1 for Black's.
    pub ownership: PointMap<f32>,
}

impl Verdict {
    /// Calls the chains dead that mostly end up as the opponent's.
    pub fn from_ownership(board: &Board, ownership: PointMap<f32>) -> Verdict {
        let mut dead = PointSet::EMPTY;
        for color in Color::BOTH {
            for chain in board.stones(color).regions() {
                let held = chain.iter().map(|stone| ownership[stone]).sum::<f32>() * color.sign();
                if held < -0.3 * chain.len() as f32 {
                    dead |= chain;
                }
            }
        }
        Verdict { dead, ownership }
    }
}

pub fn judge(board: &Board, _network: &Arc<Network>) -> Verdict {
    let mut game = Game::new(board.size());
    let _ = game.set_up(Setup { added: ByColor::from_fn(|color| board.stones(color)), ..Setup::default() });
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut ownership = PointMap::<f32>::default();
    for color in Color::BOTH {
        let start = PlayoutBoard::new(&game, color);
        for _ in 0..300 {
            let area = play_out(&mut start.clone(), &mut rng, |_, _| ());
            for owner in Color::BOTH {
                area[owner].iter().for_each(|p| ownership[p] += owner.sign() / 600.0);
            }
        }
    }
    let _ = life::area(board, false);
    Verdict::from_ownership(board, ownership)
}
