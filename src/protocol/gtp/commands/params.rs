//! The limits and the parameters of the search, by KataGo's names.

use super::reply::{Answer, done, say};
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::failure::Failure;
use crate::protocol::gtp::session::Session;
use crate::protocol::katago::settings::{Name, Setting};
use crate::search::{MOST_VISITS, Params, WHERE_NAMED};

/// What KataGo gives for a limit that is not set. Anything past Hoshi's own limits means the same.
const NO_VISIT_LIMIT: u64 = 1 << 50;
const NO_TIME_LIMIT: f64 = 1e20;

type Getter = fn(&Session) -> String;

/// Those of KataGo's that a game follows.
const SETTINGS: [(Name, Getter); 7] = [
    (Name::MaxVisits, visits),
    (Name::MaxPlayouts, visits),
    (Name::MaxTime, |session| {
        let time = session.engine.player.settings.think_time();
        format!("{:?}", time.map_or(NO_TIME_LIMIT, |time| time.as_secs_f64()))
    }),
    (Name::NumSearchThreads, |session| session.engine.player.analyzer().settings().threads.to_string()),
    (Name::PonderingEnabled, |session| session.engine.player.settings.ponders.to_string()),
    (Name::AnalysisWideRootNoise, |session| format!("{:?}", session.wide_root_noise)),
    (Name::HumanProfile, |session| session.engine.player.settings.profile.to_string()),
];

fn visits(session: &Session) -> String {
    session.engine.player.settings.visits.unwrap_or(NO_VISIT_LIMIT).to_string()
}

fn apply(session: &mut Session, setting: Setting) -> Result<(), String> {
    let settings = &mut session.engine.player.settings;
    match setting {
        // The think time stays in force, as in KataGo, or a client's way to say "no limit" would mean hours.
        Setting::MaxVisits(visits) | Setting::MaxPlayouts(visits) => {
            settings.time = settings.think_time();
            settings.visits = (visits <= MOST_VISITS).then_some(visits);
        }
        Setting::MaxTime(time) => settings.time = time,
        Setting::NumSearchThreads(threads) => session.set_threads(threads)?,
        Setting::PonderingEnabled(ponders) => settings.ponders = ponders,
        Setting::AnalysisWideRootNoise(noise) => session.wide_root_noise = noise,
        Setting::HumanProfile(profile) => {
            settings.profile = profile.unwrap_or_default();
            session.engine.player.analyzer().forget();
        }
        _ => return Err("Hoshi has no other value than the present one".into()),
    }
    Ok(())
}

fn names() -> impl Iterator<Item = String> {
    SETTINGS.iter().map(|row| row.0.to_string()).chain(Params::NAMES.iter().map(|&name| name.into()))
}

fn known_name<'a>(args: &mut Args<'a>) -> Result<&'a str, Failure> {
    let word = args.word("parameter")?;
    let known = names().any(|name| name == word).then_some(word);
    known.ok_or_else(|| invalid("parameter", word, WHERE_NAMED))
}

pub fn list(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(names().collect::<Vec<_>>().join(" ")))
}

pub fn get(session: &mut Session, args: Args) -> Answer {
    let name = args.last(known_name)?;
    match SETTINGS.iter().find(|row| name.parse() == Ok(row.0)) {
        Some((_, get)) => say(get(session)),
        None => say(session.params().get(name).unwrap_or_default()),
    }
}

pub fn set(session: &mut Session, mut args: Args) -> Answer {
    let name = known_name(&mut args)?;
    let value = args.last(|args| args.word("value"))?;
    match name.parse::<Name>() {
        Ok(name) => {
            let setting = name.with_value(value).map_err(|cause| format!("{name} {cause}"));
            setting
                .and_then(|setting| apply(session, setting))
                .map_err(|cause| invalid("value", value, cause))?;
        }
        Err(_) => session.restart_analyzer(|settings| settings.params.set(name, value))?,
    }
    done()
}
