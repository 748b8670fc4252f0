//! What the kernels work on.

use std::sync::OnceLock;

use super::pack::{BAND, Packed, pack};
use super::winograd::{FourByFour, ThreeByThree, Tile};
use crate::network::tensor::{LANES, Lanes, Tensor, channels, groups_per_point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
}

impl Activation {
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Activation::Identity => x,
            Activation::Relu => x.max(0.0),
            Activation::Mish => x * x.min(20.0).exp().ln_1p().tanh(),
        }
    }
}

/// A scale, a bias and an activation. Padding channels have zeros, and so come out as zero.
pub struct Norm {
    pub channels: usize,
    pub scale: Vec<Lanes>,
    pub bias: Vec<Lanes>,
    pub activation: Activation,
}

pub struct Conv {
    pub side: usize,
    pub inputs: usize,
    pub outputs: usize,
    /// Indexed by kernel row, kernel column, input and output.
    pub weights: Vec<f32>,
    /// For large tiles and for small ones.
    packed: [OnceLock<Packed>; 2],
}

impl Conv {
    pub fn new(side: usize, inputs: usize, outputs: usize, weights: Vec<f32>) -> Conv {
        assert_eq!(weights.len(), side * side * inputs * outputs);
        Conv { side, inputs, outputs, weights, packed: Default::default() }
    }

    /// With large tiles, which take the most.
    pub fn packed_bytes(&self) -> usize {
        let products = if self.side == 3 { FourByFour::products(1) } else { 1 };
        products
            * self.inputs.next_multiple_of(LANES)
            * self.outputs.next_multiple_of(BAND)
            * size_of::<i16>()
    }

    pub(super) fn packed(&self, tiling: Tiling) -> &Packed {
        let small_tiles = self.side == 3 && tiling.small_tiles;
        self.packed[usize::from(small_tiles)].get_or_init(|| {
            let mixes = match (self.side, small_tiles) {
                (1, _) => vec![vec![1.0]],
                (_, true) => ThreeByThree::weight_mixes(),
                (_, false) => FourByFour::weight_mixes(),
            };
            pack(&self.weights, self.inputs, self.outputs, &mixes)
        })
    }
}

/// How a board is cut into tiles for 3x3 convolutions.
#[derive(Clone, Copy)]
pub struct Tiling {
    pub lines: usize,
    pub(super) small_tiles: bool,
}

impl Tiling {
    /// Takes the tile size that needs fewer products, if there is a choice.
    pub fn new(lines: usize, may_choose: bool) -> Tiling {
        Tiling {
            lines,
            small_tiles: may_choose && ThreeByThree::products(lines) < FourByFour::products(lines),
        }
    }

    pub fn multiply_adds(self, conv: &Conv) -> usize {
        let products = match (conv.side, self.small_tiles) {
            (3, true) => ThreeByThree::products(self.lines),
            (3, false) => FourByFour::products(self.lines),
            (side, _) => (side * self.lines).pow(2),
        };
        products * conv.inputs.next_multiple_of(LANES) * groups_per_point(conv.outputs) * LANES
    }
}

/// Some channels of a tensor, with the normalisation that they pass through first.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub tensor: &'a Tensor,
    pub first_group: usize,
    pub norm: &'a Norm,
}

impl<'a> Input<'a> {
    pub fn new(tensor: &'a Tensor, norm: &'a Norm) -> Self {
        Input { tensor, first_group: 0, norm }
    }

    pub(super) fn groups(&self) -> usize {
        self.norm.scale.len()
    }

    /// One point's channels after the normalisation.
    pub fn activated(&self, index: usize) -> impl Iterator<Item = f32> {
        let Norm { channels: count, scale, bias, activation } = self.norm;
        let terms = channels(self.point(index)).zip(channels(scale)).zip(channels(bias)).take(*count);
        terms.map(|((raw, scale), bias)| activation.apply(raw * scale + bias))
    }

    #[inline(always)]
    pub(super) fn point(&self, index: usize) -> &'a [Lanes] {
        &self.tensor.point(index)[self.first_group..][..self.groups()]
    }
}

/// One layer's work: normalise, activate, convolve, and store or add.
pub struct Convolution<'a> {
    pub tiling: Tiling,
    pub input: Input<'a>,
    pub conv: &'a Conv,
    pub output: &'a mut Tensor,
    pub accumulate: bool,
}

/// A one in an input plane.
pub struct Stamp {
    pub plane: usize,
    pub column: usize,
    pub row: usize,
}
