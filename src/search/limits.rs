//! When a search ends, and which moves it may look at.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::go::{Color, Move, PointSet};

/// Some points, and perhaps the pass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveSet {
    pub points: PointSet,
    pub pass: bool,
}

impl MoveSet {
    pub const ALL: MoveSet = MoveSet { points: PointSet::GRID, pass: true };

    pub fn contains(&self, mv: Move) -> bool {
        mv.point().map_or(self.pass, |point| self.points.contains(point))
    }

    pub fn insert(&mut self, mv: Move) {
        match mv {
            Move::Play(point) => self.points.insert(point),
            Move::Pass => self.pass = true,
        }
    }

    pub fn complement(self) -> MoveSet {
        MoveSet { points: PointSet::GRID - self.points, pass: !self.pass }
    }

    pub(super) fn keeping(self, points: PointSet) -> MoveSet {
        MoveSet { points: self.points & points, ..self }
    }
}

/// Holds a player to some moves during the first `depth` moves of every line.
#[derive(Clone, Debug)]
pub struct Restriction {
    pub color: Color,
    pub allowed: MoveSet,
    pub depth: usize,
}

/// Says whether to stop thinking now.
pub type Stop = Arc<dyn Fn() -> bool + Send + Sync>;

/// With no limit at all, a search runs for two billion visits.
#[derive(Clone, Default)]
pub struct Limits {
    /// New visits, not counting those kept from an earlier search.
    pub visits: Option<u64>,
    pub deadline: Option<Instant>,
    /// Asked before every visit.
    pub stop: Option<Stop>,
    pub restrictions: Vec<Restriction>,
    /// From zero up: evens out a network's odds at the root, so that more moves get a look.
    pub widening: f32,
}

impl Limits {
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }

    pub(super) fn has_time_for(&self, work: Duration) -> bool {
        !self.is_stopped() && self.deadline.is_none_or(|deadline| Instant::now() + work < deadline)
    }

    pub fn allowed(&self, color: Color, depth: usize) -> MoveSet {
        let in_force = self.restrictions.iter().filter(|rule| rule.color == color && depth < rule.depth);
        in_force.fold(MoveSet::ALL, |all, rule| MoveSet {
            pass: all.pass && rule.allowed.pass,
            ..all.keeping(rule.allowed.points)
        })
    }
}
