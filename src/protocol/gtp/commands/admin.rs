//! Commands about the engine itself.

use cpu_time::ProcessTime;

use super::reply::{Answer, Reply, say};
use crate::protocol::gtp::args::Args;
use crate::protocol::gtp::session::Session;

pub fn protocol_version(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(2))
}

pub fn name(session: &mut Session, args: Args) -> Answer {
    args.finish().and(say(&session.identity.name))
}

pub fn version(session: &mut Session, args: Args) -> Answer {
    args.finish().and(say(&session.identity.version))
}

pub fn cputime(_: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let used = ProcessTime::try_now().map_err(|cause| format!("cannot read the processor time: {cause}"))?;
    say(format!("{:.3}", used.as_duration().as_secs_f64()))
}

pub fn quit(_: &mut Session, args: Args) -> Answer {
    args.finish().map(|()| Reply::Quit)
}
