//! The settings of the search that KataGo's clients know, by KataGo's names, and then Hoshi's own.

use std::time::Duration;

use super::{Answer, Args, Failure, Session, done, say};
use crate::gtp::args::invalid;
use crate::search::{MOST_SECONDS, MOST_VISITS, Params};

/// What KataGo gives for a limit that is not set. Anything past Hoshi's own limits means the same.
const NO_VISIT_LIMIT: u64 = 1 << 50;
const NO_TIME_LIMIT: f64 = 1e20;

struct Param {
    name: &'static str,
    get: fn(&Session) -> String,
    set: fn(&mut Session, &mut Args) -> Result<(), Failure>,
}

const PARAMS: &[Param] = &[
    Param { name: "maxVisits", get: visits, set: set_visits },
    Param { name: "maxPlayouts", get: visits, set: set_visits },
    Param {
        name: "maxTime",
        get: |session| {
            format!(
                "{:?}",
                session.engine.config().think_time().map_or(NO_TIME_LIMIT, |time| time.as_secs_f64())
            )
        },
        set: |session, args| {
            let seconds = number(args, 0.0, f64::MAX)?;
            let time = (seconds <= MOST_SECONDS).then(|| Duration::from_secs_f64(seconds));
            session.engine.set_limits(time, session.engine.config().visits);
            Ok(())
        },
    },
    Param {
        name: "numSearchThreads",
        get: |session| session.engine.config().threads.to_string(),
        set: |session, args| {
            session.engine.set_threads(args.count("threads")? as usize).map_err(Failure::from)
        },
    },
    Param {
        name: "ponderingEnabled",
        get: |session| session.engine.config().ponder.to_string(),
        set: |session, args| args.parse("value").map(|ponders| session.engine.set_pondering(ponders)),
    },
    Param {
        name: "analysisWideRootNoise",
        get: |session| format!("{:?}", session.widening),
        set: |session, args| number(args, 0.0, 5.0).map(|widening| session.widening = widening as f32),
    },
    Param {
        name: "humanSLProfile",
        get: |session| session.engine.profile().to_string(),
        set: |session, args| args.parse("profile").map(|profile| session.engine.set_profile(profile)),
    },
    // Hoshi takes both players to be equally strong. Clients ask, and set it back to that.
    Param {
        name: "playoutDoublingAdvantage",
        get: |_| "0.0".into(),
        set: |_, args| number(args, 0.0, 0.0).map(drop),
    },
];

fn number(args: &mut Args, least: f64, most: f64) -> Result<f64, Failure> {
    let word = args.word("value")?;
    let number = word.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| invalid("value", word, format!("expected a number from {least:?} to {most:?}")))
}

fn visits(session: &Session) -> String {
    session.engine.config().visits.unwrap_or(NO_VISIT_LIMIT).to_string()
}

/// The think time stays in force, as in KataGo, or a client's way to say "no limit" would mean hours.
fn set_visits(session: &mut Session, args: &mut Args) -> Result<(), Failure> {
    let visits = Some(number(args, 1.0, f64::MAX)? as u64).filter(|&visits| visits <= MOST_VISITS);
    session.engine.set_limits(session.engine.config().think_time(), visits);
    Ok(())
}

fn known_name(args: &mut Args) -> Result<&'static str, Failure> {
    let word = args.word("parameter")?;
    let name = names().find(|&name| name == word);
    name.ok_or_else(|| invalid("parameter", word, "kata-list-params names those that there are"))
}

fn names() -> impl Iterator<Item = &'static str> {
    PARAMS.iter().map(|param| param.name).chain(Params::NAMES.iter().copied())
}

pub fn list(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(names().collect::<Vec<_>>().join(" ")))
}

pub fn get(session: &mut Session, args: Args) -> Answer {
    let name = args.last(known_name)?;
    match PARAMS.iter().find(|param| param.name == name) {
        Some(param) => say((param.get)(session)),
        None => say(format!("{:?}", session.engine.config().params.get(name).unwrap_or_default())),
    }
}

pub fn set(session: &mut Session, mut args: Args) -> Answer {
    let name = known_name(&mut args)?;
    let value = args.last(|args| args.word("value"))?;
    match PARAMS.iter().find(|param| param.name == name) {
        Some(param) => (param.set)(session, &mut args)?,
        None => session.engine.set_param(name, value)?,
    }
    done()
}
