//! What a user can change while the engine runs. All of it outlives the game.

use std::time::Duration;

use super::clock::Clock;
use super::{Config, Engine, Skill, TimeControl};
use crate::analyzer::Analyzer;
use crate::go::{ByColor, Color, Komi, Ruleset};
use crate::network::Profile;

impl Engine {
    pub(crate) fn set_komi(&mut self, komi: Komi) {
        self.komi = Some(komi);
        self.record.game.chosen_komi = Some(komi);
        self.changed();
    }

    /// Replaces all of the rules, a ko rule that was chosen at start-up included.
    pub(crate) fn set_rules(&mut self, rules: Ruleset) {
        self.rules = rules;
        self.record.game.rules = rules;
        self.chosen_ko = None;
        self.changed();
    }

    /// These rules with the ko rule that was chosen at start-up, if there was one.
    pub(crate) fn with_chosen_ko(&self, rules: Ruleset) -> Ruleset {
        Ruleset { ko: self.chosen_ko.unwrap_or(rules.ko), ..rules }
    }

    /// Also brings back the level's own think time and skill.
    pub(crate) fn set_level(&mut self, name: &str) -> Result<(), String> {
        self.config.set_level(name)?;
        self.config.time = None;
        self.config.visits = None;
        self.config.skill = None;
        Ok(())
    }

    pub(crate) fn set_skill(&mut self, skill: Skill) {
        self.config.skill = Some(skill);
    }

    pub(crate) fn set_teaching(&mut self, teaches: bool) {
        self.config.teach = teaches;
    }

    /// Without either limit, the level's think time holds.
    pub(crate) fn set_limits(&mut self, time: Option<Duration>, visits: Option<u64>) {
        self.config.time = time;
        self.config.visits = visits;
    }

    pub(crate) fn profile(&self) -> Profile {
        self.profile
    }

    pub(crate) fn set_profile(&mut self, profile: Profile) {
        self.profile = profile;
        self.analyzer.forget();
    }

    pub(crate) fn set_pondering(&mut self, ponders: bool) {
        self.config.ponder = ponders;
    }

    pub(crate) fn set_threads(&mut self, threads: usize) -> Result<(), String> {
        self.restart_analyzer(Config { threads, ..self.config.clone() })
    }

    pub(crate) fn set_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut config = self.config.clone();
        config.set_param(name, value)?;
        self.restart_analyzer(config)
    }

    fn restart_analyzer(&mut self, config: Config) -> Result<(), String> {
        let shelf = self.analyzer.shelf.clone();
        self.analyzer = Analyzer::new(shelf, config.threads, config.memory_mb, config.params)?.into();
        self.config = config;
        Ok(())
    }

    pub(crate) fn set_time_control(&mut self, control: TimeControl) {
        self.time_control = Some(control);
        self.clocks = ByColor::from_fn(|_| Some(Clock::new(control)));
        self.load_network();
    }

    /// `count` is what is left of the stones or periods of overtime, and zero in main time.
    pub(crate) fn set_time_left(&mut self, color: Color, seconds: f64, count: u32) {
        let implied = || Clock::new(TimeControl::implied_by(seconds, count));
        let clock = self.clocks[color].take().filter(|_| self.time_control.is_some());
        self.clocks[color].insert(clock.unwrap_or_else(implied)).set(seconds, count);
    }
}
