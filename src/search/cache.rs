//! Remembers network evaluations, for positions that are reached again by another order of moves.

use std::sync::{Mutex, OnceLock};

use super::node::Value;
use crate::go::Move;

/// The most children that a network gives a node below the root.
pub const MOST_MOVES: usize = 28;

#[derive(Clone, Copy)]
pub struct Evaluation {
    pub value: Value,
    /// The likeliest moves and their probabilities, which are zero in unused places.
    pub moves: [(Move, f32); MOST_MOVES],
}

type Slot = Mutex<Option<(u64, Evaluation)>>;

/// A table in which a new entry replaces whatever had its slot. Each slot has its own lock.
pub struct Cache {
    len: usize,
    slots: OnceLock<Box<[Slot]>>,
}

impl Cache {
    pub fn new(bytes: usize) -> Cache {
        Cache { len: (bytes / size_of::<Slot>()).max(1), slots: OnceLock::new() }
    }

    fn slot(&self, key: u64) -> &Slot {
        &self.slots.get_or_init(|| (0..self.len).map(|_| Slot::default()).collect())[key as usize % self.len]
    }

    pub fn clear(&self) {
        self.slots.get().into_iter().flatten().flat_map(Mutex::lock).for_each(|mut slot| *slot = None);
    }

    pub(super) fn get(&self, key: u64) -> Option<Evaluation> {
        self.slot(key).lock().ok()?.filter(|entry| entry.0 == key).map(|entry| entry.1)
    }

    pub(super) fn insert(&self, key: u64, evaluation: Evaluation) {
        if let Ok(mut slot) = self.slot(key).lock() {
            *slot = Some((key, evaluation));
        }
    }
}
