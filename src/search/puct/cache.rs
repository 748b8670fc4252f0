//! Remembers evaluations, for the positions that a later search reaches again.

use std::sync::{Arc, Mutex, OnceLock};

use super::evaluation::{Evaluation, MOST_MOVES};
use crate::go::{Move, Size};
use crate::network::Network;
use crate::system::lock;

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

type Slot = Mutex<Option<Box<(u64, Evaluation)>>>;

/// A slot with its evaluation, its moves and its ownership on the largest board.
const BYTES_PER_SLOT: usize =
    size_of::<Slot>() + size_of::<Evaluation>() + MOST_MOVES * size_of::<(Move, f32)>() + Size::MAX.pow(2);

/// A table in which a new entry replaces whatever had its slot. Each slot has its own lock.
pub struct Cache {
    len: usize,
    slots: OnceLock<Box<[Slot]>>,
}

impl Cache {
    fn new(bytes: usize) -> Cache {
        Cache { len: (bytes / BYTES_PER_SLOT).max(1), slots: OnceLock::new() }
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
        lock(self.slot(key)).as_ref().filter(|entry| entry.0 == key).map(|entry| entry.1.clone())
    }

    pub(super) fn insert(&self, key: u64, evaluation: &Evaluation) {
        *lock(self.slot(key)) = Some((key, evaluation.clone()).into());
    }
}
