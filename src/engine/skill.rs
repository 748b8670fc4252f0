//! Playing below full strength, in the way that people do.
//!
//! A weaker player reads only some of the time, and otherwise plays what looks natural. So the
//! engine either takes the search's move, or draws one by how natural it looks and ignores what the
//! search found. The weakest also overlook the most obvious move altogether.

use std::fmt;
use std::str::FromStr;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::go::{Game, Move, PointSet};
use crate::search::{Candidate, Report};

/// How well the engine plays, from 1 to 10. At 10 it holds nothing back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(pub(super) u8);

struct Habits {
    /// The share of moves that are read out.
    reads: f64,
    /// Above one, unlikely moves are drawn more often than they deserve.
    temperature: f32,
    /// How often the most natural move is not even seen.
    overlooks: f64,
}

#[rustfmt::skip]
const HABITS: [Habits; 9] = [
    Habits { reads: 0.0, temperature: 2.2, overlooks: 0.3 },
    Habits { reads: 0.0, temperature: 1.8, overlooks: 0.15 },
    Habits { reads: 0.0, temperature: 1.5, overlooks: 0.05 },
    Habits { reads: 0.0, temperature: 1.22, overlooks: 0.0 },
    Habits { reads: 0.15, temperature: 1.05, overlooks: 0.0 },
    Habits { reads: 0.3, temperature: 0.9, overlooks: 0.0 },
    Habits { reads: 0.45, temperature: 0.75, overlooks: 0.0 },
    Habits { reads: 0.65, temperature: 0.6, overlooks: 0.0 },
    Habits { reads: 0.85, temperature: 0.5, overlooks: 0.0 },
];

/// No more than this many of the most natural moves are drawn from.
const BREADTH: usize = 12;

impl Skill {
    /// `None` outside 1 to 10.
    pub fn new(skill: u8) -> Option<Skill> {
        (1..=10).contains(&skill).then_some(Skill(skill))
    }

    /// Picks a move, though never one on `settled` points that the search did not choose itself.
    pub(super) fn choose<'a>(
        self,
        game: &Game,
        report: &'a Report,
        settled: PointSet,
        rng: &mut impl Rng,
    ) -> &'a Candidate {
        let best = report.best();
        let Some(habits) = HABITS.get(usize::from(self.0) - 1) else { return best };
        if best.mv == Move::Pass || rng.random_bool(habits.reads) {
            return best;
        }
        let is_in_view = |candidate: &&Candidate| {
            candidate.mv == best.mv || is_plausible(game, report, candidate, settled)
        };
        let mut in_view: Vec<&Candidate> = report.candidates.iter().filter(is_in_view).collect();
        in_view.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        in_view.truncate(BREADTH);
        let seen = &in_view[usize::from(rng.random_bool(habits.overlooks))..];
        seen.choose_weighted(rng, |candidate| candidate.prior.powf(habits.temperature.recip()))
            .map_or(best, |drawn| drawn)
    }
}

fn is_plausible(game: &Game, report: &Report, candidate: &Candidate, settled: PointSet) -> bool {
    let (board, color) = (game.board(), report.color);
    candidate.mv.point().is_some_and(|point| {
        let touches_stone = point.neighbors().iter().any(|&p| board.cell(p).color().is_some());
        let is_in_contact = point.surroundings().iter().any(|&p| board.cell(p) == (!color).into());
        let fills_eye = board.empty_neighbors(point) == 0 && !is_in_contact;
        let is_idle_on_edge = board.size().line_of(point) == 1 && !(touches_stone && is_in_contact);
        !settled.contains(point)
            && !fills_eye
            && !is_idle_on_edge
            && board.liberties_after::<2>(color, point) == 2
    })
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Skill, String> {
        text.parse().ok().and_then(Skill::new).ok_or_else(|| "expected a number from 1 to 10".into())
    }
}
