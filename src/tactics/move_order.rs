//! Which moves of a fight to read first. Nothing here can change what is proved, only how soon.

use super::arena::{Arena, Bits, MOST_POINTS, has_several};
use super::position::{Played, Position};
use super::verdict::Room;
use crate::go::{ByColor, Color};

/// How far a move's record goes towards each new result.
const LEARNING_RATE: f32 = 0.1;
/// What a perfect record is worth, and having refuted the last move before.
const RECORD_WORTH: f32 = 8.0;
const REPLY_WORTH: f32 = 3.5;

/// For each point of the arena, and last for the pass.
pub type Ratings = [f32; MOST_POINTS + 1];

/// How often each move has won of late, and which reply last refuted it.
pub struct History {
    wins: ByColor<Ratings>,
    replies: ByColor<[u8; MOST_POINTS + 1]>,
}

impl Default for History {
    fn default() -> History {
        History {
            wins: ByColor::from_fn(|_| [0.0; MOST_POINTS + 1]),
            replies: ByColor::from_fn(|_| [u8::MAX; MOST_POINTS + 1]),
        }
    }
}

impl History {
    /// `winner` has beaten the move before it. `tried` are those that were read without success.
    pub fn record(&mut self, mover: Color, last: usize, winner: usize, tried: impl Iterator<Item = usize>) {
        let wins = &mut self.wins[mover];
        wins[winner] += LEARNING_RATE * (1.0 - wins[winner]);
        for index in tried {
            wins[index] -= LEARNING_RATE * (1.0 + wins[index]);
        }
        self.replies[mover][last] = winner as u8;
    }

    pub fn rating(&self, mover: Color, last: usize, index: usize) -> f32 {
        RECORD_WORTH * self.wins[mover][index]
            + REPLY_WORTH * f32::from(usize::from(self.replies[mover][last]) == index)
    }
}

/// What makes the moves of one position look good or bad.
pub struct Shape<'a> {
    arena: &'a Arena,
    position: &'a Position,
    room: &'a Room,
    /// The points that could become the defender's eyes.
    eye_space: Bits,
    /// The last liberties of each player's chains, and the last two.
    ataris: ByColor<Bits>,
    near_ataris: ByColor<Bits>,
    target_liberties: Bits,
}

impl<'a> Shape<'a> {
    pub fn new(arena: &'a Arena, position: &'a Position, room: &'a Room) -> Shape<'a> {
        let empty = position.empty(arena);
        let own = position.stones[position.defender];
        let mut shape = Shape {
            arena,
            position,
            room,
            eye_space: room.inner & !own,
            ataris: ByColor::default(),
            near_ataris: ByColor::default(),
            target_liberties: 0,
        };
        for color in Color::BOTH {
            for (chain, around) in arena.parts(room.points, position.stones[color]) {
                let liberties = around & empty;
                match liberties.count_ones() {
                    _ if chain & arena.ground[color] != 0 => {}
                    1 => shape.ataris[color] |= liberties,
                    2 => shape.near_ataris[color] |= liberties,
                    _ => {}
                }
                if chain & position.target != 0 {
                    shape.target_liberties |= liberties;
                }
            }
        }
        shape
    }

    pub fn rate_pass(&self) -> f32 {
        1.0
    }

    /// The weights are those with which book problems took the fewest positions to read.
    pub fn rate(&self, index: usize, played: &Played) -> f32 {
        let Shape { arena, position, .. } = *self;
        let mover = position.mover;
        let point: Bits = 1 << index;
        let sides = arena.neighbors(index);
        let is = |points: Bits| f32::from(points & point != 0);
        let (chain, around) = arena.flood(point, played.next.stones[mover]);
        let is_safe = chain & arena.ground[mover] != 0;
        let is_self_atari = !is_safe && !has_several(around & played.next.empty(arena));
        let eye_sides = (sides & self.eye_space).count_ones() as f32;

        let mut rating =
            4.0 * is(self.room.points) + 2.0 * is(self.ataris[!mover]) + is(self.near_ataris[!mover]);
        rating += 1.5 * f32::from(has_several(played.captured));
        if is_self_atari {
            rating -= if has_several(chain) { 5.5 } else { 3.0 };
        } else {
            rating += 2.0 * is(self.ataris[mover]);
        }
        if mover == position.defender {
            let fills_eye = sides & !position.stones[mover] == 0;
            rating += 2.8 * eye_sides + is(self.target_liberties) + 1.5 * f32::from(is_safe);
            rating - 5.0 * f32::from(fills_eye) - 0.5 * is(self.eye_space)
        } else {
            // A stone that cannot be captured spoils every eye beside it for good.
            rating += eye_sides * if is_safe { 5.2 } else { 1.2 };
            let pressure = 0.5 + 5.0 / self.target_liberties.count_ones().max(1) as f32;
            rating + pressure * is(self.target_liberties) + 0.5 * is(self.eye_space)
        }
    }
}
