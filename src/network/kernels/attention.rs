//! Attention with sixteen-bit products. Keys and values are packed as if they were weights.

use std::f32::consts::LOG2_E;

use super::layers::{Attention, Rope};
use super::multiply::Product;
use super::parallelism::Scratch;
use super::simd::{Routine, SHORT_LENGTH, Shorts, Simd};
use crate::network::tensor::{BAND, Band, Boards, LANES, Lanes, Tensor, grow};

/// So many queries are taken at a time, which keeps their scores in the first-level cache.
const RUN: usize = 12;

pub struct AttendHead<'a> {
    pub boards: Boards,
    pub attention: &'a Attention,
    pub input: &'a Tensor,
    pub head: usize,
    /// Indexed by band, then point.
    pub output: &'a mut [Band],
    pub scratch: &'a mut Scratch,
}

impl Routine for AttendHead<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, s: S) {
        for board in 0..self.boards.count {
            self.pack_keys_and_values(s, board);
            for first in (0..self.boards.area()).step_by(RUN) {
                self.answer(s, board, first, RUN.min(self.boards.area() - first));
            }
        }
    }
}

impl AttendHead<'_> {
    #[inline(always)]
    fn pack_keys_and_values<S: Simd>(&mut self, s: S, board: usize) {
        let ([_, keys, values], rope) = self.attention.sources(self.head);
        let boards = self.boards;
        let area = self.boards.area();
        let scratch = &mut *self.scratch;
        scratch.keys.clear();
        for first in (0..area).step_by(BAND) {
            let rows = grow(&mut scratch.rows, rope.len() * BAND);
            rows.fill([0.0; BAND]);
            for (band, (rows, rope)) in rows.as_chunks_mut::<BAND>().0.iter_mut().zip(rope).enumerate() {
                for (column, point) in (first..area).take(BAND).enumerate() {
                    let key = &self.input.band(keys + band)[board * area + point];
                    let [low, high] = rotated(s, key, rope, boards.place(point));
                    let low = s.store(low);
                    let high = s.store(high);
                    for lane in 0..LANES {
                        rows[lane][column] = low.0[lane];
                        rows[LANES + lane][column] = high.0[lane];
                    }
                }
            }
            scratch.keys.push(rows);
        }
        scratch.values.clear();
        for band in 0..self.attention.value_bands {
            let rows = grow(&mut scratch.rows, area.next_multiple_of(LANES));
            for (row, [low, high]) in rows.iter_mut().zip(&self.input.band(values + band)[board * area..]) {
                row[..LANES].copy_from_slice(&low.0);
                row[LANES..].copy_from_slice(&high.0);
            }
            rows[area..].fill([0.0; BAND]);
            scratch.values.push(rows);
        }
    }

    #[inline(always)]
    fn answer<S: Simd>(&mut self, s: S, board: usize, first: usize, rows: usize) {
        let ([queries, ..], rope) = self.attention.sources(self.head);
        let boards = self.boards;
        let area = self.boards.area();
        let scratch = &mut *self.scratch;
        let query_groups = 2 * rope.len();
        let key_groups = area.div_ceil(LANES);
        let key_bands = area.div_ceil(BAND);
        let quantized = grow(&mut scratch.quantized, RUN * query_groups.max(key_groups));
        let scores = grow(&mut scratch.products, RUN * key_bands);
        let mut steps = [0.0; RUN];

        for (row, point) in (first..first + rows).enumerate() {
            let mut squares = s.splat(0.0);
            for band in 0..rope.len() {
                for half in &self.input.band(queries + band)[board * area + point] {
                    squares = s.mul_add(s.load(half), s.load(half), squares);
                }
            }
            steps[row] = s.sum(squares).max(1e-20).sqrt() / SHORT_LENGTH;
            for (band, rope) in rope.iter().enumerate() {
                let query = &self.input.band(queries + band)[board * area + point];
                for (half, x) in rotated(s, query, rope, boards.place(point)).into_iter().enumerate() {
                    quantized[row * query_groups + 2 * band + half] =
                        s.quantize(s.mul(x, s.splat(steps[row].recip())));
                }
            }
        }
        for band in 0..key_bands {
            let matrix = scratch.keys.matrix(band);
            let results = &mut scores[band..];
            let activations = &*quantized;
            let activation_stride = query_groups;
            s.run(Product {
                rows,
                activations,
                activation_stride,
                matrix,
                results,
                result_stride: key_bands,
            });
        }
        for (row, step) in steps[..rows].iter_mut().enumerate() {
            let scores = &mut scores[row * key_bands..].as_flattened_mut()[..key_groups];
            scores[key_groups - 1].0[(area - 1) % LANES + 1..].fill(f32::NEG_INFINITY);
            *step = softmax(s, scores, *step * self.attention.scale, &mut quantized[row * key_groups..]);
        }
        for (band, output) in self.output.chunks_exact_mut(self.boards.points()).enumerate() {
            let matrix = scratch.values.matrix(band);
            let results = &mut output[board * area + first..][..rows];
            let activations = &*quantized;
            let activation_stride = key_groups;
            s.run(Product { rows, activations, activation_stride, matrix, results, result_stride: 1 });
            for (result, &step) in results.iter_mut().zip(&steps) {
                for half in result {
                    *half = s.store(s.mul(s.load(half), s.splat(step)));
                }
            }
        }
    }
}

/// Pairs of channels as complex numbers, rotated by their column's angle and then by their row's.
#[inline(always)]
fn rotated<S: Simd>(s: S, pairs: &Band, rope: &Rope, [column, row]: [usize; 2]) -> [S::Floats; 2] {
    let mut x = s.load(&pairs[0]);
    let mut y = s.load(&pairs[1]);
    for [cos, sin] in [&rope.0[0][column], &rope.0[1][row]] {
        let cos = s.load(cos);
        let sin = s.load(sin);
        (x, y) = (s.sub(s.mul(x, cos), s.mul(y, sin)), s.mul_add(x, sin, s.mul(y, cos)));
    }
    [x, y]
}

/// Writes the softmax of `scale` times the scores in sixteen bits, and returns the step.
#[inline(always)]
fn softmax<S: Simd>(s: S, scores: &mut [Lanes], scale: f32, target: &mut [Shorts]) -> f32 {
    let mut tops = s.splat(f32::MIN);
    for score in &*scores {
        tops = s.max(tops, s.load(score));
    }
    let top = s.store(tops).0.into_iter().fold(f32::MIN, |a, b| if a > b { a } else { b });
    let shift = s.splat(-top * scale * LOG2_E);
    let mut sums = s.splat(0.0);
    for score in &mut *scores {
        let weight = s.rough_exp2(s.scale_add(scale * LOG2_E, s.load(score), shift));
        *score = s.store(weight);
        sums = s.add(sums, weight);
    }
    // No weight is above one, so the root of their sum bounds their length.
    let sum = s.sum(sums);
    let factor = SHORT_LENGTH / sum.sqrt();
    for (target, weight) in target.iter_mut().zip(&*scores) {
        *target = s.quantize(s.mul(s.load(weight), s.splat(factor)));
    }
    (factor * sum).recip()
}
