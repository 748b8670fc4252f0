//! One visit: descend to a position that is new, evaluate it, and update the nodes on the way back.

use std::sync::atomic::Ordering::SeqCst;

use super::bias;
use super::evaluation::{Evaluation, Ownership};
use super::graph::Graph;
use super::node::{Body, Node, NodeRef};
use super::table;
use super::thread::SearchThread;
use crate::go::{Color, life};
use crate::network::Position;
use crate::search::limits::MoveSet;
use crate::search::task::Task;
use crate::search::tree::{MAX_DEPTH, Shared};
use crate::search::value::Value;

/// Leaves that wait together are chosen blind to each other, which a young tree cannot afford.
const VISITS_PER_WAITING_LEAF: usize = 8;

/// Each node on the way down, with the index of the edge that was taken.
type Path = Vec<(NodeRef, usize)>;

/// Where a descent has ended.
enum End {
    /// At a node that has nothing new to ask the network.
    Known(NodeRef),
    /// At a position that is in the thread's queue.
    Asked(Question),
    /// At a position that is already being evaluated.
    Collided,
}

enum Question {
    Leaf(Leaf),
    /// This node has tried all of the moves that it kept, and is to get the rest. That is no visit.
    MoreMoves(NodeRef),
}

struct Leaf {
    key: u64,
    mover: Option<Color>,
    bias_key: Option<u64>,
}

impl Graph {
    pub(super) fn simulate(&self, thread: &mut SearchThread, shared: &Shared, must_pause: &dyn Fn() -> bool) {
        let task = shared.task;
        let largest_batch = self.cached.network.batch(task.game.size()).min(task.params.largest_batch);
        let mut waiting = Vec::new();
        while shared.has_time_for(1) && !must_pause() && shared.take_ticket() {
            let batch = largest_batch.min(1 + self.root.visits() as usize / VISITS_PER_WAITING_LEAF);
            loop {
                let mut path = Path::new();
                match self.descend(thread, task, &mut path, waiting.is_empty()) {
                    End::Known(node) => self.back_up(task, path, node),
                    End::Asked(question) => waiting.push((path, question)),
                    End::Collided => {
                        withdraw(path, shared);
                        if waiting.is_empty() {
                            self.collisions.fetch_add(1, SeqCst);
                            std::thread::yield_now();
                        }
                        break;
                    }
                }
                let has_room = (1..batch).contains(&waiting.len()) && shared.has_time_for(waiting.len() + 1);
                if !has_room || !shared.take_ticket() {
                    break;
                }
            }
            for ((path, question), evaluation) in
                waiting.drain(..).zip(thread.evaluate(task, shared.parallelism))
            {
                match question {
                    Question::Leaf(leaf) => self.back_up(task, path, self.node_of(task, leaf, evaluation)),
                    Question::MoreMoves(node) => {
                        node.write().offer(&evaluation.moves);
                        withdraw(path, shared);
                    }
                }
            }
        }
    }

    fn descend(&self, thread: &mut SearchThread, task: &Task, path: &mut Path, would_idle: bool) -> End {
        thread.return_to_root();
        let mut node = self.root.clone();
        loop {
            let mut body = node.read();
            let Some(mover) = body.mover.filter(|_| path.len() < MAX_DEPTH) else {
                drop(body);
                return End::Known(repeat(node, task));
            };
            if body.is_abridged && body.untried().is_empty() {
                drop(body);
                node.write().is_abridged = false;
                thread.request(task, path.len(), None);
                return End::Asked(Question::MoreMoves(node));
            }
            let puct = self.puct(task, mover, path.is_empty());
            let index = puct.select(&node.stats.load(), &body, would_idle, &mut thread.rng);
            if index == body.edges.len() {
                drop(body);
                node.write().open_edge(index);
                body = node.read();
            }
            thread.position.play(body.moves[index].0);
            let edge = &body.edges[index];
            let others = edge.in_flight.fetch_add(1, SeqCst);
            let taken = edge.visits.load(SeqCst) + others;
            let child = edge.child.get().cloned();
            drop(body);

            path.push((node.clone(), index));
            node = match child {
                None if others > 0 => return End::Collided,
                None => return self.expand(thread, task, &node, path.len()),
                // Other lines have taught the child more than this edge has yet passed on.
                Some(child) if child.visits() > taken => return End::Known(child),
                Some(child) => child,
            };
        }
    }

    /// Deals with the position behind an edge that is taken for the first time.
    fn expand(&self, thread: &mut SearchThread, task: &Task, parent: &Node, depth: usize) -> End {
        let position = &thread.position;
        let position_key = position.key();
        let key = table::key(position, position_key, task.game.events().len() + depth, parent, &task.params);
        if let Some(node) = self.table.get(key) {
            return End::Known(node);
        }
        let is_over = position.passes().end_game();
        if is_over && !position.rules().removes_dead_stones() {
            return End::Known(self.table.insert(Node::new(key, self.counted(position))));
        }
        let leaf = Leaf { key, mover: (!is_over).then(|| position.to_move()), bias_key: bias::key(position) };
        let may_recall = task.allowed(depth) == MoveSet::ALL;
        if let Some(evaluation) = thread.recall(task, position_key).filter(|_| may_recall) {
            return End::Known(self.node_of(task, leaf, evaluation));
        }
        thread.request(task, depth, Some(position_key));
        End::Asked(Question::Leaf(leaf))
    }

    /// A game that has ended, under rules that need no judgement.
    fn counted(&self, position: &Position) -> Body {
        let area = life::counted_as_it_stands(position.board());
        let own =
            self.utility.rate_result(Value::exact(position.rule_state().black_lead(position.board(), &area)));
        Body {
            own,
            ownership: Ownership::new(life::owners(&area, position.board().size())),
            ..Body::default()
        }
    }

    fn node_of(&self, task: &Task, Leaf { key, mover, bias_key }: Leaf, evaluation: Evaluation) -> NodeRef {
        let own = self.utility.rate(&evaluation);
        let Evaluation { ownership, moves, is_abridged, .. } = evaluation;
        let bias = bias_key.map(|key| self.table.biases.share(key, task.params.bias_free_share));
        // Where restrictions leave no move, the line ends.
        let mover = mover.filter(|_| !moves.is_empty());
        let node =
            Node::new(key, Body { mover, own, ownership, moves, is_abridged, edges: Vec::new(), bias });
        node.update(&task.params);
        self.table.insert(node)
    }

    fn back_up(&self, task: &Task, path: Path, mut child: NodeRef) {
        for (node, index) in path.into_iter().rev() {
            let body = node.read();
            let edge = &body.edges[index];
            edge.child.get_or_init(|| child);
            edge.visits.fetch_add(1, SeqCst);
            edge.in_flight.fetch_sub(1, SeqCst);
            drop(body);
            node.update(&task.params);
            child = node;
        }
    }
}

/// Another visit to a node that leads nowhere counts its evaluation again.
fn repeat(node: NodeRef, task: &Task) -> NodeRef {
    let mut body = node.write();
    body.own = body.own.after(body.own.visits + 1);
    drop(body);
    node.update(&task.params);
    node
}

/// Takes back a descent that has come to no visit.
fn withdraw(path: Path, shared: &Shared) {
    for (node, index) in path {
        node.read().edges[index].in_flight.fetch_sub(1, SeqCst);
    }
    shared.return_ticket();
}
