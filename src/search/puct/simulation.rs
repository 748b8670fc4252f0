//! One visit: descend to a position that is new, evaluate it, and update the nodes on the way back.

use std::sync::Mutex;

use super::bias;
use super::cache::Evaluation;
use super::graph::Graph;
use super::node::{Node, NodeRef};
use super::selection::Puct;
use super::thread::SearchThread;
use crate::go::{Color, Move};
use crate::search::limits::{Detail, MoveSet};
use crate::search::samples::Samples;
use crate::search::task::Task;
use crate::search::tree::{MAX_DEPTH, Shared};

/// Leaves that wait together are chosen blind to each other, which a young tree cannot afford.
const VISITS_PER_WAITING_LEAF: usize = 8;

/// Each node on the way down, with the index of the edge that was taken.
type Path = Vec<(NodeRef, usize)>;

/// Where a descent has ended.
enum End {
    /// At a node that has nothing new to ask the network.
    Known(NodeRef),
    /// At a position that is in the thread's queue.
    Asked(Leaf),
    /// At a position that is already being evaluated.
    Collided,
}

enum Leaf {
    New {
        key: u64,
        mover: Option<Color>,
        bias_key: Option<u64>,
    },
    /// It has tried all of the moves that it kept, and is to get the rest.
    Outgrown(NodeRef),
}

impl Graph {
    pub(super) fn simulate(
        &self,
        thread: &mut SearchThread,
        shared: &Shared,
        samples: &Mutex<Samples>,
        must_pause: &dyn Fn() -> bool,
    ) {
        let task = shared.task;
        let mut waiting = Vec::new();
        let mut has_ticket = false;
        let largest_batch = self.cached.network.batch(task.game.size());
        while shared.has_time_for(1) && (has_ticket || !must_pause() && shared.take_ticket()) {
            let batch =
                largest_batch.min(1 + self.root.lock().stats.visits as usize / VISITS_PER_WAITING_LEAF);
            loop {
                let mut path = Path::new();
                let end = self.descend(thread, task, &mut path);
                has_ticket = matches!(end, End::Collided);
                match end {
                    End::Known(node) => self.back_up(task, path, node),
                    End::Asked(leaf) => waiting.push((path, leaf)),
                    End::Collided => {
                        for (node, index) in &path {
                            node.lock().edges[*index].in_flight -= 1;
                        }
                    }
                }
                let has_room = (1..batch).contains(&waiting.len()) && shared.has_time_for(waiting.len() + 1);
                if has_ticket || !has_room || !shared.take_ticket() {
                    break;
                }
            }
            if has_ticket && waiting.is_empty() {
                std::thread::yield_now();
            }
            for ((path, leaf), evaluation) in
                waiting.drain(..).zip(thread.evaluate(task, shared.parallelism, samples))
            {
                self.back_up(task, path, self.node_of(task, leaf, evaluation));
            }
        }
    }

    fn descend(&self, thread: &mut SearchThread, task: &Task, path: &mut Path) -> End {
        thread.return_to_root();
        let mut node = self.root.clone();
        let mut line = Vec::new();
        loop {
            let mut parent = node.lock();
            let Some(mover) = parent.mover.filter(|_| line.len() < MAX_DEPTH) else {
                return End::Known(node.clone());
            };
            if parent.is_abridged && parent.untried.is_empty() {
                parent.is_abridged = false;
                thread.request(task, &line, None);
                return End::Asked(Leaf::Outgrown(node.clone()));
            }
            let index = self.select(task, &mut parent, mover, line.is_empty());
            let edge = &mut parent.edges[index];
            let mv = edge.mv;
            let child = edge.child.clone();
            let taken = edge.stats.visits + edge.in_flight;
            edge.in_flight += 1;
            drop(parent);

            path.push((node, index));
            line.push(mv);
            thread.position.play(mv);
            node = match child {
                None if taken > 0 => return End::Collided,
                None => return self.expand(thread, task, &line),
                // Other lines have taught the child more than this edge has yet passed on.
                Some(child) if child.lock().stats.visits > taken => return End::Known(child),
                Some(child) => child,
            };
        }
    }

    fn select(&self, task: &Task, node: &mut Node, mover: Color, is_root: bool) -> usize {
        let params = &task.params;
        let puct =
            Puct { params, score_utility: self.score_utility, fpu_reduction: params.fpu_reduction, mover };
        if is_root {
            let fpu_reduction = task.limits.options.fpu_reduction.unwrap_or(params.root_fpu_reduction);
            Puct { fpu_reduction, ..puct }.select(node, |mv| task.limits.cost_of(mv))
        } else {
            puct.select(node, |_| 0.0)
        }
    }

    /// Deals with the position behind an edge that is taken for the first time.
    fn expand(&self, thread: &mut SearchThread, task: &Task, line: &[Move]) -> End {
        let position = &thread.position;
        let position_key = thread.position.key();
        // With the number of moves in its key, no node can be its own descendant.
        let key = position_key.wrapping_add((task.game.events().len() + line.len()) as u64);
        let mover = Some(position.to_move()).filter(|_| !position.passes().end_game());
        let bias_key = bias::key(position);
        if let Some(node) = self.table.get(key) {
            return End::Known(node);
        }
        if let Some(count) = thread.terminal_stats() {
            return End::Known(self.table.insert(key, Node::last(count).into()));
        }
        let leaf = Leaf::New { key, mover, bias_key };
        let needs_sample = line.len() == 1 && task.limits.options.detail == Detail::MoveOwnership;
        let may_recall = !needs_sample && task.allowed(line.len()) == MoveSet::ALL;
        if let Some(evaluation) = thread.recall(task, position_key).filter(|_| may_recall) {
            return End::Known(self.node_of(task, leaf, evaluation));
        }
        thread.request(task, line, Some(position_key));
        End::Asked(leaf)
    }

    fn node_of(
        &self,
        task: &Task,
        leaf: Leaf,
        Evaluation { own, moves, is_abridged }: Evaluation,
    ) -> NodeRef {
        match leaf {
            Leaf::Outgrown(node) => {
                node.lock().offer(&moves);
                node
            }
            Leaf::New { key, mover, bias_key } => {
                let bias = bias_key.map(|key| self.table.biases.share(key));
                // Where restrictions leave no move, the line ends.
                let mover = mover.filter(|_| !moves.is_empty());
                let mut node = Node { mover, own, is_abridged, bias, ..Node::default() };
                node.offer(&moves);
                node.update(self.score_utility, &task.params);
                self.table.insert(key, node.into())
            }
        }
    }

    fn back_up(&self, task: &Task, path: Path, mut child: NodeRef) {
        for (node, index) in path.into_iter().rev() {
            let mut parent = node.lock();
            let stats = child.lock().stats;
            let edge = &mut parent.edges[index];
            edge.stats = stats.after(edge.stats.visits + 1);
            edge.in_flight -= 1;
            edge.child = Some(child);
            parent.update(self.score_utility, &task.params);
            drop(parent);
            child = node;
        }
    }
}
