//! Decides which stones are dead, from the stones alone.
//!
//! Pass-alive areas are proved. Playouts and the network give an opinion on the rest (`evidence`),
//! and chains that stay unclear get a second look: small fights are read out (`reading`), and a
//! doubtful group that spoils an otherwise finished territory is taken for a prisoner.

mod evidence;
mod reading;

use std::sync::Arc;

use rayon::prelude::*;

use crate::go::{Board, Color, PointSet, life};
use crate::network::Network;
use evidence::Ownership;
use reading::Fate;

/// The network's weight in the opinion. On finished games, playouts are the better judge.
const NETWORK_SHARE: f32 = 0.2;
// Prospects run from -1 for a chain that is always captured to 1 for one that never is.
const CLEAR: f32 = 0.85;
/// What bounds a fight. The later values are tried if the earlier ones leave it too large.
const WALLS_FROM: [f32; 2] = [CLEAR, 0.4];
/// Dead means captured two times out of three.
const DEAD_BELOW: f32 = -1.0 / 3.0;
const INTRUDER_DEAD_BELOW: f32 = 0.25;
/// Bounds the time that a position full of small fights can take.
const MOST_READINGS: usize = 12;

#[derive(Clone)]
pub struct Verdict {
    pub dead: PointSet,
    /// From -1 for White's points to 1 for Black's.
    pub ownership: Ownership,
}

struct Chain {
    color: Color,
    stones: PointSet,
    prospects: f32,
}

fn chains(board: &Board, ownership: &Ownership) -> Vec<Chain> {
    let chain = |color: Color, stones: PointSet| {
        let held: f32 = stones.iter().map(|stone| ownership[stone]).sum();
        Chain { color, stones, prospects: held * color.sign() / stones.len() as f32 }
    };
    Color::BOTH
        .into_iter()
        .flat_map(|color| board.stones(color).regions().map(move |stones| chain(color, stones)))
        .collect()
}

fn stones_where(chains: &[Chain], test: impl Fn(&Chain) -> bool) -> PointSet {
    chains.iter().filter(|chain| test(chain)).fold(PointSet::EMPTY, |all, chain| all | chain.stones)
}

impl Verdict {
    /// Those of `points` that `color` owns more surely than `least`.
    pub fn owned(&self, points: PointSet, color: Color, least: f32) -> PointSet {
        points.iter().filter(|&point| self.ownership[point] * color.sign() > least).collect()
    }

    /// A hasty verdict, with no second look.
    pub fn from_ownership(board: &Board, ownership: Ownership) -> Verdict {
        Verdict {
            dead: stones_where(&chains(board, &ownership), |chain| chain.prospects < DEAD_BELOW),
            ownership,
        }
    }
}

pub fn judge(board: &Board, network: &Arc<Network>) -> Verdict {
    let ownership = opinion(board, network);
    let mut chains = chains(board, &ownership);
    read_fights(board, &mut chains);
    let mut dead = stones_where(&chains, |chain| chain.prospects < DEAD_BELOW);
    dead |= intruders(board, &chains, dead);
    Verdict { dead, ownership }
}

fn opinion(board: &Board, network: &Arc<Network>) -> Ownership {
    let game = evidence::bare_game(board);
    let mut ownership = evidence::by_playouts(&game);
    let by_network = evidence::by_network(&game, network, &ownership);
    board
        .size()
        .points()
        .for_each(|point| ownership[point] += NETWORK_SHARE * (by_network[point] - ownership[point]));
    for color in Color::BOTH {
        life::pass_alive(board, color, false).iter().for_each(|point| ownership[point] = color.sign());
    }
    ownership
}

/// Makes the prospects of unclear chains certain where reading can, the largest chains first.
fn read_fights(board: &Board, chains: &mut [Chain]) {
    let walls = WALLS_FROM.map(|least| stones_where(chains, |chain| chain.prospects >= least));
    let mut unclear: Vec<&mut Chain> =
        chains.iter_mut().filter(|chain| chain.prospects.abs() < CLEAR).collect();
    unclear.sort_by_key(|chain| std::cmp::Reverse(chain.stones.len()));
    // Capturing a few stones in a standoff may be possible but fatal, which reading does not see.
    let is_in_standoff =
        |chain: &mut &mut Chain| chain.stones.len() <= 3 && reading::is_standoff(board, chain.stones);
    unclear.extract_if(.., is_in_standoff).for_each(|chain| chain.prospects = 1.0);
    unclear.truncate(MOST_READINGS);
    unclear.into_par_iter().for_each(|chain| {
        let Some(prey) = chain.stones.first() else { return };
        match walls.iter().find_map(|&walls| reading::fate(board, prey, walls - chain.stones)) {
            Some(Fate::Lives) => chain.prospects = 1.0,
            // A stone or two may be captured as a sacrifice, and cost nothing.
            Some(Fate::Dies) if chain.prospects < 0.0 && chain.stones.len() > 2 => chain.prospects = -1.0,
            _ => {}
        }
    });
}

/// Doubtful groups that lie in an area which would be the opponent's territory without them.
/// Players who pass in such a position agree that they are dead, whatever best play could do.
fn intruders(board: &Board, chains: &[Chain], dead: PointSet) -> PointSet {
    let mut found = PointSet::EMPTY;
    for color in Color::BOTH {
        let doubtful =
            stones_where(chains, |chain| chain.color == color && chain.prospects < INTRUDER_DEAD_BELOW);
        let (own, enemy) = (board.stones(color) - dead, board.stones(!color) - dead);
        for area in (PointSet::all(board.size()) - enemy).regions() {
            let stones = area & own;
            let open_space = stones.flood_into(area - own) & enemy.flood_into(area - own);
            let is_spoilt = (open_space - (stones.grown() & enemy.grown())).len() > stones.len().max(4);
            if (stones - doubtful).is_empty() && is_spoilt && 3 * area.len() < 2 * board.size().area() {
                found |= stones;
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::Diagram;
    use crate::network::Kernel;

    /// The lower-case stones are the dead ones.
    fn assert_judged(picture: &str) {
        let diagram = Diagram::parse(picture);
        assert_eq!(
            judge(&diagram.board, &Network::built_in(Kernel::default())).dead,
            diagram.points("xo"),
            "{picture}"
        );
    }

    #[test]
    fn a_group_with_one_eye_is_dead_and_one_with_two_is_not() {
        assert_judged("..xO.X.  xxxOOXX  OOOOXX.  ..O.OXX  .O..OOO  ..O....  .......");
    }

    #[test]
    fn a_seki_with_liberties_outside_stands() {
        assert_judged(".OOO.XO  XXXXXXO  OO..OOO  .OOOO..  .......  ..O.O..  .......");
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
}
