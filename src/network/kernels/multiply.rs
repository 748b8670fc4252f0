//! The integer matrix product, where nearly all the time goes.

use std::hint::black_box;

use bytemuck::cast_slice;
use web_time::Instant;

use super::pack::Matrix;
use super::simd::{Pairs, Routine, Shorts, Simd};
use crate::network::tensor::{Band, LANES};

/// Rows of activations times the weights of one band of outputs.
pub struct Product<'a, const RESULT_STRIDE: usize> {
    pub rows: usize,
    /// Row `r` starts at `r * activation_stride`.
    pub activations: &'a [Shorts],
    pub activation_stride: usize,
    pub matrix: Matrix<'a>,
    /// Row `r` goes to `r * RESULT_STRIDE`.
    pub results: &'a mut [Band],
}

/// A product that can be taken a few rows at a time.
pub trait Blocks {
    /// Does so many rows from `first` on, for one `half` of the band or for both.
    fn block<S: Simd, const ROWS: usize, const HALVES: usize>(&mut self, s: S, first: usize, half: usize);
}

/// Takes the rows in batches whose sums just fill the registers.
#[inline(always)]
pub fn in_blocks<S: Simd>(s: S, rows: usize, product: &mut impl Blocks) {
    let mut first = 0;
    while first < rows {
        first += match rows - first {
            8.. if S::ROWS >= 8 => batch::<S, 8>(s, first, product),
            6 | 7 | 9.. if S::ROWS >= 6 => batch::<S, 6>(s, first, product),
            4.. if S::ROWS >= 4 => batch::<S, 4>(s, first, product),
            3.. if S::ROWS >= 3 => batch::<S, 3>(s, first, product),
            2.. => batch::<S, 2>(s, first, product),
            _ => batch::<S, 1>(s, first, product),
        };
    }
}

/// Returns `ROWS`.
#[inline(always)]
fn batch<S: Simd, const ROWS: usize>(s: S, first: usize, product: &mut impl Blocks) -> usize {
    if S::TAKES_WHOLE_BANDS {
        product.block::<S, ROWS, 2>(s, first, 0);
    } else {
        for half in 0..2 {
            product.block::<S, ROWS, 1>(s, first, half);
        }
    }
    ROWS
}

/// Large networks stream their weights from memory, which must never rest. So the matrix that
/// follows this one is fetched at an even pace while this one is in use.
struct Streaming<'a, const RESULT_STRIDE: usize> {
    product: Product<'a, RESULT_STRIDE>,
    ahead: *const u8,
    step: usize,
}

impl<const RESULT_STRIDE: usize> Routine for Product<'_, RESULT_STRIDE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let ahead = self.matrix.panels.as_ptr_range().end.cast();
        let step = size_of::<[Pairs; 2]>().div_ceil(self.rows.div_ceil(S::ROWS));
        in_blocks(s, self.rows, &mut Streaming { product: self, ahead, step });
    }
}

impl<const RESULT_STRIDE: usize> Blocks for Streaming<'_, RESULT_STRIDE> {
    #[inline(always)]
    fn block<S: Simd, const ROWS: usize, const HALVES: usize>(&mut self, s: S, first: usize, half: usize) {
        let Streaming { product, ahead, step } = self;
        let Matrix { panels, scales } = product.matrix;
        // Two pairs of inputs to a turn halve the loop's own work, and more would spill registers.
        let turns = panels.as_flattened().as_chunks::<2>().0;
        let activations: &[[i32; 2]] = cast_slice(product.activations);
        let mut rows = [&activations[..0]; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &activations[(first + index) * product.activation_stride * LANES / 4..][..turns.len()];
        }
        let mut sums = [[s.zero(); HALVES]; ROWS];
        for (turn, pairs) in turns.iter().enumerate() {
            for (pair, halves) in pairs.iter().enumerate() {
                if pair < HALVES {
                    s.prefetch(*ahead);
                    *ahead = ahead.wrapping_add(*step);
                }
                let mut weights = [s.load_pairs(&halves[half]); HALVES];
                weights[HALVES - 1] = s.load_pairs(&halves[half + HALVES - 1]);
                for (sums, row) in sums.iter_mut().zip(rows) {
                    for (sum, &weight) in sums.iter_mut().zip(&weights) {
                        *sum = s.dot(*sum, weight, row[turn][pair]);
                    }
                }
            }
        }
        let results = &mut product.results[first * RESULT_STRIDE..][..(ROWS - 1) * RESULT_STRIDE + 1];
        for (row, sums) in sums.iter().enumerate() {
            for (group, &sum) in sums.iter().enumerate() {
                let scaled = s.mul(s.to_floats(sum), s.load(&scales[half + group]));
                results[row * RESULT_STRIDE][half + group] = s.store(scaled);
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
