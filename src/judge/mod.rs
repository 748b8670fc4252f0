//! Decides which stones are dead, from the stones alone.
//!
//! Pass-alive areas are proved. Playouts and the network give an opinion on the rest (`evidence`),
//! and two kinds of chain get a second look: those that stay unclear, and those that seem to be in
//! seki. Their `fights` are read out (`reading`) or else searched (`skirmish`), and a doubtful group
//! that spoils an otherwise finished territory is taken for a prisoner.

mod chain;
mod evidence;
mod fights;
mod moves;
mod orientation;
mod proof;
mod reading;
mod skirmish;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::ThreadPool;

use crate::go::{Board, ByColor, Color, Count, Game, PointSet, life};
use crate::network::{Network, Runner, Symmetry};
use chain::{Chain, chains, stones_where};
use evidence::Ownership;
use fights::{heed_readings, read_fights, search_open_fights};
use reading::Fate;

/// The network's weight in the opinion. On finished games, playouts are the better judge.
const NETWORK_SHARE: f32 = 0.2;

const INTRUDER_DEAD_BELOW: f32 = 0.25;
/// The moves that the readings of all fights may try together.
const MOVES_TO_SHARE: usize = 480_000;

#[derive(Clone, Default)]
pub struct Verdict {
    pub dead: PointSet,
    /// The stones whose fate neither opinion nor reading has settled.
    pub unsure: PointSet,
    /// From -1 for White's points to 1 for Black's.
    pub ownership: Ownership,
}

impl Verdict {
    /// Those of `points` that `color` owns more surely than `least`.
    pub fn owned(&self, points: PointSet, color: Color, least: f32) -> PointSet {
        points.iter().filter(|&point| self.ownership[point] * color.sign() > least).collect()
    }
}

/// A hasty verdict, from one evaluation.
pub fn glance(game: &Game, mover: Color, network: &Arc<Network>) -> Verdict {
    let ownership =
        evidence::by_one_evaluation(&mut Runner::new(network.clone()), game, mover, Symmetry::default());
    let dead = stones_where(&chains(game.board(), &ownership), Chain::is_dead);
    Verdict { dead, unsure: PointSet::EMPTY, ownership }
}

pub fn judge(board: &Board, network: &Arc<Network>, pool: &Arc<ThreadPool>) -> Verdict {
    let look = |board: &Board, moves| pool.install(|| look(board, network, pool, moves));
    orientation::judge_once(board, |board| {
        let (verdict, fallen) = look(board, MOVES_TO_SHARE);
        if fallen.is_empty() {
            return verdict;
        }
        // A seki falls with any of its groups, so the rest is judged with those stones gone.
        let left = board.with_stones(ByColor::from_fn(|color| board.stones(color) - fallen));
        let (rest, _) = look(&left, MOVES_TO_SHARE / 4);
        Verdict { dead: rest.dead | fallen, ..rest }
    })
}

/// Also returns the doubtful groups that reading has killed.
fn look(board: &Board, network: &Arc<Network>, pool: &Arc<ThreadPool>, moves: usize) -> (Verdict, PointSet) {
    let bare = evidence::bare_game(board);
    let by_playouts = evidence::by_playouts(&bare);
    let game = evidence::evened(&bare, &by_playouts);
    let ownership = opinion(&game, by_playouts, network);
    let mut chains = chains(board, &ownership);
    let thought_dead = stones_where(&chains, Chain::is_dead);
    let seki = Count::new(&game, thought_dead).seki - thought_dead;
    read_fights(board, &mut chains, seki, &evidence::instinct(&game, network), moves);
    search_open_fights(board, &mut chains, seki, |arena| skirmish::outcome(&game, arena, network, pool));
    heed_readings(board, &mut chains, seki);

    let mut dead = stones_where(&chains, Chain::is_dead);
    dead |= intruders(board, &chains, dead);
    let unsure = stones_where(&chains, |chain| match chain.fate {
        Some(Fate::Lives) => chain.is_dead(),
        Some(Fate::Dies) => chain.is_group() && !chain.is_dead(),
        Some(Fate::Unsettled) => true,
        _ => chain.is_unclear(seki),
    });
    let fallen = dead & stones_where(&chains, |chain| chain.is_group() && chain.fate == Some(Fate::Dies));
    (Verdict { dead, unsure, ownership }, fallen)
}

fn opinion(game: &Game, by_playouts: Ownership, network: &Arc<Network>) -> Ownership {
    let mut ownership = by_playouts;
    let by_network = evidence::by_network(game, network);
    for point in game.size().points() {
        ownership[point] += NETWORK_SHARE * (by_network[point] - ownership[point]);
    }
    for color in Color::BOTH {
        for point in life::pass_alive(game.board(), color, false).iter() {
            ownership[point] = color.sign();
        }
    }
    ownership
}

/// Doubtful groups that lie in an area which would be the opponent's territory without them.
/// Players who pass in such a position agree that they are dead, whatever best play could do.
fn intruders(board: &Board, chains: &[Chain], dead: PointSet) -> PointSet {
    let mut found = PointSet::EMPTY;
    for color in Color::BOTH {
        let doubtful =
            stones_where(chains, |chain| chain.color == color && chain.prospects < INTRUDER_DEAD_BELOW);
        let own = board.stones(color) - dead;
        let enemy = board.stones(!color) - dead;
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
