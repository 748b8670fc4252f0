//! The networks at hand: the one that was given, those that have been fetched, and the built-in one.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::settings::{AnalyzerSettings, StartError};
use crate::go::{Color, Game, Size};
use crate::network::catalog::{self, BUILT_IN, Known};
use crate::network::{Kernel, Network, Position, Symmetry};
use crate::system::lock;

pub struct NetworkStore {
    kernel: Kernel,
    pub given: Option<Arc<Network>>,
    pub may_use_fetched: bool,
    built_in: OnceLock<Arc<Network>>,
    /// A file that would not load is not tried again.
    fetched: Mutex<HashMap<&'static str, Option<Arc<Network>>>>,
    /// For each number of lines.
    costs: [OnceLock<Duration>; Size::MAX + 1],
}

impl NetworkStore {
    pub fn new(settings: &AnalyzerSettings) -> Result<NetworkStore, StartError> {
        let mut store = NetworkStore::empty(settings.kernel);
        store.may_use_fetched = settings.may_use_fetched;
        store.given = settings.weights.as_deref().map(|weights| store.open(weights)).transpose()?;
        Ok(store)
    }

    fn empty(kernel: Kernel) -> NetworkStore {
        NetworkStore {
            kernel,
            given: None,
            may_use_fetched: false,
            built_in: OnceLock::new(),
            fetched: Mutex::default(),
            costs: Default::default(),
        }
    }

    #[cfg(feature = "site")]
    pub fn holding(network: Arc<Network>) -> NetworkStore {
        NetworkStore { given: Some(network.clone()), ..NetworkStore::empty(network.kernel()) }
    }

    /// With a fake in place of the built-in network.
    #[cfg(test)]
    pub fn faking(network: Arc<Network>) -> NetworkStore {
        NetworkStore { built_in: network.into(), ..NetworkStore::empty(Kernel::default()) }
    }

    /// Loads a file, or if there is none the network of that name.
    pub fn open(&self, weights: &Path) -> Result<Arc<Network>, StartError> {
        let name = weights.to_str().filter(|_| !weights.exists() || weights.is_dir());
        if name == Some(BUILT_IN) {
            return Ok(self.built_in());
        }
        let path = match name.and_then(catalog::find) {
            Some(known) => known.fetched().ok_or(StartError::NotFetched(known.name))?,
            None => weights.to_owned(),
        };
        let network = Network::open(&path, self.kernel);
        network.map(Arc::new).map_err(|cause| StartError::Network(path, cause))
    }

    pub fn built_in(&self) -> Arc<Network> {
        self.built_in.get_or_init(|| Network::built_in(self.kernel)).clone()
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

    /// The given network, or else the strongest at this think time.
    pub fn best_at(&self, time: Duration) -> Arc<Network> {
        let fetched = || catalog::best_at(time).find_map(|known| self.fetched(known));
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
        let given = self.given.clone().filter(|network| network.is_human_style());
        let fetched = || self.fetched(&catalog::HUMAN).filter(|network| network.is_human_style());
        given.or_else(fetched).ok_or(StartError::NotFetched(catalog::HUMAN.name))
    }

    fn fetched(&self, known: &Known) -> Option<Arc<Network>> {
        let path = self.may_use_fetched.then(|| known.fetched())??;
        let load = || {
            log::info!("loading {} from {}", known.name, path.display());
            self.open(&path).inspect_err(|cause| log::warn!("{cause}; going on without {}", known.name)).ok()
        };
        lock(&self.fetched).entry(known.name).or_insert_with(load).clone()
    }
}
