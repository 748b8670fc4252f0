//! Two independent opinions on who ends up with each point. Both are seeded, and each lets both
//! players move first equally often.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::go::{Board, ByColor, Color, Game, Komi, PointMap, Rules, Setup};
use crate::network::{Backend, Network, Symmetry};
use crate::playout::{PlayoutBoard, play_out};

const PLAYOUTS: usize = 1000;
const BATCHES: usize = 4;

/// From -1 for White's points to 1 for Black's.
pub type Ownership = PointMap<f32>;

/// The stones alone, with no history, so that nothing else can sway the verdict.
pub fn bare_game(board: &Board) -> Game {
    let mut game = Game::new(board.size());
    game.rules = Rules::Chinese.into();
    let stones = Setup { added: ByColor::from_fn(|color| board.stones(color)), ..Setup::default() };
    game.set_up(stones).expect("a new game has room for a setup");
    game
}

/// The mean of `count` samples, in fixed batches so that threads cannot change the rounding.
pub fn mean<T>(
    count: usize,
    tools: impl Fn() -> T + Sync,
    sample: impl Fn(&mut T, Color, u64) -> Ownership + Sync,
) -> Ownership {
    let add = |mut sum: Ownership, part: &Ownership, weight: f32| {
        for (sum, value) in sum.as_mut_slice().iter_mut().zip(part.as_slice()) {
            *sum += value * weight;
        }
        sum
    };
    let batch = |first: usize| {
        let mut tools = tools();
        let samples = (first..count)
            .step_by(BATCHES)
            .map(|index| sample(&mut tools, Color::BOTH[index % 2], index as u64 / 2));
        samples.fold(Ownership::default(), |sum, sample| add(sum, &sample, 1.0))
    };
    let sums: Vec<Ownership> = (0..BATCHES).into_par_iter().map(batch).collect();
    sums.iter().fold(Ownership::default(), |mean, sum| add(mean, sum, (count as f32).recip()))
}

/// Playouts count liberties well, but let lone stones live and sekis fall.
pub fn by_playouts(game: &Game) -> Ownership {
    let starts = ByColor::from_fn(|color| PlayoutBoard::new(game, color));
    mean(
        PLAYOUTS,
        || starts[Color::Black].clone(),
        |board, first, seed| {
            board.copy_from(&starts[first]);
            let area = play_out(board, &mut Xoshiro256PlusPlus::seed_from_u64(seed), |_, _| ());
            let mut ownership = Ownership::default();
            for color in Color::BOTH {
                for point in area[color].iter() {
                    ownership[point] = color.sign();
                }
            }
            ownership
        },
    )
}

/// The network is careless in a game that is far from even, so it is shown a komi that offsets the
/// `expected` ownership.
pub fn evened(game: &Game, expected: &Ownership) -> Game {
    let lead: f32 = game.size().points().map(|point| expected[point]).sum();
    let mut game = game.clone();
    game.chosen_komi = Komi::offsetting(lead, game.size());
    game
}

/// The network knows shapes, but does not read.
pub fn by_network(game: &Game, network: &Arc<Network>) -> Ownership {
    let glance = |backend: &mut Box<dyn Backend>, first: Color, symmetry: u64| {
        backend.black_ownership(game, first, Symmetry::from_bits(symmetry as u8))
    };
    mean(2 * Symmetry::all().count(), || network.backend(), glance)
}
