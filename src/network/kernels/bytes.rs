//! Eight-bit products, for the 1x1 convolutions that bear them. [`super::pack_bytes`] has the format.

use super::channelwise::Activate;
use super::layers::Input;
use super::multiply::{Blocks, in_blocks};
use super::pack_bytes::{Activations, Bytes, Chunk, GROUPS, LARGEST, LENGTH};
use super::parallelism::Rounded;
use super::pointwise::{Precision, RUN};
use super::simd::{ROUNDER, Routine, Simd};
use crate::network::tensor::{Band, LANES, Lanes, grow};

impl Precision for Bytes {
    type Value = Activations;

    fn buffer(buffers: &mut Rounded) -> &mut Vec<Activations> {
        &mut buffers.bytes
    }

    fn values_per_point(&self) -> usize {
        self.per_band
    }

    #[inline(always)]
    fn round<S: Simd>(
        &self,
        s: S,
        (input, first_point): (Input, usize),
        values: &mut [Activations],
        steps: &mut [f32],
        activated: &mut Vec<Lanes>,
    ) {
        let stride = RUN + 1;
        let squares = &mut [Lanes::default(); RUN][..steps.len()];
        let activated = grow(activated, self.per_band * GROUPS * stride);
        activated[input.groups() * stride..].fill(Lanes::default());
        s.run(Activate { input, first_point, target: activated, stride, squares });
        steps.fill(1.0);
        for (groups, values) in
            activated.chunks_exact(GROUPS * stride).zip(values.chunks_exact_mut(steps.len()))
        {
            let mut bounds = [0.0; RUN];
            for (point, bound) in bounds[..steps.len()].iter_mut().enumerate() {
                *bound = squared_step(s, parts!([0 1 2 3] group => s.load(&groups[group * stride + point])));
            }
            for bound in &mut bounds {
                *bound = (*bound + 1e-30).sqrt();
            }
            for (point, (value, step)) in values.iter_mut().zip(bounds).enumerate() {
                let groups = parts!([0 1 2 3] group => s.load(&groups[group * stride + point]));
                *value = Activations { words: to_words(s, groups, step), step };
            }
        }
    }

    #[inline(always)]
    fn multiply<S: Simd>(&self, s: S, band: usize, values: &[Activations], results: &mut [Band]) {
        s.run(Product { chunks: self.band(band), values, results });
    }
}

/// The square of the finest step with which a chunk keeps within the bounds.
#[inline(always)]
fn squared_step<S: Simd>(s: S, groups: [S::Floats; GROUPS]) -> f32 {
    let [a, b, c, d] = parts!([0 1 2 3] group => s.mul(groups[group], groups[group]));
    let by_largest = s.largest(s.max(s.max(a, b), s.max(c, d))) * (LARGEST * LARGEST).recip();
    if !S::HAS_SHORT_SUMS {
        return by_largest;
    }
    let [first, second] = [s.sum(s.add(a, b)), s.sum(s.add(c, d))];
    let by_length = if first > second { first } else { second } * (LENGTH * LENGTH).recip();
    if by_length > by_largest { by_length } else { by_largest }
}

#[inline(always)]
fn to_words<S: Simd>(s: S, groups: [S::Floats; GROUPS], step: f32) -> [i32; LANES] {
    let factor = step.recip();
    let mut words = [0; LANES];
    for (group, values) in groups.into_iter().enumerate() {
        let rounded = s.store(s.scale_add(factor, values, s.splat(ROUNDER + S::BYTE_OFFSET)));
        for (word, value) in words.iter_mut().zip(rounded.0) {
            *word |= ((value.to_bits() & 0xff) << (8 * group)) as i32;
        }
    }
    words
}

/// Rows of activations times the weights of one band of outputs.
struct Product<'a> {
    chunks: &'a [Chunk],
    /// Indexed by chunk, then row.
    values: &'a [Activations],
    results: &'a mut [Band],
}

impl Routine for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, s: S) {
        assert!(S::HAS_BYTES);
        self.results.fill(Band::default());
        in_blocks(s, self.results.len(), &mut self);
    }
}

impl Blocks for Product<'_> {
    #[inline(always)]
    fn block<S: Simd, const ROWS: usize, const HALVES: usize>(&mut self, s: S, first: usize, half: usize) {
        let stride = self.results.len();
        let results = &mut self.results[first..][..ROWS];
        for (index, chunk) in self.chunks.iter().enumerate() {
            let rows = &self.values[index * stride + first..][..ROWS];
            let mut starts = [s.start_bytes(&chunk.totals[half]); HALVES];
            starts[HALVES - 1] = s.start_bytes(&chunk.totals[half + HALVES - 1]);
            let mut sums = [starts; ROWS];
            for (word, halves) in chunk.words.iter().enumerate() {
                for (sums, row) in sums.iter_mut().zip(rows) {
                    for (sum, weights) in sums.iter_mut().zip(&halves[half..]) {
                        *sum = s.dot_bytes(*sum, weights, row.words[word]);
                    }
                }
            }
            for ((result, sums), row) in results.iter_mut().zip(sums).zip(rows) {
                for (at, sum) in (half..).zip(sums) {
                    let scaled = s.mul(s.to_floats(s.finish_bytes(sum)), s.load(&chunk.scales[at]));
                    result[at] = s.store(s.scale_add(row.step, scaled, s.load(&result[at])));
                }
            }
        }
    }
}
