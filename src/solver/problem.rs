//! One problem from start to end: survey it, read its likely targets by turns, and answer for the one that is at stake.

use std::sync::Arc;

use rayon::prelude::*;

use super::answer::{Answerer, Case};
use super::effort::{FIRST_ROUND, glance, rounds};
use super::judgement::{Judge, Opinion};
use super::layout::{Layout, SAFE, chains_at, grown_by};
use super::question::Question;
use super::reading::{Grade, Reading};
use super::region::Breadth;
use super::solution::Solution;
use super::survey::{Survey, Target};
use super::window::Window;
use crate::analyzer::Analyzer;
use crate::go::{ByColor, Color, Event, Game, PointSet};
use crate::network::Network;
use crate::search::Limits;
use crate::system::memory;
use crate::tactics::{Effort, Position};

/// Of the time. The rest is for the first moves and the lines, or for the network if nothing is proved.
const READING_SHARE: f32 = 0.75;

/// A proved answer that gains so many points less than the network's move is taken to be about the wrong stones.
fn tolerated_shortfall(solution: &Solution) -> f32 {
    (2.0 + solution.target.len() as f32).min(10.0)
}

pub struct Problem<'a> {
    pub analyzer: &'a Analyzer,
    pub network: &'a Arc<Network>,
    pub layout: &'a Layout,
    /// With the moves that have been tried.
    pub game: &'a Game,
    pub question: &'a Question,
}

impl Problem<'_> {
    pub fn solve(&self, site: PointSet, movers: &[Color], limits: &Limits) -> Vec<Solution> {
        let posed = &self.layout.game;
        let area = site
            | grown_by(site - self.layout.open, 3, posed.board().empty_points())
            | grown_by(site, 1, posed.board().empty_points());
        let window = if self.layout.is_diagram {
            Window::around(site, posed.size())
        } else {
            Window::whole(posed.size())
        };
        let mut judge = Judge::new(self.analyzer, self.network, posed, window, area);
        let opinions = ByColor::from_fn(|first| judge.search(posed, first, None, &glance(limits, 0.1)));
        let ownership = ByColor::from_fn(|first| opinions[first].ownership.clone());
        let survey = Survey { layout: self.layout, ownership };
        let mut targets = if self.question.target.is_empty() {
            survey.targets(site)
        } else {
            survey.named(self.question.target)
        };
        // Moves that are tried answer to the stones that the problem was about.
        targets.drain(
            ..if self.question.moves_tried > 0 && !self.question.target.is_empty() {
                targets.len() - 1
            } else {
                0
            },
        );

        let mut solutions: Vec<Solution> = Vec::new();
        for (done, &mover) in movers.iter().enumerate() {
            let limits = limits.with_share_of_time(1.0 / (movers.len() - done) as f32);
            solutions.extend(self.answer(&survey, &mut judge, &targets, mover, &opinions[mover], &limits));
            // Both players are asked about the same stones.
            targets.retain(|target| solutions.iter().all(|solution| solution.target == target.stones));
        }
        solutions
    }

    fn memory(&self) -> usize {
        memory::for_search(self.analyzer.settings().memory_mb)
    }

    fn case(
        &self,
        survey: &Survey,
        judge: &Judge,
        target: &Target,
        mover: Color,
        breadth: Breadth,
    ) -> Option<Case> {
        let posed = &self.layout.game;
        let mut fight = survey.fight(target, breadth)?;
        let tried = &self.game.events()[posed.events().len()..];
        let played: PointSet =
            tried.iter().filter_map(Event::as_move).filter_map(|(_, mv)| mv.point()).collect();
        let board = self.game.board();
        // A stone that was captured may have been replaced, and is no longer the one that was asked about.
        fight.target = (fight.target & board.stones(fight.defender)) - played;
        fight.region |= chains_at(board, played) | (played.grown() & board.empty_points());
        let (prover, position) = fight.prover(board, self.memory() / 12)?;
        let ko = board.ko().filter(|ko| ko.0 == mover).map_or(0, |ko| prover.arena.bits(PointSet::of(ko.1)));
        let prover = prover.advised_by(judge.advisor(), judge.cost());
        Some(Case {
            target: *target,
            breadth,
            fight,
            reading: Reading::new(prover, Position { mover, ko, ..position }),
        })
    }

    /// A result that is good for the attacker may only mean that the region left out the wall's weaknesses. So the same
    /// is asked of a wider one, which takes over if it disagrees or confirms a kill. If nothing was at stake, it also does while in doubt.
    fn widen(&self, case: &mut Case, survey: &Survey, judge: &Judge, limits: &Limits) {
        let reading = &case.reading;
        let is_due = (reading.is_done() || reading.is_no_problem()) && reading.favours_attacker();
        if case.breadth != Breadth::Narrow || !is_due {
            return;
        }
        case.breadth = Breadth::Wide;
        let wide = self.case(survey, judge, &case.target, reading.start.mover, Breadth::Wide);
        let Some(mut wide) = wide.filter(|wide| wide.fight.region != case.fight.region) else { return };
        let effort = Effort {
            positions: (4 * reading.prover.work).max(10 * FIRST_ROUND),
            limits: &limits.with_share_of_time(0.5),
        };
        let is_same = if reading.attacks() {
            wide.reading.prover.wins(&wide.reading.claim(reading.least), effort)
        } else {
            None
        };
        let is_confirmed_kill = is_same == Some(true) && reading.least == Grade::Clean;
        if is_same == Some(false) || is_confirmed_kill || reading.is_no_problem() {
            // Fewer first moves may work there.
            if is_confirmed_kill && !reading.is_no_problem() {
                wide.reading.least = Grade::Clean;
                wide.reading.is_settled = Some(false);
            }
            *case = wide;
        }
    }

    /// A diagram is seldom printed to show that nothing can be done. So before that is the answer, the likeliest
    /// stones are read again with less taken for granted, and the opponent's other short chains are looked at.
    fn second_thoughts(&self, cases: &mut Vec<Case>, survey: &Survey, judge: &Judge) {
        let Some(first) = cases.first() else { return };
        let mover = first.reading.start.mover;
        let mut others = survey.short_chains(chains_at(self.game.board(), first.fight.region));
        others.retain(|other| {
            let is_new = cases.iter().all(|case| case.target.stones != other.stones);
            let is_lost = survey.prospects(other.defender, other.stones)[0] < -SAFE;
            is_new && !is_lost && other.defender != mover && other.stones.len() > 1
        });
        for case in cases.iter_mut().take(2) {
            let breadth =
                if case.reading.favours_attacker() { Breadth::Widest } else { Breadth::WithFriends };
            let again = self.case(survey, judge, &case.target, mover, breadth);
            if let Some(again) = again.filter(|again| !(again.fight.region - case.fight.region).is_empty()) {
                *case = again;
            }
        }
        if self.question.target.is_empty() {
            cases.extend(
                others.iter().filter_map(|other| self.case(survey, judge, other, mover, Breadth::Narrow)),
            );
        }
    }

    /// Reads the cases by turns, until the likeliest that may be a problem is done.
    fn read(&self, cases: &mut [Case], survey: &Survey, judge: &Judge, limits: &Limits) {
        for effort in rounds(limits) {
            for case in cases.iter_mut() {
                self.widen(case, survey, judge, limits);
            }
            let likeliest = cases.iter().position(|case| !case.reading.is_no_problem());
            for (place, case) in cases.iter_mut().enumerate() {
                case.reading.prover.set_memory(self.memory() / if Some(place) == likeliest { 2 } else { 16 });
            }
            let mut open: Vec<&mut Case> =
                cases.iter_mut().filter(|case| !case.reading.is_no_problem()).collect();
            if open.first().is_none_or(|case| case.reading.is_done()) {
                return;
            }
            let advance = |(rank, case): (usize, &mut &mut Case)| {
                case.reading.advance(Effort { positions: effort.positions >> (2 * rank), ..effort })
            };
            self.analyzer.pool().install(|| open.par_iter_mut().take(3).enumerate().for_each(advance));
        }
    }

    fn answer(
        &self,
        survey: &Survey,
        judge: &mut Judge,
        targets: &[Target],
        mover: Color,
        favourite: &Opinion,
        limits: &Limits,
    ) -> Option<Solution> {
        let mut cases: Vec<Case> = targets
            .iter()
            .filter_map(|target| self.case(survey, judge, target, mover, Breadth::Narrow))
            .collect();
        let is_named = !self.question.target.is_empty();
        // A true answer to a question that the problem does not seem to ask.
        let mut beside_the_point = None;
        let mut may_think_again = self.layout.is_diagram && self.question.moves_tried == 0;
        loop {
            self.read(&mut cases, survey, judge, &limits.with_share_of_time(READING_SHARE));
            let unsettled = cases.iter().position(|case| !case.reading.is_no_problem());
            if unsettled.is_none() && beside_the_point.is_some() {
                return beside_the_point;
            }
            if unsettled.is_none() && std::mem::take(&mut may_think_again) {
                self.second_thoughts(&mut cases, survey, judge);
                continue;
            }
            // If nothing is unsettled, the answer is about the likeliest stones, or about the very ones that were named.
            let place = unsettled.unwrap_or(if is_named { cases.len().saturating_sub(1) } else { 0 });
            let case = (place < cases.len()).then(|| cases.remove(place));
            let mut answerer = Answerer { judge, game: self.game };
            let solution = match case {
                Some(case) if case.reading.least > Grade::Failure || case.reading.is_graded() => {
                    answerer.proved(case, favourite, limits)
                }
                case => return Some(answerer.likely(case, *targets.first()?, survey, mover, limits)),
            };
            let has_rival = cases
                .iter()
                .any(|case| !case.reading.is_no_problem() && case.fight.ample_liberties.is_none());
            if is_named
                || !has_rival
                || answerer.shortfall(&solution, favourite, limits) < tolerated_shortfall(&solution)
            {
                return Some(solution);
            }
            beside_the_point.get_or_insert(solution);
        }
    }
}
