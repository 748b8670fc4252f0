//! KataGo's settings, from its config file or from a query. Those that have no meaning here are passed over.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use encoding_rs::UTF_8;

use super::Options;
use crate::engine::Config;
use crate::go::Color;
use crate::network::Profile;
use crate::notation::parse_color;
use crate::record::files;
use crate::search::MOST_SECONDS;

const USUAL_VISITS: u64 = 500;
const MAX_INCLUDES: usize = 32;

#[derive(Clone)]
pub struct Settings {
    visits: Option<u64>,
    playouts: Option<u64>,
    pub time: Option<Duration>,
    /// Whose figures the replies give. Without one they are the mover's.
    pub viewer: Option<Color>,
    wide_root_noise: f32,
    root_temperature: f32,
    pub untried_penalty: Option<f32>,
    pub forgets_history: Option<bool>,
    pub profile: Option<Profile>,
    /// Not counting the first move.
    pub longest_line: usize,
    pub sees_handicap_in_moves: bool,
    pub warns_of_fields: bool,
    pub positions_at_once: Option<usize>,
    pub threads_for_each: Option<usize>,
}

fn within<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let expected = || format!("must be a number from {} to {}", range.start(), range.end());
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(expected)
}

impl Settings {
    /// Hoshi's own `--visits` and `--time` come before the files'.
    pub fn read(config: &Config, options: &Options) -> Result<Settings, String> {
        let mut settings = Settings {
            visits: None,
            playouts: None,
            time: None,
            viewer: None,
            wide_root_noise: 0.04,
            root_temperature: 1.0,
            untried_penalty: None,
            forgets_history: None,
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
        settings.visits = config.visits.or(settings.visits);
        settings.time = config.time.or(settings.time);
        Ok(settings)
    }

    fn read_file(&mut self, path: &Path, included: &mut usize) -> Result<(), String> {
        let bytes = files::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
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
        self.assign(key, value).map_err(|cause| format!("{key} {cause}"))
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<bool, String> {
        let flag = || value.to_lowercase().parse::<bool>().map_err(|_| "must be true or false".to_owned());
        let count = || within(value, 1.0..=f64::from(1 << 25).powi(2)).map(|count| Some(count as u64));
        match key.to_lowercase().as_str() {
            "maxvisits" => self.visits = count()?,
            "maxplayouts" => self.playouts = count()?,
            "maxtime" => {
                self.time = Some(within(value, 0.0..=1e20)?)
                    .filter(|&time| time <= MOST_SECONDS)
                    .map(Duration::from_secs_f64)
            }
            "reportanalysiswinratesas" if value.eq_ignore_ascii_case("sidetomove") => self.viewer = None,
            "reportanalysiswinratesas" => {
                self.viewer = Some(parse_color(value).ok_or("must be BLACK, WHITE or SIDETOMOVE")?)
            }
            "widerootnoise" => self.wide_root_noise = within(value, 0.0..=5.0)?,
            "rootpolicytemperature" => self.root_temperature = within(value, 0.01..=100.0)?,
            "rootfpureductionmax" => self.untried_penalty = Some(within(value, 0.0..=2.0)?),
            "ignorepreroothistory" => self.forgets_history = Some(flag()?),
            "humanslprofile" if matches!(value, "" | "_") => self.profile = None,
            "humanslprofile" => {
                self.profile = Some(value.parse().map_err(|cause| format!("is unknown: {cause}"))?)
            }
            "analysispvlen" => self.longest_line = within(value, 1..=1000)?,
            "assumemultiplestartingblackmovesarehandicap" => self.sees_handicap_in_moves = flag()?,
            "warnunusedfields" => self.warns_of_fields = flag()?,
            "numanalysisthreads" => self.positions_at_once = Some(within(value, 1..=16_384)?),
            "numsearchthreads" | "numsearchthreadsperanalysisthread" => {
                self.threads_for_each = Some(within(value, 1..=4096)?)
            }
            // Hoshi always does as these say when they are off.
            "playoutdoublingadvantage" => return Ok(within(value, -3.0..=3.0)? == 0.0),
            "antimirror" => return Ok(!flag()?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn visits(&self) -> Option<u64> {
        self.visits.into_iter().chain(self.playouts).min().or(self.time.is_none().then_some(USUAL_VISITS))
    }

    /// See [`crate::search::Style::widening`]. Both settings raise the root's odds to a power.
    pub fn widening(&self) -> f32 {
        ((1.0 + 4.0 * self.wide_root_noise) * self.root_temperature - 1.0) / 4.0
    }
}
