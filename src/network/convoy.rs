//! Keeps the threads that run a large network side by side, so that one pass over its weights serves them all.
//!
//! The first to read a layer brings it from memory, and the others find it in the cache that the cores share. A thread
//! waits only for others that have nearly finished, so a slow core holds nobody up for long.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use web_time::Instant;

/// A pass is nearly finished in the last of so many parts, and nobody waits for longer than one of them.
pub const PARTS: usize = 8;
/// A pass counts as following another if it starts before that one has read so many bytes.
const SHARED_CACHE: usize = 16 << 20;
const GLANCE: Duration = Duration::from_micros(50);

pub struct Convoy {
    weight_bytes: usize,
    /// How many passes are nearly finished.
    finishing: AtomicUsize,
    /// When the latest pass started that followed no other, in nanoseconds since `epoch`.
    led_at: AtomicU64,
    epoch: Instant,
    passes_led: AtomicU64,
    evaluations: AtomicU64,
}

/// Held during the last part of a pass.
pub struct Finishing<'a>(&'a Convoy);

impl Drop for Finishing<'_> {
    fn drop(&mut self) {
        self.0.finishing.fetch_sub(1, Relaxed);
    }
}

impl Convoy {
    pub fn new(weight_bytes: usize) -> Convoy {
        Convoy {
            weight_bytes,
            finishing: 0.into(),
            led_at: 0.into(),
            epoch: Instant::now(),
            passes_led: 0.into(),
            evaluations: 0.into(),
        }
    }

    /// Call before a pass for so many positions. This thread's last one took `usual`.
    pub fn join(&self, positions: usize, usual: Duration) {
        let came = Instant::now();
        while self.finishing.load(Relaxed) > 0 && came.elapsed() < usual / PARTS as u32 {
            thread::sleep(GLANCE);
        }
        let now = self.epoch.elapsed().as_nanos() as u64;
        let window =
            usual.mul_f64((SHARED_CACHE as f64 / self.weight_bytes as f64).min(0.5)).as_nanos() as u64;
        let leads =
            self.led_at.fetch_update(Relaxed, Relaxed, |led_at| (now > led_at + window).then_some(now));
        self.passes_led.fetch_add(u64::from(leads.is_ok()), Relaxed);
        self.evaluations.fetch_add(positions as u64, Relaxed);
    }

    pub fn finishing(&self) -> Finishing<'_> {
        self.finishing.fetch_add(1, Relaxed);
        Finishing(self)
    }

    /// What came from memory for each evaluation since the last call, going by when the passes started.
    pub fn take_bytes_streamed(&self) -> u64 {
        self.passes_led.swap(0, Relaxed) * self.weight_bytes as u64 / self.evaluations.swap(0, Relaxed).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_waits_for_one_that_is_finishing_and_they_share_a_pass() {
        let convoy = Convoy::new(100 << 20);
        let long = Duration::from_secs(3600);
        convoy.join(1, Duration::ZERO);
        let finishing = convoy.finishing();
        thread::scope(|scope| {
            let other = scope.spawn(|| convoy.join(3, long));
            thread::sleep(10 * GLANCE);
            assert!(!other.is_finished());
            drop(finishing);
        });
        assert_eq!(convoy.take_bytes_streamed(), 25 << 20);
    }
}
