//! Values leaves by playouts, and steers by RAVE: until a move has many visits of its own, it is
//! judged by the playouts in which the same player made it later (Gelly and Silver, 2011).

mod arena;
mod node;
mod samples;
mod worker;

use std::time::Duration;

pub use arena::Arena;

use super::report::{Candidate, Details, LONGEST_LINE, RootStats};
use super::task::Task;
use super::tree::{Shared, Tree};
use super::value::Value;
use crate::go::Move;
use crate::network::Parallelism;
use crate::system::lock;
use node::{Node, Offer};
use samples::Samples;
use worker::{PLAYOUTS_PER_VISIT, Worker};

impl Tree for Arena {
    type Worker = Worker;

    const WORK_PER_VISIT: u64 = PLAYOUTS_PER_VISIT as u64;

    fn new_worker(&self, task: &Task, seed: u64) -> Worker {
        Worker::new(task, seed)
    }

    fn reset_worker(worker: &mut Worker, task: &Task, seed: u64) {
        *worker = Worker::new(task, seed);
    }

    fn keep(&mut self, moves: Option<&[Move]>, task: &Task) {
        // Only new playouts are sampled, and a move that has had enough might get none.
        match moves.filter(|_| !task.limits.options.wants_move_ownership) {
            Some(moves) => self.descend(moves),
            None => self.clear(),
        }
    }

    fn open_root(&mut self, worker: &mut Worker, task: &Task, _: Parallelism) {
        self.samples = Samples::new(task.game.size(), task.limits.options.wants_move_ownership).into();
        worker.open_root(self, task);
    }

    fn grow(&self, worker: &mut Worker, shared: &Shared, must_pause: &dyn Fn() -> bool) {
        let mut path = Vec::new();
        while shared.has_time_for(1) && !must_pause() && shared.take_ticket() {
            worker.visit(self, shared.task, &mut path);
        }
    }

    fn visits(&self) -> u32 {
        self.root().visits()
    }

    /// The most visited move is the best.
    fn root_stats(&self, task: &Task) -> RootStats {
        let nodes = self.root_children().nodes;
        let root = self.root().mean().for_opponent();
        let total_prior = nodes.iter().map(rough_prior).sum::<f32>().max(f32::MIN_POSITIVE);
        let samples = lock(&self.samples);
        let details = |Value { win, lead }: Value, visits: u32| Details {
            weight: visits as f32,
            utility: 2.0 * win - 1.0,
            score: lead,
            score_stdev: samples.score_stdev(),
            no_result: 0.0,
        };
        let candidate = |node: &Node| {
            let visits = node.visits();
            let value = if visits > 0 { node.mean() } else { root };
            // Few visits say little of their own variance.
            let variance = node.win_variance() + 0.25 / (visits.max(1) as f32).powi(2);
            let margin = task.params.lcb_stdevs * (variance / visits.max(1) as f32).sqrt();
            let prior = rough_prior(node) / total_prior;
            let mv = node.offer().mv;
            let details = details(value, visits);
            let line = line(self, node);
            Candidate {
                visits,
                lcb: (value.win - margin).max(0.0),
                utility_lcb: details.utility - 2.0 * margin,
                edge_visits: line.iter().map(|step| step.1).collect(),
                line,
                edge_weight: details.weight,
                selection_value: details.weight,
                details,
                ownership_stats: samples.ownership_after(mv).map(Box::new),
                ..Candidate::untried(mv, prior, value, details)
            }
        };
        let mut candidates: Vec<Candidate> = nodes.iter().map(candidate).collect();
        let steered_prior = |it: &Candidate| {
            it.prior * task.limits.costs.as_ref().map_or(1.0, |costs| costs.prior_factor(it.mv))
        };
        candidates
            .sort_by(|a, b| b.visits.cmp(&a.visits).then(steered_prior(b).total_cmp(&steered_prior(a))));
        RootStats {
            network: None,
            candidates,
            symmetries: Vec::new(),
            visits: self.visits(),
            value: root,
            details: details(root, self.visits()),
            ownership_stats: samples.ownership(),
            prediction: None,
        }
    }

    fn is_full(&self) -> bool {
        self.has_run_out()
    }

    fn pruning_time(&self) -> Duration {
        Duration::from_nanos(40 * (100 * u64::from(self.visits())).min(self.used() as u64))
    }

    fn prune(&mut self) {
        self.compact();
    }
}

/// A move's imagined record, as something like a policy prior.
fn rough_prior(node: &Node) -> f32 {
    let Offer { wins, games, .. } = node.offer();
    (wins / (games - wins)).powi(3)
}

fn line(arena: &Arena, first: &Node) -> Vec<(Move, u32)> {
    let most_visited = |node: &&Node| {
        let children = arena.children(node)?.nodes.iter().rev();
        children.max_by_key(|child| child.visits()).filter(|child| child.visits() > 0)
    };
    let nodes = std::iter::successors(Some(first), most_visited).take(LONGEST_LINE);
    nodes.map(|node| (node.offer().mv, node.visits())).collect()
}

#[cfg(test)]
impl Arena {
    pub fn assert_consistent(&self) {
        let mut nodes: Vec<&Node> = self.root_children().nodes.iter().collect();
        while let Some(node) = nodes.pop() {
            assert_eq!(node.in_flight(), 0);
            if let Some(children) = self.children(node) {
                assert!(children.nodes.iter().map(Node::visits).sum::<u32>() < node.visits());
                nodes.extend(children.nodes);
            }
        }
    }
}
