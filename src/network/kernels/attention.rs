//! Attention with sixteen-bit products. Keys and values are packed as if they were weights.

use std::f32::consts::LOG2_E;
use std::slice::ChunksExactMut;

use bytemuck::{cast, cast_slice_mut};

use super::layers::{Attention, Rope};
use super::multiply::Product;
use super::paired::end_row;
use super::parallelism::Scratch;
use super::simd::{Routine, SHORT_LENGTH, Shorts, Simd};
use crate::network::tensor::{BAND, Band, Boards, LANES, Tensor, grow};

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
        scratch.keys.clear(S::IS_PAIRED);
        for first in (0..area).step_by(BAND) {
            let rows = grow(&mut scratch.rows, rope.len() * BAND);
            rows.fill(Band::default());
            for (band, (rows, rope)) in rows.as_chunks_mut::<BAND>().0.iter_mut().zip(rope).enumerate() {
                for (column, point) in (first..area).take(BAND).enumerate() {
                    let key = &self.input.band(keys + band)[board * area + point];
                    let [low, high] = rotated(s, key, rope, boards.place(point));
                    let key = cast::<Band, [f32; BAND]>([s.store(low), s.store(high)]);
                    for (row, channel) in rows.iter_mut().zip(key) {
                        row[column / LANES].0[column % LANES] = channel;
                    }
                }
            }
            scratch.keys.push(s, rows);
        }
        scratch.values.clear(S::IS_PAIRED);
        for band in 0..self.attention.value_bands {
            scratch.values.push(s, &self.input.band(values + band)[boards.points_of(board)]);
        }
    }

    /// Each stage is done for all rows before the next, so that no row waits for a root or a division.
    #[inline(always)]
    fn answer<S: Simd>(&mut self, s: S, board: usize, first: usize, rows: usize) {
        let ([queries, ..], rope) = self.attention.sources(self.head);
        let boards = self.boards;
        let area = self.boards.area();
        let scratch = &mut *self.scratch;
        let query_length = scratch.keys.row_length();
        let weights_length = scratch.values.row_length();
        let quantized = grow(&mut scratch.rounded.shorts, RUN * query_length.max(weights_length));
        let scores = grow(&mut scratch.products, RUN * area.div_ceil(BAND)).as_chunks_mut::<RUN>().0;

        let mut steps = [1e-20f32; RUN];
        for band in 0..rope.len() {
            let queries = &self.input.band(queries + band)[board * area + first..][..rows];
            for (square, [low, high]) in steps.iter_mut().zip(queries) {
                *square += s.sum(s.mul_add(s.load(low), s.load(low), s.mul(s.load(high), s.load(high))));
            }
        }
        for step in &mut steps {
            *step = step.sqrt() / (S::ROOM * SHORT_LENGTH);
        }
        for (band, rope) in rope.iter().enumerate() {
            let queries = &self.input.band(queries + band)[board * area + first..][..rows];
            for (row, query) in queries.iter().enumerate() {
                for (half, x) in rotated(s, query, rope, boards.place(first + row)).into_iter().enumerate() {
                    quantized[row * query_length + 2 * band + half] =
                        s.quantize(s.mul(x, s.splat(steps[row].recip())));
                }
            }
        }
        for row in quantized.chunks_exact_mut(query_length).take(rows) {
            end_row(s, row);
        }
        for (band, results) in scores.iter_mut().enumerate() {
            let matrix = scratch.keys.matrix(band);
            s.run(Product::<1> {
                rows,
                activations: quantized,
                activation_stride: query_length,
                matrix,
                results,
            });
        }
        for past_the_board in &mut scores[(area - 1) / BAND] {
            cast_slice_mut(past_the_board)[(area - 1) % BAND + 1..].fill(f32::NEG_INFINITY);
        }
        softmax(
            s,
            scores,
            self.attention.scale,
            &mut steps[..rows],
            quantized.chunks_exact_mut(weights_length),
        );
        for (band, output) in self.output.chunks_exact_mut(self.boards.points()).enumerate() {
            let matrix = scratch.values.matrix(band);
            let results = &mut output[board * area + first..][..rows];
            s.run(Product::<1> {
                rows,
                activations: quantized,
                activation_stride: weights_length,
                matrix,
                results,
            });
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

/// Writes the softmax of `scale` times each row of scores in sixteen bits, and changes its step from that of the
/// scores to that of the result. The scores are indexed by band, then row.
#[inline(always)]
fn softmax<S: Simd>(
    s: S,
    scores: &mut [[Band; RUN]],
    scale: f32,
    steps: &mut [f32],
    targets: ChunksExactMut<Shorts>,
) {
    let mut tops = [0.0; RUN];
    for (row, top) in tops[..steps.len()].iter_mut().enumerate() {
        let mut largest = s.splat(f32::MIN);
        for band in &*scores {
            largest = s.max(largest, s.max(s.load(&band[row][0]), s.load(&band[row][1])));
        }
        *top = s.largest(largest);
    }
    let mut totals = [1.0; RUN];
    for (row, (total, step)) in totals.iter_mut().zip(&*steps).enumerate() {
        let slope = step * scale * LOG2_E;
        let shift = s.splat(-tops[row] * slope);
        let mut sums = s.splat(0.0);
        for band in &mut *scores {
            let [low, high] =
                parts!([0 1] half => s.rough_exp2(s.scale_add(slope, s.load(&band[row][half]), shift)));
            band[row] = [s.store(low), s.store(high)];
            sums = s.add(sums, s.add(low, high));
        }
        *total = s.sum(sums);
    }
    for (row, ((step, total), target)) in steps.iter_mut().zip(totals).zip(targets).enumerate() {
        // No weight is above one, so the root of their sum bounds their length.
        let factor = S::ROOM * SHORT_LENGTH / total.sqrt();
        let (bands, odd_group) = target.as_chunks_mut();
        for (target, band) in bands.iter_mut().zip(&*scores) {
            *target = parts!([0 1] half => s.quantize(s.mul(s.load(&band[row][half]), s.splat(factor))));
        }
        if let ([target], Some(band)) = (odd_group, scores.get(bands.len())) {
            *target = s.quantize(s.mul(s.load(&band[row][0]), s.splat(factor)));
        }
        end_row(s, target);
        *step = (factor * total).recip();
    }
}
