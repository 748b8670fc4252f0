//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;
use strum::VariantNames;

use super::games::Batch;
use super::katago::{Analysis, Gtp};
use super::solve::Solve;
use crate::analyzer::Evaluator;
use crate::config::Config;
use crate::go::{KoRule, Komi, Rules, Ruleset, Size};
use crate::network::{Kernel, catalog};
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
  hoshi gtp -model FILE ...      stand in for KataGo
  hoshi analysis                 be KaTrain's engine
  hoshi networks get b18         fetch a much stronger network";

fn long_version() -> &'static str {
    let has_b10 = catalog::for_play().any(|known| !known.bundled().is_empty());
    match has_b10 {
        true => concat!(
            env!("CARGO_PKG_VERSION"),
            "\nNetworks inside: Hoshi's own, and KataGo's b10c128 by David J. Wu (CC0)"
        ),
        false => concat!(env!("CARGO_PKG_VERSION"), "\nNetworks inside: Hoshi's own"),
    }
}

/// A Go engine. Without a command it speaks the Go Text Protocol.
#[derive(Parser)]
#[command(version, long_version = long_version(), after_help = EXAMPLES, args_override_self = true)]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Log a line for each move to stderr
    #[arg(short, long)]
    pub verbose: bool,
    /// Add each command and reply with its time, and a line for each search, to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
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
    /// Find the mistakes in games, and explain them
    Review {
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        review: super::review::Options,
    },
    /// Count finished games
    Score(Games),
    /// Solve life and death
    Solve(Solve),
    /// Speak GTP in KataGo's place, with its command line
    Gtp(Gtp),
    /// Print the release of KataGo that `gtp` and `analysis` stand in for
    Version,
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
        sizes: Vec<Size>,
        /// Time for each row
        #[arg(long, value_parser = seconds, default_value = "1.5")]
        seconds: Duration,
        /// In place of those rows, show how so many threads would scale, with a network that sleeps
        #[arg(long, value_name = "THREADS", value_delimiter = ',')]
        sleep: Vec<usize>,
    },
    /// Write self-play positions, labelled by the network, to stdout for training
    Label {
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
    /// Records in SGF, GIB, NGF or UGF, or folders of them with their subfolders, or - for stdin
    #[arg(required = true, value_name = "GAME")]
    paths: Vec<PathBuf>,
    /// Print a line of JSON for each game, and write no file
    #[arg(long)]
    json: bool,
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
    #[arg(long, value_name = "NAME")]
    level: Option<Level>,
    /// Keep the game close
    #[arg(long)]
    teach: bool,
    /// Play a rank as the fetched human-style network does
    #[arg(long)]
    human_style: bool,
    /// From 1 to 10, in place of the level's
    #[arg(long, value_name = "N")]
    skill: Option<Skill>,
    /// Think time a move, in place of the level's
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Visits a move, in place of the level's time
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=2_000_000_000))]
    visits: Option<u64>,
    /// Resign below this win rate; 0 for never [default: 0.05]
    #[arg(long, value_name = "RATE", value_parser = win_rate)]
    resign_threshold: Option<f32>,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
struct Game {
    /// The first game's board, as 19 or 9:13 [default: 19]
    #[arg(long, value_name = "SIZE")]
    size: Option<Size>,
    /// The first game's komi [default: 6.5, or 0.5 with a handicap]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,
    #[arg(long, value_name = "NAME", help = one_of::<Rules>("japanese"))]
    rules: Option<Ruleset>,
    #[arg(long, value_name = "RULE", help = one_of::<KoRule>("that of the rules"))]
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
    #[arg(long, value_name = "NAME", help = one_of::<Evaluator>("network"))]
    evaluator: Option<Evaluator>,
    /// A KataGo network's file or name, or built-in [default: the best that is here]
    #[arg(long, value_name = "NETWORK")]
    weights: Option<PathBuf>,
    /// avx512-zen, avx512, avx512bw, avx-vnni, avx2, neon-dot, neon, portable or reference [default: the fastest]
    #[arg(long, value_name = "NAME")]
    kernel: Option<Kernel>,
    /// From 1 to 256 [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Bound on the search's memory [default: 256]
    #[arg(long, value_name = "MB")]
    memory: Option<usize>,
    /// Makes runs with one thread and --visits repeat exactly
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Set one of the numbers that steer the search; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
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
    /// These options override what is `usual`.
    pub fn config(&self, usual: Config) -> Result<Config, String> {
        let Options { strength, game, search, controller, .. } = self;
        if search.weights.is_some() && search.evaluator == Some(Evaluator::Playouts) {
            return Err("--weights has no use with --evaluator playouts".into());
        }
        let mut config = Config {
            rules: game.rules.unwrap_or(usual.rules),
            size: game.size.unwrap_or(usual.size),
            komi: game.komi.or(usual.komi),
            ko: game.ko,
            lenient: game.lenient || usual.lenient,
            level: strength.level,
            skill: strength.skill,
            time: strength.time.or(usual.time),
            visits: strength.visits.or(usual.visits),
            resign_threshold: strength
                .resign_threshold
                .or(usual.resign_threshold.filter(|_| strength.level.is_none())),
            teach: strength.teach,
            human_style: strength.human_style,
            capture_dead: game.capture_dead,
            ponder: strength.ponder || usual.ponder,
            lag: controller.lag.unwrap_or(usual.lag),
            evaluator: search.evaluator.unwrap_or(usual.evaluator),
            weights: search.weights.clone().or(usual.weights),
            may_use_fetched: true,
            kernel: search.kernel.unwrap_or(usual.kernel),
            threads: search.threads.unwrap_or(usual.threads),
            memory_mb: search.memory.unwrap_or(usual.memory_mb),
            seed: search.seed,
            autosave: game.autosave.clone(),
            ..usual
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
        let Game { rules, ko, komi, .. } = self.game;
        Batch { paths: &games.paths, as_json: games.json, rules, ko, komi }
    }

    /// Whether another program talks to it, which may never read its log.
    pub fn runs_engine(&self) -> bool {
        match self.command {
            None | Some(Command::Gtp(_) | Command::Analysis(_)) => true,
            #[cfg(feature = "web")]
            Some(Command::Serve { .. }) => true,
            _ => false,
        }
    }

    pub fn identity(&self, mut identity: Identity) -> Identity {
        identity.name = self.controller.gtp_name.clone().unwrap_or(identity.name);
        identity.version = self.controller.gtp_version.clone().unwrap_or(identity.version);
        identity
    }
}
