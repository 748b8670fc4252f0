//! The integer matrix product, where nearly all the time goes.

use std::hint::black_box;
use std::time::Instant;

use super::pack::Panel;
use super::simd::{Pairs, Shorts, Simd, Task};
use crate::network::tensor::{LANES, Lanes};

/// Weights stream in from far caches, so they are asked for this many cache lines early.
const PREFETCH_LINES: usize = 64;

/// Rows of activations times the weights of one band of outputs.
pub struct Product<'a> {
    /// Indexed by input group, then row.
    pub activations: &'a [Shorts],
    pub rows: usize,
    pub panels: &'a [Panel],
    pub scales: &'a [Lanes; 2],
    /// The two groups of row `r` go to `r * stride`.
    pub results: &'a mut [[Lanes; 2]],
    pub stride: usize,
}

impl Product<'_> {
    /// Takes the rows in batches whose sums just fill the registers.
    #[inline(always)]
    pub fn compute<S: Simd>(mut self, s: S) {
        let mut first = 0;
        while first < self.rows {
            first += match (S::HAS_MANY_REGISTERS, self.rows - first) {
                (true, 16 | 8) => self.batch::<S, 8, 2>(s, first, 0),
                (true, 24 | 12) => self.batch::<S, 12, 2>(s, first, 0),
                (true, 13..) => self.batch::<S, 13, 2>(s, first, 0),
                (true, 9..) => self.batch::<S, 9, 2>(s, first, 0),
                (true, 4..) => self.batch::<S, 4, 2>(s, first, 0),
                (false, 16 | 12 | 8 | 4) => self.halves::<S, 4>(s, first),
                (false, 5..) => self.halves::<S, 5>(s, first),
                _ => self.batch::<S, 1, 2>(s, first, 0),
            };
        }
    }

    #[inline(always)]
    fn halves<S: Simd, const ROWS: usize>(&mut self, s: S, first: usize) -> usize {
        self.batch::<S, ROWS, 1>(s, first, 0);
        self.batch::<S, ROWS, 1>(s, first, 1)
    }

    /// Computes `GROUPS` groups of outputs for `ROWS` rows, and returns `ROWS`.
    #[inline(always)]
    fn batch<S: Simd, const ROWS: usize, const GROUPS: usize>(
        &mut self,
        s: S,
        first: usize,
        half: usize,
    ) -> usize {
        let mut sums = [[s.zero(); GROUPS]; ROWS];
        for (group, panel) in self.panels.iter().enumerate() {
            let activations = &self.activations[group * self.rows + first..][..ROWS];
            for (pair, halves) in panel.iter().enumerate() {
                let mut weights = [s.load_pairs(&halves[half]); GROUPS];
                for (weight, pairs) in weights.iter_mut().zip(&halves[half..]) {
                    s.prefetch(std::ptr::from_ref(pairs).wrapping_add(PREFETCH_LINES));
                    *weight = s.load_pairs(pairs);
                }
                for (sums, activation) in sums.iter_mut().zip(activations) {
                    for (sum, &weight) in sums.iter_mut().zip(&weights) {
                        *sum = s.dot(*sum, weight, activation.0[pair]);
                    }
                }
            }
        }
        let results = &mut self.results[first * self.stride..][..(ROWS - 1) * self.stride + 1];
        for (row, sums) in sums.iter().enumerate() {
            for (group, &sum) in sums.iter().enumerate() {
                let scaled = s.mul(s.to_floats(sum), s.load(&self.scales[half + group]));
                results[row * self.stride][half + group] = s.store(scaled);
            }
        }
        ROWS
    }
}

/// Times dot products on registers alone, and gives multiply-adds a second.
pub struct MeasurePeak;

impl Task for MeasurePeak {
    type Output = f64;

    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> f64 {
        if S::HAS_MANY_REGISTERS { time_dots::<S, 12>(s) } else { time_dots::<S, 5>(s) }
    }
}

#[inline(always)]
fn time_dots<S: Simd, const SUMS: usize>(s: S) -> f64 {
    const ROUNDS: usize = 4_000;
    let weights = s.load_pairs(&black_box(Pairs::default()));
    let pairs = black_box([[1; SUMS]; 256]);
    let mut sums = [s.zero(); SUMS];
    let start = Instant::now();
    for _ in 0..ROUNDS {
        for pairs in black_box(&pairs) {
            for (sum, &pair) in sums.iter_mut().zip(pairs) {
                *sum = s.dot(*sum, weights, pair);
            }
        }
    }
    black_box(sums);
    (ROUNDS * pairs.len() * SUMS * 2 * LANES) as f64 / start.elapsed().as_secs_f64()
}
