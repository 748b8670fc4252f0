//! When a search ends, and which moves it may look at.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::costs::MoveCosts;
use super::params::Params;
use super::time_budget::TimeBudget;
use crate::go::{Color, Move, PointSet};
use crate::network::Profile;

/// Visits are counted in 32 bits.
pub const MOST_VISITS: u64 = 2_000_000_000;
/// A longer think time stands for no limit.
pub const MOST_SECONDS: f64 = 86_400.0;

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
    pub(crate) allowed: MoveSet,
    pub depth: usize,
}

/// Says whether to stop thinking now.
pub type Stop = Arc<dyn Fn() -> bool + Send + Sync>;

/// When a search ends. With no limit at all, it runs for two billion visits.
#[derive(Clone, Default)]
pub struct Limits {
    /// New visits, not counting those kept from an earlier search.
    pub visits: Option<u64>,
    /// When to stop at the latest.
    pub deadline: Option<Instant>,
    pub(crate) time_budget: Option<TimeBudget>,
    /// Asked before every visit.
    pub stop: Option<Stop>,
    pub(crate) restrictions: Vec<Restriction>,
    pub(crate) costs: Option<Arc<MoveCosts>>,
    pub(crate) options: SearchOptions,
}

/// How a search is to go about it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchOptions {
    /// In place of the searcher's own.
    pub params: Option<Params>,
    /// Whom a human-style network imitates.
    pub profile: Profile,
    /// Whether each move is to have its own ownership.
    pub wants_move_ownership: bool,
}

impl Limits {
    /// Ends a search after so many new visits.
    pub fn visits(visits: u64) -> Limits {
        Limits { visits: Some(visits), ..Limits::default() }
    }

    /// Ends a search so long from now.
    pub fn time(time: Duration) -> Limits {
        Limits { deadline: Instant::now().checked_add(time), ..Limits::default() }
    }

    /// The same, but with only so much of the time that is left.
    pub(crate) fn with_share_of_time(&self, share: f32) -> Limits {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f32(share));
        Limits { deadline, ..self.clone() }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }

    pub(crate) fn has_time_for(&self, work: Duration) -> bool {
        !self.is_stopped() && self.deadline.is_none_or(|deadline| Instant::now() + work < deadline)
    }

    pub(crate) fn allowed(&self, color: Color, depth: usize) -> MoveSet {
        let in_force = self.restrictions.iter().filter(|rule| rule.color == color && depth < rule.depth);
        in_force.fold(MoveSet::ALL, |all, rule| MoveSet {
            pass: all.pass && rule.allowed.pass,
            ..all.keeping(rule.allowed.points)
        })
    }
}
