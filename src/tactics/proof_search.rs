//! Proof-number search (Allis, 1994), depth first, over the positions of one fight.
//!
//! Each position has a proof number and a disproof number: how many more positions must be settled to show
//! that the player to move wins, and that they lose. Reading always goes where a proof looks cheapest.

use std::collections::HashMap;

use super::fight::{Fight, StaticEval};
use super::move_order::MoveOrder;
use super::target::Target;
use crate::go::{Board, Color, Move, Point};

const INFINITY: u64 = 1 << 40;
const LONGEST_LINE: usize = 60;

/// A target with the board's hash, its ko, and the player to move.
type Key = (Target, u64, Option<(Color, Point)>, Color);

#[derive(Clone, Copy)]
struct ProofNumbers {
    proof: u64,
    disproof: u64,
}

impl ProofNumbers {
    fn settled(mover_wins: bool) -> ProofNumbers {
        if mover_wins {
            ProofNumbers { proof: 0, disproof: INFINITY }
        } else {
            ProofNumbers { proof: INFINITY, disproof: 0 }
        }
    }
}

struct Node {
    target: Target,
    mover: Color,
    numbers: ProofNumbers,
    is_on_line: bool,
    /// The most promising first. `None` until the position has been opened.
    children: Option<Vec<(Move, usize)>>,
}

pub struct ProofSearch<'a> {
    fight: &'a Fight,
    order: MoveOrder<'a>,
    nodes: Vec<Node>,
    transpositions: HashMap<Key, usize>,
    /// The board after each move of the line being read.
    boards: Vec<Board>,
    moves_left: usize,
}

impl<'a> ProofSearch<'a> {
    pub fn new(fight: &'a Fight, order: MoveOrder<'a>, board: &Board) -> ProofSearch<'a> {
        ProofSearch {
            fight,
            order,
            nodes: Vec::new(),
            transpositions: HashMap::new(),
            boards: vec![board.clone()],
            moves_left: 0,
        }
    }

    /// Whether `mover` wins the fight for `target`. `None` once `budget` more moves have been played.
    pub fn wins(&mut self, target: Target, mover: Color, budget: usize) -> Option<bool> {
        self.moves_left += budget;
        for node in &mut self.nodes {
            node.is_on_line = false;
        }
        let eval = self.fight.evaluate(&self.boards[0], target, mover);
        let root = self.node(0, target, mover, eval);
        while self.nodes[root].numbers.proof.min(self.nodes[root].numbers.disproof) > 0 {
            self.deepen(root, 0, ProofNumbers { proof: INFINITY, disproof: INFINITY })?;
        }
        Some(self.nodes[root].numbers.proof == 0)
    }

    fn node(&mut self, length: usize, target: Target, mover: Color, eval: StaticEval) -> usize {
        let board = &self.boards[length];
        *self.transpositions.entry((target, board.hash(), board.ko(), mover)).or_insert_with(|| {
            let numbers = match eval {
                StaticEval::Captured(is_captured) => {
                    ProofNumbers::settled(is_captured == (mover != target.defender))
                }
                StaticEval::Liberties(count) if mover == target.defender => {
                    ProofNumbers { proof: 2, disproof: count as u64 }
                }
                StaticEval::Liberties(count) => ProofNumbers { proof: count as u64, disproof: 2 },
            };
            self.nodes.push(Node { target, mover, numbers, is_on_line: false, children: None });
            self.nodes.len() - 1
        })
    }

    fn play(&mut self, length: usize, mover: Color, mv: Move) -> Option<()> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        if self.boards.len() == length + 1 {
            self.boards.push(self.boards[length].clone());
        }
        let (line, rest) = self.boards.split_at_mut(length + 1);
        rest[0].copy_from(&line[length]);
        rest[0].play(mover, mv);
        Some(())
    }

    fn open(&mut self, target: Target, mover: Color, length: usize) -> Option<Vec<(Move, usize)>> {
        let mut children = Vec::new();
        for mv in self.order.moves(&self.boards[length], target, mover) {
            self.play(length, mover, mv)?;
            let next = target.after(&self.boards[length], &self.boards[length + 1], mv);
            let eval = self.fight.evaluate(&self.boards[length + 1], next, !mover);
            let child = self.node(length + 1, next, !mover, eval);
            children.push((mv, child));
            if self.nodes[child].numbers.disproof == 0 {
                break;
            }
        }
        Some(children)
    }

    /// Reads below a position until it is settled, or one of its numbers has reached its limit.
    fn deepen(&mut self, index: usize, length: usize, limits: ProofNumbers) -> Option<()> {
        let Node { target, mover, .. } = self.nodes[index];
        let children = self.nodes[index].children.take().or_else(|| self.open(target, mover, length))?;
        self.nodes[index].is_on_line = true;
        loop {
            // Going round in circles, or on for ever, gains the attacker nothing.
            let is_futile = |child: &Node| {
                child.is_on_line
                    || length >= LONGEST_LINE && child.numbers.proof.min(child.numbers.disproof) > 0
            };
            let numbers_of = |child: &Node| {
                if is_futile(child) {
                    ProofNumbers::settled(child.mover == child.target.defender)
                } else {
                    child.numbers
                }
            };
            let mut best = (INFINITY, 0);
            let mut second = INFINITY;
            let mut disproof = 0;
            for (rank, &(_, child)) in children.iter().enumerate() {
                let numbers = numbers_of(&self.nodes[child]);
                let cost =
                    if numbers.disproof == 0 { 0 } else { (numbers.disproof + rank as u64).min(INFINITY) };
                if cost < best.0 {
                    second = best.0;
                    best = (cost, rank);
                } else {
                    second = second.min(cost);
                }
                disproof = (disproof + numbers.proof).min(INFINITY - 1);
            }
            let numbers = match (best.0, disproof) {
                (0, _) | (_, 0) => ProofNumbers::settled(best.0 == 0),
                (proof, _) => ProofNumbers { proof: proof.min(INFINITY - 1), disproof },
            };
            self.nodes[index].numbers = numbers;
            if numbers.proof >= limits.proof || numbers.disproof >= limits.disproof {
                break;
            }
            let rank = best.1 as u64;
            let (mv, child) = children[best.1];
            let proof = limits.disproof - disproof + self.nodes[child].numbers.proof;
            // Some slack keeps reading from hopping between two moves.
            let disproof = limits.proof.min(second + second / 2 + 1).saturating_sub(rank);
            self.play(length, mover, mv)?;
            self.deepen(child, length + 1, ProofNumbers { proof: proof.min(INFINITY), disproof })?;
        }
        self.nodes[index].children = Some(children);
        self.nodes[index].is_on_line = false;
        Some(())
    }
}
