//! The Go Text Protocol, version 2, with the extensions that graphical boards and servers use.
//!
//! `input` reads lines on a thread of its own, so that a search can notice them. The loop here
//! frames replies, and `commands` holds the table of what can be asked. No Go is decided here.

mod analysis;
mod args;
mod commands;
mod failure;
mod input;
pub(crate) mod katago;
mod session;
#[cfg(test)]
mod tests;
mod turn;

use std::io::{self, BufRead, Write};

use super::TRANSCRIPT;
use crate::engine::Engine;
use commands::Reply;
use failure::Failure;
use input::{Input, Request};
pub use session::Identity;
use session::Session;

/// Answers commands until `quit` or the end of the input. It fails only if `output` does.
pub fn run(
    engine: Engine,
    identity: Identity,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let mut input = Input::spawn(input)?;
    let mut session = Session {
        engine,
        identity,
        interrupt: input.interrupted(),
        has_input: input.has_more(),
        idle_settings: Default::default(),
    };
    loop {
        session.engine.ponder(input.has_more());
        let Some(Request { id, command, comment }) = input.next() else { return Ok(()) };
        session.interrupt = input.interrupted();
        session.has_input = input.has_more();
        log::info!(target: TRANSCRIPT, "< {}", format!("{id} {}", command.as_deref().unwrap_or("(unreadable)")).trim_start());
        match command.and_then(|command| commands::dispatch(&mut session, &command, &comment)) {
            Ok(Reply::Text(text)) => respond(&mut output, '=', &id, &text)?,
            Err(Failure(message)) => respond(&mut output, '?', &id, &message)?,
            Ok(Reply::Quit) => return respond(&mut output, '=', &id, ""),
            Ok(Reply::Stream(request)) => {
                log::info!(target: TRANSCRIPT, "> ={id}");
                writeln!(output, "={id}")?;
                output.flush()?;
                analysis::stream(&mut session, request, &mut output)?;
                writeln!(output)?;
                output.flush()?;
            }
        }
    }
}

/// An empty line would end the reply early, so any is left out. GoGui needs the space.
fn respond(output: &mut impl Write, status: char, id: &str, text: &str) -> io::Result<()> {
    let mut lines = text.lines();
    let mut reply = format!("{status}{id} {}\n", lines.next().unwrap_or_default());
    reply.extend(lines.filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]));
    log::info!(target: TRANSCRIPT, "> {}", reply.trim_end());
    reply.push('\n');
    output.write_all(reply.as_bytes())?;
    output.flush()
}
