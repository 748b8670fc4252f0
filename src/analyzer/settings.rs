//! What an analyzer is made from, and why it may not start.

use std::path::PathBuf;
use std::{error, fmt, thread};

use rand::RngExt;
use strum::{EnumString, VariantNames};

use crate::go::expected;
use crate::network::{Kernel, LoadError, NO_ADVANTAGE};
use crate::search::Params;

pub const MAX_THREADS: usize = 256;
pub(super) const MAX_MEMORY_MB: usize = 65_536;

/// What values the positions of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", parse_err_ty = String, parse_err_fn = expected::<Evaluator>)]
#[non_exhaustive]
pub enum Evaluator {
    /// A neural network: the built-in one, unless another is named.
    #[default]
    Network,
    /// Random games played to the end.
    Playouts,
}

/// The settings of an [`Analyzer`](crate::Analyzer). Start from `AnalyzerSettings::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyzerSettings {
    /// What values positions.
    pub evaluator: Evaluator,
    /// A network file in KataGo's format, the name of a fetched network, or `built-in`.
    pub weights: Option<PathBuf>,
    /// Whether, without `weights`, to take the public network that suits the time, of those that have been fetched or
    /// that a release holds.
    pub may_use_fetched: bool,
    /// What runs the network.
    pub kernel: Kernel,
    /// From 1 to 256. By default, all cores.
    pub threads: usize,
    /// The bound on the search's memory, from 1 to 65536.
    pub memory_mb: usize,
    /// With one thread and a number of visits, the same seed gives the same results.
    pub seed: Option<u64>,
    pub(crate) params: Params,
    /// A human-style network, beside the one that searches.
    pub(crate) human_weights: Option<PathBuf>,
}

impl Default for AnalyzerSettings {
    fn default() -> AnalyzerSettings {
        AnalyzerSettings {
            evaluator: Evaluator::default(),
            weights: None,
            may_use_fetched: false,
            kernel: Kernel::default(),
            threads: thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS)),
            memory_mb: 256,
            seed: None,
            params: Params::default(),
            human_weights: None,
        }
    }
}

impl AnalyzerSettings {
    pub(crate) fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::rng().random())
    }
}

/// Why an analyzer or an engine cannot start.
#[derive(Debug)]
#[non_exhaustive]
pub enum StartError {
    /// The number of threads is out of range.
    Threads(usize),
    /// The system does not start so many threads.
    ThreadsRefused(usize, String),
    /// The megabytes of memory are out of range.
    Memory(usize),
    /// This file is no network that can be run.
    Network(PathBuf, LoadError),
    /// The network of this name is not here.
    NotFetched(&'static str),
    /// A playout doubling advantage was asked of an evaluator that does not know it.
    Advantage,
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StartError::Threads(count) => write!(f, "threads must be from 1 to {MAX_THREADS}, not {count}"),
            StartError::ThreadsRefused(count, cause) => write!(f, "cannot start {count} threads: {cause}"),
            StartError::Memory(given) => {
                write!(f, "memory must be from 1 to {MAX_MEMORY_MB} MB, not {given}")
            }
            StartError::Network(path, cause) => write!(f, "cannot load network {}: {cause}", path.display()),
            StartError::Advantage => f.write_str(NO_ADVANTAGE),
            StartError::NotFetched(name) => {
                write!(f, "the network {name} has not been fetched; run `hoshi networks get {name}`")
            }
        }
    }
}

impl error::Error for StartError {}
