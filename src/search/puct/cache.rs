//! Remembers evaluations, for the positions that a later search reaches again.

use std::sync::{Arc, Mutex, OnceLock};

use super::node::NodeStats;
use crate::go::Move;
use crate::network::Network;
use crate::system::lock;

/// The most moves that an abridged evaluation has.
pub const MOST_MOVES: usize = 24;

/// A network, and what it has said so far.
#[derive(Clone)]
pub struct CachedNetwork {
    pub network: Arc<Network>,
    pub cache: Arc<Cache>,
}

impl CachedNetwork {
    pub fn new(network: Arc<Network>, cache_bytes: usize) -> CachedNetwork {
        CachedNetwork { network, cache: Arc::new(Cache::new(cache_bytes)) }
    }
}

pub struct Evaluation {
    pub own: NodeStats,
    /// The likeliest first.
    pub moves: Vec<(Move, f32)>,
    pub is_abridged: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    own: NodeStats,
    moves: [(Move, f32); MOST_MOVES],
    count: u8,
    is_abridged: bool,
}

type Slot = Mutex<Option<Entry>>;

/// A table in which a new entry replaces whatever had its slot. Each slot has its own lock.
pub struct Cache {
    len: usize,
    slots: OnceLock<Box<[Slot]>>,
}

impl Cache {
    pub(super) fn new(bytes: usize) -> Cache {
        Cache { len: (bytes / size_of::<Slot>()).max(1), slots: OnceLock::new() }
    }

    fn slot(&self, key: u64) -> &Slot {
        &self.slots.get_or_init(|| (0..self.len).map(|_| Slot::default()).collect())[key as usize % self.len]
    }

    pub fn clear(&self) {
        for slot in self.slots.get().into_iter().flatten() {
            *lock(slot) = None;
        }
    }

    pub(super) fn get(&self, key: u64) -> Option<Evaluation> {
        let Entry { own, moves, count, is_abridged, .. } = lock(self.slot(key)).filter(|it| it.key == key)?;
        Some(Evaluation { own, moves: moves[..count.into()].to_vec(), is_abridged })
    }

    pub(super) fn insert(&self, key: u64, &Evaluation { own, ref moves, is_abridged }: &Evaluation) {
        let count = moves.len() as u8;
        let mut padded = [(Move::Pass, 0.0); MOST_MOVES];
        padded[..moves.len()].copy_from_slice(moves);
        *lock(self.slot(key)) = Some(Entry { key, own, moves: padded, count, is_abridged });
    }
}
