//! KataGo's settings, from its config file or from a query. Those that have no meaning here are passed over.

use std::path::PathBuf;
use std::time::Duration;

use crate::go::Color;
use crate::network::{Network, Profile};
use crate::protocol::katago::USUAL_WIDE_ROOT_NOISE;
use crate::protocol::katago::config::ConfigFiles;
use crate::protocol::katago::settings::{Name, Setting};
use crate::search::{MOST_SECONDS, Params};

const USUAL_VISITS: u64 = 500;

/// What KataGo's command line can say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub config: ConfigFiles,
    /// A human-style network, beside the one that searches.
    pub human_weights: Option<PathBuf>,
    /// Whether the end of the input also ends the searches that are still open.
    pub quits_without_waiting: bool,
    /// Hoshi's own options, which come before the files'.
    pub visits: Option<u64>,
    pub time: Option<Duration>,
}

#[derive(Clone)]
pub struct Settings {
    visits: Option<u64>,
    playouts: Option<u64>,
    pub time: Option<Duration>,
    /// Whose figures the replies give. Without one they are the mover's.
    pub viewer: Option<Color>,
    pub params: Params,
    pub profile: Option<Profile>,
    /// Not counting the first move.
    pub longest_line: usize,
    pub sees_handicap_in_moves: bool,
    pub warns_of_fields: bool,
    pub positions_at_once: Option<usize>,
    pub threads_for_each: Option<usize>,
}

impl Settings {
    pub fn read(options: &Options, params: Params) -> Result<Settings, String> {
        let mut settings = Settings {
            visits: None,
            playouts: None,
            time: None,
            viewer: None,
            params,
            profile: None,
            longest_line: 15,
            sees_handicap_in_moves: true,
            warns_of_fields: true,
            positions_at_once: None,
            threads_for_each: None,
        };
        options.config.read(&mut |key, value| settings.set(key, value))?;
        settings.visits = options.visits.or(settings.visits);
        settings.time = options.time.or(settings.time);
        Ok(settings)
    }

    /// Returns whether the setting is followed.
    pub fn set(&mut self, key: &str, value: &str) -> Result<bool, String> {
        if Params::named(key).is_some() {
            return self.params.set(key, value).map(|()| true);
        }
        let Ok(name) = key.parse::<Name>() else {
            return Ok(key == "antiMirror" && value.eq_ignore_ascii_case("false"));
        };
        match name.with_value(value).map_err(|cause| format!("{key} {cause}"))? {
            Setting::MaxVisits(visits) => self.visits = Some(visits),
            Setting::MaxPlayouts(playouts) => self.playouts = Some(playouts),
            Setting::MaxTime(time) => self.time = time.or(Some(Duration::from_secs_f64(MOST_SECONDS))),
            Setting::NumSearchThreads(threads) => self.threads_for_each = Some(threads),
            Setting::NumAnalysisThreads(positions) => self.positions_at_once = Some(positions),
            Setting::AnalysisWideRootNoise(noise) => self.params.wide_root_noise = Some(noise),
            Setting::HumanProfile(profile) => self.profile = profile,
            Setting::AnalysisPvLen(moves) => self.longest_line = moves,
            Setting::ReportAnalysisWinratesAs(viewer) => self.viewer = viewer,
            Setting::SeesHandicapInMoves(sees) => self.sees_handicap_in_moves = sees,
            Setting::WarnUnusedFields(warns) => self.warns_of_fields = warns,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn visits(&self) -> Option<u64> {
        self.visits.into_iter().chain(self.playouts).min().or(self.time.is_none().then_some(USUAL_VISITS))
    }

    /// With the defaults that KataGo has for this protocol.
    pub fn params_for(&self, network: &Network) -> Params {
        // KataGo's networks have learned to do without the last moves, and the built-in one has not.
        let forgets_history = self.params.forgets_history.or(Some(!network.is_built_in()));
        let wide_root_noise = self.params.wide_root_noise.or(Some(USUAL_WIDE_ROOT_NOISE));
        Params { forgets_history, wide_root_noise, ..self.params }
    }
}
