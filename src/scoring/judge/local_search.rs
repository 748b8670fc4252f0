//! Where reading gives out, the search plays the doubtful fights on, with no moves elsewhere.

use std::sync::Arc;

use rayon::ThreadPool;

use super::evidence::{self, Ownership};
use crate::go::{Color, Game, PointSet};
use crate::network::Network;
use crate::search::{Limits, MoveSet, Params, Restriction, Searcher};

const MOVES: usize = 8;
const VISITS: u64 = 8;
const MEMORY: usize = 4 << 20;

/// Who owns what after some moves in `arena`, with each player starting once.
pub fn outcome(game: &Game, arena: PointSet, network: &Arc<Network>, pool: &Arc<ThreadPool>) -> Ownership {
    let allowed = MoveSet { points: arena, pass: true };
    let restrictions = Color::BOTH.map(|color| Restriction { color, allowed, depth: usize::MAX }).into();
    let limits = Limits { visits: Some(VISITS), restrictions, ..Limits::default() };
    let fight_on = |searcher: &mut Searcher, mut mover: Color, _| {
        let mut game = game.clone();
        let mut search = |game: &Game, mover| searcher.search_on(&|| 0, game, mover, &limits, None);
        let mut report = search(&game, mover);
        for _ in 0..MOVES {
            if game.play(mover, report.best().mv).is_err() || game.is_over() {
                break;
            }
            mover = !mover;
            report = search(&game, mover);
        }
        report.ownership_stats.mean
    };
    let searcher = || Searcher::new(pool.clone(), Some(network.clone()), Params::default(), MEMORY, 0);
    evidence::mean(Color::BOTH.len(), searcher, fight_on)
}
