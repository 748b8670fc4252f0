//! The layers of a network, as the forward pass wants them.
//!
//! Every convolution after the first is preceded by a normalisation and an activation. Those that
//! read the same input are merged into one wider convolution.

use super::kernels::{Activation, Conv, Norm};
use super::tensor::{Lanes, channels_mut, groups_per_point};

pub const PLANES: usize = 22;
pub const GLOBALS: usize = 19;

pub struct Model {
    pub name: String,
    pub version: usize,
    pub scales: OutputScales,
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
    /// Indexed by plane, kernel row, kernel column from the right, and channel group.
    pub weights: Vec<Lanes>,
    pub globals: Dense,
}

pub struct Layer {
    pub norm: Norm,
    pub conv: Conv,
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

    pub fn apply(&self, input: &[f32], output: &mut Vec<f32>) {
        output.clone_from(&self.bias);
        for (row, &value) in self.weights.chunks_exact(self.outputs()).zip(input) {
            output.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * value);
        }
        output.iter_mut().for_each(|value| *value = self.activation.apply(*value));
    }
}

impl Stem {
    pub fn new(conv: &Conv, globals: Dense) -> Stem {
        let (taps, groups) = (conv.side * conv.side, groups_per_point(conv.outputs));
        let mut weights = vec![Lanes::default(); PLANES * taps * groups];
        for (index, row) in conv.weights.chunks_exact(conv.outputs).enumerate() {
            let (row_start, column) = (index / PLANES / conv.side * conv.side, index / PLANES % conv.side);
            let (tap, plane) = (row_start + conv.side - 1 - column, index % PLANES);
            let target = &mut weights[(plane * taps + tap) * groups..];
            channels_mut(target).zip(row).for_each(|(lane, &weight)| *lane = weight);
        }
        Stem { side: conv.side, channels: conv.outputs, weights, globals }
    }
}

impl Model {
    /// Every convolution but the stem's.
    pub fn convolutions(&self) -> Vec<&Conv> {
        let mut found = vec![&self.heads.shared.conv, &self.heads.policy.conv, &self.heads.ownership];
        let mut todo: Vec<&Block> = self.blocks.iter().collect();
        while let Some(block) = todo.pop() {
            found.extend([&block.first.conv, &block.last.conv]);
            if let Middle::Nested(inner) = &block.middle {
                todo.extend(inner);
            }
        }
        found
    }
}
