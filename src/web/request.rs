//! What the page can ask for and within which limits, however it reaches the engine.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};
use web_time::Instant;

use super::actions::Step;
use super::host::Host;
use super::import::{MOST_RECORD_BYTES, import};
use super::{networks, review};
use crate::record;
use crate::search::Stop;

/// Room for the largest game with every character escaped, and for its review.
const MAX_STEP_BYTES: usize = 2 * MOST_RECORD_BYTES + (8 << 20);
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Route {
    Step,
    Import,
    Review,
    Fetch,
}

pub enum Job {
    Step(Step),
    Import(Vec<u8>),
    Review(review::Request),
    Fetch(Wanted),
}

/// A network of the catalogue.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    name: String,
}

impl Route {
    pub fn most_bytes(self) -> usize {
        match self {
            Route::Step | Route::Review => MAX_STEP_BYTES,
            Route::Import => record::MAX_BYTES,
            Route::Fetch => 1 << 20,
        }
    }

    pub fn too_large(self) -> String {
        format!("it is larger than the limit of {} MB", self.most_bytes() >> 20)
    }

    pub fn check_size(self, bytes: usize) -> Result<(), String> {
        if bytes > self.most_bytes() { Err(self.too_large()) } else { Ok(()) }
    }

    pub fn parse(self, body: Vec<u8>) -> Result<Job, String> {
        let job = match self {
            Route::Step => serde_json::from_slice(&body).map(Job::Step),
            Route::Import => Ok(Job::Import(body)),
            Route::Review => serde_json::from_slice(&body).map(Job::Review),
            Route::Fetch => serde_json::from_slice(&body).map(Job::Fetch),
        };
        job.map_err(|cause| format!("the request is malformed: {cause}"))
    }
}

impl Job {
    pub fn needs_search(&self) -> bool {
        match self {
            Job::Step(step) => step.needs_search(),
            Job::Import(_) | Job::Fetch(_) => false,
            Job::Review(request) => request.needs_search(),
        }
    }

    /// Gives JSON, or a sentence for the player. A search ends early once it is not wanted.
    pub fn answer(
        self,
        host: &Host,
        is_wanted: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<String, String> {
        let started = Instant::now();
        let patience = if let Job::Fetch(_) = self { Duration::MAX } else { LONGEST_THOUGHT };
        let stop: Stop = Arc::new(move || !is_wanted() || started.elapsed() > patience);
        match self {
            Job::Step(step) => step.apply(host, stop).map(json),
            Job::Import(bytes) => import(host, &bytes).map(json),
            Job::Review(request) => request.answer(host, stop).map(json),
            Job::Fetch(Wanted { name }) => networks::fetch(&name, &|| !stop()).map(json),
        }
    }
}

fn json(answer: impl Serialize) -> String {
    serde_json::json!(answer).to_string()
}
