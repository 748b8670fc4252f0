//! What commands work on.

use std::collections::HashMap;

use crate::analyzer::AnalyzerSettings;
use crate::engine::Engine;
use crate::go::Color;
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
    pub(crate) manners: Manners,
}

/// How analyses are made and reported, and what becomes of `komi`.
#[derive(Clone, Copy, Debug)]
pub struct Manners {
    /// In place of the parameter.
    pub wide_root_noise: f32,
    /// Whether a network that can do without the last moves is to.
    pub forgets_history: bool,
    /// Whose figures they give. Without one they are the mover's.
    pub viewer: Option<Color>,
    pub longest_line: usize,
    /// Whether they have all of KataGo's fields, and the mirror images of moves.
    pub is_exhaustive: bool,
    pub is_komi_fixed: bool,
}

/// As much of an expected line as GTP shows, unless a setting says otherwise.
pub const LONGEST_LINE: usize = 20;

impl Default for Identity {
    fn default() -> Identity {
        let manners = Manners {
            wide_root_noise: 0.0,
            forgets_history: false,
            viewer: None,
            longest_line: LONGEST_LINE,
            is_exhaustive: false,
            is_komi_fixed: false,
        };
        Identity { name: "Hoshi".into(), version: env!("CARGO_PKG_VERSION").into(), manners }
    }
}

pub struct Session {
    pub engine: Engine,
    pub identity: Identity,
    /// Whether the controller has interrupted the present command.
    pub interrupt: Stop,
    /// Whether anything has followed it.
    pub has_input: Stop,
    /// What has been given for KataGo's settings that have no effect.
    pub idle_settings: HashMap<String, String>,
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
    pub fn restart_analyzer(&mut self, change: impl FnOnce(&mut AnalyzerSettings)) -> Result<(), String> {
        let player = &mut self.engine.player;
        let mut settings = player.analyzer().settings().clone();
        change(&mut settings);
        player.set_analyzer(player.analyzer().restarted(settings).map_err(|cause| cause.to_string())?);
        Ok(())
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), String> {
        self.restart_analyzer(|settings| settings.threads = threads)
    }
}
