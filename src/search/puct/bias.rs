//! Subtree value bias: the errors that a network keeps making within one search.
//!
//! If it misjudges a local exchange, it does so in every line that has it. So nodes that were reached
//! by the same two moves in the same surroundings pool how far their children differ from it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use crossbeam_utils::atomic::AtomicCell;

use super::shards::Shards;
use crate::go::{Move, PointSet};
use crate::network::Position;
use crate::system::lock;

/// Errors in utility times their weights, and the weights.
type Evidence = [f64; 2];

#[derive(Default)]
pub struct Biases(Shards<Arc<Mutex<Evidence>>>);

/// One node's part in a pool.
pub struct Share {
    pool: Arc<Mutex<Evidence>>,
    given: AtomicCell<Evidence>,
    /// How much of that leaves the pool with the node.
    freed: f32,
}

/// The pool of a position whose last move was a stone. The surroundings are the five by five points around it.
pub fn key(position: &Position) -> Option<u64> {
    let mut moves = position.recent_moves();
    let (Move::Play(point), earlier) = (moves.next()?, moves.next()) else { return None };
    let board = position.board_before(1);
    let mut hasher = DefaultHasher::new();
    (position.to_move(), point, earlier, board.ko()).hash(&mut hasher);
    let near = point.surroundings().into_iter().collect::<PointSet>().grown().grown();
    for stone in (near & board.occupied()).iter() {
        if stone.column().abs_diff(point.column()) <= 2 && stone.row().abs_diff(point.row()) <= 2 {
            (stone, board.cell(stone).color(), board.liberties(stone).count() == 1).hash(&mut hasher);
        }
    }
    Some(hasher.finish())
}

impl Biases {
    pub fn share(&self, key: u64, freed: f32) -> Share {
        Share { pool: self.0.of(key).entry(key).or_default().clone(), given: AtomicCell::default(), freed }
    }

    /// Forgets the pools that no node has a part in.
    pub fn sweep(&self) {
        self.0.retain(|pool| Arc::strong_count(pool) > 1);
    }
}

impl Share {
    /// Replaces what this node has said before.
    pub fn report(&self, error: f32, weight: f32) {
        self.replace([error * weight, weight].map(f64::from));
    }

    fn replace(&self, new: Evidence) {
        let old = self.given.swap(new);
        let mut pool = lock(&self.pool);
        *pool = [0, 1].map(|index| pool[index] + new[index] - old[index]);
    }

    /// The pool's mean error.
    pub fn bias(&self) -> f32 {
        let [errors, weight] = *lock(&self.pool);
        if weight > 1e-3 { (errors / weight) as f32 } else { 0.0 }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.replace(self.given.load().map(|part| part * f64::from(1.0 - self.freed)));
    }
}
