//! Relevance zones (Shih et al., 2022): the points that a proof depends on.
//!
//! A proof holds for every position that agrees with its own inside its zone. So if a move outside the zone is
//! refuted by it, all moves outside are, and reading never has to look at them.

use super::arena::{Arena, Bits, lowest};
use super::position::{Played, Position};
use crate::go::Color;

impl Position {
    /// With every chain in it whole and given a liberty, so that no move elsewhere can change the zone.
    pub fn closed(&self, arena: &Arena, mut zone: Bits) -> Bits {
        let empty = self.empty(arena);
        for color in Color::BOTH {
            for (chain, around) in arena.parts(zone, self.stones[color]) {
                zone |= chain;
                if chain & arena.ground[color] == 0 && around & empty & zone == 0 {
                    zone |= lowest(around & empty);
                }
            }
        }
        zone
    }

    /// The zone in which this move has the same effect, and the proof after it holds.
    pub fn zone_before(&self, arena: &Arena, index: usize, played: &Played, zone_after: Bits) -> Bits {
        let mut zone = zone_after | 1 << index;
        if played.captured != 0 {
            zone |= played.captured | arena.around(played.captured) | arena.neighbors(index);
        }
        self.closed(arena, played.next.closed(arena, zone))
    }

    /// With what keeps a move on this point a suicide.
    pub fn with_suicide(&self, arena: &Arena, index: usize, mut zone: Bits) -> Bits {
        let point: Bits = 1 << index;
        let (own, sides) = arena.flood(point, self.stones[self.mover] | point);
        zone |= own | sides;
        let others = self.empty(arena) & !point;
        for (chain, around) in arena.parts(sides, self.stones[!self.mover]) {
            zone |= chain;
            if chain & arena.ground[!self.mover] == 0 && around & others & zone == 0 {
                zone |= lowest(around & others);
            }
        }
        zone
    }
}
