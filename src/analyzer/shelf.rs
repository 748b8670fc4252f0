//! The networks at hand: the one that was given, those that have been fetched, and the built-in one.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::memory;
use crate::catalog::{self, BUILT_IN, Known};
use crate::go::{Color, Game, Size};
use crate::locking::lock;
use crate::network::{Kernel, Network, Position, Runner, Symmetry};

pub struct Shelf {
    kernel: Kernel,
    pub given: Option<Arc<Network>>,
    may_use_fetched: bool,
    /// A file that would not load is not tried again.
    fetched: Mutex<HashMap<&'static str, Option<Arc<Network>>>>,
    /// For each number of lines.
    costs: [OnceLock<Duration>; Size::MAX + 1],
}

impl Shelf {
    pub fn new(kernel: Kernel, weights: Option<&Path>, may_use_fetched: bool) -> Result<Shelf, String> {
        let (fetched, costs) = Default::default();
        let shelf = Shelf { kernel, given: None, may_use_fetched, fetched, costs };
        Ok(Shelf { given: weights.map(|weights| shelf.open(weights)).transpose()?, ..shelf })
    }

    #[cfg(feature = "site")]
    pub fn holding(network: Arc<Network>) -> Shelf {
        let (fetched, costs) = Default::default();
        Shelf { kernel: network.kernel(), given: Some(network), may_use_fetched: false, fetched, costs }
    }

    /// Loads a file, or if there is none the network of that name.
    pub fn open(&self, weights: &Path) -> Result<Arc<Network>, String> {
        let name = weights.to_str().filter(|_| !weights.exists() || weights.is_dir());
        if name == Some(BUILT_IN) {
            return Ok(self.built_in());
        }
        let path = match name.and_then(catalog::find) {
            Some(known) => known.fetched().ok_or_else(|| known.absence())?,
            None => weights.to_owned(),
        };
        let network = Network::open(&path, self.kernel, memory::available());
        network.map(Arc::new).map_err(|cause| format!("cannot load network {}: {cause}", path.display()))
    }

    pub fn built_in(&self) -> Arc<Network> {
        Network::built_in(self.kernel)
    }

    /// What one evaluation by the built-in network takes on this machine.
    pub fn built_in_cost(&self, size: Size) -> Duration {
        *self.costs[size.lines()].get_or_init(|| {
            let mut runner = Runner::new(self.built_in());
            let position = Position::new(&Game::new(size), Color::Black);
            let time = |_| {
                let started = Instant::now();
                runner.evaluate(&position, Symmetry::default());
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

    /// The given network if it is a human-style one, or else the fetched one.
    pub fn human_style(&self) -> Result<Arc<Network>, String> {
        let given = self.given.clone().filter(|network| network.is_human_style());
        let fetched = || self.fetched(&catalog::HUMAN).filter(|network| network.is_human_style());
        given
            .or_else(fetched)
            .ok_or_else(|| format!("there is no human-style network: {}", catalog::HUMAN.absence()))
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
