//! Choosing a move: say what the search should shun and how long it may take, and play what it finds.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use web_time::Instant;

use super::clock::{Allowance, SEARCH_SHARE};
use super::ending::Survey;
use super::habits::Habits;
use super::opponent::TEACHER_VISITS;
use super::{Engine, Evaluator};
use crate::analyzer::Means;
use crate::go::{Color, Compensation, Game, Komi, Move, Ruleset, Scoring};
use crate::judge::glance;
use crate::network::Network;
use crate::search::{Costs, Detail, Limits, Pace, Progress, Report, Restriction, Stop, Style};

/// With less time than this in hand, a glance stands in for the judge.
const TIME_TO_JUDGE: Duration = Duration::from_millis(2500);
/// An engine that was left waiting should not keep the processor busy for ever.
const LONGEST_PONDER: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Move(Move),
    Resign,
}

/// What is special about one call for a move.
#[derive(Default)]
pub struct Turn<'a> {
    /// Do not pass while the opponent has dead stones on the board.
    pub clean_up: bool,
    /// Answer at full skill, and do not resign.
    pub as_advice: bool,
    pub stop: Option<Stop>,
    pub restrictions: Vec<Restriction>,
    pub progress: Option<Progress<'a>>,
    pub detail: Detail,
}

impl Engine {
    /// The network that `choose` gives, unless playouts are to be used.
    pub(super) fn guide(&self, choose: impl FnOnce(&Engine) -> Arc<Network>) -> Option<Arc<Network>> {
        (self.config.evaluator == Evaluator::Network).then(|| choose(self))
    }

    fn search(
        &mut self,
        network: Option<Arc<Network>>,
        game: &Game,
        color: Color,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        let limits = Limits { style: Style { profile: self.profile, ..limits.style }, ..limits.clone() };
        self.analyzer.search(Means { network, seed: self.rng.random() }, game, color, &limits, progress)
    }

    /// Searches within the given limits alone, at full skill.
    pub(crate) fn analyze(&mut self, color: Color, limits: &Limits, progress: Option<Progress>) -> Report {
        self.search(self.guide(Engine::network), &self.game().clone(), color, limits, progress)
    }

    /// Thinks on the opponent's time, if the engine may and has just moved.
    pub(crate) fn ponder(&mut self, stop: Stop) {
        let has_use = self.config.ponder && self.config.rank().is_none();
        if has_use && self.awaits_reply && !self.game().is_over() && !stop() {
            let limits = Limits {
                deadline: Some(Instant::now() + LONGEST_PONDER),
                stop: Some(stop),
                ..Limits::default()
            };
            let color = self.game().to_move();
            let network = self.guide(|engine| engine.network_for_play(!color));
            self.search(network, &self.game_to_search(color, self.config.capture_dead), color, &limits, None);
        }
    }

    pub(crate) fn stop_pondering(&mut self) {
        self.awaits_reply = false;
    }

    /// Decides, carries the decision out, and charges the time to the clock.
    pub(crate) fn take_turn(&mut self, color: Color, turn: Turn) -> (Decision, Report) {
        let started = Instant::now();
        let allowance = self.allowance(self.clocks[color], self.game());
        let (decision, report) = self.decide(color, turn);
        match decision {
            Decision::Resign => self.resign(color),
            Decision::Move(mv) => self.awaits_reply = self.play(&[(color, mv)]).is_ok(),
        }
        if let (Some(clock), Some(allowance)) = (&mut self.clocks[color], allowance) {
            clock.save(allowance.target, started.elapsed());
            clock.spend(started.elapsed().saturating_add(self.config.lag).as_secs_f64());
        }
        (decision, report)
    }

    pub(crate) fn decide(&mut self, color: Color, turn: Turn) -> (Decision, Report) {
        let started = Instant::now();
        let allowance = self.allowance(self.clocks[color], self.game());
        let network = self.guide(|engine| {
            let network = if turn.as_advice { engine.network() } else { engine.network_for_play(color) };
            // Half of the limit, because a busy machine is slower than was measured.
            let time = allowance.map_or(Duration::MAX, |it| it.fair_share.min(it.limit / 2));
            engine.affordable(network, time)
        });
        let game = self.game_to_search(color, turn.clean_up || self.config.capture_dead);
        let is_hurried = turn.stop.as_ref().is_some_and(|stop| stop())
            || allowance.is_some_and(|allowance| allowance.limit < TIME_TO_JUDGE);
        let (survey, costs) = self.survey(&game, color, is_hurried);
        let limits = Limits {
            stop: turn.stop.clone(),
            restrictions: turn.restrictions,
            costs: Some(costs.into()),
            style: Style { detail: turn.detail, ..Style::default() },
            ..self.effort(started, allowance)
        };
        let report = match self.config.rank().filter(|_| !turn.as_advice) {
            Some(rank) => {
                let visits = Some(if self.config.teach {
                    TEACHER_VISITS
                } else {
                    Habits::of(rank, game.size()).visits()
                });
                let limits =
                    Limits { visits, deadline: allowance.and(limits.deadline), pace: None, ..limits };
                self.analyzer.search_afresh(&game, color, &limits, self.rng.random(), turn.progress)
            }
            None => self.search(network, &game, color, &limits, turn.progress),
        };
        if turn.as_advice {
            return (Decision::Move(report.best().mv), report);
        }
        let deadline = allowance.map(|allowance| started + allowance.limit.mul_f64(SEARCH_SHARE));
        let mv = self.pick(
            &game,
            &report,
            survey.settled,
            &Limits { deadline, stop: turn.stop, ..Limits::default() },
        );
        let threshold = self.config.resign_threshold;
        let resolve = self.config.resolve();
        let is_lost = self.despair.is_final(self.game(), color, report.best(), threshold, resolve);
        // A finished game is counted, not resigned.
        let resigns = is_lost && (mv != Move::Pass || survey.is_wide_open) && !turn.clean_up;
        (if resigns { Decision::Resign } else { Decision::Move(mv) }, report)
    }

    /// A glance will do, except where a pass would end the game: that is worth the judge's time.
    fn survey(&self, game: &Game, color: Color, is_hurried: bool) -> (Survey, Costs) {
        let is_judged = !is_hurried && game.last_move() == Some((!color, Move::Pass));
        let mut verdict = match is_judged {
            true => self.verdict(),
            false => glance(self.game(), color, &self.analyzer.shelf.built_in()),
        };
        verdict.dead = self.marked_dead.unwrap_or(verdict.dead);
        let survey = Survey::new(self.game(), &verdict);
        let small = self.config.params.ending_cost;
        let costs =
            if is_judged { survey.final_costs(game, color, small) } else { survey.costs(game, color, small) };
        (survey, costs)
    }

    /// How long a search that starts now may take, in a turn that began at `started`.
    fn effort(&self, started: Instant, allowance: Option<Allowance>) -> Limits {
        let visits = self.config.visits;
        let now = Instant::now();
        let Some(Allowance { target, longest, limit, .. }) = allowance else {
            let deadline = self.config.think_time().and_then(|time| now.checked_add(time));
            return Limits { visits, deadline, ..Limits::default() };
        };
        let longest = longest.filter(|_| visits.is_none());
        let deadline = (now + longest.unwrap_or(target)).min(started + limit.mul_f64(SEARCH_SHARE));
        Limits {
            visits,
            deadline: Some(deadline),
            pace: longest.map(|_| Pace { target }),
            ..Limits::default()
        }
    }

    /// Where stones must be captured to count as dead, the game is in effect a Tromp-Taylor one.
    fn game_to_search(&self, mover: Color, clean_up: bool) -> Game {
        let mut game = self.game().clone();
        if clean_up {
            game.chosen_komi = Komi::new(game.points_for_white(mover));
            game.rules = Ruleset {
                scoring: Scoring::AreaAsItStands,
                compensation: Compensation::Nothing,
                ..game.rules
            };
        }
        game
    }
}
