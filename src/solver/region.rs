//! Bounds the fight for a target: where moves are made, and whose the rest of the board is.

use super::layout::{SAFE, chains, chains_at, grown_by};
use super::survey::{Survey, Target};
use crate::go::{ByColor, Color, PointSet};
use crate::tactics::{Fight, MOST_POINTS, REVERSALS, enclosed_by};

/// An empty area of this size or less that the region cuts off becomes a part of it.
const LARGEST_POCKET: usize = 5;
/// In empty points.
const LARGEST_ENCLOSURE: usize = 48;
/// Stones in the open have got away with so many more liberties.
const LIBERTIES_TO_ESCAPE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    Narrow,
    /// With more room for the defender, and more of the wall open to attack. It takes much longer to read.
    Wide,
    /// With room around every weak chain of the wall, for a diagram whose target seems to be dead already.
    Widest,
    /// With the target's weak friends open to attack, for a diagram whose target seems to be alive already.
    WithFriends,
}

impl Breadth {
    /// How many empty points around a chain beside the target are a part of the fight. With none, the chain is safe.
    fn room_around(self, is_friend: bool, liberties: usize) -> usize {
        match (self, is_friend, liberties) {
            (Breadth::Widest, false, ..=3) => 3,
            (Breadth::Widest, false, 4) | (Breadth::WithFriends, true, ..=3) => 2,
            (Breadth::Wide | Breadth::Widest, _, ..=2) => 2,
            (Breadth::Wide, false, ..=4) | (_, _, ..=2) => 1,
            _ => 0,
        }
    }
}

impl Survey<'_> {
    /// `None` if it spreads too far to be read.
    pub fn fight(&self, target: &Target, breadth: Breadth) -> Option<Fight> {
        let board = self.layout.game.board();
        let Target { stones, defender, is_group } = *target;
        let is_in_the_open = self.layout.can_run(defender, stones);
        let is_wide = matches!(breadth, Breadth::Wide | Breadth::Widest);
        let reaches = if is_in_the_open || is_wide { [3, 2] } else { [2, 1] };
        let region = reaches
            .into_iter()
            .map(|reach| self.region(target, reach, breadth))
            .find(|region| region.len() <= MOST_POINTS)?;
        let liberties = (stones.grown() & board.empty_points()).len();
        let is_one_chain = stones.regions().count() == 1;
        Some(Fight {
            target: stones,
            defender,
            region,
            claimed: if is_in_the_open { ByColor::default() } else { self.claimed(target, region) },
            ample_liberties: is_in_the_open.then_some(liberties.max(2) + LIBERTIES_TO_ESCAPE),
            reversals: if is_one_chain && !is_group { REVERSALS } else { 0 },
        })
    }

    /// The defender's weak stones with `reach` empty points around them, and the attacker's that could be caught in turn.
    fn region(&self, target: &Target, reach: usize, breadth: Breadth) -> PointSet {
        let board = self.layout.game.board();
        let size = board.size();
        let empty = board.empty_points();
        let edge: PointSet = empty.iter().filter(|&point| size.line_of(point) == 1).collect();
        let mut taken = target.stones;
        let mut region = grown_by(grown_by(target.stones, reach, empty), 1, edge);
        // In a real game, all of a closed space is the target's to live in.
        let walls = self.layout.open & board.stones(!target.defender);
        let enclosure = target.stones.flood_into(PointSet::all(size) - walls);
        if !self.layout.is_diagram
            && (enclosure & empty).len() <= LARGEST_ENCLOSURE
            && !enclosure.overlaps(self.layout.open)
        {
            region |= enclosure;
        }
        loop {
            let beside = chains_at(board, region.grown()) - taken;
            let mut wider = region;
            for (color, chain) in chains(board, beside) {
                let liberties = chain.grown() & empty;
                let is_enclosed = !self.layout.open.overlaps(chain);
                let is_doubtful = self.prospects(color, chain)[1] < SAFE;
                let is_near = chain.overlaps((taken & board.stones(target.defender)).grown().grown());
                let is_friend = color == target.defender;
                let room = if is_near { breadth.room_around(is_friend, liberties.len()) } else { 0 };
                let steps = match is_friend {
                    true if is_enclosed => reach,
                    false if is_enclosed && is_doubtful => room.max(2),
                    _ if room > 0 => room,
                    _ => continue,
                };
                taken |= chain;
                wider |= grown_by(chain, steps.min(reach), empty);
            }
            if wider == region {
                break;
            }
            region = wider;
        }
        // The way to friends outside must be open to both.
        let friends =
            chains_at(board, grown_by(region, 1, empty).grown()) & (board.stones(target.defender) - region);
        region |= friends.grown() & empty & grown_by(region, 1, empty);
        for pocket in (empty - region).regions().filter(|pocket| pocket.len() <= LARGEST_POCKET) {
            if pocket.grown().overlaps(region & empty) {
                region |= pocket;
            }
        }
        region | (enclosed_by(board, region) - (self.layout.open & board.stones(target.defender)))
    }

    /// In a diagram, the empty points outside are the attacker's unless the defender's safe stones are nearer.
    fn claimed(&self, target: &Target, region: PointSet) -> ByColor<PointSet> {
        let board = self.layout.game.board();
        let outside = board.empty_points() - region;
        if !self.layout.is_diagram {
            let holds = |color: Color, point| color.sign() * self.ownership[!color][point] > SAFE / 2.0;
            return ByColor::from_fn(|color| outside.iter().filter(|&point| holds(color, point)).collect());
        }
        let attackers = board.stones(!target.defender) & self.layout.open;
        let friends = (board.stones(target.defender) & self.layout.open) - target.stones;
        let empty = board.empty_points();
        let nearer = (1..=3).map(|steps| grown_by(friends, steps, empty) - grown_by(attackers, steps, empty));
        let held = nearer.fold(PointSet::EMPTY, |all, points| all | points) & outside;
        ByColor::from_fn(|color| if color == target.defender { held } else { outside - held })
    }
}
