//! Decides which stones are dead, from the stones alone.
//!
//! Pass-alive areas are proved. Playouts and the network give an opinion on the rest (`evidence`),
//! and two kinds of chain get a second look: those that stay unclear, and those that seem to be in
//! seki. Their `fights` are read out (by `tactics`) or else searched (`local_search`), and a doubtful group
//! that spoils an otherwise finished territory is taken for a prisoner.

mod chain;
mod evidence;
mod fights;
mod local_search;
mod orientation;
#[cfg(test)]
mod tests;
mod verdict;

use std::sync::Arc;

use rayon::ThreadPool;

use crate::go::{Board, ByColor, Color, Count, Game, PointSet, life};
use crate::network::{Network, Symmetry};
use crate::tactics::Status;
use chain::{Chain, chains, stones_where};
use evidence::Ownership;
use fights::{heed_readings, read_fights, search_open_fights};
pub use verdict::Verdict;

/// The network's weight in the opinion. On finished games, playouts are the better judge.
const NETWORK_SHARE: f32 = 0.2;

const INTRUDER_DEAD_BELOW: f32 = 0.25;
/// The positions that the readings of all fights may open together.
const MOVES_TO_SHARE: usize = 120_000;

/// A hasty verdict, from one evaluation.
pub fn glance(game: &Game, mover: Color, network: &Arc<Network>) -> Verdict {
    let ownership = network.backend().black_ownership(game, mover, Symmetry::default());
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
    read_fights(board, &mut chains, seki, moves);
    search_open_fights(board, &mut chains, seki, |arena| local_search::outcome(&game, arena, network, pool));
    heed_readings(board, &mut chains, seki);

    let mut dead = stones_where(&chains, Chain::is_dead);
    dead |= intruders(board, &chains, dead);
    let unsure = stones_where(&chains, |chain| match chain.status {
        Some(Status::Lives) => chain.is_dead(),
        Some(Status::Dies) => chain.is_group() && !chain.is_dead(),
        Some(Status::Unsettled) => true,
        _ => chain.is_unclear(seki),
    });
    let fallen = dead & stones_where(&chains, |chain| chain.is_group() && chain.status == Some(Status::Dies));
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
