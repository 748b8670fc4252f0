//! Values leaves by playouts, and steers by RAVE: until a move has many visits of its own, it is
//! judged by the playouts in which the same player made it later (Gelly and Silver, 2011).

mod arena;
mod node;
mod worker;

use std::sync::Mutex;
use std::time::Duration;

pub use arena::Arena;

use super::report::{Candidate, LONGEST_LINE, RootStats};
use super::samples::Samples;
use super::task::Task;
use super::tree::{Shared, Tree};
use crate::go::Move;
use crate::network::Parallelism;
use node::{Node, Offer};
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

    fn keep(&mut self, moves: Option<&[Move]>) {
        match moves {
            Some(moves) => self.descend(moves),
            None => self.clear(),
        }
    }

    fn open_root(&mut self, worker: &mut Worker, task: &Task, _: Parallelism, samples: &Mutex<Samples>) {
        worker.open_root(self, task, samples);
    }

    fn grow(
        &self,
        worker: &mut Worker,
        shared: &Shared,
        samples: &Mutex<Samples>,
        must_pause: &dyn Fn() -> bool,
    ) {
        let mut path = Vec::new();
        while shared.has_time_for(1) && !must_pause() && shared.take_ticket() {
            worker.visit(self, shared.task, &mut path, samples);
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
        let candidate = |node: &Node| {
            let visits = node.visits();
            let value = if visits > 0 { node.mean() } else { root };
            // Few visits say little of their own variance.
            let variance = node.win_variance() + 0.25 / (visits.max(1) as f32).powi(2);
            let margin = task.params.lcb_stdevs * (variance / visits.max(1) as f32).sqrt();
            let prior = rough_prior(node) / total_prior;
            let utility = 2.0 * value.win - 1.0;
            Candidate {
                visits,
                lcb: (value.win - margin).max(0.0),
                utility_lcb: utility - 2.0 * margin,
                line: line(self, node),
                ..Candidate::untried(node.offer().mv, prior, value, utility)
            }
        };
        let mut candidates: Vec<Candidate> = nodes.iter().map(candidate).collect();
        let steered_prior = |it: &Candidate| {
            it.prior * task.limits.costs.as_ref().map_or(1.0, |costs| costs.prior_factor(it.mv))
        };
        candidates
            .sort_by(|a, b| b.visits.cmp(&a.visits).then(steered_prior(b).total_cmp(&steered_prior(a))));
        let visits = self.visits();
        let utility = 2.0 * root.win - 1.0;
        RootStats { network: None, candidates, symmetries: Vec::new(), visits, value: root, utility }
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
