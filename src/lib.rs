//! Hoshi is a Go engine for CPUs. This library is what the `hoshi` executable is made of.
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
//! # Reading the source
//!
//! Each module imports only from those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `locking` | Taking a lock |
//! | `go` | The rules: board, history, ladders, life and counting |
//! | `katago_rules`, `notation` | Rules as KataGo describes them, and vertices as GTP spells them |
//! | `record` | Game records and their files |
//! | `playout` | Fast random games |
//! | `network` | Network files, input features, and the kernels that run them |
//! | `catalog` | Public networks: their names, and fetching them |
//! | `search` | The tree search, with playouts or a network at its leaves |
//! | `judge` | Which stones are dead |
//! | `analyzer` | The threads, the networks and the cache: positions in, reports out |
//! | `engine` | The game in progress: levels, clocks, passing, resigning and saving |
//! | `batch`, `review`, `score` | Reviewing and counting games |
//! | `gtp`, `analysis`, `web` | The front ends: GTP, KataGo's JSON, and the page |
//! | `bench`, `training` | Tools: measuring speed, and labelling positions |

// A browser has no processor times, so GTP stays out of it, and leaves unused what only GTP asks for.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

pub mod analysis;
mod analyzer;
mod batch;
pub mod bench;
mod catalog;
mod engine;
#[cfg(all(feature = "page", any(test, fuzzing)))]
#[path = "../scripts/fuzz/targets.rs"]
mod fuzz;
mod go;
#[cfg(not(target_family = "wasm"))]
pub mod gtp;
mod judge;
mod katago_rules;
mod locking;
mod network;
mod notation;
mod playout;
mod record;
pub mod review;
pub mod score;
mod search;
pub mod training;
#[cfg(feature = "page")]
pub mod web;

#[cfg(feature = "fetch")]
pub use catalog::fetch as networks;
pub use engine::{Config, Engine, Evaluator, Level, Skill, StartError};
pub use go::{KoRule, Rules};
pub use network::Kernel;
