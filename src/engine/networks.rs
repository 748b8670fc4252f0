//! Which network an engine uses: the one that it was given, a fetched one, or the built-in one.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::ThreadPool;

use super::clock::Clock;
use super::{Config, Engine, Evaluator, Level, StartError, memory};
use crate::catalog::{self, BUILT_IN, Known};
use crate::go::{Color, Game};
use crate::network::{Crew, Kernel, Network};

/// What an engine and its siblings have loaded.
pub struct Shelf {
    given: Option<Arc<Network>>,
    /// A file that would not load is not tried again.
    fetched: Mutex<HashMap<&'static str, Option<Arc<Network>>>>,
}

impl Shelf {
    pub fn new(config: &Config, pool: &ThreadPool) -> Result<Shelf, StartError> {
        Ok(Shelf { given: config.load_weights(pool)?, fetched: Mutex::default() })
    }
}

fn load(path: &Path, kernel: Kernel, pool: &ThreadPool) -> Result<Arc<Network>, String> {
    let network = pool.install(|| Network::open(path, kernel, Crew::Pool, memory::available()));
    network.map(Arc::new).map_err(|cause| format!("cannot load network {}: {cause}", path.display()))
}

impl Config {
    /// What [`Config::weights`] stands for. A file comes before a name.
    pub(crate) fn load_weights(&self, pool: &ThreadPool) -> Result<Option<Arc<Network>>, StartError> {
        let Some(weights) = &self.weights else { return Ok(None) };
        let name = weights.to_str().filter(|_| !weights.exists() || weights.is_dir());
        if name == Some(BUILT_IN) {
            return Ok(Some(Network::built_in(self.kernel)));
        }
        let path = match name.and_then(catalog::find) {
            Some(known) => known.fetched().ok_or_else(|| StartError(known.absence()))?,
            None => weights.clone(),
        };
        load(&path, self.kernel, pool).map(Some).map_err(StartError)
    }
}

impl Engine {
    /// The network for analysis and advice.
    pub(crate) fn network(&self) -> Arc<Network> {
        self.network_at(self.usual_time())
    }

    /// The network for this player's moves. Skills below the full one are made for the built-in network.
    pub(crate) fn network_for_play(&self, color: Color) -> Arc<Network> {
        let allowance =
            self.clocks[color].and_then(|clock| clock.allowance(self.game(), self.config.lag.as_secs_f64()));
        // Never more than the usual time, whose network is loaded: a running clock cannot wait for a larger one.
        let time = allowance.map_or(Duration::MAX, |allowance| allowance.target).min(self.usual_time());
        self.network_at(if self.config.skill() == Level::Strong.skill() { time } else { Duration::ZERO })
    }

    /// Loads the network for the next move now, so that no clock is charged for it.
    pub(super) fn load_network(&self) {
        if self.config.may_use_fetched && self.config.evaluator == Evaluator::Network {
            self.network_for_play(self.game().to_move());
        }
    }

    /// The given network if it is a human-style one, or else the fetched one.
    pub(crate) fn human_network(&self) -> Result<Arc<Network>, String> {
        let given = self.shelf.given.clone().filter(|network| network.is_human_style());
        let fetched = || self.fetched(&catalog::HUMAN).filter(|network| network.is_human_style());
        given
            .or_else(fetched)
            .ok_or_else(|| format!("there is no human-style network: {}", catalog::HUMAN.absence()))
    }

    /// What the first move of a game gets.
    fn usual_time(&self) -> Duration {
        let (empty, lag) = (Game::new(self.game().size()), self.config.lag.as_secs_f64());
        let allowance = self.time_control.and_then(|control| Clock::new(control).allowance(&empty, lag));
        allowance
            .map(|allowance| allowance.target)
            .or(self.config.time)
            .unwrap_or(self.config.level().think_time())
    }

    fn network_at(&self, time: Duration) -> Arc<Network> {
        let fetched = || catalog::best_at(time).find_map(|known| self.fetched(known));
        self.shelf.given.clone().or_else(fetched).unwrap_or_else(|| Network::built_in(self.config.kernel))
    }

    fn fetched(&self, known: &Known) -> Option<Arc<Network>> {
        let path = self.config.may_use_fetched.then(|| known.fetched())??;
        let load = || {
            log::info!("loading {} from {}", known.name, path.display());
            let loaded = load(&path, self.config.kernel, &self.pool);
            loaded.inspect_err(|cause| log::warn!("{cause}; going on without {}", known.name)).ok()
        };
        self.shelf
            .fetched
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(known.name)
            .or_insert_with(load)
            .clone()
    }
}
