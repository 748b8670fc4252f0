//! Eight-bit products, for the 1x1 convolutions that bear them.
//!
//! The inputs are taken in chunks of two bands, and each chunk has its own scale, in weights and in activations. So
//! one large channel coarsens only its neighbours. No band is longer than [`LENGTH`], which keeps its dot product
//! within sixteen bits. AVX2 needs that, and the other kernels keep to it, so that all get the same sums.

use std::array::from_fn;

use bytemuck::cast;

use super::channelwise::Activate;
use super::layers::{Conv, Input};
use super::multiply::{Blocks, in_blocks};
use super::parallelism::Rounded;
use super::pointwise::{Precision, RUN};
use super::simd::{Pairs, ROUNDER, Routine, Simd};
use crate::network::tensor::{BAND, Band, LANES, Lanes, grow};

/// A word of a chunk has a byte from each of its groups.
const GROUPS: usize = 4;
const CHUNK: usize = GROUPS * LANES;
/// Rounding may add √32 / 2 to this, and the square of that is still under 2¹⁵.
const LENGTH: f32 = 178.0;
const LARGEST: f32 = 127.0;

/// The weights from a chunk of inputs to a band of outputs.
#[derive(Clone, Copy, Default)]
struct Chunk {
    words: [[Pairs; 2]; LANES],
    /// For each output, minus the sum of its weights from each of the two bands.
    totals: [Pairs; 2],
    scales: Band,
}

/// A chunk of one point's activations.
#[derive(Clone, Copy, Default)]
pub struct Activations {
    words: [i32; LANES],
    step: f32,
}

pub struct Bytes {
    /// Indexed by band of outputs, then chunk of inputs.
    chunks: Vec<Chunk>,
    per_band: usize,
}

impl Bytes {
    pub fn new(conv: &Conv) -> Bytes {
        let per_band = conv.inputs.div_ceil(CHUNK);
        let mut chunks = vec![Chunk::default(); conv.outputs.div_ceil(BAND) * per_band];
        for (index, rows) in conv.weights.chunks(CHUNK * conv.outputs).enumerate() {
            for output in 0..conv.outputs {
                let weights =
                    from_fn(|input| rows.get(input * conv.outputs + output).copied().unwrap_or(0.0));
                chunks[output / BAND * per_band + index].set(output % BAND, weights);
            }
        }
        Bytes { chunks, per_band }
    }
}

impl Chunk {
    fn set(&mut self, output: usize, weights: [f32; CHUNK]) {
        let [half, lane] = [output / LANES, output % LANES];
        let mut step = 1e-18f32;
        for band in weights.as_chunks::<BAND>().0 {
            step = step.max(band.iter().map(|weight| weight * weight).sum::<f32>().sqrt() / LENGTH);
            // Two products with an unsigned byte are added in sixteen bits too, and must not saturate.
            for (first, second) in band.iter().zip(&band[LANES..]) {
                step = step.max((first.abs() + second.abs()) / LARGEST);
            }
        }
        let bytes = weights.map(|weight| (weight / step + ROUNDER).to_bits() as i8);
        for (word, halves) in self.words.iter_mut().enumerate() {
            halves[half].0[lane] = cast::<[i8; GROUPS], _>(from_fn(|group| bytes[group * LANES + word]));
        }
        let total = |first: usize| -bytes[first..][..BAND].iter().map(|&byte| i16::from(byte)).sum::<i16>();
        self.totals[half].0[lane] = cast([0, BAND].map(total));
        self.scales[half].0[lane] = step;
    }
}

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
        let chunks = &self.chunks[band * self.per_band..][..self.per_band];
        s.run(Product { chunks, values, results });
    }
}

/// The square of the finest step with which a chunk keeps within the bounds.
#[inline(always)]
fn squared_step<S: Simd>(s: S, groups: [S::Floats; GROUPS]) -> f32 {
    let [a, b, c, d] = parts!([0 1 2 3] group => s.mul(groups[group], groups[group]));
    let [first, second] = [s.sum(s.add(a, b)), s.sum(s.add(c, d))];
    let by_length = if first > second { first } else { second } * (LENGTH * LENGTH).recip();
    let by_largest = s.largest(s.max(s.max(a, b), s.max(c, d))) * (LARGEST * LARGEST).recip();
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

pub struct AreSupported;

impl Routine for AreSupported {
    type Output = bool;

    fn run<S: Simd>(self, _: S) -> bool {
        S::HAS_BYTES
    }
}
