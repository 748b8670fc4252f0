//! Rounds weights to eight bits, in the order in which the kernels read them.
//!
//! The inputs are taken in chunks of two bands, and each chunk has its own scale, in weights and in activations. So
//! one large channel coarsens only its neighbours. Without VNNI, x86 adds a band's products in sixteen bits, so
//! there no band is longer than [`LENGTH`].

use std::array::from_fn;

use bytemuck::cast;

use super::simd::{Pairs, ROUNDER};
use crate::network::tensor::{BAND, Band, LANES};

/// A word of a chunk has a byte from each of its groups.
pub const GROUPS: usize = 4;
const CHUNK: usize = GROUPS * LANES;
/// Rounding may add √32 / 2 to this, and the square of that is still under 2¹⁵.
pub const LENGTH: f32 = 178.0;
pub const LARGEST: f32 = 127.0;

/// The weights from a chunk of inputs to a band of outputs.
#[derive(Clone, Copy, Default)]
pub struct Chunk {
    pub words: [[Pairs; 2]; LANES],
    /// For each output, minus the sum of its weights from each of the two bands.
    pub totals: [Pairs; 2],
    pub scales: Band,
}

/// A chunk of one point's activations.
#[derive(Clone, Copy, Default)]
pub struct Activations {
    pub words: [i32; LANES],
    pub step: f32,
}

pub struct Bytes {
    /// Indexed by band of outputs, then chunk of inputs.
    chunks: Vec<Chunk>,
    pub per_band: usize,
}

impl Bytes {
    pub fn new(has_short_sums: bool, weights: &[f32], inputs: usize, outputs: usize) -> Bytes {
        let per_band = inputs.div_ceil(CHUNK);
        let mut chunks = vec![Chunk::default(); outputs.div_ceil(BAND) * per_band];
        for (index, rows) in weights.chunks(CHUNK * outputs).enumerate() {
            for output in 0..outputs {
                let weights = from_fn(|input| rows.get(input * outputs + output).copied().unwrap_or(0.0));
                let step = finest_step(has_short_sums, &weights);
                chunks[output / BAND * per_band + index].set(output % BAND, weights, step);
            }
        }
        Bytes { chunks, per_band }
    }

    pub fn band(&self, band: usize) -> &[Chunk] {
        &self.chunks[band * self.per_band..][..self.per_band]
    }
}

fn finest_step(has_short_sums: bool, weights: &[f32; CHUNK]) -> f32 {
    let mut step = weights.iter().fold(1e-18, |step, weight| (weight.abs() / LARGEST).max(step));
    if has_short_sums {
        for band in weights.as_chunks::<BAND>().0 {
            step = step.max(band.iter().map(|weight| weight * weight).sum::<f32>().sqrt() / LENGTH);
            // Two products with an unsigned byte are added first, and must not saturate.
            for (first, second) in band.iter().zip(&band[LANES..]) {
                step = step.max((first.abs() + second.abs()) / LARGEST);
            }
        }
    }
    step
}

impl Chunk {
    fn set(&mut self, output: usize, weights: [f32; CHUNK], step: f32) {
        let [half, lane] = [output / LANES, output % LANES];
        let bytes = weights.map(|weight| (weight / step + ROUNDER).to_bits() as i8);
        for (word, halves) in self.words.iter_mut().enumerate() {
            halves[half].0[lane] = cast::<[i8; GROUPS], _>(from_fn(|group| bytes[group * LANES + word]));
        }
        let total = |first: usize| -bytes[first..][..BAND].iter().map(|&byte| i16::from(byte)).sum::<i16>();
        self.totals[half].0[lane] = cast([0, BAND].map(total));
        self.scales[half].0[lane] = step;
    }
}
