//! What commands work on.

use crate::analyzer::AnalyzerSettings;
use crate::engine::Engine;
use crate::scoring::{Score, Scorer};
use crate::search::{Params, Stop};

/// What the engine answers to `name` and `version`. Some controllers choose their dialect by it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identity {
    /// `Hoshi` by default.
    pub name: String,
    /// The crate's version by default.
    pub version: String,
}

impl Default for Identity {
    fn default() -> Identity {
        Identity { name: "Hoshi".into(), version: env!("CARGO_PKG_VERSION").into() }
    }
}

pub struct Session {
    pub engine: Engine,
    pub identity: Identity,
    /// Whether the controller has interrupted the present command.
    pub interrupt: Stop,
    /// For analysis, in place of the parameter.
    pub wide_root_noise: f32,
}

impl Session {
    pub fn scorer(&self) -> &Scorer {
        self.engine.player.scorer()
    }

    pub fn params(&self) -> Params {
        self.engine.player.analyzer().settings().params
    }

    pub fn score(&self) -> Score {
        self.scorer().score(self.engine.game())
    }

    /// Starts the threads again, with a change to their settings.
    pub fn restart_analyzer(
        &mut self,
        change: impl FnOnce(&mut AnalyzerSettings) -> Result<(), String>,
    ) -> Result<(), String> {
        let player = &mut self.engine.player;
        let mut settings = player.analyzer().settings().clone();
        change(&mut settings)?;
        player.set_analyzer(player.analyzer().restarted(settings).map_err(|cause| cause.to_string())?);
        Ok(())
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), String> {
        self.restart_analyzer(|settings| {
            settings.threads = threads;
            Ok(())
        })
    }
}
