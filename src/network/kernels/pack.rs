//! Rounds weights to sixteen bits, in the order in which the kernels read them.
//!
//! Each output's weights are scaled to the length [`WEIGHT_LENGTH`], and activations to at most
//! 2¹⁶. By Cauchy and Schwarz no dot product can then overflow 32 bits, so nothing is calibrated.

use super::simd::{Pairs, ROUNDER};
use crate::network::tensor::{LANES, Lanes};

const WEIGHT_LENGTH: f32 = 32_000.0;

/// Outputs are computed this many at a time.
pub const BAND: usize = 2 * LANES;

/// The weights from one group of inputs to one band of outputs.
pub type Panel = [[Pairs; 2]; LANES / 2];

pub struct Packed {
    /// Indexed by band, product and input group.
    pub panels: Vec<Panel>,
    /// What undoes the scaling, indexed by band and product.
    pub scales: Vec<[Lanes; 2]>,
}

/// Packs one matrix for each of `mixes`: the sum of the kernel's taps with those factors.
pub fn pack(weights: &[f32], inputs: usize, outputs: usize, mixes: &[Vec<f32>]) -> Packed {
    let (groups, matrices) = (inputs.div_ceil(LANES), outputs.div_ceil(BAND) * mixes.len());
    let mut packed =
        Packed { panels: Vec::with_capacity(matrices * groups), scales: Vec::with_capacity(matrices) };
    let mut taps = vec![[0.0; BAND]; weights.len() / outputs];
    let mut matrix = vec![[0.0; BAND]; groups * LANES];
    for first in (0..outputs).step_by(BAND) {
        for (band, row) in taps.iter_mut().zip(weights.chunks_exact(outputs)) {
            *band = std::array::from_fn(|output| row.get(first + output).copied().unwrap_or(0.0));
        }
        for mix in mixes {
            for (input, row) in matrix.iter_mut().enumerate().take(inputs) {
                *row = mix.iter().enumerate().fold([0.0; BAND], |sum, (tap, factor)| {
                    let tap = &taps[tap * inputs + input];
                    std::array::from_fn(|output| sum[output] + factor * tap[output])
                });
            }
            packed.push(&matrix);
        }
    }
    packed
}

impl Packed {
    fn push(&mut self, matrix: &[[f32; BAND]]) {
        let squares =
            matrix.iter().fold([0.0; BAND], |sum, row| std::array::from_fn(|i| sum[i] + row[i] * row[i]));
        let factors = squares.map(|square: f32| WEIGHT_LENGTH / square.sqrt().max(1e-18));
        self.scales
            .push([0, LANES].map(|half| Lanes(std::array::from_fn(|lane| 1.0 / factors[half + lane]))));
        for group in matrix.chunks_exact(LANES) {
            let mut panel = Panel::default();
            for (halves, rows) in panel.iter_mut().zip(group.chunks_exact(2)) {
                for output in 0..BAND {
                    let round = |row: usize| (rows[row][output] * factors[output] + ROUNDER).to_bits() as i16;
                    halves[output / LANES].0[output % LANES] = [round(0), round(1)];
                }
            }
            self.panels.push(panel);
        }
    }
}
