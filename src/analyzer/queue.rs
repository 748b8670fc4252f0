//! Work that waits for the analyzer, and how the threads are shared among what has begun.
//!
//! Searches are quickest with one thread each, so as many run as there are threads, and the oldest
//! also gets those that are left over. More begin beside any that take long, or a client's endless
//! search would starve its other questions.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::system::lock;

/// After this a search no longer keeps others waiting.
const LONG: Duration = Duration::from_secs(1);

pub struct Queue<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    /// Copies of what `State::begun` says, which searches read at every visit.
    oldest: AtomicU64,
    running: AtomicUsize,
}

struct State<T> {
    /// By priority, and then in the order of arrival.
    waiting: BTreeMap<(Reverse<i64>, u64), T>,
    begun: BTreeMap<u64, Instant>,
    /// How many items have come, and how many of them have begun.
    arrivals: u64,
    serial: u64,
    is_closed: bool,
}

/// Held while an item is being worked on.
pub(super) struct Lease<'a, T> {
    queue: &'a Queue<T>,
    /// Items are numbered as they begin.
    pub serial: u64,
}

impl<T> Queue<T> {
    pub fn new() -> Queue<T> {
        let state = State {
            waiting: BTreeMap::new(),
            begun: BTreeMap::new(),
            arrivals: 0,
            serial: 0,
            is_closed: false,
        };
        Queue { state: state.into(), changed: Condvar::new(), oldest: 0.into(), running: 0.into() }
    }

    fn change<R>(&self, change: impl FnOnce(&mut State<T>) -> R) -> R {
        let mut state = lock(&self.state);
        let result = change(&mut state);
        self.publish(&state);
        result
    }

    fn publish(&self, state: &State<T>) {
        self.oldest.store(state.begun.keys().next().copied().unwrap_or(0), Relaxed);
        self.running.store(state.begun.len(), Relaxed);
        self.changed.notify_all();
    }

    /// Each item comes with its priority.
    pub fn add(&self, items: impl IntoIterator<Item = (i64, T)>) {
        self.change(|state| {
            for (priority, item) in items {
                state.arrivals += 1;
                state.waiting.insert((Reverse(priority), state.arrivals), item);
            }
        });
    }

    /// Takes back the waiting items that pass a test.
    pub fn withdraw(&self, test: impl Fn(&T) -> bool) -> Vec<T> {
        self.change(|state| {
            let places: Vec<_> =
                state.waiting.iter().filter(|(_, item)| test(item)).map(|(&place, _)| place).collect();
            places.iter().filter_map(|place| state.waiting.remove(place)).collect()
        })
    }

    /// Says that no more items will come.
    pub fn close(&self) {
        self.change(|state| state.is_closed = true);
    }

    pub(super) fn take(&self, threads: usize) -> Option<(T, Lease<'_, T>)> {
        let mut state = lock(&self.state);
        while !(state.is_closed && state.waiting.is_empty()) {
            if state.begun.values().filter(|began| began.elapsed() < LONG).count() < threads
                && let Some((_, item)) = state.waiting.pop_first()
            {
                state.serial += 1;
                let serial = state.serial;
                state.begun.insert(serial, Instant::now());
                self.publish(&state);
                return Some((item, Lease { queue: self, serial }));
            }
            let patience = if state.waiting.is_empty() { 3600 * LONG } else { LONG / 10 };
            state = self.changed.wait_timeout(state, patience).unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }
}

impl<T> Lease<'_, T> {
    /// How many of the pool's threads are this item's. With none it runs on its own thread.
    pub fn granted(&self, threads: usize) -> usize {
        let left_over = (threads + 1).saturating_sub(self.queue.running.load(Relaxed));
        if left_over > 1 && self.queue.oldest.load(Relaxed) == self.serial { left_over } else { 0 }
    }
}

impl<T> Drop for Lease<'_, T> {
    fn drop(&mut self) {
        self.queue.change(|state| state.begun.remove(&self.serial));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_by_priority_and_then_in_order() {
        let queue = Queue::new();
        queue.add([(0, 'a'), (5, 'b'), (0, 'c'), (-1, 'd'), (5, 'e')]);
        assert_eq!(queue.withdraw(|&item| item == 'c'), ['c']);
        queue.close();
        assert_eq!(std::iter::from_fn(|| Some(queue.take(1)?.0)).collect::<String>(), "bead");
    }

    #[test]
    fn the_oldest_gets_the_threads_that_are_left_over() {
        let queue = Queue::new();
        queue.add([(0, ()); 3]);
        let [first, second, third] = [(); 3].map(|()| queue.take(4).unwrap().1);
        assert_eq!([&first, &second, &third].map(|lease| lease.granted(4)), [2, 0, 0]);
        drop((first, third));
        assert_eq!(second.granted(4), 4);
    }
}
