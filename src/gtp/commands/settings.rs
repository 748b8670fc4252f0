//! Commands for komi, rules and strength. All of these outlive the game.

use strum::VariantNames;

use super::{Answer, Args, Failure, Session, done, say};
use crate::engine::{Config, Engine};
use crate::go::{Rules, Ruleset, Sender};
use crate::gtp::args::invalid;
use crate::katago_rules;

pub fn komi(session: &mut Session, args: Args) -> Answer {
    session.engine.set_komi(args.last(|args| args.parse("komi"))?);
    done()
}

pub fn get_komi(session: &mut Session, args: Args) -> Answer {
    let komi = session.engine.game().komi();
    args.finish().and(say(format!("{komi}{}", if komi.points().fract() == 0.0 { ".0" } else { "" })))
}

fn named_rules(args: &mut Args, sender: Sender) -> Result<Ruleset, Failure> {
    let name = args.word("rules")?;
    Ruleset::named(name, sender).map_err(|cause| invalid("rules", name, cause))
}

/// KGS reserves the right to add arguments, so any more are ignored.
pub fn kgs_rules(session: &mut Session, mut args: Args) -> Answer {
    session.engine.set_rules(named_rules(&mut args, Sender::Kgs)?);
    done()
}

pub fn kata_set_rules(session: &mut Session, args: Args) -> Answer {
    { args }.word("rules")?;
    let text = args.rest();
    session.engine.set_rules(katago_rules::parse(text).map_err(|cause| invalid("rules", text, cause))?);
    done()
}

pub fn kata_get_rules(session: &mut Session, args: Args) -> Answer {
    args.finish().and(say(katago_rules::to_json(session.engine.game().rules)))
}

pub fn kata_set_rule(session: &mut Session, mut args: Args) -> Answer {
    let key = args.word("key")?;
    let value = args.last(|args| args.word("value"))?;
    let rules = katago_rules::with_field(session.engine.game().rules, key, value);
    session.engine.set_rules(rules.map_err(|cause| invalid("rule", value, cause))?);
    done()
}

pub fn level(session: &mut Session, args: Args) -> Answer {
    if args.is_empty() {
        return say(session.engine.config().level_name());
    }
    set_level(&mut session.engine, args).and(done())
}

fn set_level(engine: &mut Engine, args: Args) -> Result<(), Failure> {
    let name = args.last(|args| args.word("level"))?;
    engine.set_level(name).map_err(|cause| invalid("level", name, cause))
}

pub fn teach(session: &mut Session, args: Args) -> Answer {
    if args.is_empty() {
        return say(session.engine.config().teach);
    }
    session.engine.set_teaching(args.last(|args| args.parse("teach"))?);
    done()
}

pub fn skill(session: &mut Session, args: Args) -> Answer {
    if args.is_empty() {
        return say(session.engine.config().skill());
    }
    session.engine.set_skill(args.last(|args| args.parse("skill"))?);
    done()
}

/// The list is in the form from which GoGui builds a dialog.
pub fn settings(session: &mut Session, mut args: Args) -> Answer {
    let engine = &mut session.engine;
    if args.is_empty() {
        let config = engine.config();
        let rules = engine.game().rules.nearest();
        let levels = Config::level_names().join("/");
        let all_rules = Rules::VARIANTS.join("/");
        let level = config.level_name();
        let skill = config.skill();
        let threads = config.threads;
        return say(format!(
            "[list/{levels}] level {level}\n[list/1/2/3/4/5/6/7/8/9/10] skill {skill}\n\
             [list/{all_rules}] rules {rules}\n[string] threads {threads}"
        ));
    }
    match args.word("key")? {
        "level" => set_level(engine, args)?,
        "skill" => engine.set_skill(args.last(|args| args.parse("skill"))?),
        "rules" => engine.set_rules(args.last(|args| named_rules(args, Sender::User))?),
        "threads" => engine.set_threads(args.last(|args| args.count("threads"))? as usize)?,
        key => return Err(invalid("key", key, "expected level, skill, rules or threads")),
    }
    done()
}
