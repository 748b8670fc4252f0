//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;
use strum::VariantNames;

use super::games::Batch;
use super::katago::Analysis;
use super::solve::Solve;
use crate::analyzer::Evaluator;
use crate::config::Config;
use crate::go::{KoRule, Komi, Rules, Ruleset};
use crate::network::Kernel;
use crate::player::{Level, Skill};
use crate::protocol::gtp::Identity;

const EXAMPLES: &str = "\
Examples:
  hoshi                          speak GTP on stdin and stdout
  hoshi serve                    play in a browser tab
  hoshi review game.sgf          see where a game went wrong
  hoshi score game.sgf           count a finished game
  hoshi solve problem.sgf        solve life and death
  hoshi --level 12k              be an opponent of that rank
  hoshi analysis                 be KaTrain's engine
  hoshi networks get b18         fetch a much stronger network";

/// A Go engine. Without a command it speaks the Go Text Protocol.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, disable_help_subcommand = true, args_override_self = true)]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Log a line for each move to stderr
    #[arg(short, long, global = true)]
    pub verbose: bool,
    #[command(flatten)]
    strength: Strength,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    controller: Controller,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in a browser tab
    #[cfg(feature = "web")]
    Serve {
        /// The browser keeps a game for each port
        #[arg(long, value_name = "N", default_value_t = 19190)]
        port: u16,
        /// Do not open a tab
        #[arg(long)]
        no_open: bool,
    },
    /// Find the mistakes in games; --time and --visits are for a glance at each position
    Review {
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        review: super::review::Options,
    },
    /// Count finished games
    Score(Games),
    /// Solve life and death; --time is for each record
    Solve(Solve),
    /// Speak KataGo's JSON analysis protocol, for KaTrain and others
    Analysis(Analysis),
    /// List, fetch or remove public networks
    #[cfg(feature = "fetch")]
    Networks {
        #[command(subcommand)]
        action: Option<Fetching>,
    },
    /// Print a script with which a shell completes commands and options
    Completions { shell: Shell },
    /// Measure the speed of the search
    Bench {
        /// Board sizes
        #[arg(long, value_delimiter = ',', default_value = "9,13,19")]
        sizes: Vec<usize>,
        /// Time for each row
        #[arg(long, value_parser = seconds, default_value = "1.5")]
        seconds: Duration,
    },
    /// Write self-play positions, labelled by the network, to stdout for training
    Label {
        /// Board size
        #[arg(long)]
        size: usize,
        /// At least this many
        #[arg(long)]
        positions: usize,
        /// Sekis, races and other rare fights, in place of whole games
        #[arg(long)]
        fights: bool,
        /// Add the built-in network's error and the activations of the teacher's heads
        #[arg(long)]
        hints: bool,
        /// A stronger network for the hardest positions
        #[arg(long, value_name = "FILE")]
        expert: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Games {
    /// Records in SGF, GIB, NGF or UGF, or folders of them with their subfolders
    #[arg(required = true, value_name = "GAME")]
    paths: Vec<PathBuf>,
    /// Print a line of JSON for each game, and write no file
    #[arg(long)]
    json: bool,
    /// In place of the record's [default: the record's, or else japanese]
    #[arg(long, value_name = "NAME")]
    rules: Option<Ruleset>,
    /// In place of the record's [default: the record's, or else 6.5, or 0.5 with a handicap]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,
}

#[cfg(feature = "fetch")]
#[derive(Subcommand)]
pub enum Fetching {
    /// Show the known networks, and which are here
    List,
    /// Download one and check it
    Get { name: String },
    /// Delete one
    Remove { name: String },
}

#[derive(Args)]
#[command(next_help_heading = "Strength")]
struct Strength {
    /// A rank from 30k to 3d, or beginner, easy, medium or strong [default: strong]
    #[arg(long, global = true, value_name = "NAME")]
    level: Option<Level>,
    /// Keep the game close
    #[arg(long, global = true)]
    teach: bool,
    /// Play a rank as the fetched human-style network does
    #[arg(long, global = true)]
    human_style: bool,
    /// From 1 to 10, in place of the level's
    #[arg(long, global = true, value_name = "N")]
    skill: Option<Skill>,
    /// Think time a move, in place of the level's
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Visits a move, in place of the level's time
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u64).range(1..=2_000_000_000))]
    visits: Option<u64>,
    /// Resign below this win rate; 0 for never [default: 0.05]
    #[arg(long, global = true, value_name = "RATE", value_parser = win_rate)]
    resign_threshold: Option<f32>,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
struct Game {
    #[arg(long, value_name = "NAME", help = one_of::<Rules>("japanese"))]
    rules: Option<Ruleset>,
    #[arg(long, global = true, value_name = "RULE", help = one_of::<KoRule>("that of the rules"))]
    ko: Option<KoRule>,
    /// Let `play` take a repetition or a suicide
    #[arg(long)]
    lenient: bool,
    /// Capture all dead stones before passing
    #[arg(long)]
    capture_dead: bool,
    /// Keep the game in this SGF file, and resume from it
    #[arg(long, value_name = "FILE")]
    autosave: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
struct Search {
    #[arg(long, global = true, value_name = "NAME", help = one_of::<Evaluator>("network"))]
    evaluator: Option<Evaluator>,
    /// A KataGo network's file or name, or built-in [default: the best that is here]
    #[arg(long, global = true, value_name = "NETWORK")]
    weights: Option<PathBuf>,
    /// avx512, avx512bw, avx-vnni, avx2, neon, portable or reference [default: the fastest]
    #[arg(long, global = true, value_name = "NAME")]
    kernel: Option<Kernel>,
    /// From 1 to 256 [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
    /// Bound on the search's memory [default: 256]
    #[arg(long, global = true, value_name = "MB")]
    memory: Option<usize>,
    /// Makes runs with one thread and --visits repeat exactly
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Set one of the numbers that steer the search; may be repeated
    #[arg(long, global = true, value_name = "NAME=VALUE", value_parser = assignment)]
    param: Vec<(String, String)>,
}

#[derive(Args)]
#[command(next_help_heading = "Controller")]
struct Controller {
    /// Clock time to set aside for each move's delay [default: 0.1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    lag: Option<Duration>,
    /// The reply to `name`
    #[arg(long, value_name = "TEXT")]
    gtp_name: Option<String>,
    /// The reply to `version`
    #[arg(long, value_name = "TEXT")]
    gtp_version: Option<String>,
}

fn one_of<T: VariantNames>(default: &str) -> String {
    format!("{} [default: {default}]", T::VARIANTS.join(", "))
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("expected NAME=VALUE")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0 to 86400")
}

fn win_rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=1.0).contains(rate)).ok_or("expected a number from 0 to 1")
}

impl Options {
    pub fn config(&self) -> Result<Config, String> {
        let Options { strength, game, search, controller, .. } = self;
        if search.weights.is_some() && search.evaluator == Some(Evaluator::Playouts) {
            return Err("--weights has no use with --evaluator playouts".into());
        }
        let usual = Config::default();
        let mut config = Config {
            rules: game.rules.unwrap_or(usual.rules),
            ko: game.ko,
            lenient: game.lenient,
            level: strength.level,
            skill: strength.skill,
            time: strength.time,
            visits: strength.visits,
            resign_threshold: strength.resign_threshold,
            teach: strength.teach,
            human_style: strength.human_style,
            capture_dead: game.capture_dead,
            ponder: strength.ponder,
            lag: controller.lag.unwrap_or(usual.lag),
            evaluator: search.evaluator.unwrap_or(usual.evaluator),
            weights: search.weights.clone(),
            may_use_fetched: true,
            kernel: search.kernel.unwrap_or(usual.kernel),
            threads: search.threads.unwrap_or(usual.threads),
            memory_mb: search.memory.unwrap_or(usual.memory_mb),
            seed: search.seed,
            autosave: game.autosave.clone(),
            params: usual.params,
        };
        for (name, value) in &search.param {
            config.set_param(name, value)?;
        }
        Ok(config)
    }

    pub fn params(&self) -> &[(String, String)] {
        &self.search.param
    }

    pub fn batch<'a>(&self, games: &'a Games) -> Batch<'a> {
        let rules = games.rules.or(self.game.rules);
        Batch { paths: &games.paths, as_json: games.json, rules, ko: self.game.ko, komi: games.komi }
    }

    /// Whether another program talks to it, which may never read its log.
    pub fn runs_engine(&self) -> bool {
        match self.command {
            None | Some(Command::Analysis(_)) => true,
            #[cfg(feature = "web")]
            Some(Command::Serve { .. }) => true,
            _ => false,
        }
    }

    pub fn identity(&self) -> Identity {
        let mut identity = Identity::default();
        identity.name = self.controller.gtp_name.clone().unwrap_or(identity.name);
        identity.version = self.controller.gtp_version.clone().unwrap_or(identity.version);
        identity
    }
}
