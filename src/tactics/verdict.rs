//! What is certain without reading on: a capture, two eyes, an escape, or no room for two eyes.

use super::arena::{Arena, Bits, each, has_several, lowest};
use super::position::Position;
use crate::go::{Color, LadderReader};

/// With more points that could be eyes, it is not worth looking for false ones.
const FEW_EYE_POINTS: u32 = 7;

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub winner: Color,
    /// What it depends on.
    pub zone: Bits,
}

/// The space that is left to the target.
pub struct Room {
    /// What the attacker's safe stones do not shut it out of.
    pub points: Bits,
    /// Those safe stones that bound it.
    pub walls: Bits,
    /// The points of it that no safe stone touches. The attacker can fill all others at leisure.
    pub inner: Bits,
}

impl Position {
    pub fn room(&self, arena: &Arena) -> Room {
        let ground = arena.ground[!self.defender];
        let (safe, beside_safe) = arena.flood(ground, self.stones[!self.defender]);
        let (points, around) = arena.flood(self.target, !safe);
        Room { points, walls: around & safe, inner: points & !beside_safe & !ground }
    }

    /// A target with `ample_liberties` counts as having got away.
    pub fn verdict(&self, arena: &Arena, room: &Room, ample_liberties: u32) -> Option<Verdict> {
        let attacker = !self.defender;
        let (winner, zone) = if self.target == 0 {
            (attacker, 0)
        } else if let Some(zone) = self.without_eyes(arena, room) {
            (attacker, zone)
        } else if let Some(escape) = self.escape(arena, ample_liberties) {
            escape
        } else {
            (self.defender, self.with_two_eyes(arena, room)?)
        };
        Some(Verdict { winner, zone: self.closed(arena, zone) })
    }

    /// Who wins, if the target has reached its ground or the open board.
    fn escape(&self, arena: &Arena, ample_liberties: u32) -> Option<(Color, Bits)> {
        let defender = self.defender;
        let empty = self.empty(arena);
        arena.parts(self.target, self.stones[defender]).find_map(|(chain, around)| {
            let liberties = around & empty;
            if chain & arena.ground[defender] & !arena.exits[defender] != 0 {
                Some((defender, chain))
            } else if chain & arena.exits[defender] != 0 && liberties.count_ones() < 2 {
                let is_caught = chain & self.target == self.target && self.is_caught_in_ladder(arena);
                Some((if is_caught { !defender } else { defender }, arena.all))
            } else {
                let is_out = chain & arena.exits[defender] != 0 || liberties.count_ones() >= ample_liberties;
                is_out.then_some((defender, chain | liberties))
            }
        })
    }

    /// On the real board.
    fn is_caught_in_ladder(&self, arena: &Arena) -> bool {
        let board = arena.board_with(self.stones);
        let prey = arena.point(self.target.trailing_zeros() as usize);
        let liberties = board.liberties(prey);
        let mut reader = LadderReader::default();
        match (liberties.count(), self.mover == self.defender) {
            (1, true) => reader.is_doomed(&board, prey),
            (1, false) => true,
            (2, false) => liberties.pair().into_iter().any(|atari| reader.atari_works(&board, prey, atari)),
            _ => false,
        }
    }

    /// Benson's test: the chains and their eyes, if some of the target lives even though its owner always passes.
    fn with_two_eyes(&self, arena: &Arena, room: &Room) -> Option<Bits> {
        let own = self.stones[self.defender];
        let empty = self.empty(arena);
        let space = room.points & !own;
        let open = space & !room.inner | space & empty & !arena.around(own & room.points);
        let mut enclosed = space & !arena.flood(open, space).0;
        let mut alive = own & room.points;
        while has_several(enclosed & empty) && alive & self.target != 0 {
            let mut two_eyed = arena.flood(arena.ground[self.defender], alive).0;
            let mut eyes = 0;
            for (chain, around) in arena.parts(alive, alive) {
                let vital = arena.parts(around, enclosed).filter(|(region, _)| region & empty & !around == 0);
                let (count, points) =
                    vital.fold((0, 0), |(count, points), (region, _)| (count + 1, points | region));
                if count >= 2 {
                    two_eyed |= chain;
                    eyes |= points;
                }
            }
            if two_eyed == alive {
                // Only what hangs together with the target matters.
                let zone = arena.flood(lowest(alive & self.target), alive | eyes).0;
                return Some(zone);
            }
            enclosed &= !arena.flood(arena.around(alive & !two_eyed), enclosed).0;
            alive = two_eyed;
        }
        None
    }

    /// The target's room and its walls, if at most one eye can be made there however often the defender moves.
    fn without_eyes(&self, arena: &Arena, room: &Room) -> Option<Bits> {
        let own = self.stones[self.defender];
        let mut eyes = room.inner & !own;
        if room.points & arena.ground[self.defender] != 0 || eyes.count_ones() > FEW_EYE_POINTS {
            return None;
        }
        // An eye is false if stones depend on it alone. Their capture must not leave room for another.
        while !self.is_one_eye(arena, eyes) {
            let rest = room.points & !eyes;
            let is_doomed = |&(part, around): &(Bits, Bits)| {
                let leaves_nothing = part & room.inner == 0 || part & self.target == self.target;
                leaves_nothing && (around & eyes).count_ones() == 1
            };
            eyes &= !arena.parts(rest, rest).find(is_doomed)?.1;
        }
        Some(room.walls | room.inner | self.target)
    }

    /// One point, two beside each other, or three with an attacker's stone in their middle.
    fn is_one_eye(&self, arena: &Arena, eyes: Bits) -> bool {
        let is_middle = |index: usize| eyes & !arena.neighbors(index) == 1 << index;
        match eyes.count_ones() {
            0 | 1 => true,
            2 => each(eyes).any(is_middle),
            3 => each(eyes & self.stones[!self.defender]).any(is_middle),
            _ => false,
        }
    }
}
