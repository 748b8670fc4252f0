//! Choosing a move: say what the search should shun and how long it may take, and pick from what it finds.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use web_time::Instant;

use super::clock::{Allowance, SEARCH_SHARE};
use super::clocks::Clocks;
use super::habits::{Habits, ideas};
use super::handicap::AdvantageTracker;
use super::resignation::ResignTracker;
use super::settings::{Extras, PlayerSettings};
use super::strength::Strength;
use super::teaching::{TEACHER_VISITS, Teacher};
use crate::analyzer::{Analyzer, EvaluatorChoice};
use crate::go::{Color, Compensation, Game, Komi, Move, PointSet, Ruleset, Scoring};
use crate::network::{Network, Position, Profile, Symmetry};
use crate::scoring::Scorer;
use crate::search::{Limits, Params, Progress, Report, Restriction, SearchOptions, Stop};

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
    /// Answer at full strength, and do not resign.
    pub as_advice: bool,
    pub stop: Option<Stop>,
    pub restrictions: Vec<Restriction>,
    pub progress: Option<Progress<'a>>,
    pub wants_move_ownership: bool,
}

/// Decides what to do in whichever game it is shown.
pub struct Player {
    pub settings: PlayerSettings,
    analyzer: Analyzer,
    scorer: Scorer,
    resign_tracker: Arc<ResignTracker>,
    advantage_tracker: Arc<AdvantageTracker>,
    rng: Xoshiro256PlusPlus,
}

impl Player {
    pub fn new(analyzer: Analyzer, settings: PlayerSettings) -> Player {
        Player {
            settings,
            scorer: Scorer::new(&analyzer),
            resign_tracker: Arc::default(),
            advantage_tracker: Arc::default(),
            rng: SeedableRng::seed_from_u64(analyzer.settings().seed_or_random()),
            analyzer,
        }
    }

    /// Another with these settings, which knows what this one knows and starts from its seed.
    #[cfg(feature = "page")]
    pub fn with_settings(&self, settings: PlayerSettings) -> Player {
        Player {
            scorer: self.scorer.clone(),
            resign_tracker: self.resign_tracker.clone(),
            advantage_tracker: self.advantage_tracker.clone(),
            ..Player::new(self.analyzer.clone(), settings)
        }
    }

    /// For one that differs only in its given network, which the scorer does not use.
    #[cfg(feature = "page")]
    pub fn with_analyzer(self, analyzer: Analyzer) -> Player {
        Player { analyzer, ..self }
    }

    pub fn analyzer(&self) -> &Analyzer {
        &self.analyzer
    }

    pub fn set_analyzer(&mut self, analyzer: Analyzer) {
        self.scorer = Scorer::new(&analyzer);
        self.analyzer = analyzer;
    }

    pub fn scorer(&self) -> &Scorer {
        &self.scorer
    }

    /// The network for analysis and advice, even if playouts are to be used.
    pub fn best_network(&self, game: &Game, clocks: &Clocks) -> Arc<Network> {
        self.analyzer.networks.best_at(self.settings.usual_time(clocks, game), self.analyzer.threads())
    }

    /// `None` for playouts.
    pub fn network_for_advice(&self, game: &Game, clocks: &Clocks) -> Option<Arc<Network>> {
        self.analyzer.network_at(self.settings.usual_time(clocks, game))
    }

    /// The one for `color`'s moves. This loads it, so that a call before the game spares the clock.
    pub fn network_for_play(&self, game: &Game, color: Color, clocks: &Clocks) -> Option<Arc<Network>> {
        match self.settings.strength {
            Strength::Calibrated(_) => Some(self.analyzer.networks.built_in()),
            _ => self.analyzer.network_at(self.settings.time_for_network(clocks, game, color)),
        }
    }

    pub fn decide(&mut self, game: &Game, color: Color, clocks: &Clocks, turn: Turn) -> (Decision, Report) {
        let started = Instant::now();
        let allowance = self.settings.allowance(clocks, game, color);
        let network = match turn.as_advice {
            true => self.network_for_advice(game, clocks),
            false => self.network_for_play(game, color, clocks),
        };
        let network = network.map(|network| self.affordable(network, game, allowance));
        let searched = game_to_search(game, color, turn.clean_up || self.settings.captures_dead);
        let is_hurried = turn.stop.as_ref().is_some_and(|stop| stop())
            || allowance.is_some_and(|allowance| allowance.limit < TIME_TO_JUDGE);
        let is_final = !is_hurried && game.last_move() == Some((!color, Move::Pass));
        let (endgame, costs) = self.scorer.endgame(game, &searched, color, is_final);
        let limits = Limits {
            stop: turn.stop.clone(),
            restrictions: turn.restrictions,
            costs: Some(costs.into()),
            options: SearchOptions {
                wants_move_ownership: turn.wants_move_ownership,
                ..SearchOptions::default()
            },
            ..self.settings.limits(started, allowance)
        };
        let report = match self.settings.strength {
            Strength::Calibrated(rank) if !turn.as_advice => {
                let visits = if self.settings.teaches {
                    TEACHER_VISITS
                } else {
                    Habits::of(rank, game.size()).visits()
                };
                let deadline = allowance.and(limits.deadline);
                let limits = Limits { visits: Some(visits), deadline, time_budget: None, ..limits };
                self.analyzer.search_afresh(&searched, color, &limits, self.rng.random(), turn.progress)
            }
            _ if turn.as_advice => self.search(network, &searched, color, &limits, turn.progress),
            _ => {
                let params = self.params_for_play(game, color, network.as_deref());
                let options = SearchOptions { params: Some(params), ..limits.options };
                let report =
                    self.search(network, &searched, color, &Limits { options, ..limits }, turn.progress);
                self.advantage_tracker.record(game, params.advantage.unwrap_or(0.0), report.win_rate);
                report
            }
        };
        if turn.as_advice {
            return (Decision::Move(report.best().mv), report);
        }

        let deadline = allowance.map(|allowance| started + allowance.limit.mul_f64(SEARCH_SHARE));
        let mv = self.pick(
            &searched,
            &report,
            endgame.settled,
            &Limits { deadline, stop: turn.stop, ..Limits::default() },
        );
        let (threshold, policy) = self.settings.resignation();
        let is_lost = self.resign_tracker.should_resign(game, color, report.best(), threshold, policy);
        // A finished game is counted, not resigned.
        let resigns = is_lost && (mv != Move::Pass || endgame.is_wide_open) && !turn.clean_up;
        (if resigns { Decision::Resign } else { Decision::Move(mv) }, report)
    }

    /// Searches within the given limits alone, at full strength.
    pub fn analyze(
        &mut self,
        game: &Game,
        color: Color,
        clocks: &Clocks,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        self.search(self.network_for_advice(game, clocks), game, color, limits, progress)
    }

    /// Thinks on the opponent's time, if it may and that is of use.
    pub fn ponder(&mut self, game: &Game, clocks: &Clocks, stop: Stop) {
        let keeps_tree = !matches!(self.settings.strength, Strength::Calibrated(_));
        if self.settings.ponders && keeps_tree && !game.is_over() && !stop() {
            let color = game.to_move();
            let network = self.network_for_play(game, !color, clocks);
            let params = Some(self.params_for_play(game, !color, network.as_deref()));
            let options = SearchOptions { params, ..SearchOptions::default() };
            let Extras { ponder_time, ponder_visits: visits, .. } = self.settings.extras;
            let limits = Limits {
                visits,
                stop: Some(stop),
                options,
                ..Limits::time(ponder_time.unwrap_or(LONGEST_PONDER))
            };
            let searched = game_to_search(game, color, self.settings.captures_dead);
            self.search(network, &searched, color, &limits, None);
        }
    }

    /// For `color`'s moves. At full strength, a handicap is given with an advantage, unless one has been set.
    fn params_for_play(&self, game: &Game, color: Color, network: Option<&Network>) -> Params {
        let params = self.analyzer.settings().params;
        let is_trying = self.settings.strength == Strength::Full && !self.settings.teaches;
        if params.advantage.is_some() || !is_trying || !network.is_some_and(Network::knows_advantage) {
            return Params { advantaged: params.advantaged.or(Some(color)), ..params };
        }
        let advantage = self.advantage_tracker.advantage(game, color, params.advantage_per_point);
        Params { advantage: Some(advantage), advantaged: Some(color), ..params }
    }

    fn affordable(&self, network: Arc<Network>, game: &Game, allowance: Option<Allowance>) -> Arc<Network> {
        // Half of the limit, because a busy machine is slower than was measured.
        let time = allowance.map_or(Duration::MAX, |it| it.fair_share.min(it.limit / 2));
        self.analyzer.networks.affordable(network, game.size(), time)
    }

    fn search(
        &mut self,
        network: Option<Arc<Network>>,
        game: &Game,
        color: Color,
        limits: &Limits,
        progress: Option<Progress>,
    ) -> Report {
        let options = SearchOptions { profile: self.settings.extras.profile, ..limits.options };
        let evaluator = EvaluatorChoice { network, seed: self.rng.random() };
        self.analyzer.search(evaluator, game, color, &Limits { options, ..limits.clone() }, progress)
    }

    /// The search's own move, a teacher's, or a weaker player's. `limits` say when it must be done.
    fn pick(&mut self, game: &Game, report: &Report, settled: PointSet, limits: &Limits) -> Move {
        let best = report.best().mv;
        let Extras { profile, human_share, .. } = self.settings.extras;
        match self.settings.strength.rank() {
            _ if best == Move::Pass => best,
            _ if self.settings.teaches => {
                let teacher = Teacher { analyzer: &self.analyzer, game, report, limits };
                teacher.give_ground(ideas(game, report, settled), &mut self.rng)
            }
            Some(rank) if self.settings.is_human_style => {
                self.imitate(rank.profile(), game, report, settled).unwrap_or(best)
            }
            Some(rank) => Habits::of(rank, game.size()).choose(game, report, settled, &mut self.rng),
            None if human_share > 0.0 && self.rng.random_bool(human_share) => {
                self.imitate(profile, game, report, settled).unwrap_or(best)
            }
            None => best,
        }
    }

    /// Draws a move as the human-style network expects it of those people.
    fn imitate(&mut self, profile: Profile, game: &Game, report: &Report, settled: PointSet) -> Option<Move> {
        let network = self.analyzer.networks.human_style().ok()?;
        let position = Position::new(game, report.color);
        let policy = self.analyzer.evaluate(network, &position, Symmetry::default(), 0.0, profile).policy;
        let ideas = ideas(game, report, settled);
        ideas.choose_weighted(&mut self.rng, |idea| policy[idea.0]).ok().map(|idea| Move::Play(idea.0))
    }
}

/// Where stones must be captured to count as dead, the game is in effect a Tromp-Taylor one.
fn game_to_search(game: &Game, mover: Color, clean_up: bool) -> Game {
    let mut game = game.clone();
    if clean_up {
        game.chosen_komi = Komi::new(game.points_for_white(mover));
        game.rules =
            Ruleset { scoring: Scoring::AreaAsItStands, compensation: Compensation::Nothing, ..game.rules };
    }
    game
}
