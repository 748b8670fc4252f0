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

impl<const RESULT_STRIDE: usize> Streaming<'_, RESULT_STRIDE> {
    /// A block calls this once for each word of its rows, if it takes whole bands.
    #[inline(always)]
    fn fetch_ahead(&mut self, s: impl Simd) {
        s.prefetch(self.ahead);
        self.ahead = self.ahead.wrapping_add(self.step);
    }

    /// Turns a block's sums into results.
    #[inline(always)]
    fn finish<S: Simd, const ROWS: usize, const HALVES: usize>(
        &mut self,
        s: S,
        sums: [[S::Sums; HALVES]; ROWS],
        first: usize,
        half: usize,
    ) {
        let Product { matrix, results, .. } = &mut self.product;
        let results = &mut results[first * RESULT_STRIDE..][..(ROWS - 1) * RESULT_STRIDE + 1];
        for (row, sums) in sums.iter().enumerate() {
            for (group, &sum) in sums.iter().enumerate() {
                let scaled = s.mul(s.to_floats(sum), s.load(&matrix.scales[half + group]));
                results[row * RESULT_STRIDE][half + group] = s.store(scaled);
            }
        }
    }
}

impl<const RESULT_STRIDE: usize> Routine for Product<'_, RESULT_STRIDE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let ahead = self.matrix.panels.as_ptr_range().end.cast();
        let step = size_of::<[Pairs; 2]>().div_ceil(self.rows.div_ceil(S::ROWS));
        // What goes with the next matrix lies apart from it.
        let Matrix { scales, surplus, .. } = self.matrix;
        for half in 0..2 {
            s.prefetch(scales.as_ptr_range().end.wrapping_add(half).cast());
            if S::IS_PAIRED {
                s.prefetch(surplus.as_ptr_range().end.wrapping_add(half).cast());
            }
        }
        let rows = self.rows;
        let mut streaming = Streaming { product: self, ahead, step };
        if S::IS_PAIRED {
            in_blocks(s, rows, &mut Paired(streaming));
        } else {
            in_blocks(s, rows, &mut streaming);
        }
    }
}

impl<const RESULT_STRIDE: usize> Blocks for Streaming<'_, RESULT_STRIDE> {
    #[inline(always)]
    fn block<S: Simd, const ROWS: usize, const HALVES: usize>(&mut self, s: S, first: usize, half: usize) {
        let product = &self.product;
        // Two pairs of inputs to a turn halve the loop's own work, and more would spill registers.
        let turns = product.matrix.panels.as_flattened().as_chunks::<2>().0;
        let activations: &[[i32; 2]] = cast_slice(product.activations);
        let mut rows = [&activations[..0]; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &activations[(first + index) * product.activation_stride * LANES / 4..][..turns.len()];
        }
        let mut sums = [[s.zero(); HALVES]; ROWS];
        for (turn, pairs) in turns.iter().enumerate() {
            for (pair, halves) in pairs.iter().enumerate() {
                if pair < HALVES {
                    self.fetch_ahead(s);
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
        self.finish(s, sums, first, half);
    }
}

/// The same in the manner of [`super::paired`].
struct Paired<'a, const RESULT_STRIDE: usize>(Streaming<'a, RESULT_STRIDE>);

impl<const RESULT_STRIDE: usize> Blocks for Paired<'_, RESULT_STRIDE> {
    #[inline(always)]
    fn block<S: Simd, const ROWS: usize, const HALVES: usize>(&mut self, s: S, first: usize, _: usize) {
        assert!(S::TAKES_WHOLE_BANDS);
        let product = &self.0.product;
        let Matrix { panels, surplus, .. } = product.matrix;
        let surplus = &surplus[..2];
        let mut rows = [&product.activations[..0]; ROWS];
        let mut sums = [[s.zero(); 2]; ROWS];
        for (index, (row, sums)) in rows.iter_mut().zip(&mut sums).enumerate() {
            let whole = &product.activations[(first + index) * product.activation_stride..][..=panels.len()];
            *row = &whole[..panels.len()];
            *sums = parts!([0 1] half => s.start_paired(&surplus[half], whole[panels.len()].0[0]));
        }
        for group in 0..panels.len() {
            let panel = &panels[group];
            parts!([0 2 4] word => {
                self.0.fetch_ahead(s);
                self.0.fetch_ahead(s);
                let [v, w] = parts!([0 1] next => parts!([0 1] half => s.load_pairs(&panel[word + next][half])));
                for (sums, row) in sums.iter_mut().zip(rows) {
                    let [a, b] = [row[group].0[word], row[group].0[word + 1]];
                    *sums = parts!([0 1] half => s.dot_paired(sums[half], (v[half], a), (w[half], b)));
                }
            });
            parts!([6 7] word => {
                self.0.fetch_ahead(s);
                let weights = parts!([0 1] half => s.load_pairs(&panel[word][half]));
                for (sums, row) in sums.iter_mut().zip(rows) {
                    let a = row[group].0[word];
                    *sums = parts!([0 1] half => s.dot(sums[half], weights[half], a));
                }
            });
        }
        self.0.finish(s, sums, first, 0);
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
