//! Takes positions, one or several at a time, and gives predictions.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::backend::Backend;
use super::convoy::{self, Convoy};
use super::features::{FeatureReader, Symmetry};
use super::kernels::{Input, Kernel, Parallelism};
use super::model::Model;
use super::pass::{Pass, Query, Workspace};
use super::position::Position;
use super::prediction::{Prediction, tamed};
use super::profile::Profile;
use super::tensor::{Boards, Tensor};
use crate::go::{KoRule, Size, Tax};

/// How a query's outputs are to be read.
struct Decoding {
    optimism: f32,
    /// Whether its rules let a game end without result.
    may_be_void: bool,
    /// Whether they have a tax on groups that the network was not told of.
    owes_tax: bool,
}

/// One thread's buffers for running a model.
pub struct InferenceContext {
    model: Arc<Model>,
    kernel: Kernel,
    convoy: Option<Arc<Convoy>>,
    last_pass: Duration,
    reader: FeatureReader,
    queries: Vec<Query>,
    decodings: Vec<Decoding>,
    /// The trunk, then one tensor for each level of nesting.
    tensors: [Tensor; 4],
    workspace: Workspace,
    predictions: Vec<Prediction>,
}

impl InferenceContext {
    pub(super) fn new(model: Arc<Model>, kernel: Kernel, convoy: Option<Arc<Convoy>>) -> InferenceContext {
        let mut reader = FeatureReader::default();
        reader.assumes_suicide = model.assumes_suicide;
        reader.knows_only_usual_rules = model.is_hoshis();
        InferenceContext {
            model,
            kernel,
            convoy,
            last_pass: Duration::ZERO,
            reader,
            queries: Vec::new(),
            decodings: Vec::new(),
            tensors: Default::default(),
            workspace: Workspace::default(),
            predictions: Vec::new(),
        }
    }

    /// The channels of the policy head and of the value head.
    pub fn head_widths(&self) -> [usize; 2] {
        let heads = &self.model.heads;
        [heads.policy.norm.channels, heads.value_branch.norm.channels]
    }

    /// For each point, what those channels held in the last evaluation, which used this symmetry.
    pub fn head_activations(&self, size: Size, symmetry: Symmetry) -> Vec<Vec<f32>> {
        let heads = &self.model.heads;
        let shared = &self.tensors[1];
        let inputs = [Input::new(shared, &heads.policy.norm), heads.value_branch.input(shared)];
        let indices = size.points().map(|point| symmetry.index(size, point));
        indices.map(|index| inputs.iter().flat_map(|input| input.activated(index)).collect()).collect()
    }
}

impl Backend for InferenceContext {
    fn add(&mut self, position: &Position, symmetry: Symmetry, optimism: f32) {
        self.queries.push(Query {
            features: self.reader.read(position),
            symmetry,
            mover: position.to_move(),
        });
        self.decodings.push(Decoding {
            optimism: if self.model.version >= 12 { optimism } else { 0.0 },
            may_be_void: position.rules().ko == KoRule::Simple || position.rules().counts_territory(),
            owes_tax: self.model.is_hoshis() && position.rules().tax == Tax::Groups,
        });
    }

    /// The positions go through together, so that the weights are read only once.
    fn run(&mut self, parallelism: Parallelism, profile: Profile) -> &[Prediction] {
        let Some(size) = self.queries.first().map(|query| query.features.size) else { return &[] };
        let model = &self.model;
        let boards = Boards { size, count: self.queries.len() };
        let mut pass = Pass { kernel: self.kernel, parallelism, boards, work: &mut self.workspace };
        if let Some(convoy) = &self.convoy {
            convoy.join(boards.count, self.last_pass);
        }
        let started = Instant::now();
        let (most_blocks, last_blocks) =
            model.blocks.split_at(model.blocks.len() * (convoy::PARTS - 1) / convoy::PARTS);
        pass.stem(&model.stem, &self.queries, profile, &mut self.tensors[0]);
        pass.blocks(most_blocks, &mut self.tensors);
        let _finishing = self.convoy.as_ref().map(|convoy| convoy.finishing());
        pass.blocks(last_blocks, &mut self.tensors);
        let vectors = pass.heads(&model.heads, &mut self.tensors);
        self.last_pass = started.elapsed();

        let [_, _, policy, ownership] = self.tensors.each_ref().map(|tensor| tensor.band(0));
        self.predictions.resize_with(boards.count, Prediction::default);
        for (board, prediction) in self.predictions.iter_mut().enumerate() {
            let Decoding { optimism, may_be_void, owes_tax } = self.decodings[board];
            let blend = |logits: &[f32]| {
                let plain = tamed(logits[0]);
                logits.get(1).map_or(plain, |&optimistic| plain + optimism * (tamed(optimistic) - plain))
            };
            let query = &self.queries[board];
            let [pass_logits, hidden] = &vectors[board];
            for point in size.points() {
                let index = boards.points_of(board).start + query.symmetry.index(size, point);
                prediction.policy[point] = blend(&policy[index][0].0);
                // This is tanh, at a third of the cost.
                prediction.ownership[point] =
                    1.0 - 2.0 / ((2.0 * tamed(ownership[index][0].0[0])).exp() + 1.0);
            }
            prediction.legal = query.features.legal;
            prediction.pass = blend(pass_logits);
            prediction.normalize_policy();
            prediction.set_value(&model.heads.value.apply(hidden), may_be_void);
            prediction.set_score(&model.heads.score.apply(hidden), model);
            if owes_tax {
                prediction.levy_tax(size);
            }
        }
        self.queries.clear();
        self.decodings.clear();
        &self.predictions
    }
}
