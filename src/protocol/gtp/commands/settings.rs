//! Commands for komi, rules and strength. All of these outlive the game.

use strum::VariantNames;

use super::reply::{Answer, done, say};
use crate::go::{Rules, RulesDialect, Ruleset};
use crate::notation::katago_rules;
use crate::player::{Level, Skill};
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::failure::Failure;
use crate::protocol::gtp::session::Session;

pub fn komi(session: &mut Session, args: Args) -> Answer {
    let komi = args.last(|args| args.parse("komi"))?;
    if !session.identity.manners.is_komi_fixed {
        session.engine.set_komi(komi);
    }
    done()
}

pub fn get_komi(session: &mut Session, args: Args) -> Answer {
    let komi = session.engine.game().komi();
    args.finish().and(say(format!("{komi}{}", if komi.points().fract() == 0.0 { ".0" } else { "" })))
}

fn named_rules(args: &mut Args, dialect: RulesDialect) -> Result<Ruleset, Failure> {
    let name = args.word("rules")?;
    Ruleset::named(name, dialect).map_err(|cause| invalid("rules", name, cause))
}

/// KGS reserves the right to add arguments, so any more are ignored.
pub fn kgs_rules(session: &mut Session, mut args: Args) -> Answer {
    session.engine.set_rules(named_rules(&mut args, RulesDialect::Kgs)?);
    done()
}

/// Komi has a command of its own.
pub fn kata_set_rules(session: &mut Session, args: Args) -> Answer {
    { args }.word("rules")?;
    let text = args.rest();
    session.engine.set_rules(katago_rules::parse(text).map_err(|cause| invalid("rules", text, cause))?.rules);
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
    let settings = &mut session.engine.player.settings;
    if args.is_empty() {
        return say(settings.level);
    }
    settings.set_level(args.last(|args| args.parse("level"))?);
    done()
}

pub fn teach(session: &mut Session, args: Args) -> Answer {
    let settings = &mut session.engine.player.settings;
    if args.is_empty() {
        return say(settings.teaches);
    }
    settings.teaches = args.last(|args| args.parse("teach"))?;
    done()
}

pub fn skill(session: &mut Session, args: Args) -> Answer {
    let settings = &mut session.engine.player.settings;
    if args.is_empty() {
        return say(Skill::near(settings.strength));
    }
    settings.strength = args.last(|args| args.parse::<Skill>("skill"))?.strength();
    done()
}

pub fn settings(session: &mut Session, mut args: Args) -> Answer {
    if args.is_empty() {
        return say(dialog(session));
    }
    let key = args.word("key")?;
    if matches!(key, "level" | "skill") {
        { args }.word(key)?;
    }
    match key {
        "level" => return level(session, args),
        "skill" => return skill(session, args),
        "rules" => session.engine.set_rules(args.last(|args| named_rules(args, RulesDialect::User))?),
        "threads" => session.set_threads(args.last(|args| args.count("threads"))? as usize)?,
        key => return Err(invalid("key", key, "expected level, skill, rules or threads")),
    }
    done()
}

/// The form from which GoGui builds one.
fn dialog(session: &Session) -> String {
    let player = &session.engine.player;
    let levels: Vec<String> = Level::all().map(|level| level.to_string()).collect();
    let lines = [
        format!("[list/{}] level {}", levels.join("/"), player.settings.level),
        format!("[list/1/2/3/4/5/6/7/8/9/10] skill {}", Skill::near(player.settings.strength)),
        format!("[list/{}] rules {}", Rules::VARIANTS.join("/"), session.engine.game().rules.nearest()),
        format!("[string] threads {}", player.analyzer().settings().threads),
    ];
    lines.join("\n")
}
