//! The limits and the parameters of the search, by KataGo's names.

use std::time::Duration;

use serde_json::{Map, Value};

use super::reply::{Answer, done, say};
use crate::notation::katago_rules::plain;
use crate::player::Extras;
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::failure::Failure;
use crate::protocol::gtp::session::Session;
use crate::protocol::katago::lacking;
use crate::protocol::katago::settings::{Name, Setting};
use crate::search::{Params, WHERE_NAMED};

/// What KataGo gives for a limit that is not set. Anything past Hoshi's own limits means the same.
const NO_VISIT_LIMIT: u64 = 1 << 50;
const NO_TIME_LIMIT: f64 = 1e20;

type Getter = fn(&Session) -> String;

/// Those of KataGo's that a game follows.
const SETTINGS: [(Name, Getter); 14] = [
    (Name::MaxVisits, visits),
    (Name::MaxPlayouts, visits),
    (Name::MaxTime, |session| seconds(session.engine.player.settings.think_time())),
    (Name::NumSearchThreads, |session| session.engine.player.analyzer().settings().threads.to_string()),
    (Name::PonderingEnabled, |session| session.engine.player.settings.ponders.to_string()),
    (Name::AnalysisWideRootNoise, |session| format!("{:?}", session.identity.manners.wide_root_noise)),
    (Name::HumanProfile, |session| extras(session).profile.to_string()),
    (Name::HumanMoveShare, |session| format!("{:?}", extras(session).human_share)),
    (Name::AnalysisForgetsHistory, |session| session.identity.manners.forgets_history.to_string()),
    (Name::AllowResignation, |session| {
        (session.engine.player.settings.resign_threshold != Some(0.0)).to_string()
    }),
    (Name::LagBuffer, |session| seconds(Some(session.engine.player.settings.lag))),
    (Name::MaxTimePondering, |session| seconds(extras(session).ponder_time)),
    (Name::MaxVisitsPondering, ponder_visits),
    (Name::MaxPlayoutsPondering, ponder_visits),
];

fn extras(session: &Session) -> Extras {
    session.engine.player.settings.extras
}

fn seconds(time: Option<Duration>) -> String {
    format!("{:?}", time.map_or(NO_TIME_LIMIT, |time| time.as_secs_f64()))
}

fn ponder_visits(session: &Session) -> String {
    extras(session).ponder_visits.unwrap_or(NO_VISIT_LIMIT).to_string()
}

fn visits(session: &Session) -> String {
    session.engine.player.settings.visits.unwrap_or(NO_VISIT_LIMIT).to_string()
}

fn apply(session: &mut Session, setting: Setting) {
    let settings = &mut session.engine.player.settings;
    match setting {
        // The think time stays in force, as in KataGo, or a client's way to say "no limit" would mean hours.
        Setting::MaxVisits(visits) | Setting::MaxPlayouts(visits) => {
            settings.time = settings.think_time();
            settings.visits = (!setting.is_no_limit()).then_some(visits);
        }
        Setting::MaxTime(time) => settings.time = time,
        // These have started the threads again.
        Setting::NumSearchThreads(_) => {}
        Setting::PonderingEnabled(ponders) => settings.ponders = ponders,
        Setting::AnalysisWideRootNoise(noise) => session.identity.manners.wide_root_noise = noise,
        Setting::AnalysisForgetsHistory(forgets) => session.identity.manners.forgets_history = forgets,
        Setting::AllowResignation(true) => {
            settings.resign_threshold = settings.resign_threshold.filter(|&rate| rate > 0.0)
        }
        Setting::AllowResignation(false) => settings.resign_threshold = Some(0.0),
        Setting::LagBuffer(lag) => settings.lag = lag,
        _ => {
            settings.extras.take(setting);
            // The tree may be another profile's.
            session.engine.player.analyzer().forget();
        }
    }
}

fn names() -> impl Iterator<Item = String> {
    SETTINGS.iter().map(|row| row.0.to_string()).chain(Params::NAMES.iter().map(|&name| name.into()))
}

fn check_name(name: &str) -> Result<(), Failure> {
    let is_known = names().any(|known| known == name) || lacking::usual_value(name).is_some();
    if is_known { Ok(()) } else { Err(invalid("parameter", name, WHERE_NAMED)) }
}

pub fn list(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(names().collect::<Vec<_>>().join(" ")))
}

fn value(session: &Session, name: &str) -> String {
    let setting = SETTINGS.iter().find(|row| name.parse() == Ok(row.0)).map(|(_, get)| get(session));
    let idle = || session.idle_settings.get(name).cloned().or(lacking::usual_value(name).map(String::from));
    setting.or_else(|| session.params().get(name)).or_else(idle).unwrap_or_default()
}

pub fn get(session: &mut Session, args: Args) -> Answer {
    let name = args.last(|args| args.word("parameter"))?;
    check_name(name).and(say(value(session, name)))
}

pub fn get_all(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let entry = |name: String| {
        let text = value(session, &name);
        (name, serde_json::from_str(&text).unwrap_or(Value::String(text)))
    };
    say(Value::Object(names().map(entry).collect()))
}

/// Sets all of them, or none.
fn set_each(session: &mut Session, pairs: &[(&str, String)]) -> Answer {
    let mut params = session.params();
    let mut settings = Vec::new();
    for (name, value) in pairs {
        check_name(name)?;
        if let Ok(name) = name.parse::<Name>() {
            settings.push(
                name.with_value(value).map_err(|cause| invalid("value", value, format!("{name} {cause}")))?,
            );
        } else if Params::named(name).is_some() {
            params.set(name, value)?;
        }
    }
    let threads = settings
        .iter()
        .find_map(|&it| if let Setting::NumSearchThreads(count) = it { Some(count) } else { None });
    if threads.is_some() || params != session.params() {
        session.restart_analyzer(|analyzer| {
            analyzer.params = params;
            analyzer.threads = threads.unwrap_or(analyzer.threads);
        })?;
    }
    settings.into_iter().for_each(|setting| apply(session, setting));
    for (name, value) in pairs {
        if lacking::usual_value(name).is_some_and(|usual| !usual.eq_ignore_ascii_case(value)) {
            log::warn!("{name} has no effect in Hoshi");
        }
        session.idle_settings.extend(lacking::usual_value(name).map(|_| (name.to_string(), value.clone())));
    }
    done()
}

pub fn set(session: &mut Session, mut args: Args) -> Answer {
    let name = args.word("parameter")?;
    check_name(name)?;
    set_each(session, &[(name, args.last(|args| args.word("value"))?.into())])
}

pub fn set_all(session: &mut Session, args: Args) -> Answer {
    let object: Map<String, Value> =
        serde_json::from_str(args.rest()).map_err(|cause| invalid("JSON", args.rest(), cause))?;
    set_each(session, &object.iter().map(|(name, value)| (name.as_str(), plain(value))).collect::<Vec<_>>())
}
