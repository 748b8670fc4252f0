//! Runs networks in KataGo's format on the CPU: convolutional ones and transformers.
//!
//! A [`Network`] is read once and shared. Each thread owns a [`Runner`], which turns a
//! [`Position`] into [`Features`], runs the layers through a [`Kernel`] and returns a
//! [`Prediction`].

mod features;
mod format;
#[cfg(any(test, fuzzing))]
mod generator;
#[allow(unsafe_code)]
mod kernels;
mod model;
mod pass;
mod position;
mod prediction;
mod profile;
mod runner;
mod tensor;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::{Arc, Mutex};

pub use features::{FeatureReader, Features, Symmetry};
pub use format::LoadError;
#[cfg(any(test, fuzzing))]
pub use generator::Generator;
pub use kernels::{Crew, Kernel};
pub use position::Position;
pub use prediction::Prediction;
#[cfg(test)]
pub use prediction::Uncertainty;
pub use profile::Profile;
pub use runner::Runner;

use crate::go::Size;
use crate::locking::lock;
use model::Model;

/// The [`Runner::optimism`] that KataGo has at the root of a search, and in `kata-raw-nn`.
pub const ROOT_OPTIMISM: f32 = 0.2;

/// Packed weights beyond this do not stay in a processor's cache.
const CACHED_BYTES: usize = 16 << 20;
/// With so many tiles to a weight, the arithmetic hides the wait for memory.
const TILES_IN_A_BATCH: usize = 16;
/// Below so many multiply-adds in an evaluation, threads would mostly wait for each other.
const WORTH_SHARING: u64 = 500_000_000;

/// A model with the kernel that runs it.
pub struct Network {
    model: Model,
    kernel: Kernel,
    is_built_in: bool,
    packed_bytes: usize,
    /// For each number of lines.
    multiply_adds: [u64; Size::MAX + 1],
}

impl Network {
    pub const LARGEST_BATCH: usize = 4;

    /// Refuses one that needs more than `memory` bytes.
    pub fn open(path: &Path, kernel: Kernel, memory: usize) -> Result<Network, LoadError> {
        Network::read(BufReader::new(File::open(path)?), kernel, memory)
    }

    pub fn read(input: impl BufRead, kernel: Kernel, memory: usize) -> Result<Network, LoadError> {
        let mut model = format::read(input)?;
        let (convolutions, attentions) = model.parts_mut();
        let multiply_adds = std::array::from_fn(|lines| {
            let in_attention = attentions.iter().map(|attention| attention.multiply_adds(lines));
            convolutions.iter().map(|conv| conv.multiply_adds(lines)).chain(in_attention).sum()
        });
        let packed_bytes = convolutions.iter().map(|conv| conv.packed_bytes()).sum();
        let read_bytes: usize = convolutions.iter().map(|conv| size_of_val(&conv.weights[..])).sum();
        if memory < read_bytes + packed_bytes {
            return Err(LoadError("there is not enough memory to run it".into()));
        }
        kernel.pack(convolutions);
        Ok(Network { model, kernel, is_built_in: false, packed_bytes, multiply_adds })
    }

    /// Reads a file through, to see that it is a network.
    #[cfg(feature = "fetch")]
    pub fn check(input: impl BufRead) -> Result<(), LoadError> {
        format::read(input).map(drop)
    }

    /// Hoshi's own network. `docs/training.md` says how it was made.
    pub fn built_in(kernel: Kernel) -> Arc<Network> {
        static LOADED: Mutex<Vec<Arc<Network>>> = Mutex::new(Vec::new());
        let mut loaded = lock(&LOADED);
        loaded.iter().find(|network| network.kernel == kernel).cloned().unwrap_or_else(|| {
            let network = Network::read(&include_bytes!("built_in.bin.gz")[..], kernel, usize::MAX);
            let network =
                Arc::new(Network { is_built_in: true, ..network.expect("the built-in network is whole") });
            loaded.push(network.clone());
            network
        })
    }

    pub fn name(&self) -> &str {
        &self.model.name
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    pub fn version(&self) -> usize {
        self.model.version
    }

    /// Whether it imitates the people of a [`Profile`].
    pub fn is_human_style(&self) -> bool {
        self.model.stem.takes_profile()
    }

    /// The multiply-adds that the fast kernels do for one evaluation.
    pub fn multiply_adds(&self, size: Size) -> u64 {
        self.multiply_adds[size.lines()]
    }

    /// How many positions are best evaluated together.
    pub fn batch(&self, size: Size) -> usize {
        let most = if self.packed_bytes <= CACHED_BYTES { 1 } else { Network::LARGEST_BATCH };
        (TILES_IN_A_BATCH / kernels::tiles(size.lines())).clamp(1, most)
    }

    /// The crew that gets one evaluation done soonest.
    pub fn quickest_crew(&self, size: Size) -> Crew {
        if self.multiply_adds(size) < WORTH_SHARING { Crew::Alone } else { Crew::Pool }
    }
}
