//! The names of KataGo's settings, and the values that each takes. Those of the search are in `search::Params`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use strum::{Display, EnumString};

use crate::go::Color;
use crate::network::Profile;
use crate::notation::parse_color;
use crate::player::Extras;
use crate::search::{MOST_SECONDS, MOST_VISITS};

/// A setting's name. Config files have it in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "camelCase", ascii_case_insensitive)]
pub enum Name {
    MaxVisits,
    MaxPlayouts,
    MaxTime,
    #[strum(to_string = "numSearchThreads", serialize = "numSearchThreadsPerAnalysisThread")]
    NumSearchThreads,
    NumAnalysisThreads,
    PonderingEnabled,
    AnalysisWideRootNoise,
    #[strum(to_string = "humanSLProfile")]
    HumanProfile,
    #[strum(to_string = "analysisPVLen")]
    AnalysisPvLen,
    ReportAnalysisWinratesAs,
    #[strum(to_string = "assumeMultipleStartingBlackMovesAreHandicap")]
    SeesHandicapInMoves,
    WarnUnusedFields,
    #[strum(to_string = "analysisIgnorePreRootHistory")]
    AnalysisForgetsHistory,
    AllowResignation,
    LagBuffer,
    MaxVisitsPondering,
    MaxPlayoutsPondering,
    MaxTimePondering,
    #[strum(to_string = "humanSLChosenMoveProp")]
    HumanMoveShare,
}

/// A setting with its value.
#[derive(Clone, Copy)]
pub enum Setting {
    MaxVisits(u64),
    MaxPlayouts(u64),
    /// `None` for one that is so long that it stands for no limit.
    MaxTime(Option<Duration>),
    NumSearchThreads(usize),
    NumAnalysisThreads(usize),
    PonderingEnabled(bool),
    AnalysisWideRootNoise(f32),
    HumanProfile(Option<Profile>),
    AnalysisPvLen(usize),
    /// `None` for the player to move.
    ReportAnalysisWinratesAs(Option<Color>),
    SeesHandicapInMoves(bool),
    WarnUnusedFields(bool),
    AnalysisForgetsHistory(bool),
    AllowResignation(bool),
    LagBuffer(Duration),
    MaxVisitsPondering(u64),
    MaxTimePondering(Option<Duration>),
    HumanMoveShare(f64),
}

pub fn flag(text: &str) -> Result<bool, String> {
    text.to_lowercase().parse().map_err(|_| "must be true or false".into())
}

pub fn within<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let expected = || format!("must be a number from {} to {}", range.start(), range.end());
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(expected)
}

/// Clients say "no limit" with any large number.
fn at_least(text: &str, least: f64) -> Result<f64, String> {
    within(text, least..=f64::MAX).map_err(|_| format!("must be a number from {least} up"))
}

impl Setting {
    pub fn is_no_limit(self) -> bool {
        matches!(self, Setting::MaxVisits(visits) | Setting::MaxPlayouts(visits) if visits > MOST_VISITS)
    }
}

impl Extras {
    /// Returns whether the setting is one of these.
    pub(crate) fn take(&mut self, setting: Setting) -> bool {
        match setting {
            Setting::MaxVisitsPondering(visits) => {
                self.ponder_visits = (visits <= MOST_VISITS).then_some(visits)
            }
            Setting::MaxTimePondering(time) => self.ponder_time = time,
            Setting::HumanProfile(profile) => self.profile = profile.unwrap_or_default(),
            Setting::HumanMoveShare(share) => self.human_share = share,
            _ => return false,
        }
        true
    }
}

impl Name {
    /// The error completes a sentence that starts with the name.
    pub fn with_value(self, text: &str) -> Result<Setting, String> {
        let flag = || flag(text);
        let time = || {
            at_least(text, 0.0)
                .map(|seconds| (seconds <= MOST_SECONDS).then(|| Duration::from_secs_f64(seconds)))
        };
        Ok(match self {
            Name::MaxVisits => Setting::MaxVisits(at_least(text, 1.0)? as u64),
            Name::MaxPlayouts => Setting::MaxPlayouts(at_least(text, 1.0)? as u64),
            Name::MaxTime => Setting::MaxTime(time()?),
            Name::NumSearchThreads => Setting::NumSearchThreads(within(text, 1..=4096)?),
            Name::NumAnalysisThreads => Setting::NumAnalysisThreads(within(text, 1..=16_384)?),
            Name::PonderingEnabled => Setting::PonderingEnabled(flag()?),
            Name::AnalysisWideRootNoise => Setting::AnalysisWideRootNoise(within(text, 0.0..=5.0)?),
            Name::HumanProfile if matches!(text, "" | "_") => Setting::HumanProfile(None),
            Name::HumanProfile => {
                Setting::HumanProfile(Some(text.parse().map_err(|cause| format!("is unknown: {cause}"))?))
            }
            Name::AnalysisPvLen => Setting::AnalysisPvLen(within(text, 1..=1000)?),
            Name::ReportAnalysisWinratesAs if text.eq_ignore_ascii_case("sidetomove") => {
                Setting::ReportAnalysisWinratesAs(None)
            }
            Name::ReportAnalysisWinratesAs => Setting::ReportAnalysisWinratesAs(Some(
                parse_color(text).ok_or("must be BLACK, WHITE or SIDETOMOVE")?,
            )),
            Name::SeesHandicapInMoves => Setting::SeesHandicapInMoves(flag()?),
            Name::WarnUnusedFields => Setting::WarnUnusedFields(flag()?),
            Name::AnalysisForgetsHistory => Setting::AnalysisForgetsHistory(flag()?),
            Name::AllowResignation => Setting::AllowResignation(flag()?),
            Name::LagBuffer => Setting::LagBuffer(Duration::from_secs_f64(within(text, 0.0..=3600.0)?)),
            Name::MaxVisitsPondering | Name::MaxPlayoutsPondering => {
                Setting::MaxVisitsPondering(at_least(text, 1.0)? as u64)
            }
            Name::MaxTimePondering => Setting::MaxTimePondering(time()?),
            Name::HumanMoveShare => Setting::HumanMoveShare(within(text, 0.0..=1.0)?),
        })
    }
}
