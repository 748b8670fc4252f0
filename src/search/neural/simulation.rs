//! One visit: descend to a position that is new, evaluate it, and update the nodes on the way back.

use std::sync::Mutex;

use super::evaluation::{Evaluation, Evaluator};
use super::node::{Node, NodeRef};
use super::selection::Selection;
use super::{Graph, bias};
use crate::go::{Color, Move};
use crate::search::limits::{Detail, MoveSet};
use crate::search::samples::Samples;
use crate::search::tree::{MAX_DEPTH, Shared, Task};

/// Leaves that wait together are chosen blind to each other, which a young tree cannot afford.
const VISITS_PER_WAITING_LEAF: usize = 8;

/// Each node on the way down, with the index of the edge that was taken.
type Path = Vec<(NodeRef, usize)>;

/// Where a descent has ended.
enum End {
    /// At a node that has nothing new to ask the network.
    Known(NodeRef),
    /// At a position that is in the evaluator's queue.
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
        evaluator: &mut Evaluator,
        shared: &Shared,
        samples: &Mutex<Samples>,
        must_pause: &dyn Fn() -> bool,
    ) {
        let task = shared.task;
        let mut waiting = Vec::new();
        let mut has_ticket = false;
        let largest_batch = self.guide.network.batch(task.game.size());
        while shared.has_time_for(1) && (has_ticket || !must_pause() && shared.take_ticket()) {
            let batch =
                largest_batch.min(1 + self.root.lock().summary.visits as usize / VISITS_PER_WAITING_LEAF);
            loop {
                let mut path = Path::new();
                let end = self.descend(evaluator, task, &mut path);
                has_ticket = matches!(end, End::Collided);
                match end {
                    End::Known(node) => self.back_up(task, path, node),
                    End::Asked(leaf) => waiting.push((path, leaf)),
                    End::Collided => {
                        path.iter().for_each(|(node, index)| node.lock().edges[*index].in_flight -= 1)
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
                waiting.drain(..).zip(evaluator.answers(task, shared.crew, samples))
            {
                self.back_up(task, path, self.node_of(task, leaf, evaluation));
            }
        }
    }

    fn descend(&self, evaluator: &mut Evaluator, task: &Task, path: &mut Path) -> End {
        evaluator.return_to_root();
        let mut node = self.root.clone();
        let mut line = Vec::new();
        loop {
            let mut parent = node.lock();
            let Some(mover) = parent.mover.filter(|_| line.len() < MAX_DEPTH) else {
                return End::Known(node.clone());
            };
            if parent.is_abridged && parent.untried.is_empty() {
                parent.is_abridged = false;
                evaluator.ask(task, &line, None);
                return End::Asked(Leaf::Outgrown(node.clone()));
            }
            let index = self.select(task, &mut parent, mover, line.is_empty());
            let edge = &mut parent.edges[index];
            let mv = edge.mv;
            let child = edge.child.clone();
            let taken = edge.summary.visits + edge.in_flight;
            edge.in_flight += 1;
            drop(parent);

            path.push((node, index));
            line.push(mv);
            evaluator.position.play(mv);
            node = match child {
                None if taken > 0 => return End::Collided,
                None => return self.reach(evaluator, task, &line),
                // Other lines have taught the child more than this edge has yet passed on.
                Some(child) if child.lock().summary.visits > taken => return End::Known(child),
                Some(child) => child,
            };
        }
    }

    fn select(&self, task: &Task, node: &mut Node, mover: Color, is_root: bool) -> usize {
        let params = &task.params;
        let taste = self.taste;
        if is_root {
            let untried_penalty = task.limits.style.untried_penalty.unwrap_or(params.root_untried_penalty);
            Selection { params, taste, untried_penalty }.select(node, mover, |mv| task.limits.cost_of(mv))
        } else {
            Selection { params, taste, untried_penalty: params.untried_penalty }.select(node, mover, |_| 0.0)
        }
    }

    /// Deals with the position behind an edge that is taken for the first time.
    fn reach(&self, evaluator: &mut Evaluator, task: &Task, line: &[Move]) -> End {
        let position = &evaluator.position;
        let position_key = evaluator.position.key();
        // With the number of moves in its key, no node can be its own descendant.
        let key = position_key.wrapping_add((task.game.events().len() + line.len()) as u64);
        let mover = Some(position.to_move()).filter(|_| !position.passes().end_game());
        let bias_key = bias::key(position);
        if let Some(node) = self.table.get(key) {
            return End::Known(node);
        }
        if let Some(count) = evaluator.count() {
            return End::Known(self.table.insert(key, Node::last(count).into()));
        }
        let leaf = Leaf::New { key, mover, bias_key };
        let needs_sample = line.len() == 1 && task.limits.style.detail == Detail::MoveOwnership;
        let may_recall = !needs_sample && task.allowed(line.len()) == MoveSet::ALL;
        if let Some(evaluation) = evaluator.recall(task, position_key).filter(|_| may_recall) {
            return End::Known(self.node_of(task, leaf, evaluation));
        }
        evaluator.ask(task, line, Some(position_key));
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
                let mut node = Node { mover, own, is_abridged, bias, ..Node::default() };
                node.offer(&moves);
                node.update(self.taste, &task.params);
                self.table.insert(key, node.into())
            }
        }
    }

    fn back_up(&self, task: &Task, path: Path, mut child: NodeRef) {
        for (node, index) in path.into_iter().rev() {
            let mut parent = node.lock();
            let summary = child.lock().summary;
            let edge = &mut parent.edges[index];
            edge.summary = summary.after(edge.summary.visits + 1);
            edge.in_flight -= 1;
            edge.child = Some(child);
            parent.update(self.taste, &task.params);
            drop(parent);
            child = node;
        }
    }
}
