//! Choosing a move: search, then decide whether to play what it found, pass or resign.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::RngExt;

use super::clock::Allowance;
use super::ending::{self, Survey};
use super::{Engine, Evaluator};
use crate::analyzer::Means;
use crate::go::{Color, Compensation, Game, Komi, Move, PointSet, Ruleset, Scoring};
use crate::judge::Verdict;
use crate::network::Network;
use crate::search::{Candidate, Detail, Limits, MoveSet, Progress, Report, Restriction, Stop, Style};

/// With less time than this in hand, the search's own view of dead stones stands in for the judge.
const TIME_TO_JUDGE: Duration = Duration::from_secs(2);
/// An engine that was left waiting should not keep the processor busy for ever.
const LONGEST_PONDER: Duration = Duration::from_secs(600);
const SECOND_LOOK_VISITS: u64 = 2000;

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

/// One decision in the making.
struct Deliberation {
    network: Option<Arc<Network>>,
    /// The game as the search should count it.
    game: Game,
    color: Color,
    clean_up: bool,
    limits: Limits,
    /// What a second, shorter search may take.
    second_look: Option<Duration>,
    /// When the clock is in danger.
    last_moment: Option<Instant>,
}

impl Engine {
    /// The network that `choose` gives, unless playouts are to be used.
    fn guide(&self, choose: impl FnOnce(&Engine) -> Arc<Network>) -> Option<Arc<Network>> {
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
        if self.config.ponder && self.awaits_reply && !self.game().is_over() && !stop() {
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
        let (decision, report) = self.decide(color, turn);
        match decision {
            Decision::Resign => self.resign(color),
            Decision::Move(mv) => self.awaits_reply = self.play(&[(color, mv)]).is_ok(),
        }
        let spent = started.elapsed().saturating_add(self.config.lag);
        self.clocks[color].iter_mut().for_each(|clock| clock.spend(spent.as_secs_f64()));
        (decision, report)
    }

    pub(crate) fn decide(&mut self, color: Color, mut turn: Turn) -> (Decision, Report) {
        let network = self
            .guide(|engine| if turn.as_advice { engine.network() } else { engine.network_for_play(color) });
        let task = self.deliberation(network, color, &turn);
        let is_answer_to_pass = self.game().last_move() == Some((!color, Move::Pass));
        // A game that is plainly over needs no more than a glance.
        let ends_game =
            is_answer_to_pass && task.has_time_to_judge() && task.can_end_game(&self.survey(&task, None));
        let limits =
            Limits { visits: if ends_game { Some(1) } else { task.limits.visits }, ..task.limits.clone() };
        let report = self.search(task.network.clone(), &task.game, color, &limits, turn.progress.take());

        let glance = Survey::new(
            self.game(),
            &Verdict::from_ownership(self.game().board(), report.outlook.ownership.clone()),
        );
        let skill = self.config.skill();
        let choice = if turn.as_advice {
            report.best()
        } else {
            skill.choose(&task.game, &report, glance.settled, &mut self.rng)
        };
        let mv = if ends_game || is_answer_to_pass && !task.has_time_to_judge() && task.can_end_game(&glance)
        {
            Move::Pass
        } else if is_answer_to_pass || choice.mv.point().is_none_or(|point| glance.settled.contains(point)) {
            self.reconsider(&task, &report, choice)
        } else {
            choice.mv
        };

        let may_resign = mv != Move::Pass && !turn.as_advice && !turn.clean_up;
        let resigns = may_resign
            && ending::is_hopeless(self.game(), color, report.best(), self.config.resign_threshold);
        let mv = if self.game().check(color, mv).is_ok() { mv } else { Move::Pass };
        (if resigns { Decision::Resign } else { Decision::Move(mv) }, report)
    }

    fn deliberation(&self, network: Option<Arc<Network>>, color: Color, turn: &Turn) -> Deliberation {
        let now = Instant::now();
        let allowance = self.allowance(self.clocks[color], self.game());
        // Half of the limit, because a busy machine is slower than was measured.
        let network = network.map(|network| match allowance {
            Some(allowance) => self.affordable(network, allowance.fair_share.min(allowance.limit / 2)),
            None => network,
        });
        let target = allowance.map(|allowance| allowance.target).or(self.config.think_time());
        let after = |time: Duration| now.checked_add(time);
        let last_moment = allowance.and_then(|Allowance { limit, .. }| after(limit));
        let second_look = target.map(|target| target / 5);
        let limits = Limits {
            visits: self.config.visits,
            deadline: target.and_then(after),
            stop: turn.stop.clone(),
            restrictions: turn.restrictions.clone(),
            style: Style { detail: turn.detail, ..Style::default() },
        };
        let clean_up = turn.clean_up || self.config.capture_dead;
        Deliberation {
            network,
            game: self.game_to_search(color, clean_up),
            color,
            clean_up,
            limits,
            second_look,
            last_moment,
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

    fn survey(&mut self, task: &Deliberation, report: Option<&Report>) -> Survey {
        let mut verdict = match report.filter(|_| !task.has_time_to_judge()) {
            Some(report) => Verdict::from_ownership(self.game().board(), report.outlook.ownership.clone()),
            None => self.verdict().clone(),
        };
        verdict.dead = self.marked_dead.unwrap_or(verdict.dead);
        Survey::new(self.game(), &verdict)
    }

    /// The search wants to pass or to play in settled territory, which searches do when every move
    /// wins or every move loses. A second one looks only at what can still gain something. The
    /// first choice stands if that turns out clearly worse, for then it is a defence that is needed.
    fn reconsider(&mut self, task: &Deliberation, report: &Report, choice: &Candidate) -> Move {
        let (game, color, survey) = (&task.game, task.color, self.survey(task, Some(report)));
        if choice.mv.point().is_some_and(|point| !survey.settled.contains(point)) {
            return choice.mv;
        }
        let captures =
            if game.rules.removes_dead_stones() { PointSet::EMPTY } else { survey.clean_up(game, color) };
        let permitted = task.limits.allowed(color, 0);
        let points = (survey.worthwhile(game, color) | captures) & permitted.points;
        let must_play_on = survey.is_open || survey.is_undecided || !captures.is_empty();
        let pass = permitted.pass && (points.is_empty() || !must_play_on && game.rules.counts_territory());
        if choice.mv == Move::Pass && pass || points.is_empty() && !pass {
            return choice.mv;
        }

        let second = self.search(
            task.network.clone(),
            game,
            color,
            &task.second_limits(MoveSet { points, pass }),
            None,
        );
        let other = second.best();
        let may_stand = choice.mv != Move::Pass || !must_play_on;
        if may_stand && self.is_needed(choice, other, survey.count.surrounded[!color]) {
            choice.mv
        } else {
            other.mv
        }
    }

    fn is_needed(&self, choice: &Candidate, other: &Candidate, opposing_territory: PointSet) -> bool {
        let (win_margin, point_margin) = match self.config.evaluator {
            // With no time to test it, a network's instinct is all there is.
            Evaluator::Network if other.visits == 0 => return true,
            Evaluator::Network => (0.15, 2.0),
            // Playouts let invasions live that no player would, so they must be surer.
            Evaluator::Playouts => (0.25, 8.0),
        };
        let invades = choice.mv.point().is_some_and(|point| opposing_territory.contains(point));
        choice.win_rate > other.win_rate + win_margin || !invades && choice.lead > other.lead + point_margin
    }
}

impl Deliberation {
    fn has_time_to_judge(&self) -> bool {
        !self.limits.is_stopped() && self.last_moment.is_none_or(|last| Instant::now() + TIME_TO_JUDGE < last)
    }

    /// The time runs from now, because the judge may have taken any amount.
    fn second_limits(&self, allowed: MoveSet) -> Limits {
        let mut limits = self.limits.clone();
        let deadline = self.second_look.and_then(|time| Instant::now().checked_add(time));
        limits.deadline = deadline.into_iter().chain(self.last_moment).min();
        limits.visits =
            Some(limits.visits.map_or(SECOND_LOOK_VISITS, |visits| visits.min(SECOND_LOOK_VISITS)));
        limits.restrictions.push(Restriction { color: self.color, allowed, depth: 1 });
        limits
    }

    fn can_end_game(&self, survey: &Survey) -> bool {
        let has_stones_to_capture = self.clean_up && !survey.clean_up(&self.game, self.color).is_empty();
        self.limits.allowed(self.color, 0).pass
            && !survey.is_open
            && !has_stones_to_capture
            && survey.is_won_by(&self.game, self.color)
    }
}
