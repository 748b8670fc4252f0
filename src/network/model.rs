//! The layers of a network, as the forward pass wants them.
//!
//! Every convolution after the first is preceded by a normalisation and an activation. Those that
//! read the same input are merged into one wider convolution.

use super::kernels::{Activation, Attention, Conv, Input, Norm, Rms};
use super::tensor::{BAND, Band, Tensor, fill};

pub const PLANES: usize = 22;
pub const GLOBALS: usize = 19;

/// How the names begin of the networks that were measured to bear eight bits. See `docs/figures.md`.
const BEAR_BYTES: [&str; 3] = ["kata1-b18c384nbt-", "kata1-b28c512nbt-", "b10c384h6nbttflrs"];

pub struct Model {
    pub name: String,
    pub version: usize,
    pub scales: OutputScales,
    /// Whether its inputs show groups as safe only if they would be with suicide allowed.
    pub assumes_suicide: bool,
    pub stem: Stem,
    pub blocks: Vec<Block>,
    pub heads: Heads,
}

/// What the raw score outputs are multiplied by.
pub struct OutputScales {
    pub score_mean: f32,
    pub score_stdev: f32,
    pub lead: f32,
    pub variance_time: f32,
    pub value_error: f32,
    pub score_error: f32,
}

/// The first layer. Its input is mostly zeros, so it is stored for adding one row per set bit.
pub struct Stem {
    pub side: usize,
    pub channels: usize,
    /// Indexed by band, plane, kernel row, and kernel column from the right.
    pub weights: Vec<Vec<Band>>,
    pub globals: Dense,
    /// In a human-style network, the layers that make a bias of a profile.
    pub profile: Vec<Dense>,
}

pub struct Layer {
    /// What comes before `norm` in a transformer.
    pub rms: Option<Rms>,
    pub norm: Norm,
    pub conv: Conv,
    /// See [`super::kernels::Convolution::gate`].
    pub gate: Option<Conv>,
}

/// Each kind adds to the trunk what `last` makes of the output of `first`.
pub struct Block {
    pub first: Layer,
    pub middle: Middle,
    pub last: Layer,
}

pub enum Middle {
    Ordinary,
    /// The upper channels are pooled over the board, and bias the lower ones.
    Pooling {
        branch: Branch,
        to_bias: Dense,
    },
    Nested(Vec<Block>),
    Attention(Attention),
}

/// Some channels of a merged convolution's output, to be activated and pooled.
pub struct Branch {
    pub first_group: usize,
    pub norm: Norm,
}

pub struct Heads {
    /// Gives the policy's channels, then those of `policy_branch` and `value_branch`.
    pub shared: Layer,
    pub policy_branch: Branch,
    pub policy_bias: Dense,
    pub policy: Layer,
    pub pass: Vec<Dense>,
    pub value_branch: Branch,
    pub value_hidden: Dense,
    pub value: Dense,
    pub score: Dense,
    pub ownership: Conv,
}

/// A fully connected layer.
pub struct Dense {
    /// Indexed by input, then output.
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
    pub activation: Activation,
}

impl Dense {
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = self.bias.clone();
        for (row, &value) in self.weights.chunks_exact(self.outputs()).zip(input) {
            for (sum, weight) in output.iter_mut().zip(row) {
                *sum += weight * value;
            }
        }
        for value in &mut output {
            *value = self.activation.apply(*value);
        }
        output
    }

    pub fn apply_all(layers: &[Dense], input: &[f32]) -> Vec<f32> {
        layers.iter().fold(input.to_vec(), |values, layer| layer.apply(&values))
    }
}

impl Stem {
    pub fn new(conv: &Conv, globals: Dense, profile: Vec<Dense>) -> Stem {
        let taps = conv.side * conv.side;
        let mut weights = vec![vec![Band::default(); PLANES * taps]; conv.outputs.div_ceil(BAND)];
        for (index, row) in conv.weights.chunks_exact(conv.outputs).enumerate() {
            let row_start = index / PLANES / conv.side * conv.side;
            let column = index / PLANES % conv.side;
            let tap = row_start + conv.side - 1 - column;
            let plane = index % PLANES;
            for (band, row) in weights.iter_mut().zip(row.chunks(BAND)) {
                fill(&mut band[plane * taps + tap], row);
            }
        }
        Stem { side: conv.side, channels: conv.outputs, weights, globals, profile }
    }

    pub fn takes_profile(&self) -> bool {
        !self.profile.is_empty()
    }
}

impl Layer {
    pub fn new(norm: Norm, conv: Conv) -> Layer {
        Layer { rms: None, norm, conv, gate: None }
    }
}

impl Block {
    /// In a transformer those are the layers that widen, and elsewhere the two around a nest.
    fn use_bytes(&mut self) {
        let is_attention = |block: &Block| matches!(block.middle, Middle::Attention(_));
        let partner = match (&mut self.first.gate, &mut self.middle) {
            (Some(gate), _) => gate,
            (_, Middle::Nested(inner)) if inner.iter().any(is_attention) => {
                return inner.iter_mut().for_each(Block::use_bytes);
            }
            (_, Middle::Nested(_)) => &mut self.last.conv,
            _ => return,
        };
        for conv in [&mut self.first.conv, partner] {
            conv.is_in_bytes = conv.side == 1;
        }
    }
}

impl Branch {
    pub fn input<'a>(&'a self, tensor: &'a Tensor) -> Input<'a> {
        Input { tensor, first_group: self.first_group, norm: &self.norm }
    }
}

impl Model {
    /// Hoshi's own networks have seen no advantage, no button, and no tax but the usual one of each count.
    pub fn is_hoshis(&self) -> bool {
        self.name.starts_with("hoshi-")
    }

    /// Marks the layers that bear eight bits, if it is known to have any.
    pub fn use_bytes(&mut self) {
        if BEAR_BYTES.iter().any(|start| self.name.starts_with(start)) {
            self.blocks.iter_mut().for_each(Block::use_bytes);
        }
    }

    /// Every convolution but the stem's, and every attention.
    pub fn parts_mut(&mut self) -> (Vec<&mut Conv>, Vec<&Attention>) {
        let Heads { shared, policy, ownership, .. } = &mut self.heads;
        let mut convolutions = vec![&mut shared.conv, &mut policy.conv, ownership];
        let mut attentions = Vec::new();
        let mut todo: Vec<&mut Block> = self.blocks.iter_mut().collect();
        while let Some(Block { first, middle, last }) = todo.pop() {
            convolutions.extend([&mut first.conv, &mut last.conv].into_iter().chain(&mut first.gate));
            match middle {
                Middle::Nested(inner) => todo.extend(inner),
                Middle::Attention(attention) => attentions.push(&*attention),
                Middle::Ordinary | Middle::Pooling { .. } => {}
            }
        }
        (convolutions, attentions)
    }
}
