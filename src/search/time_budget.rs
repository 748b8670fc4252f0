//! How long a search under a clock goes on: less for a clear move, and more for a hard one.

use std::time::Duration;

use super::report::Candidate;

/// A move is hard while the runner-up has this share of the favourite's visits.
const CLOSE_RACE: f32 = 0.6;

/// The search's deadline says how far it may go beyond the target.
#[derive(Clone, Copy, Debug)]
pub struct TimeBudget {
    pub target: Duration,
}

impl TimeBudget {
    pub(super) fn next_look(self, elapsed: Duration) -> Duration {
        (elapsed + self.target / 20).max(self.target / 2)
    }

    /// `visits` are those that `elapsed` has brought, and the first candidate is the best.
    pub(super) fn is_enough(self, elapsed: Duration, visits: u64, candidates: &[Candidate]) -> bool {
        let mut visited = candidates.iter().map(|candidate| candidate.visits as f32);
        let best = visited.next().unwrap_or(0.0);
        let rival = visited.fold(0.0, f32::max);
        match self.target.checked_sub(elapsed) {
            Some(left) => left <= elapsed && best - rival > visits as f32 * left.div_duration_f32(elapsed),
            None => rival <= CLOSE_RACE * best,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Move;
    use crate::search::value::Value;

    fn is_enough(seconds: u64, visits: [u32; 2]) -> bool {
        let candidates = visits.map(|visits| Candidate {
            visits,
            ..Candidate::untried(Move::Pass, 0.5, Value::default(), Default::default())
        });
        TimeBudget { target: Duration::from_secs(10) }.is_enough(
            Duration::from_secs(seconds),
            100 * seconds,
            &candidates,
        )
    }

    #[test]
    fn a_move_that_cannot_be_overtaken_ends_the_search_from_half_of_the_target_on() {
        assert!(!is_enough(4, [90_000, 0]));
        assert!(is_enough(5, [90_000, 0]));
        assert!(!is_enough(6, [490, 110]));
        assert!(is_enough(6, [510, 90]));
    }

    #[test]
    fn only_a_close_race_goes_beyond_the_target() {
        assert!(is_enough(11, [800, 300]));
        assert!(!is_enough(11, [600, 500]));
        assert!(!is_enough(11, [300, 800]));
    }
}
