//! Commands about the engine itself.

use cpu_time::ProcessTime;

use super::{Answer, Args, COMMANDS, Command, Reply, Session, find, say};

pub fn protocol_version(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(2))
}

pub fn name(session: &mut Session, args: Args) -> Answer {
    args.finish().and(say(&session.identity.name))
}

pub fn version(session: &mut Session, args: Args) -> Answer {
    args.finish().and(say(&session.identity.version))
}

pub fn known_command(_: &mut Session, args: Args) -> Answer {
    say(find(args.last(|args| args.word("command name"))?).is_some())
}

pub fn list_commands(_: &mut Session, args: Args) -> Answer {
    args.finish()?;
    say(COMMANDS.iter().map(|command| command.name).collect::<Vec<_>>().join("\n"))
}

pub fn help(_: &mut Session, args: Args) -> Answer {
    let explain =
        |Command { name, args, about, .. }: &Command| format!("{:<34} {about}", format!("{name} {args}"));
    if args.is_empty() {
        return say(COMMANDS.iter().map(explain).collect::<Vec<_>>().join("\n"));
    }
    say(explain(find(args.last(|args| args.word("command name"))?).ok_or("unknown command")?))
}

pub fn cputime(_: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let used = ProcessTime::try_now().map_err(|cause| format!("cannot read the processor time: {cause}"))?;
    say(format!("{:.3}", used.as_duration().as_secs_f64()))
}

pub fn quit(_: &mut Session, args: Args) -> Answer {
    args.finish().map(|()| Reply::Quit)
}
