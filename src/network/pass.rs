//! The forward pass: which layer feeds which. The arithmetic is the kernels' job.

use std::iter::zip;
use std::mem::{swap, take};

use super::features::{Features, Symmetry};
use super::kernels::{Conv, Convolution, Input, Kernel, Merge, Parallelism, SparseConvolution, SparseInput};
use super::model::{Block, Branch, Dense, Heads, Layer, Middle, Stem};
use super::profile::Profile;
use super::tensor::{BAND, Band, Boards, Lanes, Tensor, channels, fill, grow, to_lanes};
use crate::go::Color;

/// A position as the network is to see it.
pub struct Query {
    pub features: Features,
    pub symmetry: Symmetry,
    pub mover: Color,
}

#[derive(Default)]
pub struct Workspace {
    spare: Tensor,
    inputs: Vec<SparseInput>,
    biases: Vec<Band>,
    /// What the last pooling saw in each channel.
    sums: Vec<Lanes>,
    maxima: Vec<Lanes>,
}

/// One evaluation of some boards, in progress.
pub struct Pass<'a> {
    pub kernel: Kernel,
    pub parallelism: Parallelism,
    pub boards: Boards,
    pub work: &'a mut Workspace,
}

impl Pass<'_> {
    pub fn stem(&mut self, stem: &Stem, queries: &[Query], profile: Profile, trunk: &mut Tensor) {
        let Workspace { inputs, biases, .. } = self.work;
        let bands = stem.channels.div_ceil(BAND);
        let biases = grow(biases, queries.len() * bands);
        inputs.clear();
        for (board, Query { features, symmetry, mover }) in queries.iter().enumerate() {
            let mut bias = stem.globals.apply(&features.globals);
            if stem.takes_profile() {
                let encoded = Dense::apply_all(&stem.profile, &profile.inputs(*mover, features.size));
                for (sum, term) in zip(&mut bias, encoded) {
                    *sum += term;
                }
            }
            fill(biases[board * bands..][..bands].as_flattened_mut(), &bias);
            for (plane, points) in features.planes.iter().enumerate().skip(1) {
                let places = points.iter().map(|point| symmetry.apply(features.size, point));
                inputs.extend(places.map(|(column, row)| SparseInput { plane, board, column, row }));
            }
        }
        trunk.reshape(self.boards.points(), stem.channels);
        let job = SparseConvolution {
            boards: self.boards,
            weights: &stem.weights,
            side: stem.side,
            biases,
            inputs,
        };
        self.kernel.convolve_sparse(self.parallelism, job, trunk);
    }

    /// Runs blocks on the first tensor, with the others as room to work in.
    pub fn blocks(&mut self, blocks: &[Block], tensors: &mut [Tensor]) {
        let (trunk, inner) = tensors.split_first_mut().expect("nesting is limited when a file is read");
        for Block { first, middle, last } in blocks {
            self.layer(first, trunk, &mut inner[0], Merge::Store);
            match middle {
                Middle::Ordinary => {}
                Middle::Nested(blocks) => self.blocks(blocks, inner),
                Middle::Pooling { branch, to_bias } => {
                    for board in 0..self.boards.count {
                        self.bias_by_pooling(branch, to_bias, &mut inner[0], board);
                    }
                }
                Middle::Attention(attention) => {
                    self.kernel.attend(
                        self.parallelism,
                        self.boards,
                        attention,
                        &inner[0],
                        &mut self.work.spare,
                    );
                    swap(&mut inner[0], &mut self.work.spare);
                }
            }
            self.layer(last, &inner[0], trunk, Merge::Add);
        }
    }

    /// Fills the maps of both heads, and returns for each board the logits of the pass and the input
    /// of the value and score layers.
    pub fn heads(&mut self, heads: &Heads, tensors: &mut [Tensor; 4]) -> Vec<[Vec<f32>; 2]> {
        let [trunk, shared, policy, ownership] = tensors;
        self.layer(&heads.shared, trunk, shared, Merge::Store);
        let vectors = (0..self.boards.count).map(|board| {
            let for_pass = self.bias_by_pooling(&heads.policy_branch, &heads.policy_bias, shared, board);
            let for_value = self.pool(&heads.value_branch, shared, board, false);
            [Dense::apply_all(&heads.pass, &for_pass), heads.value_hidden.apply(&for_value)]
        });
        let vectors = vectors.collect();
        self.layer(&heads.policy, shared, policy, Merge::Store);
        self.convolve(heads.value_branch.input(shared), &heads.ownership, None, ownership, Merge::Store);
        vectors
    }

    fn layer(&mut self, layer: &Layer, source: &Tensor, output: &mut Tensor, merge: Merge) {
        let mut divided = take(&mut self.work.spare);
        let mut input = Input::new(source, &layer.norm);
        if let Some(rms) = layer.rms {
            self.kernel.divide_by_rms(self.boards, rms, input, &mut divided);
            input.tensor = &divided;
        }
        self.convolve(input, &layer.conv, layer.gate.as_ref(), output, merge);
        self.work.spare = divided;
    }

    fn convolve(
        &mut self,
        input: Input,
        conv: &Conv,
        gate: Option<&Conv>,
        output: &mut Tensor,
        merge: Merge,
    ) {
        let job = Convolution { boards: self.boards, input, conv, gate, output, merge };
        self.kernel.convolve(self.parallelism, job);
    }

    /// Three figures per channel: the mean, the mean scaled by the board's width, and either the
    /// maximum or the mean scaled by the square of the width.
    fn pool(&mut self, branch: &Branch, tensor: &Tensor, board: usize, with_maximum: bool) -> Vec<f32> {
        let area = self.boards.area() as f32;
        let width = (area.sqrt() - 14.0) / 10.0;
        let count = branch.norm.channels;
        let groups = branch.norm.scale.len();
        let sums = grow(&mut self.work.sums, groups);
        let maxima = grow(&mut self.work.maxima, groups);
        self.kernel.pool(branch.input(tensor), self.boards.points_of(board), sums, maxima);
        let means = |factor: f32| channels(sums).take(count).map(move |sum| sum / area * factor);
        let mut pooled: Vec<f32> = means(1.0).chain(means(width)).collect();
        if with_maximum {
            pooled.extend(channels(maxima).take(count));
        } else {
            pooled.extend(means(width * width - 0.1));
        }
        pooled
    }

    /// Returns what was pooled.
    fn bias_by_pooling(
        &mut self,
        branch: &Branch,
        to_bias: &Dense,
        tensor: &mut Tensor,
        board: usize,
    ) -> Vec<f32> {
        let pooled = self.pool(branch, tensor, board, true);
        for (group, shift) in to_lanes(&to_bias.apply(&pooled)).into_iter().enumerate() {
            for lanes in tensor.group_mut(group, self.boards.points_of(board)) {
                for (value, shift) in zip(&mut lanes.0, shift.0) {
                    *value += shift;
                }
            }
        }
        pooled
    }
}
