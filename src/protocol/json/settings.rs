//! KataGo's settings, from its config file or from a query. Those that have no meaning here are passed over.

use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::UTF_8;

use crate::go::Color;
use crate::network::{Network, Profile};
use crate::protocol::katago::settings::{Name, Setting};
use crate::search::Params;
use crate::system::files;

const LARGEST_FILE: usize = 32 << 20;
const USUAL_VISITS: u64 = 500;
const USUAL_WIDE_ROOT_NOISE: f32 = 0.04;
const MAX_INCLUDES: usize = 32;

/// What KataGo's command line can say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// KataGo's config files. Later ones override earlier ones.
    pub config_files: Vec<PathBuf>,
    /// Lists of `key=value` with commas between them, which override those.
    pub overrides: Vec<String>,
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
        options.config_files.iter().try_for_each(|path| settings.read_file(path, &mut 0))?;
        for pair in
            options.overrides.iter().flat_map(|list| list.split(',')).filter(|pair| !pair.trim().is_empty())
        {
            settings.read_pair(pair).map_err(|cause| format!("in -override-config: {cause}"))?;
        }
        settings.visits = options.visits.or(settings.visits);
        settings.time = options.time.or(settings.time);
        Ok(settings)
    }

    fn read_file(&mut self, path: &Path, included: &mut usize) -> Result<(), String> {
        let bytes = files::read(path, LARGEST_FILE)
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        for (index, line) in UTF_8.decode(&bytes).0.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            let line = line.split('#').next().unwrap_or_default().trim();
            let outcome = match line.strip_prefix("@include") {
                Some(_) if *included == MAX_INCLUDES => {
                    Err(format!("there are more than {MAX_INCLUDES} includes"))
                }
                Some(name) => {
                    *included += 1;
                    self.read_file(
                        &path.with_file_name(name.trim_matches([' ', '\t', '=', '"', '\''])),
                        included,
                    )?;
                    Ok(())
                }
                None if line.is_empty() => Ok(()),
                None => self.read_pair(line),
            };
            outcome.map_err(|cause| format!("in {}, line {}: {cause}", path.display(), index + 1))?;
        }
        Ok(())
    }

    fn read_pair(&mut self, pair: &str) -> Result<(), String> {
        let (key, value) = pair.split_once('=').ok_or("expected key = value")?;
        if !self.set(key.trim(), value.trim().trim_matches('"'))? {
            log::info!("the setting {} is passed over", key.trim());
        }
        Ok(())
    }

    /// Returns whether the setting is followed.
    pub fn set(&mut self, key: &str, value: &str) -> Result<bool, String> {
        if Params::named(key).is_some() {
            return self.params.set(key, value).map(|()| true);
        }
        let Ok(name) = key.parse::<Name>() else { return Ok(false) };
        match name.with_value(value).map_err(|cause| format!("{key} {cause}"))? {
            Setting::MaxVisits(visits) => self.visits = Some(visits),
            Setting::MaxPlayouts(playouts) => self.playouts = Some(playouts),
            Setting::MaxTime(time) => self.time = time,
            Setting::NumSearchThreads(threads) => self.threads_for_each = Some(threads),
            Setting::NumAnalysisThreads(positions) => self.positions_at_once = Some(positions),
            Setting::AnalysisWideRootNoise(noise) => self.params.wide_root_noise = Some(noise),
            Setting::HumanProfile(profile) => self.profile = profile,
            Setting::AnalysisPvLen(moves) => self.longest_line = moves,
            Setting::ReportAnalysisWinratesAs(viewer) => self.viewer = viewer,
            Setting::SeesHandicapInMoves(sees) => self.sees_handicap_in_moves = sees,
            Setting::WarnUnusedFields(warns) => self.warns_of_fields = warns,
            Setting::Lacking { is_off } => return Ok(is_off),
            Setting::PonderingEnabled(_) => return Ok(false),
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
