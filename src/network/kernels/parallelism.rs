//! Who does the parts of a layer: the calling thread alone, or all threads of its pool.

use std::cell::RefCell;
use std::sync::Mutex;

use rayon::prelude::*;

use super::pack::Packed;
use super::pack_bytes::Activations;
use super::simd::Shorts;
use crate::network::tensor::{Band, Lanes, Patch, Tensor};
use crate::system::lock;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Parallelism {
    #[default]
    Alone,
    /// Only for a thread of a pool whose other threads have nothing to do.
    Pool,
}

/// One thread's room to work on a part.
#[derive(Default)]
pub struct Scratch {
    pub(super) activated: Vec<Lanes>,
    pub(super) products: Vec<Band>,
    pub(super) rounded: Rounded,
    pub(super) steps: Vec<f32>,
    pub(super) rows: Vec<Band>,
    pub(super) keys: Packed,
    pub(super) values: Packed,
}

/// Activations as the multipliers take them.
#[derive(Default)]
pub struct Rounded {
    pub(super) shorts: Vec<Shorts>,
    pub(super) bytes: Vec<Activations>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Parallelism {
    /// A patch of the output for each thread. Cores pass data slowly, so the points are cut first, in
    /// runs of `least` units or more, and threads that share a run each prepare its input for themselves.
    pub(super) fn divide(
        self,
        output: &mut Tensor,
        (units, least): (usize, usize),
        points_in: impl Fn(usize) -> usize,
    ) -> Vec<Patch<'_>> {
        let threads = if self == Parallelism::Pool { rayon::current_num_threads() } else { 1 };
        let runs = (units / least).clamp(1, threads);
        let ends: Vec<usize> = (1..=runs).map(|run| points_in(run * units / runs)).collect();
        output.patches(&ends, (threads / runs).min(output.bands()))
    }

    pub(super) fn each<T>(
        self,
        parts: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut Scratch) + Sync,
    ) {
        let parts = Mutex::new(parts);
        let next = || lock(&parts).next();
        let take_parts = |_| {
            SCRATCH.with_borrow_mut(|scratch| {
                while let Some(part) = next() {
                    work(part, scratch);
                }
            });
        };
        match self {
            Parallelism::Alone => take_parts(0),
            Parallelism::Pool => (0..rayon::current_num_threads()).into_par_iter().for_each(take_parts),
        }
    }
}
