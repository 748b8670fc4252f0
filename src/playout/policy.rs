//! Picks a playout's next move: an answer to the last one if there is any, else a random one.

use rand::Rng;

use super::board::PlayoutBoard;
use super::masks::{mask, selected};
use super::tactics::Points;
use crate::go::{Move, Point};

// Chances out of 256. A rule that always fired would make playouts repeat the same mistake.
const ATARI_CHANCE: u8 = 235;
const NAKADE_CHANCE: u8 = 230;
const LIBERTY_FIGHT_CHANCE: u8 = 150;
const PATTERN_CHANCE: u8 = 240;

/// All the randomness that one move needs, drawn at once.
#[derive(Clone, Copy)]
struct Dice(u64);

impl Dice {
    fn allows(self, die: u32, chance: u8) -> bool {
        ((self.0 >> (8 * die)) as u8) < chance
    }

    fn below(self, count: usize) -> usize {
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    fn pick(self, moves: &Points) -> Option<Point> {
        moves.as_slice().get(self.below(moves.as_slice().len())).copied()
    }
}

#[inline(always)]
pub fn choose(board: &PlayoutBoard, rng: &mut impl Rng) -> Move {
    let dice = Dice(rng.next_u64());
    let answer = board.last_move().and_then(|last| answer(board, last, dice));
    answer.or_else(|| anywhere(board, dice)).map_or(Move::Pass, Move::Play)
}

#[inline(always)]
fn answer(fast: &PlayoutBoard, last: Point, dice: Dice) -> Option<Point> {
    let board = fast.board();
    let color = fast.to_move();
    let sides = last.neighbors();
    let mut moves = Points::NONE;

    let chains = board.sides(last);
    let own_with =
        |count| mask(chains, |(cell, liberties)| (cell == color.into()) & (liberties.count() == count));
    let in_atari = own_with(1);
    let last_liberties = board.liberties(last);
    if (in_atari != 0 || last_liberties.count() == 1) && dice.allows(0, ATARI_CHANCE) {
        if last_liberties.count() == 1 && board.ko().is_none() {
            return Some(last_liberties.single());
        }
        for stone in selected(sides, in_atari) {
            fast.add_rescues(stone, &mut moves);
        }
        if let Some(point) = dice.pick(&moves) {
            return Some(point);
        }
    }

    let around = last.surroundings();
    let shapes = fast.shapes_around(last);
    let enclosed = shapes.enclosed_against(color);
    if enclosed != 0 && dice.allows(1, NAKADE_CHANCE) {
        let vital = fast.nakade_after_capture();
        if let Some(point) =
            vital.or_else(|| selected(around, enclosed).find_map(|p| fast.middle_of_three(p)))
        {
            return Some(point);
        }
    }

    let short = own_with(2);
    if ((short != 0) | (last_liberties.count() == 2)) & dice.allows(2, LIBERTY_FIGHT_CHANCE) {
        if last_liberties.count() == 2 {
            fast.add_liberty_fights(last, &mut moves);
        }
        for stone in selected(sides, short) {
            fast.add_liberty_fights(stone, &mut moves);
        }
        if let Some(point) = dice.pick(&moves) {
            return Some(point);
        }
    }

    pick_safe(fast, around, if dice.allows(3, PATTERN_CHANCE) { shapes.urgent() } else { 0 }, dice)
}

/// A random safe point among those that `mask` selects.
#[inline(always)]
fn pick_safe(board: &PlayoutBoard, points: [Point; 8], mut mask: u32, dice: Dice) -> Option<Point> {
    /// For each mask, the places of its set bits, then their number.
    static SET_BITS: [[u8; 9]; 256] = {
        let mut table = [[0; 9]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let mask = index / 8;
            let place = index % 8;
            if mask >> place & 1 != 0 {
                table[mask][table[mask][8] as usize] = place as u8;
                table[mask][8] += 1;
            }
            index += 1;
        }
        table
    };
    while mask != 0 {
        let places = &SET_BITS[mask as usize % 256];
        let place = usize::from(places[dice.below(usize::from(places[8]))]) % 8;
        if board.is_safe(points[place]) {
            return Some(points[place]);
        }
        mask ^= 1 << place;
    }
    None
}

#[inline(always)]
fn anywhere(board: &PlayoutBoard, dice: Dice) -> Option<Point> {
    let points = board.empty_points();
    let mut index = dice.below(points.len());
    for _ in 0..points.len() {
        let point = points[index];
        if !board.shape(point).is_eye_of(board.to_move())
            && (board.is_safe(point) || board.is_sacrifice(point))
        {
            return Some(point);
        }
        index = if index + 1 == points.len() { 0 } else { index + 1 };
    }
    None
}
