//! A map from hashes that many threads use at once.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use crate::system::lock;

/// So many locks make it rare that two threads want the same one.
const SHARDS: usize = 256;

pub struct Shards<V>(Vec<Mutex<HashMap<u64, V>>>);

impl<V> Default for Shards<V> {
    fn default() -> Self {
        Shards((0..SHARDS).map(|_| Mutex::default()).collect())
    }
}

impl<V> Shards<V> {
    /// The part of the map that this key belongs in.
    pub fn of(&self, key: u64) -> MutexGuard<'_, HashMap<u64, V>> {
        lock(&self.0[key as usize % SHARDS])
    }

    pub fn all(&self) -> impl Iterator<Item = MutexGuard<'_, HashMap<u64, V>>> {
        self.0.iter().map(lock)
    }

    /// Returns how many are left.
    pub fn retain(&self, keeps: impl Fn(&V) -> bool) -> usize {
        let sweep = |mut shard: MutexGuard<HashMap<u64, V>>| {
            shard.retain(|_, value| keeps(value));
            shard.len()
        };
        self.all().map(sweep).sum()
    }
}
