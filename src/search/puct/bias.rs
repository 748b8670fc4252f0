//! Subtree value bias: the errors that a network keeps making within one search.
//!
//! If it misjudges a local exchange, it does so in every line that has it. So nodes that were reached
//! by the same two moves in the same surroundings pool how far their children differ from it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use crate::go::{Move, PointSet};
use crate::network::Position;
use crate::search::value::Value;
use crate::system::lock;

/// A large subtree is better evidence than a small one, though not in proportion.
const EVIDENCE_EXPONENT: f32 = 0.85;
/// A pool starts with this much evidence of no error, because a few visits differ mostly by chance.
const BENEFIT_OF_DOUBT: f32 = 8.0;

/// Errors times their weights, and the weights.
#[derive(Clone, Copy, Default)]
struct Evidence(Value, f32);

#[derive(Default)]
pub struct Biases(Mutex<HashMap<u64, Arc<Mutex<Evidence>>>>);

/// One node's part in a pool.
pub struct Share {
    pool: Arc<Mutex<Evidence>>,
    given: Evidence,
}

/// The pool of a position whose last move was a stone.
pub fn key(position: &Position) -> Option<u64> {
    let mut moves = position.recent_moves();
    let (Move::Play(point), earlier) = (moves.next()?, moves.next()) else { return None };
    let board = position.board_before(1);
    let mut hasher = DefaultHasher::new();
    (position.to_move(), point, earlier, board.ko()).hash(&mut hasher);
    let near = point.surroundings().into_iter().collect::<PointSet>().grown();
    for stone in (near & board.occupied()).iter() {
        (stone, board.cell(stone).color(), board.liberties(stone).count() == 1).hash(&mut hasher);
    }
    Some(hasher.finish())
}

impl Biases {
    pub fn share(&self, key: u64) -> Share {
        Share { pool: lock(&self.0).entry(key).or_default().clone(), given: Evidence::default() }
    }

    /// Forgets the pools that no node has a part in.
    pub fn sweep(&mut self) {
        if let Ok(pools) = self.0.get_mut() {
            pools.retain(|_, pool| Arc::strong_count(pool) > 1);
        }
    }
}

impl Share {
    /// Replaces what this node has said before.
    pub fn report(&mut self, error: Value, weight: f32) {
        let weight = weight.powf(EVIDENCE_EXPONENT);
        let new = Evidence(Value::default().plus(error, weight), weight);
        let old = std::mem::replace(&mut self.given, new);
        let mut pool = lock(&self.pool);
        *pool = Evidence(pool.0.plus(new.0.plus(old.0, -1.0), 1.0), pool.1 + (new.1 - old.1));
    }

    pub fn bias(&self) -> Value {
        let Evidence(errors, weight) = *lock(&self.pool);
        Value::default().plus(errors, (weight + BENEFIT_OF_DOUBT).recip())
    }
}
