//! The forward pass: which layer feeds which. The arithmetic is the kernels' job.

use std::sync::Arc;

use super::Network;
use super::features::{FeatureReader, Features, Symmetry};
use super::kernels::{Conv, Convolution, Input, Kernel, Norm, Scratch, Stamp, Tiling};
use super::model::{Block, Branch, Dense, Heads, Middle, Stem};
use super::position::Position;
use super::prediction::{Prediction, tamed};
use super::tensor::{Lanes, Tensor, channels, channels_mut, grow};
use crate::go::{KoRule, Size};

/// One thread's means of evaluating positions.
pub struct Runner {
    /// How far to lean, from 0 to 1, towards the optimistic policy of a network that has one. That
    /// policy favours moves which may turn out better than they look.
    pub optimism: f32,
    network: Arc<Network>,
    reader: FeatureReader,
    /// The trunk, then one tensor for each level of nesting.
    tensors: [Tensor; 4],
    workspace: Workspace,
    prediction: Prediction,
}

#[derive(Default)]
struct Workspace {
    scratch: Scratch,
    stamps: Vec<Stamp>,
    /// What the last pooling saw in each channel.
    sums: Vec<Lanes>,
    maxima: Vec<Lanes>,
    /// A bias for the next convolution's input.
    shift: Vec<Lanes>,
    pooled: Vec<f32>,
    hidden: Vec<f32>,
    outputs: Vec<f32>,
}

/// One evaluation in progress.
struct Pass<'a> {
    kernel: Kernel,
    tiling: Tiling,
    work: &'a mut Workspace,
}

impl Runner {
    pub fn new(network: Arc<Network>) -> Runner {
        let (reader, tensors, workspace, prediction) = Default::default();
        Runner { optimism: 0.0, network, reader, tensors, workspace, prediction }
    }

    pub fn evaluate(&mut self, position: &Position, symmetry: Symmetry) -> &Prediction {
        let features = self.reader.read(position);
        let (model, size) = (&self.network.model, features.size);
        let mut pass = Pass {
            kernel: self.network.kernel,
            tiling: self.network.tiling(size),
            work: &mut self.workspace,
        };
        pass.stem(&model.stem, &features, symmetry, &mut self.tensors[0]);
        pass.blocks(&model.blocks, &mut self.tensors);

        let [trunk, shared, policy, ownership] = &mut self.tensors;
        let (heads, prediction) = (&model.heads, &mut self.prediction);
        pass.convolve(Input::new(trunk, &heads.shared.norm), &heads.shared.conv, shared, false);
        let optimism = if model.version >= 12 { self.optimism } else { 0.0 };
        let blend = |logits: &[f32]| {
            let plain = tamed(logits[0]);
            logits.get(1).map_or(plain, |&optimistic| plain + optimism * (tamed(optimistic) - plain))
        };
        prediction.pass = blend(pass.policy_head(heads, shared, policy));
        pass.value_head(heads, shared, ownership);
        for point in size.points() {
            let (column, row) = symmetry.apply(size, point);
            let index = row * size.lines() + column;
            prediction.policy[point] = blend(&policy.point(index)[0].0);
            // This is tanh, at a third of the cost.
            prediction.ownership[point] =
                1.0 - 2.0 / ((2.0 * tamed(ownership.point(index)[0].0[0])).exp() + 1.0);
        }
        prediction.legal = features.legal;
        prediction.normalize_policy();

        let Workspace { hidden, outputs, .. } = &mut self.workspace;
        heads.value.apply(hidden, outputs);
        prediction
            .set_value(outputs, position.rules().ko == KoRule::Simple || position.rules().counts_territory());
        heads.score.apply(hidden, outputs);
        prediction.set_score(outputs, model);
        prediction
    }

    /// The channels of the policy head and of the value head.
    pub fn head_widths(&self) -> [usize; 2] {
        let heads = &self.network.model.heads;
        [heads.policy.norm.channels, heads.value_branch.norm.channels]
    }

    /// For each point, what those channels held in the last evaluation, which used this symmetry.
    pub fn head_activations(&self, size: Size, symmetry: Symmetry) -> Vec<Vec<f32>> {
        let (heads, shared) = (&self.network.model.heads, &self.tensors[1]);
        let inputs = [Input::new(shared, &heads.policy.norm), heads.value_branch.input(shared)];
        let places = size.points().map(|point| symmetry.apply(size, point));
        let indices = places.map(|(column, row)| row * size.lines() + column);
        indices.map(|index| inputs.iter().flat_map(|input| input.activated(index)).collect()).collect()
    }
}

impl Pass<'_> {
    fn points(&self) -> usize {
        self.tiling.lines * self.tiling.lines
    }

    fn stem(&mut self, stem: &Stem, features: &Features, symmetry: Symmetry, trunk: &mut Tensor) {
        trunk.reshape(self.points(), stem.channels);
        stem.globals.apply(&features.globals, &mut self.work.outputs);
        trunk.point_mut(0).fill(Lanes::default());
        channels_mut(trunk.point_mut(0)).zip(&self.work.outputs).for_each(|(lane, &value)| *lane = value);
        for point in 1..self.points() {
            trunk.data.copy_within(..trunk.groups, point * trunk.groups);
        }
        self.work.stamps.clear();
        for (plane, points) in features.planes.iter().enumerate() {
            let places = points.iter().map(|point| symmetry.apply(features.size, point));
            self.work.stamps.extend(places.map(|(column, row)| Stamp { plane, column, row }));
        }
        self.kernel.stamp(&stem.weights, stem.side, self.tiling.lines, &self.work.stamps, trunk);
    }

    /// Runs blocks on the first tensor, with the others as room to work in.
    fn blocks(&mut self, blocks: &[Block], tensors: &mut [Tensor]) {
        let (trunk, inner) = tensors.split_first_mut().expect("nesting is limited when a file is read");
        for Block { first, middle, last } in blocks {
            self.convolve(Input::new(trunk, &first.norm), &first.conv, &mut inner[0], false);
            match middle {
                Middle::Ordinary => {}
                Middle::Nested(blocks) => self.blocks(blocks, inner),
                Middle::Pooling { branch, to_bias } => self.bias_by_pooling(branch, to_bias, &mut inner[0]),
            }
            self.convolve(Input::new(&inner[0], &last.norm), &last.conv, trunk, true);
        }
    }

    fn convolve(&mut self, input: Input, conv: &Conv, output: &mut Tensor, accumulate: bool) {
        output.reshape(self.points(), conv.outputs);
        let convolution = Convolution { tiling: self.tiling, input, conv, output, accumulate };
        self.kernel.convolve(convolution, &mut self.work.scratch);
    }

    /// Leaves three figures per channel in `pooled`: the mean, the mean scaled by the board's
    /// width, and either the maximum or the mean scaled by the square of the width.
    fn pool(&mut self, branch: &Branch, tensor: &Tensor, with_maximum: bool) {
        let (points, width) = (self.points(), (self.tiling.lines as f32 - 14.0) / 10.0);
        let Norm { channels: count, scale, .. } = &branch.norm;
        let Workspace { sums, maxima, pooled, .. } = self.work;
        let (sums, maxima) = (grow(sums, scale.len()), grow(maxima, scale.len()));
        self.kernel.pool(branch.input(tensor), points, sums, maxima);
        let means = |factor: f32| channels(sums).take(*count).map(move |sum| sum / points as f32 * factor);
        pooled.clear();
        pooled.extend(means(1.0).chain(means(width)));
        if with_maximum {
            pooled.extend(channels(maxima).take(*count));
        } else {
            pooled.extend(means(width * width - 0.1));
        }
    }

    fn bias_by_pooling(&mut self, branch: &Branch, to_bias: &Dense, tensor: &mut Tensor) {
        self.pool(branch, tensor, true);
        to_bias.apply(&self.work.pooled, &mut self.work.outputs);
        let points = self.points();
        let shift = grow(&mut self.work.shift, branch.first_group);
        shift.fill(Lanes::default());
        channels_mut(shift).zip(&self.work.outputs).for_each(|(lane, &value)| *lane = value);
        for point in 0..points {
            for (group, shift) in tensor.point_mut(point).iter_mut().zip(&*shift) {
                *group = Lanes(std::array::from_fn(|lane| group.0[lane] + shift.0[lane]));
            }
        }
    }

    /// Writes the logits of the points, and returns those of the pass.
    fn policy_head(&mut self, heads: &Heads, shared: &mut Tensor, logits: &mut Tensor) -> &[f32] {
        self.bias_by_pooling(&heads.policy_branch, &heads.policy_bias, shared);
        self.convolve(Input::new(shared, &heads.policy.norm), &heads.policy.conv, logits, false);
        for dense in &heads.pass {
            dense.apply(&self.work.pooled, &mut self.work.outputs);
            self.work.pooled.clone_from(&self.work.outputs);
        }
        &self.work.outputs
    }

    /// Writes the ownership, and leaves the input of the value and score layers in `hidden`.
    fn value_head(&mut self, heads: &Heads, shared: &Tensor, ownership: &mut Tensor) {
        self.convolve(heads.value_branch.input(shared), &heads.ownership, ownership, false);
        self.pool(&heads.value_branch, shared, false);
        heads.value_hidden.apply(&self.work.pooled, &mut self.work.hidden);
    }
}

impl Branch {
    fn input<'a>(&'a self, tensor: &'a Tensor) -> Input<'a> {
        Input { tensor, first_group: self.first_group, norm: &self.norm }
    }
}
