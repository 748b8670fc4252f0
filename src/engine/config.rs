//! Everything that can be chosen when an engine starts.

use std::path::PathBuf;
use std::time::Duration;
use std::{error, fmt, thread};

use rand::RngExt;
use strum::{EnumString, VariantNames};

use super::rank::Rank;
use super::resignation::Resolve;
use super::{Level, Skill};
use crate::analyzer::{Analyzer, MAX_THREADS, Shelf};
use crate::go::{Game, KoRule, Rules, Ruleset, Sender, Size, expected};
use crate::network::Kernel;
use crate::search::Params;

const RESIGN_THRESHOLD: f32 = 0.05;

/// What values the positions of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", parse_err_ty = String, parse_err_fn = expected::<Evaluator>)]
#[non_exhaustive]
pub enum Evaluator {
    /// A neural network: the built-in one, unless [`Config::weights`] names another.
    #[default]
    Network,
    /// Random games played to the end.
    Playouts,
}

/// The settings of an [`Engine`](super::Engine). Start from `Config::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// How games are counted, and whether suicide is allowed.
    pub rules: Rules,
    /// Which repetitions are refused to the opponent, in place of what the rules say.
    pub ko: KoRule,
    /// Whether to take a repetition or a suicide from the opponent, whatever the rules are.
    pub lenient: bool,
    /// A think time and a skill. Without one the engine plays as [`Level::Strong`].
    pub level: Option<Level>,
    /// Overrides the level's skill.
    pub skill: Option<Skill>,
    /// Overrides the level's think time.
    pub time: Option<Duration>,
    /// Ends each search after this many new visits, and not at the level's think time.
    pub visits: Option<u64>,
    /// The win rate below which the engine resigns. With zero it never does.
    /// While it has its default, the engine resigns far less readily below full strength.
    pub resign_threshold: f32,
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
    /// What values positions.
    pub evaluator: Evaluator,
    /// A network file in KataGo's format, the name of a fetched network, or `built-in`.
    pub weights: Option<PathBuf>,
    /// Whether, without [`Config::weights`], to take the fetched network that suits the think time.
    pub may_use_fetched: bool,
    /// What runs the network.
    pub kernel: Kernel,
    /// From 1 to 256.
    pub threads: usize,
    /// The bound on the search's memory, from 1 to 65536.
    pub memory_mb: usize,
    /// With one thread and a number of visits, the same seed gives the same games.
    pub seed: Option<u64>,
    /// An SGF file that the game is kept in and resumed from.
    pub autosave: Option<PathBuf>,
    pub(crate) params: Params,
    /// Stands in for [`Config::level`], unless there is a [`Config::skill`].
    pub(crate) rank: Option<Rank>,
    pub(crate) has_own_threshold: bool,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            rules: Rules::default(),
            ko: KoRule::default(),
            lenient: false,
            level: None,
            skill: None,
            time: None,
            visits: None,
            resign_threshold: RESIGN_THRESHOLD,
            teach: false,
            human_style: false,
            rank: None,
            has_own_threshold: false,
            capture_dead: false,
            ponder: false,
            lag: Duration::from_millis(100),
            evaluator: Evaluator::default(),
            weights: None,
            may_use_fetched: false,
            kernel: Kernel::default(),
            threads: thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS)),
            memory_mb: 256,
            seed: None,
            autosave: None,
            params: Params::default(),
        }
    }
}

impl Config {
    /// Sets [`Config::rules`] and [`Config::ko`] to what a name such as `chinese-kgs` stands for.
    pub fn set_rules(&mut self, name: &str) -> Result<(), String> {
        let rules = Ruleset::named(name, Sender::User)?;
        self.rules = rules.nearest();
        self.ko = rules.ko;
        Ok(())
    }

    /// Sets a named [`Level`], or a rank from `30k` to `3d`.
    pub fn set_level(&mut self, name: &str) -> Result<(), String> {
        (self.level, self.rank) = match name.parse() {
            Ok(rank) => (None, Some(rank)),
            Err(()) => {
                (Some(name.parse().map_err(|names| format!("{names}, or a rank from 30k to 3d"))?), None)
            }
        };
        Ok(())
    }

    /// Sets [`Config::resign_threshold`], and has it hold at every level even if it is the default.
    pub fn set_resign_threshold(&mut self, win_rate: f32) {
        self.resign_threshold = win_rate;
        self.has_own_threshold = true;
    }

    /// Sets one of the numbers that steer the search, such as `exploration`.
    pub fn set_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.params.set(name, value)
    }

    /// An empty board with these rules.
    pub(crate) fn blank_game(&self, size: Size) -> Game {
        let mut game = Game::new(size);
        game.rules = Ruleset { ko: self.ko, ..self.rules.into() };
        game
    }

    pub(crate) fn level(&self) -> Level {
        self.level.unwrap_or(Level::Strong)
    }

    pub(crate) fn skill(&self) -> Skill {
        self.skill.or(self.rank.map(Skill::near)).unwrap_or(self.level().skill())
    }

    /// The rank that was asked for, which fixes the search as well as the habits.
    pub(super) fn rank(&self) -> Option<Rank> {
        self.rank.filter(|_| self.skill.is_none())
    }

    /// `None` at full strength.
    pub(super) fn rough_rank(&self) -> Option<Rank> {
        self.rank().or(self.skill().rank())
    }

    pub(crate) fn level_name(&self) -> String {
        self.rank.map_or(self.level().to_string(), |rank| rank.to_string())
    }

    pub(crate) fn level_names() -> Vec<String> {
        Level::VARIANTS
            .iter()
            .map(|&name| name.into())
            .chain(Rank::all().map(|rank| rank.to_string()))
            .collect()
    }

    pub(super) fn resolve(&self) -> Resolve {
        let is_given = self.has_own_threshold || self.resign_threshold != RESIGN_THRESHOLD;
        match self.rough_rank() {
            _ if is_given => Resolve::Usual,
            Some(rank) if rank.never_resigns() => Resolve::Endless,
            None if !self.teach => Resolve::Usual,
            _ => Resolve::Dogged,
        }
    }

    /// `None` if only visits limit the search.
    pub(crate) fn think_time(&self) -> Option<Duration> {
        self.time.or(self.visits.is_none().then(|| self.level().think_time()))
    }

    /// Starts the threads, and loads the network that was given.
    pub(crate) fn analyzer(&self) -> Result<Analyzer, StartError> {
        let shelf =
            Shelf::new(self.kernel, self.weights.as_deref(), self.may_use_fetched).map_err(StartError)?;
        if self.human_style {
            shelf.human_style().map_err(StartError)?;
        }
        Analyzer::new(shelf.into(), self.threads, self.memory_mb, self.params).map_err(StartError)
    }

    pub(crate) fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::rng().random())
    }
}

/// Why an engine cannot start with some [`Config`].
#[derive(Debug)]
pub struct StartError(String);

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for StartError {}
