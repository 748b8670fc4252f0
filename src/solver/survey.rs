//! Which stones of a problem may be the ones at stake.

use std::cmp::Reverse;

use super::layout::{Layout, chains, grown_by};
use crate::go::{ByColor, Color, PointMap, PointSet};

const MOST_TARGETS: usize = 5;
/// A chain is at stake if its ownership depends this much on who moves first.
const AT_STAKE: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub stones: PointSet,
    pub defender: Color,
    /// Whether it is all of an enclosed group, and not a part that can be cut off.
    pub is_group: bool,
}

/// What searches for either player make of a problem's stones.
pub struct Survey<'a> {
    pub layout: &'a Layout,
    /// Black's, for each player moving first.
    pub ownership: ByColor<PointMap<f32>>,
}

impl Survey<'_> {
    /// How surely a player keeps these stones, when moving first and when the opponent does.
    pub fn prospects(&self, color: Color, stones: PointSet) -> [f32; 2] {
        [color, !color].map(|first| self.ownership[first].mean_for(color, stones))
    }

    /// The likeliest first.
    pub fn targets(&self, site: PointSet) -> Vec<Target> {
        let board = self.layout.game.board();
        let mut targets = self.groups(site);
        for (defender, stones) in chains(board, site) {
            let [best, worst] = self.prospects(defender, stones);
            let is_short = stones.first().is_some_and(|stone| board.liberties(stone).count() <= 2);
            let is_in_danger =
                best - worst > AT_STAKE || is_short && worst < 0.5 && self.layout.open.overlaps(stones);
            let may_be_cut_off = stones.len() >= 3
                && !self.layout.open.overlaps(stones)
                && self.has_friends_near(defender, site);
            if (is_in_danger || may_be_cut_off) && targets.iter().all(|group| group.stones != stones) {
                targets.push(Target { stones, defender, is_group: false });
            }
        }
        if targets.is_empty() {
            targets = self.short_chains(site);
        }
        targets.sort_by(|a, b| self.interest(b).total_cmp(&self.interest(a)));
        targets.truncate(MOST_TARGETS);
        targets
    }

    /// The largest first. A network may see no danger in a net, a squeeze or a snapback.
    pub fn short_chains(&self, site: PointSet) -> Vec<Target> {
        let board = self.layout.game.board();
        let short =
            chains(board, site).filter(|(_, stones)| (stones.grown() & board.empty_points()).len() <= 3);
        let mut targets: Vec<Target> =
            short.map(|(defender, stones)| Target { stones, defender, is_group: false }).collect();
        targets.sort_by_key(|target| Reverse(target.stones.len()));
        targets
    }

    fn has_friends_near(&self, color: Color, site: PointSet) -> bool {
        let own = site & self.layout.game.board().stones(color);
        let enclosed = own - self.layout.open;
        grown_by(enclosed, 2, self.layout.game.board().empty_points())
            .grown()
            .overlaps(own & self.layout.open)
    }

    /// A named stone stands for its chain, and for the enclosed group that this is the heart of.
    pub fn named(&self, stones: PointSet) -> Vec<Target> {
        let board = self.layout.game.board();
        let defender = if stones.overlaps(board.stones(Color::Black)) { Color::Black } else { Color::White };
        let stones = stones.flood_into(board.stones(defender));
        let mut groups = self.groups(board.stones(defender));
        groups.retain(|group| (stones - group.stones).is_empty());
        let chains = Target { stones, defender, is_group: groups.iter().any(|group| group.stones == stones) };
        groups.retain(|group| group.stones != stones);
        // If the group is settled, the chain may still be cut off from it.
        groups.into_iter().chain([chains]).collect()
    }

    /// Enclosed chains of one colour whose liberties touch.
    fn groups(&self, site: PointSet) -> Vec<Target> {
        let board = self.layout.game.board();
        let of_color = |defender: Color| {
            let enclosed = (site & board.stones(defender)) - self.layout.open;
            let linked = enclosed | (enclosed.grown() & board.empty_points());
            linked.regions().map(move |area| Target { stones: area & enclosed, defender, is_group: true })
        };
        Color::BOTH.into_iter().flat_map(of_color).collect()
    }

    /// About how many stones change hands. A network that misses the point of a problem sees none do so.
    pub fn interest(&self, target: &Target) -> f32 {
        let [best, worst] = self.prospects(target.defender, target.stones);
        let doubt = 1.0 - (best + worst).abs() / 2.0;
        let size = target.stones.len() as f32 + f32::from(target.is_group);
        // Stones in the open are seldom what a diagram is about, however a network doubts them.
        let size = if self.layout.is_diagram && self.layout.open.overlaps(target.stones) {
            size / 4.0
        } else {
            size
        };
        size * ((best - worst).max(0.0) + 0.4 * doubt + 0.3 * f32::from(target.is_group))
    }
}
