//! Live analysis: a search whose reply is a stream of updates.

mod request;
mod updates;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

pub use request::{Ending, Request};
pub use updates::Dialect;

use super::session::Session;
use super::turn::{search, take_turn};
use crate::player::Turn;
use crate::protocol::TRANSCRIPT;
use crate::search::{Limits, Params, Progress, Report, SearchOptions, Stop};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);

/// Writes the body of the reply.
pub fn stream(session: &mut Session, request: Request, output: &mut impl Write) -> io::Result<()> {
    let Request { format, ending, color, interval, restrictions } = request;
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
    let stop = if ending == Ending::AtInput { session.has_input.clone() } else { session.interrupt.clone() };
    let stop: Stop = Arc::new(move || stop() || broken.load(Relaxed));

    if ending != Ending::AtInput {
        let progress = interval.map(|interval| Progress::every(interval, &mut send));
        let turn = Turn {
            stop: Some(stop),
            restrictions,
            progress,
            wants_move_ownership: format.extras.wants_move_ownership(),
            ..Turn::default()
        };
        let (decision, report) = match ending {
            Ending::Names { may_be_cancelled } => search(session, color, turn, may_be_cancelled),
            _ => take_turn(session, color, turn),
        };
        log::info!(target: TRANSCRIPT, "> play {decision}");
        send(&report);
        return outcome.and_then(|()| writeln!(output, "play {decision}"));
    }
    let manners = session.identity.manners;
    let mut params = Params { wide_root_noise: Some(manners.wide_root_noise), ..session.params() };
    let engine = &session.engine;
    if manners.forgets_history && !engine.player.best_network(engine.game(), &engine.clocks).is_built_in() {
        params.forgets_history = Some(true);
    }
    let options = SearchOptions {
        params: Some(params),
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
