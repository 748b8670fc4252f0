//! Hoshi is a Go engine for CPUs. It runs KataGo's networks and one of its own, counts finished games and
//! reviews them. The `hoshi` executable is built on these items.
//!
//! | To | Start at |
//! |---|---|
//! | Play moves, list the legal ones, and be told why one is not | [`Game`] |
//! | Read a record, walk its variations, and write it | [`record`] |
//! | Evaluate a position | [`Network`] |
//! | Search it, with progress and cancelling | [`Analyzer`] |
//! | Count a finished game | [`Scorer`] |
//! | Solve life and death | [`solver`] |
//! | Review a game | [`review`] |
//!
//! The whole engine speaks GTP over any pair of streams:
//!
//! ```
//! use hoshi::{Config, Engine, gtp};
//!
//! let engine = Engine::new(Config::default())?;
//! let commands = "boardsize 9\nplay black E5\nlist_stones black\n";
//! let mut replies = Vec::new();
//! gtp::run(engine, gtp::Identity::default(), commands.as_bytes(), &mut replies)?;
//! assert_eq!(replies, b"= \n\n= \n\n= E5\n\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/architecture.md` is the guide to the source.

// A browser has no processor times and no files, so it leaves out the protocols, and much that only they use.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod analyzer;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
mod config;
mod engine;
#[cfg(all(feature = "page", any(test, fuzzing)))]
#[path = "../scripts/fuzz/targets.rs"]
mod fuzz;
mod go;
mod network;
mod notation;
mod player;
mod playout;
#[cfg(not(target_family = "wasm"))]
mod protocol;
pub mod record;
pub mod review;
mod scoring;
mod search;
pub mod solver;
mod system;
mod tactics;
mod tools;
#[cfg(feature = "page")]
mod web;

pub use analyzer::{Analyzer, AnalyzerSettings, Evaluator, StartError};
pub use config::Config;
pub use engine::Engine;
pub use go::{
    BadSize, BadVertex, Board, ByColor, Color, Compensation, Count, Event, Game, IllegalMove, KoRule, Komi,
    Move, Outcome, Point, PointMap, PointSet, Rules, Ruleset, Scoring, Setup, Size, Tally, Tax,
};
pub use network::{Kernel, LoadError, Network, Prediction};
pub use player::{Level, Rank, Skill};
#[cfg(not(target_family = "wasm"))]
pub use protocol::gtp;
pub use scoring::{Score, Scorer};
pub use search::{Candidate, Limits, Progress, Report, Stop};
