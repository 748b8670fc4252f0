//! The integer matrix product, where nearly all the time goes.

use std::hint::black_box;

use bytemuck::cast_slice;
use web_time::Instant;

use super::pack::Matrix;
use super::simd::{Pairs, Routine, Shorts, Simd};
use crate::network::tensor::{Band, LANES};

/// Rows of activations times the weights of one band of outputs.
pub struct Product<'a> {
    pub rows: usize,
    /// Row `r` starts at `r * activation_stride`.
    pub activations: &'a [Shorts],
    pub activation_stride: usize,
    pub matrix: Matrix<'a>,
    /// Row `r` goes to `r * result_stride`.
    pub results: &'a mut [Band],
    pub result_stride: usize,
}

/// Large networks stream their weights from memory, which must never rest. So the matrix that
/// follows this one is fetched at an even pace while this one is in use.
struct Lookahead {
    address: *const u8,
    step: usize,
}

impl Routine for Product<'_> {
    type Output = ();

    /// Takes the rows in batches whose sums just fill the registers.
    #[inline(always)]
    fn run<S: Simd>(mut self, s: S) {
        let address = self.matrix.panels.as_ptr_range().end.cast();
        let mut ahead =
            Lookahead { address, step: size_of::<[Pairs; 2]>().div_ceil(self.rows.div_ceil(S::ROWS)) };
        let mut first = 0;
        while first < self.rows {
            first += match self.rows - first {
                8.. if S::ROWS >= 8 => self.batch::<S, 8>(s, first, &mut ahead),
                6 | 7 | 9.. if S::ROWS >= 6 => self.batch::<S, 6>(s, first, &mut ahead),
                4.. if S::ROWS >= 4 => self.batch::<S, 4>(s, first, &mut ahead),
                3.. if S::ROWS >= 3 => self.batch::<S, 3>(s, first, &mut ahead),
                2.. => self.batch::<S, 2>(s, first, &mut ahead),
                _ => self.batch::<S, 1>(s, first, &mut ahead),
            };
        }
    }
}

impl Product<'_> {
    /// Returns `ROWS`.
    #[inline(always)]
    fn batch<S: Simd, const ROWS: usize>(&mut self, s: S, first: usize, ahead: &mut Lookahead) -> usize {
        if S::TAKES_WHOLE_BANDS {
            self.block::<S, ROWS, 2>(s, first, 0, ahead);
        } else {
            for half in 0..2 {
                self.block::<S, ROWS, 1>(s, first, half, ahead);
            }
        }
        ROWS
    }

    #[inline(always)]
    fn block<S: Simd, const ROWS: usize, const GROUPS: usize>(
        &mut self,
        s: S,
        first: usize,
        half: usize,
        ahead: &mut Lookahead,
    ) {
        let Matrix { panels, scales } = self.matrix;
        // Two pairs of inputs to a turn halve the loop's own work, and more would spill registers.
        let turns = panels.as_flattened().as_chunks::<2>().0;
        let activations: &[[i32; 2]] = cast_slice(self.activations);
        let mut rows = [&activations[..0]; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &activations[(first + index) * self.activation_stride * LANES / 4..][..turns.len()];
        }
        let mut sums = [[s.zero(); GROUPS]; ROWS];
        for (turn, pairs) in turns.iter().enumerate() {
            for (pair, halves) in pairs.iter().enumerate() {
                if pair < GROUPS {
                    s.prefetch(ahead.address);
                    ahead.address = ahead.address.wrapping_add(ahead.step);
                }
                let mut weights = [s.load_pairs(&halves[half]); GROUPS];
                weights[GROUPS - 1] = s.load_pairs(&halves[half + GROUPS - 1]);
                for (sums, row) in sums.iter_mut().zip(rows) {
                    for (sum, &weight) in sums.iter_mut().zip(&weights) {
                        *sum = s.dot(*sum, weight, row[turn][pair]);
                    }
                }
            }
        }
        let results = &mut self.results[first * self.result_stride..][..(ROWS - 1) * self.result_stride + 1];
        for (row, sums) in sums.iter().enumerate() {
            for (group, &sum) in sums.iter().enumerate() {
                let scaled = s.mul(s.to_floats(sum), s.load(&scales[half + group]));
                results[row * self.result_stride][half + group] = s.store(scaled);
            }
        }
    }
}

/// Times dot products on registers alone, and gives multiply-adds a second.
pub struct MeasurePeak;

impl Routine for MeasurePeak {
    type Output = f64;

    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> f64 {
        match S::ROWS {
            8.. => time_dots::<S, 12>(s),
            4.. => time_dots::<S, 5>(s),
            _ => time_dots::<S, 2>(s),
        }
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
