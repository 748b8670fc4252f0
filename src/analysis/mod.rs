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
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::analyzer::{MAX_THREADS, Means};
use crate::engine::{Config, Evaluator};
use session::Session;
use settings::Settings;

/// The longest game, with each of its turns and their priorities, takes a tenth of this.
const MAX_LINE: usize = 4 << 20;
/// Beyond this many unread replies, searches wait for the client.
const MAX_UNREAD: usize = 1024;
/// Without a time limit, a fetched network is chosen as for this one.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// So many searches may run beside those that the threads are meant for, unless the settings say otherwise.
const SPARE_DESKS: usize = 4;

/// What KataGo's command line can say. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// KataGo's config files. Later ones override earlier ones.
    pub config_files: Vec<PathBuf>,
    /// Lists of `key=value` with commas between them, which override those.
    pub overrides: Vec<String>,
    /// A human-style network, beside the one that searches.
    pub human_weights: Option<PathBuf>,
    /// Whether the end of the input also ends the searches that are still open.
    pub quits_without_waiting: bool,
}

/// Answers queries until the input has ended and they are done. Calls `ready` once the networks are loaded.
pub fn run(
    config: &Config,
    options: &Options,
    ready: impl FnOnce(),
    input: impl BufRead + Send,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    if config.evaluator != Evaluator::Network {
        return Err("the analysis protocol needs a network, not playouts".into());
    }
    let settings = Settings::read(config, options)?;
    let asked_for =
        settings.positions_at_once.zip(settings.threads_for_each).map(|(positions, each)| positions * each);
    let threads = config.threads.min(asked_for.unwrap_or(usize::MAX));
    let desks = settings.positions_at_once.unwrap_or(threads + SPARE_DESKS).min(MAX_THREADS + SPARE_DESKS);
    let analyzer = Config { threads, ..config.clone() }.analyzer()?;
    let network = analyzer.shelf.best_at(settings.time.unwrap_or(USUAL_TIME));
    let human = options.human_weights.as_deref().map(|weights| analyzer.shelf.open(weights)).transpose()?;
    let means = Means { network: Some(network.clone()), seed: config.seed_or_random() };

    let (sender, replies) = mpsc::sync_channel(MAX_UNREAD);
    let session = &Session::new(&analyzer, [Some(network), human], settings, sender);
    ready();
    thread::scope(|scope| {
        scope.spawn(move || {
            read_lines(input, session).unwrap_or_else(|cause| log::warn!("cannot read queries: {cause}"));
            session.close(options.quits_without_waiting);
        });
        scope.spawn(|| session.work(means, desks));
        let print = |line: String| output.write_all(line.as_bytes()).and_then(|()| output.flush());
        // This drops the receiver, so that nobody waits for an output that has failed.
        let outcome = replies.into_iter().map_while(|line: Option<String>| line).try_for_each(print);
        session.close(true);
        Ok(outcome?)
    })
}

fn read_lines(input: impl Read, session: &Session) -> io::Result<()> {
    // PowerShell saves files as UTF-16.
    let mut text =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input));
    let mut line = Vec::new();
    while text.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MAX_LINE && !line.ends_with(b"\n") {
            session.refuse(format!("the line is longer than the limit of {} MB", MAX_LINE >> 20));
            text.skip_until(b'\n')?;
        } else if !line.trim_ascii().is_empty() {
            session.take(&line);
        }
        line.clear();
    }
    Ok(())
}
