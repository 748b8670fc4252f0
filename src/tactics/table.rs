//! What reading has found out about positions, within a bound on memory.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::arena::Bits;

pub const INFINITY: u32 = 1 << 30;

/// How many more positions must be settled, by estimate, to show that the player to move wins, and that they lose.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub proof: u32,
    pub disproof: u32,
    /// The positions that have been opened for it.
    pub work: u32,
    /// Whether the result takes it for granted that some repetition goes nowhere.
    pub is_conditional: bool,
    /// Once it is settled.
    pub zone: Bits,
}

impl Entry {
    pub const UNKNOWN: Entry = Entry { proof: 1, disproof: 1, work: 0, is_conditional: false, zone: 0 };

    pub fn settled(mover_wins: bool, zone: Bits, is_conditional: bool) -> Entry {
        let (proof, disproof) = if mover_wins { (0, INFINITY) } else { (INFINITY, 0) };
        Entry { proof, disproof, work: 1, is_conditional, zone }
    }

    pub fn mover_wins(&self) -> Option<bool> {
        (self.proof == 0 || self.disproof == 0).then_some(self.proof == 0)
    }
}

/// The keys are hashes already.
#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| key.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub type ByKey<V> = HashMap<u64, V, BuildHasherDefault<KeyHasher>>;

pub struct Table {
    entries: ByKey<Entry>,
    capacity: usize,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        let mut table = Table { entries: ByKey::default(), capacity: 0 };
        table.resize(bytes);
        table
    }

    pub fn resize(&mut self, bytes: usize) {
        // A map that grows holds both its old and its new buckets for a moment, and neither is full.
        self.capacity = (bytes / (3 * size_of::<(u64, Entry)>())).max(4096);
        self.make_room();
        self.entries.shrink_to(self.capacity);
    }

    pub fn get(&self, key: u64) -> Entry {
        self.entries.get(&key).copied().unwrap_or(Entry::UNKNOWN)
    }

    pub fn insert(&mut self, key: u64, entry: Entry) {
        self.make_room();
        self.entries.insert(key, entry);
    }

    /// When it is full, what took the least work to find is forgotten.
    fn make_room(&mut self) {
        if self.entries.len() >= self.capacity {
            let mut least_work = 1;
            while self.entries.len() > self.capacity / 2 {
                least_work *= 4;
                self.entries.retain(|_, entry| u64::from(entry.work) >= least_work);
            }
        }
    }

    pub fn forget_conditional(&mut self) {
        self.entries.retain(|_, entry| !entry.is_conditional);
    }
}
