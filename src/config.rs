//! Everything that can be chosen when an engine starts, and what each part takes of it.

use std::path::PathBuf;
use std::time::Duration;

use crate::analyzer::{Analyzer, AnalyzerSettings, Evaluator, StartError};
use crate::go::{KoRule, Komi, Ruleset, Size};
use crate::network::Kernel;
use crate::player::{Extras, Level, Player, PlayerSettings, Skill};
use crate::record::HouseRules;
use crate::search::Params;

/// The options of an [`Engine`](crate::Engine), as on the command line. Start from `Config::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// What is legal, and how games are counted.
    pub rules: Ruleset,
    /// The board of the first game.
    pub size: Size,
    /// Without one it follows the handicap.
    pub komi: Option<Komi>,
    /// Which repetitions are refused to the opponent, in place of what the rules or a record say.
    pub ko: Option<KoRule>,
    /// Whether to take a repetition or a suicide from the opponent, whatever the rules are.
    pub lenient: bool,
    /// A strength and a think time. Without one the engine plays as [`Level::Strong`].
    pub level: Option<Level>,
    /// Overrides the level's strength.
    pub skill: Option<Skill>,
    /// Overrides the level's think time.
    pub time: Option<Duration>,
    /// Ends each search after this many new visits, and not at the level's think time.
    pub visits: Option<u64>,
    /// The win rate below which the engine resigns, at every level. With zero it never does.
    /// Without one it is 0.05, and the engine resigns far less readily below full strength.
    pub resign_threshold: Option<f32>,
    /// Whether to keep the game close.
    pub teach: bool,
    /// Whether play below full strength is that of the human-style network.
    pub human_style: bool,
    /// Whether to capture all dead stones before passing.
    pub capture_dead: bool,
    /// Whether to think on the opponent's time.
    pub ponder: bool,
    /// What each move is expected to lose on its way to the referee's clock.
    pub lag: Duration,
    /// See [`AnalyzerSettings::evaluator`].
    pub evaluator: Evaluator,
    /// See [`AnalyzerSettings::weights`].
    pub weights: Option<PathBuf>,
    /// See [`AnalyzerSettings::may_use_fetched`].
    pub may_use_fetched: bool,
    /// See [`AnalyzerSettings::kernel`].
    pub kernel: Kernel,
    /// See [`AnalyzerSettings::threads`].
    pub threads: usize,
    /// See [`AnalyzerSettings::memory_mb`].
    pub memory_mb: usize,
    /// See [`AnalyzerSettings::seed`].
    pub seed: Option<u64>,
    /// An SGF file that the game is kept in and resumed from.
    pub autosave: Option<PathBuf>,
    pub(crate) params: Params,
    pub(crate) human_weights: Option<PathBuf>,
    pub(crate) extras: Extras,
}

impl Default for Config {
    fn default() -> Config {
        let AnalyzerSettings {
            evaluator,
            weights,
            may_use_fetched,
            kernel,
            threads,
            memory_mb,
            seed,
            params,
            human_weights,
        } = AnalyzerSettings::default();
        Config {
            rules: Ruleset::default(),
            size: Size::STANDARD,
            komi: None,
            ko: None,
            lenient: false,
            level: None,
            skill: None,
            time: None,
            visits: None,
            resign_threshold: None,
            teach: false,
            human_style: false,
            capture_dead: false,
            ponder: false,
            lag: Duration::from_millis(100),
            evaluator,
            weights,
            may_use_fetched,
            kernel,
            threads,
            memory_mb,
            seed,
            autosave: None,
            params,
            human_weights,
            extras: Extras::default(),
        }
    }
}

impl Config {
    /// Sets one of the numbers that steer the search, such as `cpuctExploration`.
    pub fn set_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.params.set(name, value)
    }

    /// What an [`Analyzer`] needs.
    pub fn analyzer_settings(&self) -> AnalyzerSettings {
        let Config { evaluator, may_use_fetched, kernel, threads, memory_mb, seed, params, .. } = *self;
        let weights = self.weights.clone();
        let human_weights = self.human_weights.clone();
        AnalyzerSettings {
            evaluator,
            weights,
            human_weights,
            may_use_fetched,
            kernel,
            threads,
            memory_mb,
            seed,
            params,
        }
    }

    pub(crate) fn player_settings(&self) -> PlayerSettings {
        let level = self.level.unwrap_or(Level::Strong);
        PlayerSettings {
            level,
            strength: self.skill.map_or(level.strength(), Skill::strength),
            time: self.time,
            visits: self.visits,
            resign_threshold: self.resign_threshold,
            teaches: self.teach,
            is_human_style: self.human_style,
            captures_dead: self.capture_dead,
            ponders: self.ponder,
            lag: self.lag,
            extras: self.extras,
        }
    }

    pub(crate) fn house_rules(&self) -> HouseRules {
        HouseRules { rules: self.rules, ko: self.ko, komi: self.komi, is_lenient: self.lenient }
    }

    /// Starts the threads, and loads the networks that were asked for.
    pub(crate) fn player(&self) -> Result<Player, StartError> {
        let analyzer = Analyzer::new(self.analyzer_settings())?;
        if self.human_style || self.extras.human_share > 0.0 {
            analyzer.networks.human_style()?;
        }
        Ok(Player::new(analyzer, self.player_settings()))
    }
}
