//! Takes positions, one or several at a time, and gives predictions.

use std::sync::Arc;

use super::Network;
use super::features::{FeatureReader, Symmetry};
use super::kernels::{Crew, Input};
use super::pass::{Pass, Query, Workspace};
use super::position::Position;
use super::prediction::{Prediction, tamed};
use super::profile::Profile;
use super::tensor::{Boards, Tensor};
use crate::go::{KoRule, Size};

/// One thread's means of evaluating positions.
pub struct Runner {
    /// How far to lean, from 0 to 1, towards the optimistic policy of a network that has one. That
    /// policy favours moves which may turn out better than they look.
    pub optimism: f32,
    /// Whom a human-style network imitates.
    pub profile: Profile,
    pub crew: Crew,
    network: Arc<Network>,
    reader: FeatureReader,
    queries: Vec<Query>,
    /// For each query, whether its rules let a game end without result.
    may_be_void: Vec<bool>,
    /// The trunk, then one tensor for each level of nesting.
    tensors: [Tensor; 4],
    workspace: Workspace,
    predictions: Vec<Prediction>,
}

impl Runner {
    pub fn new(network: Arc<Network>) -> Runner {
        let (optimism, profile, crew, queries, may_be_void, tensors, workspace, predictions) =
            Default::default();
        let mut reader = FeatureReader::default();
        reader.assumes_suicide = network.model.assumes_suicide;
        Runner {
            optimism,
            profile,
            crew,
            network,
            reader,
            queries,
            may_be_void,
            tensors,
            workspace,
            predictions,
        }
    }

    pub fn evaluate(&mut self, position: &Position, symmetry: Symmetry) -> &Prediction {
        debug_assert!(self.queries.is_empty());
        self.add(position, symmetry);
        &self.run()[0]
    }

    /// Puts a position in line for [`Runner::run`]. All in line must have one size.
    pub fn add(&mut self, position: &Position, symmetry: Symmetry) {
        self.queries.push(Query {
            features: self.reader.read(position),
            symmetry,
            mover: position.to_move(),
        });
        self.may_be_void.push(position.rules().ko == KoRule::Simple || position.rules().counts_territory());
    }

    /// Evaluates the positions in line together, so that the weights are read only once.
    pub fn run(&mut self) -> &[Prediction] {
        let Some(size) = self.queries.first().map(|query| query.features.size) else { return &[] };
        let model = &self.network.model;
        let boards = Boards { lines: size.lines(), count: self.queries.len() };
        let mut pass =
            Pass { kernel: self.network.kernel, crew: self.crew, boards, work: &mut self.workspace };
        pass.stem(&model.stem, &self.queries, self.profile, &mut self.tensors[0]);
        pass.blocks(&model.blocks, &mut self.tensors);
        let vectors = pass.heads(&model.heads, &mut self.tensors);

        let optimism = if model.version >= 12 { self.optimism } else { 0.0 };
        let blend = |logits: &[f32]| {
            let plain = tamed(logits[0]);
            logits.get(1).map_or(plain, |&optimistic| plain + optimism * (tamed(optimistic) - plain))
        };
        let [_, _, policy, ownership] = self.tensors.each_ref().map(|tensor| tensor.band(0));
        self.predictions.resize_with(boards.count, Prediction::default);
        for (board, prediction) in self.predictions.iter_mut().enumerate() {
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
            prediction.set_value(&model.heads.value.apply(hidden), self.may_be_void[board]);
            prediction.set_score(&model.heads.score.apply(hidden), model);
        }
        self.queries.clear();
        self.may_be_void.clear();
        &self.predictions
    }

    /// The channels of the policy head and of the value head.
    pub fn head_widths(&self) -> [usize; 2] {
        let heads = &self.network.model.heads;
        [heads.policy.norm.channels, heads.value_branch.norm.channels]
    }

    /// For each point, what those channels held in the last evaluation, which used this symmetry.
    pub fn head_activations(&self, size: Size, symmetry: Symmetry) -> Vec<Vec<f32>> {
        let heads = &self.network.model.heads;
        let shared = &self.tensors[1];
        let inputs = [Input::new(shared, &heads.policy.norm), heads.value_branch.input(shared)];
        let indices = size.points().map(|point| symmetry.index(size, point));
        indices.map(|index| inputs.iter().flat_map(|input| input.activated(index)).collect()).collect()
    }
}
