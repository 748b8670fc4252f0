//! Runs networks in KataGo's format on the CPU: convolutional ones and transformers.
//!
//! A `Network` is read once and shared. Each thread owns an `InferenceContext`, which turns a `Position`
//! into `Features`, runs the layers through a `Kernel` and returns a `Prediction`.

mod adjusted;
mod backend;
pub mod catalog;
mod convoy;
#[cfg(test)]
mod fake;
mod features;
mod format;
#[cfg(any(test, fuzzing))]
mod generator;
mod inference;
#[allow(unsafe_code)]
mod kernels;
mod model;
mod pass;
mod position;
mod prediction;
mod profile;
mod tensor;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use backend::Backend;
pub use features::{FeatureReader, Features, Symmetry};
pub use format::LoadError;
#[cfg(any(test, fuzzing))]
pub use generator::Generator;
pub use inference::InferenceContext;
pub use kernels::{Kernel, Parallelism};
pub use position::Position;
pub use prediction::{Prediction, Uncertainty};
pub use profile::Profile;

use crate::go::{Game, Size};
use crate::system::{lock, memory};
use convoy::Convoy;
use model::Model;

/// The optimism that KataGo has at the root of a search, and in `kata-raw-nn`.
pub const ROOT_OPTIMISM: f32 = 0.2;

/// Packed weights beyond this do not stay in a processor's cache.
const CACHED_BYTES: usize = 16 << 20;
/// With so many tiles to a weight, the arithmetic hides the wait for memory.
const TILES_IN_A_BATCH: usize = 16;
/// Below so many multiply-adds in an evaluation, threads would mostly wait for each other.
const WORTH_SHARING: u64 = 500_000_000;

pub const NO_ADVANTAGE: &str = "the built-in network does not know playoutDoublingAdvantage; `hoshi networks get b10` fetches one that does";

type MakeBackend = Box<dyn Fn(&Network) -> Box<dyn Backend> + Send + Sync>;

/// A neural network in KataGo's format, with the kernel that runs it.
///
/// ```
/// use hoshi::{Game, Kernel, Network, Size};
///
/// let network = Network::built_in(Kernel::default());
/// let prediction = network.evaluate(&Game::new(Size::new(9)?));
/// let (favourite, _) = prediction.moves().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
/// assert!(favourite.point().is_some() && prediction.lead.abs() < 5.0);
///
/// let from_file = Network::open("src/network/built_in.bin.gz", Kernel::default())?;
/// assert_eq!(from_file.name(), network.name());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Network {
    model: Arc<Model>,
    make_backend: MakeBackend,
    kernel: Kernel,
    is_built_in: bool,
    file: Option<PathBuf>,
    /// For weights that do not stay in the cache.
    convoy: Option<Arc<Convoy>>,
    /// For each point, each tile of Winograd's, and each pair of points.
    multiply_adds: [u64; 3],
    /// Those of the first that are done in eight bits.
    byte_multiply_adds: u64,
}

impl Network {
    pub(crate) const LARGEST_BATCH: usize = 4;

    /// Reads a file of model version 8 to 17, gzipped or not.
    pub fn open(path: impl AsRef<Path>, kernel: Kernel) -> Result<Network, LoadError> {
        let network = Network::read(BufReader::new(File::open(&path)?), kernel, memory::available())?;
        Ok(Network { file: Some(path.as_ref().into()), ..network })
    }

    /// Refuses one that needs more than `memory` bytes.
    pub(crate) fn read(input: impl BufRead, kernel: Kernel, memory: usize) -> Result<Network, LoadError> {
        let mut model = format::read(input)?;
        if kernel.has_bytes() {
            model.use_bytes();
        }
        let (convolutions, attentions) = model.parts_mut();
        let of_convolutions = |is_tiled: bool| -> u64 {
            convolutions
                .iter()
                .filter(|conv| (conv.side == 3) == is_tiled)
                .map(|conv| conv.multiply_adds())
                .sum()
        };
        let multiply_adds = [
            of_convolutions(false),
            of_convolutions(true),
            attentions.iter().map(|it| it.multiply_adds()).sum(),
        ];
        let in_bytes = convolutions.iter().filter(|conv| conv.is_in_bytes);
        let byte_multiply_adds = in_bytes.map(|conv| conv.multiply_adds()).sum();
        let packed_bytes: usize = convolutions.iter().map(|conv| conv.packed_bytes()).sum();
        let read_bytes: usize = convolutions.iter().map(|conv| size_of_val(&conv.weights[..])).sum();
        if memory < read_bytes + packed_bytes {
            return Err(LoadError::OutOfMemory);
        }
        kernel.pack(convolutions);
        let make_backend: MakeBackend = Box::new(|network| Box::new(network.context()));
        Ok(Network {
            model: model.into(),
            make_backend,
            kernel,
            is_built_in: false,
            file: None,
            convoy: (packed_bytes > CACHED_BYTES).then(|| Convoy::new(packed_bytes).into()),
            multiply_adds,
            byte_multiply_adds,
        })
    }

    /// Reads a file through, to see that it is a network. Returns whether it is a human-style one.
    #[cfg(feature = "fetch")]
    pub(crate) fn check(input: impl BufRead) -> Result<bool, LoadError> {
        format::read(input).map(|model| model.stem.takes_profile())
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

    /// What it says of the game's position for the player to move, with no search.
    pub fn evaluate(&self, game: &Game) -> Prediction {
        self.backend().evaluate(&Position::new(game, game.to_move()), Symmetry::default()).clone()
    }

    pub(crate) fn backend(&self) -> Box<dyn Backend> {
        (self.make_backend)(self)
    }

    /// For those who look inside the layers. All others take a [`Network::backend`].
    pub(crate) fn context(&self) -> InferenceContext {
        InferenceContext::new(self.model.clone(), self.kernel, self.convoy.clone())
    }

    /// The name that its file gives it.
    pub fn name(&self) -> &str {
        &self.model.name
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// Whether it has learned what it means that one player searches more. Hoshi's own have not.
    pub(crate) fn knows_advantage(&self) -> bool {
        !self.model.is_hoshis()
    }

    pub(crate) fn version(&self) -> usize {
        self.model.version
    }

    /// Whether it imitates the people of a [`Profile`].
    pub(crate) fn is_human_style(&self) -> bool {
        self.model.stem.takes_profile()
    }

    /// The multiply-adds that the fast kernels do for one evaluation.
    pub(crate) fn multiply_adds(&self, size: Size) -> u64 {
        let uses = [size.area(), kernels::tiles(size), size.area().pow(2)];
        self.multiply_adds.iter().zip(uses).map(|(each, uses)| each * uses as u64).sum()
    }

    /// The same in multiply-adds of sixteen bits, each of which takes as long as two of eight.
    pub(crate) fn work(&self, size: Size) -> u64 {
        self.multiply_adds(size) - self.byte_multiply_adds * size.area() as u64 / 2
    }

    /// What came from memory for each evaluation since the last call.
    pub(crate) fn take_bytes_streamed(&self) -> u64 {
        self.convoy.as_ref().map_or(0, |convoy| convoy.take_bytes_streamed())
    }

    /// How many positions are best evaluated together.
    pub(crate) fn batch(&self, size: Size) -> usize {
        let most = if self.convoy.is_none() { 1 } else { Network::LARGEST_BATCH };
        (TILES_IN_A_BATCH / kernels::tiles(size)).clamp(1, most)
    }

    /// Whether one thread or the whole pool gets one evaluation done sooner.
    pub(crate) fn quickest_parallelism(&self, size: Size) -> Parallelism {
        if self.multiply_adds(size) < WORTH_SHARING { Parallelism::Alone } else { Parallelism::Pool }
    }
}
