//! A moment of a fight, and the rules by which it goes on.

use super::arena::{Arena, Bits, each, has_several};
use crate::go::life::LARGEST_NAKADE;
use crate::go::{ByColor, Color};

/// What the defender is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Not to be captured. A seki or an endless repetition will do.
    Survival,
    /// Two eyes, or a connection to safe stones.
    Life,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub stones: ByColor<Bits>,
    /// The attacker must capture all of these stones. Those that have been captured are gone from it.
    pub target: Bits,
    /// The point where the mover may not take a ko back, if any.
    pub ko: Bits,
    pub mover: Color,
    pub defender: Color,
    pub goal: Goal,
    /// How often each player may take a ko back at once, as if after a threat elsewhere.
    pub threats: ByColor<u8>,
    /// How often whoever captures a small target becomes the target: a snapback takes two.
    pub reversals: u8,
}

/// A position after a stone was played.
pub struct Played {
    pub next: Position,
    pub captured: Bits,
}

impl Position {
    pub fn occupied(&self) -> Bits {
        self.stones[Color::Black] | self.stones[Color::White]
    }

    pub fn empty(&self, arena: &Arena) -> Bits {
        arena.all & !self.occupied()
    }

    /// The player who wins if the fight goes nowhere.
    pub fn holder(&self) -> Color {
        if self.goal == Goal::Survival { self.defender } else { !self.defender }
    }

    /// The other player gains nothing by a pass, but for lifting a ko ban.
    pub fn may_pass(&self) -> bool {
        self.mover == self.holder() || self.ko != 0
    }

    pub fn passed(&self) -> Position {
        Position { mover: !self.mover, ko: 0, ..*self }
    }

    pub fn is_banned(&self, index: usize) -> bool {
        self.ko == 1 << index && self.threats[self.mover] == 0
    }

    /// Whether the chain at `stone` has no liberty, and does not touch its ground.
    fn smothered(&self, arena: &Arena, color: Color, stone: Bits) -> Option<Bits> {
        let empty = self.empty(arena);
        let mut chain = 0;
        let mut front = stone;
        while front != 0 {
            let around = arena.around(front);
            if around & empty != 0 || front & arena.ground[color] != 0 {
                return None;
            }
            chain |= front;
            front = around & self.stones[color] & !chain;
        }
        Some(chain)
    }

    /// `None` for a suicide. The point must be empty, and not banned.
    pub fn play(&self, arena: &Arena, index: usize) -> Option<Played> {
        let mover = self.mover;
        let stone: Bits = 1 << index;
        let sides = arena.neighbors(index);
        let mut next = self.passed();
        next.stones[mover] |= stone;
        let mut captured = 0;
        for side in each(sides & self.stones[!mover]) {
            captured |= next.smothered(arena, !mover, 1 << side).unwrap_or(0);
        }
        if captured == 0 {
            return next.smothered(arena, mover, stone).is_none().then_some(Played { next, captured });
        }
        next.stones[!mover] &= !captured;
        next.target &= !captured;
        next.threats[mover] -= u8::from(self.ko == stone);
        if !has_several(captured) && sides & !self.stones[!mover] == 0 && stone & arena.ground[mover] == 0 {
            next.ko = captured;
        }
        // The attacker can wait with that ko until there are no threats left.
        if mover == self.defender && arena.bent_fours.contains(&captured) {
            next.threats[mover] = 0;
        }
        if next.target == 0 && self.reversals > 0 && captured.count_ones() as usize <= LARGEST_NAKADE {
            next = Position { target: stone, defender: mover, reversals: self.reversals - 1, ..next };
        }
        Some(Played { next, captured })
    }

    pub fn key(&self) -> u64 {
        let Position { mover, defender, goal, threats, reversals, .. } = *self;
        let ko = self.ko.trailing_zeros() as u8;
        let [black, white] = Color::BOTH.map(|color| threats[color]);
        let rest =
            u64::from_le_bytes([mover as u8, defender as u8, goal as u8, black, white, reversals, ko, 1]);
        let sets = [self.stones[Color::Black], self.stones[Color::White], self.target];
        let words = sets.into_iter().flat_map(|set| [set as u64, (set >> 64) as u64]);
        words.fold(mixed(rest), |key, word| mixed(key ^ word))
    }
}

/// Every bit of the result depends on every bit of the word.
fn mixed(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
