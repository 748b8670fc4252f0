//! KataGo's analysis protocol: a line of JSON for each question, and for each answer as it comes.
//!
//! `query` reads a question, `session` keeps track of the open ones, and `reply` spells what a search
//! found. `settings` is KataGo's config file, as far as it applies. No Go is decided here.

mod fields;
mod game;
mod query;
mod reply;
mod session;
mod settings;

use std::error::Error;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;
use std::thread;

use super::lines::{Line, lines};
use crate::analyzer::{Analyzer, AnalyzerSettings, MAX_THREADS};
use session::Session;
pub use settings::Options;
use settings::Settings;

/// The longest game, with each of its turns and their priorities, takes a tenth of this.
const MAX_LINE: usize = 4 << 20;
/// Beyond this many unread replies, searches wait for the client.
const MAX_UNREAD: usize = 1024;
/// So many searches may run beside those that the threads are meant for, unless the settings say otherwise.
const SPARE_SLOTS: usize = 4;

/// Answers queries until the input has ended and they are done. Calls `ready` once the networks are loaded.
pub fn run(
    mut analyzer: AnalyzerSettings,
    options: &Options,
    ready: impl FnOnce(),
    input: impl BufRead + Send,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let settings = Settings::read(options, analyzer.params)?;
    let asked_for =
        settings.positions_at_once.zip(settings.threads_for_each).map(|(positions, each)| positions * each);
    analyzer.threads = analyzer.threads.min(asked_for.unwrap_or(usize::MAX));
    let slots =
        settings.positions_at_once.unwrap_or(analyzer.threads + SPARE_SLOTS).min(MAX_THREADS + SPARE_SLOTS);
    let analyzer = Analyzer::new(analyzer)?;
    let evaluator = analyzer.evaluator_at(settings.time);
    let network = evaluator.network.clone().ok_or("the analysis protocol needs a network, not playouts")?;
    let human =
        options.human_weights.as_deref().map(|weights| analyzer.networks.open(weights)).transpose()?;

    let (sender, replies) = mpsc::sync_channel(MAX_UNREAD);
    let session = &Session::new(&analyzer, network, human, settings, sender);
    ready();
    thread::scope(|scope| {
        scope.spawn(move || {
            read_lines(input, session).unwrap_or_else(|cause| log::warn!("cannot read queries: {cause}"));
            session.close(options.quits_without_waiting);
        });
        scope.spawn(|| session.work(evaluator, slots));
        let print = |line: String| output.write_all(line.as_bytes()).and_then(|()| output.flush());
        // This drops the receiver, so that nobody waits for an output that has failed.
        let outcome = replies.into_iter().map_while(|line: Option<String>| line).try_for_each(print);
        session.close(true);
        Ok(outcome?)
    })
}

fn read_lines(input: impl Read, session: &Session) -> io::Result<()> {
    for line in lines(input, MAX_LINE) {
        let Line { bytes, is_cut } = line?;
        if is_cut {
            session.refuse(format!("the line is longer than the limit of {} MB", MAX_LINE >> 20));
        } else if !bytes.trim_ascii().is_empty() {
            session.take(&bytes);
        }
    }
    Ok(())
}
