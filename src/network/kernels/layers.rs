//! What the kernels work on.

use super::pack::Packed;
use super::pack_bytes::Bytes;
use super::winograd;
use crate::go::Size;
use crate::network::tensor::{BAND, Band, Boards, LANES, Lanes, Tensor, to_lanes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
    Silu,
}

impl Activation {
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Activation::Identity => x,
            Activation::Relu => x.max(0.0),
            Activation::Mish => x * x.min(20.0).exp().ln_1p().tanh(),
            Activation::Silu => x / (1.0 + (-x).exp()),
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

impl Norm {
    pub fn new(scale: &[f32], bias: &[f32], activation: Activation) -> Norm {
        Norm { channels: scale.len(), scale: to_lanes(scale), bias: to_lanes(bias), activation }
    }
}

/// Division by the root of the mean square of the channels: at each point, or over the board.
#[derive(Clone, Copy)]
pub struct Rms {
    pub epsilon: f32,
    pub spans_board: bool,
}

pub struct Conv {
    pub side: usize,
    pub inputs: usize,
    pub outputs: usize,
    /// Indexed by kernel row, kernel column, input and output. Packing takes them away.
    pub weights: Vec<f32>,
    /// Only for a 1x1 convolution, and a kernel that has bytes.
    pub is_in_bytes: bool,
    pub(super) packed: Option<Packed>,
    pub(super) bytes: Option<Bytes>,
}

impl Conv {
    pub fn new(side: usize, inputs: usize, outputs: usize, weights: Vec<f32>) -> Conv {
        assert_eq!(weights.len(), side * side * inputs * outputs);
        Conv { side, inputs, outputs, weights, is_in_bytes: false, packed: None, bytes: None }
    }

    fn matrix_size(&self) -> usize {
        self.inputs.next_multiple_of(LANES) * self.outputs.next_multiple_of(BAND)
    }

    pub fn packed_bytes(&self) -> usize {
        if self.is_in_bytes {
            return self.matrix_size();
        }
        self.matrix_size() * size_of::<i16>() * if self.side == 3 { winograd::PRODUCTS } else { 1 }
    }

    /// For each tile of a 3x3 convolution, and for each point of any other.
    pub fn multiply_adds(&self) -> u64 {
        (self.matrix_size() * if self.side == 3 { winograd::PRODUCTS } else { self.side.pow(2) }) as u64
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
    pub fn activated(self, point: usize) -> impl Iterator<Item = f32> {
        let Norm { channels, scale, bias, activation } = self.norm;
        (0..*channels).map(move |channel| {
            let raw = self.tensor.at(point, self.first_group * LANES + channel);
            let [scale, bias] = [scale, bias].map(|lanes| lanes[channel / LANES].0[channel % LANES]);
            activation.apply(raw * scale + bias)
        })
    }
}

/// What becomes of a convolution's result.
#[derive(Clone, Copy, PartialEq)]
pub enum Merge {
    Store,
    Add,
}

/// One layer's work: normalise, activate, convolve, and store or add.
pub struct Convolution<'a> {
    pub boards: Boards,
    pub input: Input<'a>,
    pub conv: &'a Conv,
    /// If there is one, the result is the SiLU of `conv`'s times this one's. Both are 1x1.
    pub gate: Option<&'a Conv>,
    pub output: &'a mut Tensor,
    pub merge: Merge,
}

/// A one in an input plane.
pub struct SparseInput {
    pub plane: usize,
    pub board: usize,
    pub column: usize,
    pub row: usize,
}

/// The first layer's work: a bias for each board, and the convolution of an input that is zero
/// everywhere but in its first plane and at the inputs.
#[derive(Clone, Copy)]
pub struct SparseConvolution<'a> {
    pub boards: Boards,
    /// Indexed by band, plane, kernel row, and kernel column from the right.
    pub weights: &'a [Vec<Band>],
    pub side: usize,
    /// Indexed by board, then band.
    pub biases: &'a [Band],
    pub inputs: &'a [SparseInput],
}

/// Attention between all points of a board.
///
/// Its input holds the query heads, the key heads and the value heads, each padded to whole bands.
/// In queries and keys, a band's two groups are the two halves of sixteen pairs that turn together.
pub struct Attention {
    pub heads: usize,
    /// Of keys and values. Each serves as many query heads.
    pub shared_heads: usize,
    pub key_bands: usize,
    pub value_bands: usize,
    /// What a query's product with a key is multiplied by.
    pub scale: f32,
    /// For each band of the keys.
    pub rope: Vec<Rope>,
}

/// The cosines and sines of the angles by which sixteen pairs turn, for each column and each row.
pub struct Rope(pub [[Band; Size::MAX]; 2]);

impl Rope {
    /// From the angles for one column and for one row.
    pub fn new(rates: [Lanes; 2]) -> Rope {
        Rope(rates.map(|rates| {
            std::array::from_fn(|line| {
                [f32::cos, f32::sin].map(|wave| Lanes(rates.0.map(|rate| wave(rate * line as f32))))
            })
        }))
    }
}

impl Attention {
    /// The first bands of the queries, keys and values that a head reads, and the rope of the first two.
    pub(super) fn sources(&self, head: usize) -> ([usize; 3], &[Rope]) {
        let shared = head / (self.heads / self.shared_heads);
        let values = (self.heads + self.shared_heads) * self.key_bands + shared * self.value_bands;
        let rope = &self.rope[shared * self.key_bands..][..self.key_bands];
        ([head * self.key_bands, (self.heads + shared) * self.key_bands, values], rope)
    }

    pub fn outputs(&self) -> usize {
        self.heads * self.value_bands * BAND
    }

    /// For each pair of points.
    pub fn multiply_adds(&self) -> u64 {
        (self.heads * (self.key_bands + self.value_bands) * BAND) as u64
    }
}
