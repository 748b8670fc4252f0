//! The engine as WebAssembly, for the page with no server. `worker.js` calls it.

use std::str::FromStr;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use super::host::Host;
use super::request::{Job, Route};
use crate::config::Config;
use crate::network::Network;

/// A phone ends a tab that takes much more.
const SEARCH_MEMORY_MB: usize = 64;
/// Half of what 32 bits can address.
const NETWORK_MEMORY: usize = 2 << 30;

#[wasm_bindgen]
extern "C" {
    /// Whether the page still waits for the request that is being answered.
    #[wasm_bindgen(js_name = isWanted)]
    fn is_wanted() -> bool;
}

#[wasm_bindgen]
pub struct Hoshi {
    host: Host,
}

fn setting<T: FromStr>(name: &str, text: Option<String>) -> Result<Option<T>, String> {
    text.map(|text| text.parse().map_err(|_| format!("{name}={text} in the address is not understood")))
        .transpose()
}

#[wasm_bindgen]
impl Hoshi {
    /// These stand for the options of the same names.
    #[wasm_bindgen(constructor)]
    pub fn new(
        time: Option<String>,
        visits: Option<String>,
        seed: Option<String>,
        kernel: Option<String>,
    ) -> Result<Hoshi, String> {
        let time = setting("time", time)?.map(Duration::try_from_secs_f64).transpose();
        let config = Config {
            time: time.map_err(|_| "the time in the address must be seconds from 0 up")?,
            visits: setting("visits", visits)?.map(std::num::NonZeroU64::get),
            seed: setting("seed", seed)?,
            kernel: setting("kernel", kernel)?.unwrap_or_default(),
            threads: 1,
            memory_mb: SEARCH_MEMORY_MB,
            ..Config::default()
        };
        Ok(Hoshi { host: Host::new(config).map_err(|cause| cause.to_string())? })
    }

    /// The clerk does not search, and holds no other network than the built-in one. It gives nothing for such work.
    pub fn answer(&self, route: &str, body: Vec<u8>, is_thinker: bool) -> Result<Option<String>, String> {
        let route: Route = route.parse().map_err(|_| "there is no such request")?;
        route.check_size(body.len())?;
        let job = route.parse(body)?;
        let names_networks = matches!(&job, Job::Step(step) if step.names_networks());
        if !is_thinker && (job.needs_search() || names_networks) {
            return Ok(None);
        }
        job.answer(&self.host, is_wanted).map(Some)
    }

    /// It is b10, or else the player's own.
    #[wasm_bindgen(js_name = openNetwork)]
    pub fn open_network(&self, name: &str, file: &[u8]) -> Result<(), String> {
        let analyzer = self.host.analyzer();
        let network = Network::read(file, analyzer.settings().kernel, NETWORK_MEMORY)
            .map_err(|cause| cause.to_string())?;
        analyzer.networks.add(if name == "b10" { "b10" } else { "own" }, network);
        Ok(())
    }
}
