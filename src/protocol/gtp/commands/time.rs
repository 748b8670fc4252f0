//! Commands for the clock.

use super::reply::{Answer, done, say};
use crate::player::{Overtime, TimeControl};
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::failure::Failure;
use crate::protocol::gtp::session::Session;

const SYSTEMS: &str = "none absolute byoyomi canadian fischer fischer-capped";

fn duration(args: &mut Args, what: &str) -> Result<f64, Failure> {
    let word = args.peek();
    Some(args.seconds(what)?)
        .filter(|&seconds| seconds >= 0.0)
        .ok_or_else(|| invalid(what, word, "it is negative"))
}

fn canadian(args: &mut Args) -> Result<TimeControl, Failure> {
    let main = duration(args, "main time")?;
    let period = duration(args, "period")?;
    let overtime = match args.count("number of stones")? {
        _ if period == 0.0 => Overtime::None,
        0 => Overtime::Unlimited,
        stones => Overtime::Canadian { period, stones },
    };
    Ok(TimeControl { main, overtime })
}

fn named(args: &mut Args) -> Result<TimeControl, Failure> {
    match args.word("time system")?.to_ascii_lowercase().as_str() {
        "none" => Ok(TimeControl::UNLIMITED),
        "absolute" => Ok(TimeControl { main: duration(args, "main time")?, overtime: Overtime::None }),
        "canadian" => canadian(args),
        "byoyomi" => {
            let main = duration(args, "main time")?;
            let period = duration(args, "period")?;
            let periods = args.count("number of periods")?;
            let has_overtime = period > 0.0 && periods > 0;
            Ok(TimeControl {
                main,
                overtime: if has_overtime { Overtime::ByoYomi { period, periods } } else { Overtime::None },
            })
        }
        system @ ("fischer" | "fischer-capped") => {
            let main = duration(args, "main time")?;
            let increment = duration(args, "increment")?;
            let mut limit = |what| {
                let seconds = if system == "fischer" { -1.0 } else { args.seconds(what)? };
                Ok::<_, Failure>(if seconds < 0.0 { f64::MAX } else { seconds })
            };
            Ok(TimeControl {
                main,
                overtime: Overtime::Fischer {
                    increment,
                    cap: limit("cap")?,
                    longest: limit("longest move")?,
                },
            })
        }
        other => Err(invalid("time system", other, format!("expected one of {SYSTEMS}"))),
    }
}

pub fn time_settings(session: &mut Session, args: Args) -> Answer {
    session.engine.set_time_control(args.last(canadian)?);
    done()
}

pub fn named_time_settings(session: &mut Session, args: Args) -> Answer {
    session.engine.set_time_control(args.last(named)?);
    done()
}

pub fn list_time_settings(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(SYSTEMS))
}

pub fn time_left(session: &mut Session, mut args: Args) -> Answer {
    let color = args.color()?;
    let seconds = args.seconds("time")?;
    let count = args.count("number of stones")?;
    args.finish()?;
    session.engine.clocks.set_time_left(color, seconds, count);
    done()
}
