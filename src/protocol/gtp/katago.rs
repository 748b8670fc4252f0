//! How `hoshi gtp` starts, by KataGo's config.

use std::path::PathBuf;

use super::session::Identity;
use crate::config::Config;
use crate::go::{Komi, Rules, Size};
use crate::notation::katago_rules;
use crate::protocol::katago::config::ConfigFiles;
use crate::protocol::katago::settings::{Name, Setting, flag, within};
use crate::protocol::katago::{USUAL_WIDE_ROOT_NOISE, VERSION};
use crate::search::Params;

/// The keys of single rules, with those of KataGo's JSON.
const RULE_KEYS: [(&str, &str); 7] = [
    ("korule", "ko"),
    ("scoringrule", "scoring"),
    ("taxrule", "tax"),
    ("multistonesuicidelegal", "suicide"),
    ("hasbutton", "hasButton"),
    ("whitehandicapbonus", "whiteHandicapBonus"),
    ("friendlypassok", "friendlyPassOk"),
];

/// All that the config says.
pub struct StartUp {
    pub config: Config,
    pub identity: Identity,
    pub log: Log,
    resign_threshold: f32,
    may_resign: bool,
}

#[derive(Default)]
pub struct Log {
    pub file: Option<PathBuf>,
    /// Each run gets a file of its own there.
    pub folder: Option<PathBuf>,
    pub has_commands: bool,
    pub has_searches: bool,
    pub goes_to_stderr: bool,
}

impl StartUp {
    pub fn read(files: &ConfigFiles) -> Result<StartUp, String> {
        let config = Config {
            rules: Rules::TrompTaylor.into(),
            komi: Komi::new(7.5),
            lenient: true,
            ..Config::default()
        };
        let mut identity =
            Identity { name: "KataGo".into(), version: format!("{VERSION}+hoshi"), ..Identity::default() };
        identity.manners.wide_root_noise = USUAL_WIDE_ROOT_NOISE;
        identity.manners.forgets_history = true;
        identity.manners.is_exhaustive = true;
        let mut start =
            StartUp { config, identity, log: Log::default(), resign_threshold: -0.9, may_resign: true };
        files.read(&mut |key, value| start.follow(key, value))?;
        // KataGo's threshold runs from -1 for a loss to 1 for a win.
        start.config.resign_threshold =
            Some(if start.may_resign { (1.0 + start.resign_threshold) / 2.0 } else { 0.0 });
        Ok(start)
    }

    fn follow(&mut self, key: &str, value: &str) -> Result<bool, String> {
        if Params::named(key).is_some() {
            return self.config.set_param(key, value).map(|()| true);
        }
        let outcome = match key.parse::<Name>() {
            Ok(name) => name.with_value(value).map(|setting| self.take(setting)),
            Err(_) => self.take_other(&key.to_lowercase(), value),
        };
        outcome.map_err(|cause| format!("{key} {cause}"))
    }

    fn take(&mut self, setting: Setting) -> bool {
        let StartUp { config, identity: Identity { manners, .. }, .. } = self;
        match setting {
            Setting::MaxVisits(visits) => config.visits = Some(visits).filter(|_| !setting.is_no_limit()),
            Setting::MaxPlayouts(_) if setting.is_no_limit() => {}
            Setting::MaxPlayouts(visits) => config.visits = Some(visits.min(config.visits.unwrap_or(visits))),
            Setting::MaxTime(time) => config.time = time,
            // A config for a GPU asks for more threads than there are cores.
            Setting::NumSearchThreads(threads) => config.threads = threads.min(Config::default().threads),
            Setting::PonderingEnabled(ponders) => config.ponder = ponders,
            Setting::LagBuffer(lag) => config.lag = lag,
            Setting::AllowResignation(may_resign) => self.may_resign = may_resign,
            Setting::AnalysisWideRootNoise(noise) => manners.wide_root_noise = noise,
            Setting::AnalysisForgetsHistory(forgets) => manners.forgets_history = forgets,
            Setting::AnalysisPvLen(moves) => manners.longest_line = 1 + moves,
            Setting::ReportAnalysisWinratesAs(viewer) => manners.viewer = viewer,
            _ => return config.extras.take(setting),
        }
        true
    }

    /// Those that only a config file has.
    fn take_other(&mut self, key: &str, value: &str) -> Result<bool, String> {
        let StartUp { config, log, .. } = self;
        let size = |width: Option<usize>, height: Option<usize>, old: Size| {
            Size::rectangle(width.unwrap_or(old.width()), height.unwrap_or(old.height()))
                .map_err(|it| it.to_string())
        };
        let lines = || within(value, Size::MIN..=Size::MAX).map(Some);
        let is_unknown = |cause: String| format!("is not understood: {cause}");
        match key {
            "rules" => config.rules = katago_rules::parse(value).map_err(is_unknown)?.rules,
            "defaultboardsize" => config.size = size(lines()?, lines()?, config.size)?,
            "defaultboardxsize" => config.size = size(lines()?, None, config.size)?,
            "defaultboardysize" => config.size = size(None, lines()?, config.size)?,
            "ignoregtpandforcekomi" => {
                config.komi = Komi::new(within(value, -400.0..=400.0)?);
                self.identity.manners.is_komi_fixed = true;
            }
            "resignthreshold" => self.resign_threshold = within(value, -1.0..=0.0)?,
            "logfile" => log.file = Some(value.into()).filter(|_| !value.is_empty()),
            "logdir" | "logdirdated" => log.folder = Some(value.into()).filter(|_| !value.is_empty()),
            "logallgtpcommunication" => log.has_commands = flag(value)?,
            "logsearchinfo" => log.has_searches = flag(value)?,
            "logtostderr" => log.goes_to_stderr = flag(value)?,
            _ => {
                let Some((_, field)) = RULE_KEYS.iter().find(|row| row.0 == key) else { return Ok(false) };
                config.rules = katago_rules::with_field(config.rules, field, value).map_err(is_unknown)?;
            }
        }
        Ok(true)
    }
}
