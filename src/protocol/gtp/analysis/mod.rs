//! Live analysis: a search whose reply is a stream of updates.

mod request;
mod updates;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

pub use request::Request;
pub use updates::Dialect;

use super::session::Session;
use super::turn::take_turn;
use crate::player::Turn;
use crate::search::{Limits, Params, Progress, Report, SearchOptions, Stop};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);

/// Writes the body of the reply.
pub fn stream(
    session: &mut Session,
    request: Request,
    has_input: Stop,
    output: &mut impl Write,
) -> io::Result<()> {
    let Request { format, plays, color, interval, restrictions } = request;
    let allowed = Limits { restrictions: restrictions.clone(), ..Limits::default() }.allowed(color, 0);
    let is_broken = Arc::new(AtomicBool::new(false));
    let mut outcome = Ok(());
    let mut send = |report: &Report| {
        if outcome.is_ok() {
            outcome =
                output.write_all(format.update(report, allowed).as_bytes()).and_then(|()| output.flush());
            is_broken.store(outcome.is_err(), Relaxed);
        }
    };
    let broken = is_broken.clone();
    let stop = if plays { session.interrupt.clone() } else { has_input };
    let stop: Stop = Arc::new(move || stop() || broken.load(Relaxed));

    if plays {
        let progress = interval.map(|interval| Progress::every(interval, &mut send));
        let turn = Turn {
            stop: Some(stop),
            restrictions,
            progress,
            wants_move_ownership: format.extras.wants_move_ownership(),
            ..Turn::default()
        };
        let (decision, report) = take_turn(session, color, turn);
        send(&report);
        return outcome.and_then(|()| writeln!(output, "play {decision}"));
    }
    let options = SearchOptions {
        params: Some(Params { wide_root_noise: Some(session.wide_root_noise), ..session.params() }),
        wants_move_ownership: format.extras.wants_move_ownership(),
        ..SearchOptions::default()
    };
    let limits = Limits { stop: Some(stop), restrictions, options, ..Limits::default() };
    if !limits.is_stopped() {
        let progress = Progress::every(interval.unwrap_or(DEFAULT_INTERVAL), &mut send);
        session.engine.analyze(color, &limits, Some(progress));
    }
    while !limits.is_stopped() {
        thread::sleep(Duration::from_millis(5));
    }
    outcome
}
