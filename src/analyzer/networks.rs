//! The networks at hand: the one that was given, those that have been fetched or come with a release, and the built-in one.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use super::settings::{AnalyzerSettings, StartError};
use crate::go::{Color, Game, Size};
use crate::network::catalog::{self, BUILT_IN, Known};
use crate::network::{Kernel, Network, Position, Symmetry};
use crate::system::{lock, memory};

type ByName = HashMap<&'static str, Option<Arc<Network>>>;

#[derive(Clone)]
pub struct NetworkStore {
    kernel: Kernel,
    pub given: Option<Arc<Network>>,
    pub given_human: Option<Arc<Network>>,
    pub may_use_fetched: bool,
    built_in: OnceLock<Arc<Network>>,
    /// A file that would not load is not tried again.
    fetched: Arc<Mutex<ByName>>,
    /// For each number of lines. A rectangle takes about as long as a square of its area.
    costs: [OnceLock<Duration>; Size::MAX + 1],
}

impl NetworkStore {
    pub fn new(settings: &AnalyzerSettings) -> Result<NetworkStore, StartError> {
        let mut store = NetworkStore::empty(settings.kernel);
        store.may_use_fetched = settings.may_use_fetched;
        store.given = settings.weights.as_deref().map(|weights| store.open(weights)).transpose()?;
        store.given_human =
            settings.human_weights.as_deref().map(|weights| store.open(weights)).transpose()?;
        Ok(store)
    }

    fn empty(kernel: Kernel) -> NetworkStore {
        NetworkStore {
            kernel,
            given: None,
            given_human: None,
            may_use_fetched: false,
            built_in: OnceLock::new(),
            fetched: Arc::default(),
            costs: Default::default(),
        }
    }

    /// Takes a network under a name, as if it had been fetched.
    #[cfg(feature = "site")]
    pub fn add(&self, name: &'static str, network: Network) {
        lock(&self.fetched).insert(name, Some(network.into()));
    }

    /// The same networks, with the one of this name as the given one. It opens no other file than the catalogue's.
    #[cfg(feature = "page")]
    pub fn choosing(&self, name: &str) -> Option<NetworkStore> {
        let added = lock(&self.fetched).get(name).cloned().flatten();
        let given = if name == BUILT_IN {
            self.built_in()
        } else {
            added.or_else(|| self.fetched(catalog::find(name)?))?
        };
        Some(NetworkStore { given: Some(given), ..self.clone() })
    }

    #[cfg(feature = "page")]
    pub fn has(&self, known: &Known) -> bool {
        // A network that is being loaded holds the lock, and is here.
        known.is_here()
            || self.fetched.try_lock().is_ok_and(|fetched| matches!(fetched.get(known.name), Some(Some(_))))
    }

    /// If a release's own network is the only public one, starts to load it in the background, and says so.
    pub fn preload(self: &Arc<Self>) -> bool {
        let here: Vec<&'static Known> = catalog::for_play().filter(|known| known.is_here()).collect();
        let &[known] = &here[..] else { return false };
        let store = self.clone();
        let is_wanted = !known.bundled().is_empty() && self.given.is_none();
        is_wanted && thread::Builder::new().spawn(move || store.fetched(known)).is_ok()
    }

    /// With a fake in place of the built-in network.
    #[cfg(test)]
    pub fn faking(network: Arc<Network>) -> NetworkStore {
        NetworkStore { built_in: network.into(), ..NetworkStore::empty(Kernel::default()) }
    }

    /// Loads a file, or if there is none the network of that name.
    pub fn open(&self, weights: &Path) -> Result<Arc<Network>, StartError> {
        let name = weights.to_str().filter(|_| !weights.exists() || weights.is_dir());
        match name.and_then(catalog::find) {
            Some(known) => self.open_known(known),
            None if name == Some(BUILT_IN) => Ok(self.built_in()),
            None => self.open_file(weights),
        }
    }

    fn open_known(&self, known: &Known) -> Result<Arc<Network>, StartError> {
        if known.bundled().is_empty() {
            return self.open_file(&known.fetched().ok_or(StartError::NotFetched(known.name))?);
        }
        let network = Network::read(known.bundled(), self.kernel, memory::available());
        network.map(Arc::new).map_err(|cause| StartError::Network(known.name.into(), cause))
    }

    fn open_file(&self, path: &Path) -> Result<Arc<Network>, StartError> {
        Network::open(path, self.kernel)
            .map(Arc::new)
            .map_err(|cause| StartError::Network(path.into(), cause))
    }

    pub fn built_in(&self) -> Arc<Network> {
        self.built_in.get_or_init(|| Network::built_in(self.kernel)).clone()
    }

    /// As a multiple of one thread's with AVX2. A measurement would make the choice of a network differ from run to run.
    fn speed(&self, threads: usize) -> f64 {
        threads.min(thread::available_parallelism().map_or(1, usize::from)) as f64 * self.kernel.speed()
    }

    /// What one evaluation by the built-in network takes on this machine.
    fn built_in_cost(&self, size: Size) -> Duration {
        *self.costs[size.lines()].get_or_init(|| {
            let mut backend = self.built_in().backend();
            let position = Position::new(&Game::new(size), Color::Black);
            let time = |_| {
                let started = Instant::now();
                backend.evaluate(&position, Symmetry::default());
                started.elapsed()
            };
            (0..3).map(time).min().unwrap_or_default()
        })
    }

    /// The given network, or else the strongest with this think time on so many threads.
    pub fn best_at(&self, time: Duration, threads: usize) -> Arc<Network> {
        let fetched = || catalog::best_at(time, self.speed(threads)).find_map(|known| self.fetched(known));
        self.given.clone().or_else(fetched).unwrap_or_else(|| self.built_in())
    }

    /// The built-in network stands in for one that could not finish an evaluation in this time.
    pub fn affordable(&self, network: Arc<Network>, size: Size, time: Duration) -> Arc<Network> {
        let built_in = self.built_in();
        let times_dearer = network.multiply_adds(size) as f64 / built_in.multiply_adds(size) as f64;
        let cost = || self.built_in_cost(size).mul_f64(times_dearer);
        if !network.is_built_in() && times_dearer >= 1.0 && time < Duration::MAX && cost() > time {
            built_in
        } else {
            network
        }
    }

    /// The given network if it is a human-style one, or else the fetched one.
    pub fn human_style(&self) -> Result<Arc<Network>, StartError> {
        let given = [&self.given_human, &self.given]
            .into_iter()
            .flatten()
            .find(|network| network.is_human_style())
            .cloned();
        let fetched = || self.fetched(&catalog::HUMAN).filter(|network| network.is_human_style());
        given.or_else(fetched).ok_or(StartError::NotFetched(catalog::HUMAN.name))
    }

    fn fetched(&self, known: &Known) -> Option<Arc<Network>> {
        let mut fetched = lock(&self.fetched);
        if !fetched.contains_key(known.name) && self.may_use_fetched && known.is_here() {
            log::info!("loading {}", known.name);
            let network = self
                .open_known(known)
                .inspect_err(|cause| log::warn!("{cause}; going on without {}", known.name));
            fetched.insert(known.name, network.ok());
        }
        fetched.get(known.name)?.clone()
    }
}
