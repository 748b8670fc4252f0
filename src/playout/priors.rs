//! What a search should expect of each move before it has tried any, as imagined wins and losses.

use super::board::PlayoutBoard;
use super::tactics::Points;
use crate::go::{LadderReader, Move, Point, PointMap, PointSet};

const EVEN: f32 = 5.0;
const CAPTURE: f32 = 15.0;
const RESCUE: f32 = 15.0;
const LADDER_ATTACK: f32 = 12.0;
const NAKADE: f32 = 20.0;
const PATTERN: f32 = 8.0;
/// By distance from the last move's chain.
const NEARBY: [f32; 3] = [10.0, 9.0, 4.0];
const SELF_ATARI: f32 = 14.0;
const FAILED_LADDER: f32 = 25.0;
const OPEN_AREA: f32 = 12.0;
const PASS: f32 = 30.0;

#[derive(Default)]
pub struct Priors {
    ladders: LadderReader,
    /// Imagined wins if positive, losses if negative.
    tactics: PointMap<f32>,
}

impl Priors {
    /// Calls `found` with each sensible move, its imagined wins and its imagined losses.
    pub fn rate(&mut self, fast: &PlayoutBoard, mut found: impl FnMut(Move, f32, f32)) {
        let board = fast.board();
        let color = fast.to_move();
        self.read_tactics(fast);
        let last_chain: PointSet = fast.last_move().into_iter().flat_map(|last| board.chain(last)).collect();
        let mut nearby = [last_chain.grown(); 3];
        nearby[1] = nearby[0].grown();
        nearby[2] = nearby[1].grown();
        let near_stones = board.occupied().grown().grown().grown();

        for &point in fast.empty_points() {
            let tactics = std::mem::take(&mut self.tactics[point]);
            if !board.is_legal(color, point) || fast.shape(point).is_eye_of(color) && tactics <= 0.0 {
                continue;
            }
            let mut wins = EVEN + tactics.max(0.0);
            let mut losses = EVEN + (-tactics).max(0.0);
            if fast.is_safe(point) {
                wins += nearby.iter().position(|ring| ring.contains(point)).map_or(0.0, |ring| NEARBY[ring]);
                wins += if fast.shape(point).is_urgent() { PATTERN } else { 0.0 };
            } else {
                losses += if fast.is_sacrifice(point) { SELF_ATARI / 3.0 } else { SELF_ATARI };
            }
            match (board.size().line_of(point), near_stones.contains(point)) {
                (1 | 2, false) => losses += 2.0 * OPEN_AREA,
                (3 | 4, false) => wins += OPEN_AREA,
                (1, true) if !fast.shape(point).is_urgent() => losses += EVEN,
                _ => {}
            }
            found(Move::Play(point), wins, losses);
        }
        found(Move::Pass, EVEN, PASS);
    }

    fn read_tactics(&mut self, fast: &PlayoutBoard) {
        let board = fast.board();
        let color = fast.to_move();
        for head in board.heads() {
            let liberties = board.liberties(head);
            let is_own = board.cell(head) == color.into();
            let weight = if board.chain_size(head) > 1 { 2.0 } else { 1.0 };
            match (liberties.count(), is_own) {
                (1, true) if self.ladders.is_doomed(board, head) => {
                    self.tactics[liberties.single()] -= FAILED_LADDER
                }
                (1, true) => {
                    let mut rescues = Points::NONE;
                    fast.add_rescues(head, &mut rescues);
                    for &point in rescues.as_slice() {
                        self.tactics[point] += RESCUE * weight;
                    }
                }
                (1, false) if self.ladders.is_doomed(board, head) => {
                    self.tactics[liberties.single()] += CAPTURE / 3.0
                }
                (1, false) => self.tactics[liberties.single()] += CAPTURE * weight,
                (2, false) => self.read_ladder_attacks(fast, head, liberties.pair(), weight),
                _ => {}
            }
        }
        if let Some(point) = fast.nakade_after_capture() {
            self.tactics[point] += NAKADE;
        }
    }

    fn read_ladder_attacks(&mut self, fast: &PlayoutBoard, prey: Point, ataris: [Point; 2], weight: f32) {
        for atari in ataris {
            if fast.is_safe(atari) && self.ladders.atari_works(fast.board(), prey, atari) {
                self.tactics[atari] += LADDER_ATTACK * weight;
            }
        }
    }
}
