//! Rounds weights to sixteen bits, in the order in which the kernels read them.
//!
//! Each output's weights are scaled to the length [`SHORT_LENGTH`], and activations to at most
//! 2¹⁶. By Cauchy and Schwarz no dot product can then overflow 32 bits, so nothing is calibrated.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use memmap2::MmapMut;

use super::paired::{LARGEST_WEIGHT, surplus_of_weights};
use super::portable::Portable;
use super::simd::{Pairs, Panel, ROUNDER, SHORT_LENGTH, Simd};
use super::winograd::{self, IN, PRODUCTS};
use crate::network::tensor::{BAND, Band, LANES, Lanes, fill};

/// Fewer bytes of weights would fill too few huge pages.
const LEAST_BLOCK: usize = 8 << 20;

/// Matrices of one shape, each for one band of outputs.
#[derive(Default)]
pub struct Packed {
    panels: Vec<Panel>,
    /// Where those have been moved to, if they have.
    moved: Option<(Arc<MmapMut>, Range<usize>)>,
    /// What undoes the scaling.
    scales: Vec<Band>,
    /// See [`super::paired`].
    surpluses: Vec<[Pairs; 2]>,
    is_paired: bool,
    groups: usize,
}

#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub panels: &'a [Panel],
    pub scales: &'a Band,
    /// Empty unless it is paired.
    pub surplus: &'a [Pairs],
}

impl Packed {
    /// For each band, one matrix of a 1x1 convolution, or one for each of Winograd's products.
    pub fn new(is_paired: bool, weights: &[f32], side: usize, inputs: usize, outputs: usize) -> Packed {
        let groups = inputs.div_ceil(LANES);
        let matrices = outputs.div_ceil(BAND) * if side == 3 { PRODUCTS } else { 1 };
        let mut packed =
            Packed { panels: Vec::with_capacity(matrices * groups), is_paired, ..Packed::default() };
        let mut taps = vec![vec![Band::default(); inputs]; side * side];
        let mut mixed = vec![vec![Band::default(); inputs]; 4];
        for first in (0..outputs).step_by(BAND) {
            for (index, row) in weights.chunks_exact(outputs).enumerate() {
                fill(&mut taps[index / inputs][index % inputs], &row[first..]);
            }
            if side == 1 {
                packed.push(Portable, &taps[0]);
                continue;
            }
            let (columns, matrix) = mixed.split_at_mut(3);
            for (product, mixes) in [winograd::weight_mixes(); PRODUCTS].iter().enumerate() {
                for (column, target) in columns.iter_mut().enumerate().filter(|_| product % IN == 0) {
                    mix([0, 3, 6].map(|row| &taps[row + column][..]), mixes[product / IN], target);
                }
                mix([0, 1, 2].map(|column| &columns[column][..]), mixes[product % IN], &mut matrix[0]);
                packed.push(Portable, &matrix[0]);
            }
        }
        packed
    }

    pub fn clear(&mut self, is_paired: bool) {
        self.panels.clear();
        self.scales.clear();
        self.surpluses.clear();
        self.is_paired = is_paired;
    }

    /// How long a row of activations for it is.
    pub fn row_length(&self) -> usize {
        self.groups + usize::from(self.is_paired)
    }

    /// Takes a row of weights for each input, and pads them to whole groups.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, s: S, matrix: &[Band]) {
        let mut squares = [s.splat(0.0); 2];
        for row in matrix {
            squares = parts!([0 1] half => s.mul_add(s.load(&row[half]), s.load(&row[half]), squares[half]));
        }
        if self.is_paired {
            // A weight that is too large for its share counts as if the whole vector were longer.
            let stretch = (SHORT_LENGTH / LARGEST_WEIGHT).powi(2);
            let mut largest = [s.splat(0.0); 2];
            for row in matrix {
                largest =
                    parts!([0 1] half => s.max(largest[half], s.mul(s.load(&row[half]), s.load(&row[half]))));
            }
            squares = parts!([0 1] half => s.max(squares[half], s.mul(largest[half], s.splat(stretch))));
        }
        let mut factors = parts!([0 1] half => s.store(squares[half]));
        let mut scales = factors;
        for half in 0..2 {
            for (factor, scale) in factors[half].0.iter_mut().zip(&mut scales[half].0) {
                *factor = SHORT_LENGTH / factor.sqrt().max(1e-18);
                *scale = factor.recip();
            }
        }
        self.scales.push(scales);
        self.groups = matrix.len().div_ceil(LANES);
        let first = self.panels.len();
        self.panels.resize(first + self.groups, Panel::default());
        for (halves, rows) in self.panels[first..].as_flattened_mut().iter_mut().zip(matrix.chunks(2)) {
            for (half, pairs) in halves.iter_mut().enumerate() {
                let mut rounded = [Lanes::default(); 2];
                for (rounded, row) in rounded.iter_mut().zip(rows) {
                    *rounded =
                        s.store(s.mul_add(s.load(&row[half]), s.load(&factors[half]), s.splat(ROUNDER)));
                }
                let [low, high] = cast::<_, [[i32; LANES]; 2]>(rounded);
                for ((pair, low), high) in pairs.0.iter_mut().zip(low).zip(high) {
                    *pair = low & 0xffff | high << 16;
                }
            }
        }
        if self.is_paired {
            self.surpluses.push(surplus_of_weights(&self.panels[first..]));
        }
    }

    #[inline(always)]
    pub fn matrix(&self, index: usize) -> Matrix<'_> {
        let panels: &[Panel] = match &self.moved {
            Some((block, bytes)) => cast_slice(&block[bytes.clone()]),
            None => &self.panels,
        };
        let surplus = if self.is_paired { &self.surpluses[index][..] } else { &[] };
        Matrix { panels: &panels[index * self.groups..][..self.groups], scales: &self.scales[index], surplus }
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

fn mix(sources: [&[Band]; 3], factors: [f32; 3], target: &mut [Band]) {
    let [a, b, c] = sources.map(cast_slice::<_, f32>);
    for (sum, ((a, b), c)) in cast_slice_mut::<_, f32>(target).iter_mut().zip(a.iter().zip(b).zip(c)) {
        *sum = factors[0] * a + factors[1] * b + factors[2] * c;
    }
}
