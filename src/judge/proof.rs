//! Proof-number search (Allis, 1994), depth first, over the positions of one fight.
//!
//! Each position has two numbers: how many more positions must be settled to show that the player
//! to move wins, and to show that they lose. Reading always goes where a proof looks cheapest.

use std::collections::HashMap;

use super::moves::MoveOrder;
use super::reading::{Fight, Hunt, Outlook};
use crate::go::{Board, Color, Move, Point};

const NEVER: u64 = 1 << 40;
const LONGEST_LINE: usize = 60;

/// A hunt with the board's hash, its ko, and the player to move.
type Key = (Hunt, u64, Option<(Color, Point)>, Color);

#[derive(Clone, Copy)]
struct Costs {
    to_win: u64,
    to_lose: u64,
}

impl Costs {
    fn settled(mover_wins: bool) -> Costs {
        if mover_wins { Costs { to_win: 0, to_lose: NEVER } } else { Costs { to_win: NEVER, to_lose: 0 } }
    }
}

struct Node {
    hunt: Hunt,
    mover: Color,
    costs: Costs,
    is_on_line: bool,
    /// The most promising first. `None` until the position has been opened.
    children: Option<Vec<(Move, usize)>>,
}

pub struct Prover<'a> {
    fight: &'a Fight,
    order: MoveOrder<'a>,
    nodes: Vec<Node>,
    transpositions: HashMap<Key, usize>,
    /// The board after each move of the line being read.
    boards: Vec<Board>,
    moves_left: usize,
}

impl<'a> Prover<'a> {
    pub fn new(fight: &'a Fight, order: MoveOrder<'a>, board: &Board) -> Prover<'a> {
        let (nodes, transpositions) = Default::default();
        Prover { fight, order, nodes, transpositions, boards: vec![board.clone()], moves_left: 0 }
    }

    /// Whether `mover` wins the hunt. `None` once `budget` more moves have been played.
    pub fn wins(&mut self, hunt: Hunt, mover: Color, budget: usize) -> Option<bool> {
        self.moves_left += budget;
        for node in &mut self.nodes {
            node.is_on_line = false;
        }
        let outlook = self.fight.outlook(&self.boards[0], hunt, mover);
        let root = self.node(0, hunt, mover, outlook);
        while self.nodes[root].costs.to_win.min(self.nodes[root].costs.to_lose) > 0 {
            self.deepen(root, 0, Costs { to_win: NEVER, to_lose: NEVER })?;
        }
        Some(self.nodes[root].costs.to_win == 0)
    }

    fn node(&mut self, length: usize, hunt: Hunt, mover: Color, outlook: Outlook) -> usize {
        let board = &self.boards[length];
        *self.transpositions.entry((hunt, board.hash(), board.ko(), mover)).or_insert_with(|| {
            let costs = match outlook {
                Outlook::Falls(falls) => Costs::settled(falls == (mover != hunt.defender)),
                Outlook::Liberties(count) if mover == hunt.defender => {
                    Costs { to_win: 2, to_lose: count as u64 }
                }
                Outlook::Liberties(count) => Costs { to_win: count as u64, to_lose: 2 },
            };
            self.nodes.push(Node { hunt, mover, costs, is_on_line: false, children: None });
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

    fn open(&mut self, hunt: Hunt, mover: Color, length: usize) -> Option<Vec<(Move, usize)>> {
        let mut children = Vec::new();
        for mv in self.order.moves(&self.boards[length], hunt, mover) {
            self.play(length, mover, mv)?;
            let next = hunt.after(&self.boards[length], &self.boards[length + 1], mv);
            let outlook = self.fight.outlook(&self.boards[length + 1], next, !mover);
            let child = self.node(length + 1, next, !mover, outlook);
            children.push((mv, child));
            if self.nodes[child].costs.to_lose == 0 {
                break;
            }
        }
        Some(children)
    }

    /// Reads below a position until it is settled, or one of its costs has reached its limit.
    fn deepen(&mut self, index: usize, length: usize, limits: Costs) -> Option<()> {
        let Node { hunt, mover, .. } = self.nodes[index];
        let children = self.nodes[index].children.take().or_else(|| self.open(hunt, mover, length))?;
        self.nodes[index].is_on_line = true;
        loop {
            // Going round in circles, or on for ever, gains the attacker nothing.
            let is_futile = |child: &Node| {
                child.is_on_line || length >= LONGEST_LINE && child.costs.to_win.min(child.costs.to_lose) > 0
            };
            let costs_of = |child: &Node| {
                if is_futile(child) {
                    Costs::settled(child.mover == child.hunt.defender)
                } else {
                    child.costs
                }
            };
            let mut best = (NEVER, 0);
            let mut second = NEVER;
            let mut to_lose = 0;
            for (rank, &(_, child)) in children.iter().enumerate() {
                let costs = costs_of(&self.nodes[child]);
                let cost = if costs.to_lose == 0 { 0 } else { (costs.to_lose + rank as u64).min(NEVER) };
                (best, second) =
                    if cost < best.0 { ((cost, rank), best.0) } else { (best, second.min(cost)) };
                to_lose = (to_lose + costs.to_win).min(NEVER - 1);
            }
            let costs = match (best.0, to_lose) {
                (0, _) | (_, 0) => Costs::settled(best.0 == 0),
                (to_win, _) => Costs { to_win: to_win.min(NEVER - 1), to_lose },
            };
            self.nodes[index].costs = costs;
            if costs.to_win >= limits.to_win || costs.to_lose >= limits.to_lose {
                break;
            }
            let rank = best.1 as u64;
            let (mv, child) = children[best.1];
            let to_win = limits.to_lose - to_lose + self.nodes[child].costs.to_win;
            // Some slack keeps reading from hopping between two moves.
            let to_lose = limits.to_win.min(second + second / 2 + 1).saturating_sub(rank);
            self.play(length, mover, mv)?;
            self.deepen(child, length + 1, Costs { to_win: to_win.min(NEVER), to_lose })?;
        }
        self.nodes[index].children = Some(children);
        self.nodes[index].is_on_line = false;
        Some(())
    }
}
