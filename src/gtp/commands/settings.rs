//! Commands for komi, rules and strength. All of these outlive the game.

use super::{Answer, Args, Session, done, say};
use crate::engine::Level;
use crate::go::{KoRule, Rules};
use crate::gtp::args::invalid;

pub fn komi(session: &mut Session, args: Args) -> Answer {
    session.engine.set_komi(args.last(|args| args.parse("komi"))?);
    done()
}

pub fn get_komi(session: &mut Session, args: Args) -> Answer {
    let komi = session.engine.game().komi();
    args.finish().and(say(format!("{komi}{}", if komi.points().fract() == 0.0 { ".0" } else { "" })))
}

fn agree(session: &mut Session, (rules, ko, allows_suicide): (Rules, KoRule, bool)) -> Answer {
    session.engine.set_move_rules(ko, allows_suicide);
    session.engine.set_rules(rules);
    done()
}

/// KGS reserves the right to add arguments, so any more are ignored.
pub fn kgs_rules(session: &mut Session, mut args: Args) -> Answer {
    let rules = args.parse("rules")?;
    let ko = match rules {
        Rules::Japanese => KoRule::Simple,
        Rules::Chinese | Rules::TrompTaylor => KoRule::Positional,
        Rules::Aga | Rules::NewZealand => KoRule::Situational,
    };
    agree(session, (rules, ko, rules == Rules::NewZealand))
}

pub fn kata_set_rules(session: &mut Session, args: Args) -> Answer {
    if let Some(terms) = Rules::from_katago(args.rest()) {
        return agree(session, terms);
    }
    let rules = args.last(|args| args.parse("rules"))?;
    let ko = match rules {
        Rules::Chinese if args.rest().contains(['-', '_']) => KoRule::Positional,
        Rules::Japanese | Rules::Chinese => KoRule::Simple,
        Rules::TrompTaylor => KoRule::Positional,
        Rules::Aga | Rules::NewZealand => KoRule::Situational,
    };
    agree(session, (rules, ko, matches!(rules, Rules::TrompTaylor | Rules::NewZealand)))
}

pub fn level(session: &mut Session, args: Args) -> Answer {
    if args.is_empty() {
        return say(session.engine.config().level());
    }
    session.engine.set_level(args.last(|args| args.parse("level"))?);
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
        let (config, rules) = (engine.config(), engine.game().rules);
        let levels = Level::ALL.map(|level| level.to_string()).join("/");
        let all_rules = Rules::ALL.map(|rules| rules.to_string()).join("/");
        let (level, skill, threads) = (config.level(), config.skill(), config.threads);
        return say(format!(
            "[list/{levels}] level {level}\n[list/1/2/3/4/5/6/7/8/9/10] skill {skill}\n\
             [list/{all_rules}] rules {rules}\n[string] threads {threads}"
        ));
    }
    match args.word("key")? {
        "level" => engine.set_level(args.last(|args| args.parse("level"))?),
        "skill" => engine.set_skill(args.last(|args| args.parse("skill"))?),
        "rules" => engine.set_rules(args.last(|args| args.parse("rules"))?),
        "threads" => engine
            .set_threads(args.last(|args| args.count("threads"))? as usize)
            .map_err(|cause| cause.to_string())?,
        key => return Err(invalid("key", key, "expected level, skill, rules or threads")),
    }
    done()
}
