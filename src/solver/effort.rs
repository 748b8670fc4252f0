//! How the solver's limits are shared out among searches and rounds of reading.

use std::time::Duration;

use crate::search::Limits;
use crate::tactics::Effort;

/// The most visits of a search that only has to find the stones at stake, or to rank moves that work.
const GLANCE_VISITS: u64 = 200;
/// Where visits are the limit, each is worth so many positions of reading.
const POSITIONS_PER_VISIT: u64 = 500;
/// The first round of reading. Each of the next is half as long again.
pub const FIRST_ROUND: u64 = 2000;

/// For a short search, with this share of the time that is left.
pub fn glance(limits: &Limits, share: f32) -> Limits {
    let visits = limits.visits.map_or(GLANCE_VISITS, |visits| visits.div_ceil(4).min(GLANCE_VISITS));
    Limits { visits: Some(visits), ..limits.with_share_of_time(share) }
}

/// Rounds of growing effort, until the limits are reached.
pub fn rounds(limits: &Limits) -> impl Iterator<Item = Effort<'_>> {
    let most = limits.visits.map_or(u64::MAX / 2, |visits| visits.saturating_mul(POSITIONS_PER_VISIT / 3));
    let sizes = std::iter::successors(Some(FIRST_ROUND), move |&size| {
        Some(size + size / 2).filter(|&size| size <= most)
    });
    sizes
        .enumerate()
        .take_while(|&(round, _)| round == 0 || limits.has_time_for(Duration::ZERO))
        .map(|(_, positions)| Effort { positions, limits })
}
