//! What to look at next: every position once, then those around the moves that seem to lose most, then
//! the count beside the passes, and at last the reasons for the lessons.
//!
//! Single evaluations jitter by several points, and a false accusation is worse than a missed one.
//! The plan follows from the evaluations so far, so a review can be put down and taken up again.

use std::collections::BTreeSet;

use super::grading::{Assessment, ReviewedMove};
use super::lessons::{self, MOST_EXPLAINED};
use super::position_eval::{Ending, Evals, PositionId, fall};
use crate::go::{Color, Game, Move};

/// A move that seems to lose fewer points is not looked at again.
const WORTH_A_LOOK: f32 = 1.0;

/// How many glances the last look at a position is worth.
pub const DEEPEST: u32 = 16;

/// And each of the two searches that explain a move.
pub const EXPLAINING_EFFORT: u32 = 5;
pub const EXPLAINING_WORK: usize = 2 * EXPLAINING_EFFORT as usize;

/// A move, with the number of events before it.
type Played = (usize, (Color, Move));

/// A deeper look at the moves that seem worst.
struct Round {
    /// How many glances each position is worth.
    effort: u32,
    moves: usize,
}

impl Round {
    /// Two for each move, and some for the moves that a changed verdict brings under suspicion.
    fn positions(&self) -> usize {
        self.moves * 5 / 2
    }
}

/// Positions that are to be treated alike, the most urgent first.
pub struct Batch {
    pub positions: Vec<PositionId>,
    pub work: Work,
    /// How many glances' worth of searching is left, at most.
    pub work_left: usize,
}

#[derive(Clone, Copy)]
pub enum Work {
    /// With the effort of so many glances.
    Search(u32),
    Count,
    /// The move that was played there.
    Explain,
}

pub struct Plan {
    /// Handicap stones that come as moves, and the passes between them.
    set_up: Vec<Played>,
    moves: Vec<Played>,
    /// Whether the last of them is the second of two passes.
    is_passed_out: bool,
    rounds: [Round; 2],
}

fn around(&(events, (color, _)): &Played) -> [PositionId; 2] {
    [(events, color), (events + 1, !color)]
}

fn distinct(positions: impl Iterator<Item = PositionId>) -> Vec<PositionId> {
    let mut seen = BTreeSet::new();
    positions.filter(|&position| seen.insert(position)).collect()
}

impl Plan {
    pub fn new(game: &Game) -> Plan {
        let moves =
            game.events().iter().enumerate().filter_map(|(index, event)| Some((index, event.as_move()?)));
        let handicap_events = game.handicap_events();
        let (set_up, moves): (Vec<Played>, Vec<Played>) = moves.partition(|mv| mv.0 < handicap_events);
        Plan {
            rounds: [
                Round { effort: 5, moves: (moves.len() / 8).max(12) },
                Round { effort: DEEPEST, moves: 8 },
            ],
            is_passed_out: game.passes().end_game(),
            set_up,
            moves,
        }
    }

    /// The position once the handicap is on the board.
    fn start(&self) -> Option<PositionId> {
        self.set_up.last().map(|last| around(last)[1])
    }

    fn ends_game(&self, index: usize) -> bool {
        self.is_passed_out && index + 1 == self.moves.len()
    }

    fn work_from(&self, round: usize) -> usize {
        self.rounds[round..].iter().map(|round| round.positions() * round.effort as usize).sum::<usize>()
            + 2 * MOST_EXPLAINED * EXPLAINING_WORK
    }

    pub fn share_done(&self, work_left: usize) -> f32 {
        (1.0 - work_left as f32 / (self.moves.len() + 1 + self.work_from(0)) as f32).max(0.0)
    }

    pub fn next(&self, evals: &Evals) -> Option<Batch> {
        let grading = self.glances(evals).or_else(|| self.deeper_look(evals)).or_else(|| self.counts(evals));
        grading.or_else(|| self.explanations(evals))
    }

    fn glances(&self, evals: &Evals) -> Option<Batch> {
        let all = self.start().into_iter().chain(self.moves.iter().flat_map(around));
        let positions = distinct(all.filter(|position| !evals.contains_key(position)));
        let work_left = positions.len() + self.work_from(0);
        (!positions.is_empty()).then_some(Batch { positions, work: Work::Search(1), work_left })
    }

    fn deeper_look(&self, evals: &Evals) -> Option<Batch> {
        let suspicion = |mv: &Played| fall(mv.1.0, around(mv).map(|position| &evals[&position]));
        let mut suspects: Vec<_> = self.moves.iter().map(|mv| (suspicion(mv), mv)).collect();
        suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
        let deepest = evals.values().map(|eval| eval.effort).max()?;
        self.rounds.iter().enumerate().filter(|(_, round)| round.effort >= deepest).find_map(
            |(index, round)| {
                let room = round
                    .positions()
                    .saturating_sub(evals.values().filter(|eval| eval.effort == round.effort).count());
                let worst = suspects.iter().take(round.moves).filter(|suspect| suspect.0 >= WORTH_A_LOOK);
                let shallow = worst
                    .flat_map(|suspect| around(suspect.1))
                    .filter(|position| evals[position].effort < round.effort);
                let positions = distinct(shallow.take(room));
                let work_left = room * round.effort as usize + self.work_from(index + 1);
                (!positions.is_empty()).then_some(Batch {
                    positions,
                    work: Work::Search(round.effort),
                    work_left,
                })
            },
        )
    }

    /// Around the passes that end the game, and around any other that would be blamed.
    fn counts(&self, evals: &Evals) -> Option<Batch> {
        let needs_count = |&(index, mv): &(usize, &Played)| {
            let is_blamed = || fall(mv.1.0, around(mv).map(|position| &evals[&position])) > 0.0;
            mv.1.1 == Move::Pass && (self.ends_game(index) || self.ends_game(index + 1) || is_blamed())
        };
        let beside_passes = self.moves.iter().enumerate().filter(needs_count).flat_map(|(_, mv)| around(mv));
        let positions =
            distinct(beside_passes.filter(|position| evals[position].ending == Ending::Unchecked));
        let work_left = positions.len() + self.work_from(self.rounds.len());
        (!positions.is_empty()).then_some(Batch { positions, work: Work::Count, work_left })
    }

    fn explanations(&self, evals: &Evals) -> Option<Batch> {
        let moves = self.graded(evals);
        let wanted = Color::BOTH.into_iter().flat_map(|color| lessons::unexplained(&moves, color));
        let positions: Vec<PositionId> = wanted.map(|mv| (mv.events, mv.color)).collect();
        let explained = moves.iter().filter(|mv| mv.explanation.is_some()).count();
        let work_left = (2 * MOST_EXPLAINED).saturating_sub(explained).max(positions.len()) * EXPLAINING_WORK;
        (!positions.is_empty()).then_some(Batch { positions, work: Work::Explain, work_left })
    }

    /// The moves up to the first that has not been looked at.
    pub fn graded(&self, evals: &Evals) -> Vec<ReviewedMove> {
        let set_up = self.set_up.iter().map(|played| Some((played, None, evals.get(&self.start()?)?)));
        let assessed = self.moves.iter().enumerate().map(|(index, played @ &(_, (color, mv)))| {
            let [before, after] = around(played).map(|position| evals.get(&position));
            Some((played, Some(Assessment::new(color, mv, [before?, after?], self.ends_game(index))), after?))
        });
        let numbered = (1..).zip(set_up.chain(assessed).map_while(|found| found));
        numbered
            .map(|(number, (&(events, (color, mv)), assessment, after))| ReviewedMove {
                number,
                color,
                mv,
                assessment,
                events,
                after: after.clone(),
                explanation: evals
                    .get(&(events, color))
                    .and_then(|before| before.explanation.as_deref().filter(|it| it.played == mv).cloned()),
            })
            .collect()
    }
}
