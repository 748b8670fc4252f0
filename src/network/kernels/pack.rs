//! Rounds weights to sixteen bits, in the order in which the kernels read them.
//!
//! Each output's weights are scaled to the length [`SHORT_LENGTH`], and activations to at most
//! 2¹⁶. By Cauchy and Schwarz no dot product can then overflow 32 bits, so nothing is calibrated.

use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::cast_slice;
use memmap2::MmapMut;

use super::simd::{Pairs, ROUNDER, SHORT_LENGTH};
use super::winograd::{self, IN, PRODUCTS};
use crate::network::tensor::{BAND, Band, LANES, Lanes};

/// Fewer bytes of weights would fill too few huge pages.
const LEAST_BLOCK: usize = 8 << 20;

/// The weights from one group of inputs to one band of outputs.
pub type Panel = [[Pairs; 2]; LANES / 2];

/// The weights from one input to one band of outputs.
pub type Row = [f32; BAND];

/// Matrices of one shape, each for one band of outputs.
#[derive(Default)]
pub struct Packed {
    panels: Vec<Panel>,
    /// Where those have been moved to, if they have.
    moved: Option<(Arc<MmapMut>, Range<usize>)>,
    /// What undoes the scaling.
    scales: Vec<Band>,
    groups: usize,
}

#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub panels: &'a [Panel],
    pub scales: &'a Band,
}

impl Packed {
    /// For each band, one matrix of a 1x1 convolution, or one for each of Winograd's products.
    pub fn new(weights: &[f32], side: usize, inputs: usize, outputs: usize) -> Packed {
        let groups = inputs.div_ceil(LANES);
        let matrices = outputs.div_ceil(BAND) * if side == 3 { PRODUCTS } else { 1 };
        let mut packed = Packed {
            panels: Vec::with_capacity(matrices * groups),
            moved: None,
            scales: Vec::with_capacity(matrices),
            groups,
        };
        let mut taps = vec![vec![[0.0; BAND]; groups * LANES]; side * side];
        let mut mixed = vec![vec![[0.0; BAND]; groups * LANES]; 4];
        for first in (0..outputs).step_by(BAND) {
            for (index, row) in weights.chunks_exact(outputs).enumerate() {
                taps[index / inputs][index % inputs] =
                    from_fn(|i| row.get(first + i).copied().unwrap_or(0.0));
            }
            if side == 1 {
                packed.push(&taps[0]);
                continue;
            }
            let (columns, matrix) = mixed.split_at_mut(3);
            for (product, mixes) in [winograd::weight_mixes(); PRODUCTS].iter().enumerate() {
                for (column, target) in columns.iter_mut().enumerate().filter(|_| product % IN == 0) {
                    mix([0, 3, 6].map(|row| &taps[row + column][..]), mixes[product / IN], target);
                }
                mix([0, 1, 2].map(|column| &columns[column][..]), mixes[product % IN], &mut matrix[0]);
                packed.push(&matrix[0]);
            }
        }
        packed
    }

    pub fn clear(&mut self) {
        self.panels.clear();
        self.scales.clear();
    }

    /// Takes whole groups of rows.
    #[inline(always)]
    pub fn push(&mut self, matrix: &[Row]) {
        let mut factors = [0.0f32; BAND];
        for row in matrix {
            for (square, weight) in factors.iter_mut().zip(row) {
                *square += weight * weight;
            }
        }
        for square in &mut factors {
            *square = SHORT_LENGTH / square.sqrt().max(1e-18);
        }
        self.groups = matrix.len() / LANES;
        self.scales.push([0, LANES].map(|half| Lanes(from_fn(|lane| 1.0 / factors[half + lane]))));
        for group in matrix.as_chunks::<LANES>().0 {
            let mut panel = Panel::default();
            for (halves, rows) in panel.iter_mut().zip(group.as_chunks::<2>().0) {
                for output in 0..BAND {
                    let round = |row: usize| (rows[row][output] * factors[output] + ROUNDER).to_bits();
                    halves[output / LANES].0[output % LANES] = (round(0) & 0xffff | round(1) << 16) as i32;
                }
            }
            self.panels.push(panel);
        }
    }

    #[inline(always)]
    pub fn matrix(&self, index: usize) -> Matrix<'_> {
        let panels: &[Panel] = match &self.moved {
            Some((block, bytes)) => cast_slice(&block[bytes.clone()]),
            None => &self.panels,
        };
        Matrix { panels: &panels[index * self.groups..][..self.groups], scales: &self.scales[index] }
    }
}

/// Takes the weights of layer after layer into one block of `bytes`, on huge pages where the system has them. With
/// small ones, finding each page's address holds up the stream of weights.
pub fn in_one_block(layers: impl Iterator<Item = Packed>, bytes: usize) -> Vec<Packed> {
    let Some(Ok(mut block)) = (bytes >= LEAST_BLOCK).then(|| MmapMut::map_anon(bytes)) else {
        return layers.collect();
    };
    #[cfg(target_os = "linux")]
    let _ = block.advise(memmap2::Advice::HugePage);
    let mut end = 0;
    let emptied = |mut packed: Packed| {
        let panels = std::mem::take(&mut packed.panels);
        let place = end..end + size_of_val(&panels[..]);
        block[place.clone()].copy_from_slice(cast_slice(&panels));
        end = place.end;
        (packed, place)
    };
    let layers: Vec<_> = layers.map(emptied).collect();
    let block = Arc::new(block);
    layers
        .into_iter()
        .map(|(packed, place)| Packed { moved: Some((block.clone(), place)), ..packed })
        .collect()
}

fn mix([a, b, c]: [&[Row]; 3], factors: [f32; 3], target: &mut [Row]) {
    let sources = a.as_flattened().iter().zip(b.as_flattened()).zip(c.as_flattened());
    for (sum, ((a, b), c)) in target.as_flattened_mut().iter_mut().zip(sources) {
        *sum = factors[0] * a + factors[1] * b + factors[2] * c;
    }
}
