//! Runs convolutional networks in KataGo's format on the CPU.
//!
//! A [`Network`] is read once and shared. Each thread owns a [`Runner`], which turns a
//! [`Position`] into [`Features`], runs the layers through a [`Kernel`] and returns a
//! [`Prediction`]. A warm runner allocates nothing.

mod features;
mod format;
mod forward;
#[allow(unsafe_code)]
mod kernels;
mod model;
mod position;
mod prediction;
mod tensor;
#[cfg(test)]
mod tests;
mod tokens;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

pub use features::{FeatureReader, Features, Symmetry};
pub use forward::Runner;
pub use kernels::Kernel;
pub use position::Position;
pub use prediction::Prediction;
pub use tokens::LoadError;

use crate::go::Size;
use model::Model;

/// The [`Runner::optimism`] that KataGo has at the root of a search, and in `kata-raw-nn`.
pub const ROOT_OPTIMISM: f32 = 0.2;

/// A model with the kernel that runs it.
pub struct Network {
    model: Model,
    kernel: Kernel,
    /// Whether the weights are few enough to keep packed for two tile sizes.
    is_small: bool,
}

impl Network {
    pub fn open(path: &Path, kernel: Kernel) -> Result<Network, LoadError> {
        Ok(Network::new(format::read(BufReader::new(File::open(path)?))?, kernel))
    }

    /// Hoshi's own network. `docs/training.md` says how it was made.
    pub fn built_in(kernel: Kernel) -> Arc<Network> {
        static LOADED: Mutex<Vec<Arc<Network>>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.iter().find(|network| network.kernel == kernel).cloned().unwrap_or_else(|| {
            let model =
                format::read(&include_bytes!("built_in.bin.gz")[..]).expect("the built-in network is whole");
            let network = Arc::new(Network::new(model, kernel));
            loaded.push(network.clone());
            network
        })
    }

    fn new(model: Model, kernel: Kernel) -> Network {
        let is_small = model.convolutions().iter().map(|conv| conv.weights.len()).sum::<usize>() < 12_000_000;
        Network { model, kernel, is_small }
    }

    pub fn name(&self) -> &str {
        &self.model.name
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// Packs the weights for a board size now, so that the first evaluation need not.
    pub fn prepare(&self, size: Size) {
        self.kernel.prepare(&self.model.convolutions(), self.tiling(size));
    }

    /// About how much memory [`Network::prepare`] takes at most, over all board sizes.
    pub fn packed_bytes(&self) -> usize {
        let tilings = if self.is_small { 2 } else { 1 };
        tilings * self.model.convolutions().iter().map(|conv| conv.packed_bytes()).sum::<usize>()
    }

    /// The multiply-adds that the fast kernels do for one evaluation.
    pub fn multiply_adds(&self, size: Size) -> usize {
        self.model.convolutions().iter().map(|conv| self.tiling(size).multiply_adds(conv)).sum()
    }

    fn tiling(&self, size: Size) -> kernels::Tiling {
        kernels::Tiling::new(size.lines(), self.is_small)
    }
}
