//! Logging to stderr, in which an engine is never held up and any other command loses no line.
//!
//! Some controllers never read stderr, and a write to a full pipe blocks. So for an engine a thread of
//! its own does the writing, and lines are dropped when it falls behind.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use env_logger::{Builder, Target};
use log::LevelFilter;

use crate::system::files::printable;

const MAX_QUEUED: usize = 1024;
const PATIENCE_AT_EXIT: Duration = Duration::from_millis(200);

/// Dropping this gives the last lines a moment to get out.
pub struct Logging {
    /// `None` tells the writer to stop.
    lines: SyncSender<Option<Vec<u8>>>,
    stopped: Receiver<()>,
}

struct Queue(SyncSender<Option<Vec<u8>>>);

impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(Some(line.to_vec()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Logging {
    /// Only an engine has a thread to wait for.
    pub fn start(verbose: bool, is_for_engine: bool) -> Option<Logging> {
        let logging = is_for_engine.then(Logging::spawn);
        let queue = |logging: &Logging| Target::Pipe(Box::new(Queue(logging.lines.clone())));
        Builder::new()
            .filter_level(LevelFilter::Warn)
            .filter_module("hoshi", if verbose { LevelFilter::Info } else { LevelFilter::Warn })
            .parse_default_env()
            // Lizzie reads stderr too, and acts on lines that start like replies or analysis.
            .format(|output, record| {
                let text = record.args().to_string();
                text.split('\n').try_for_each(|line| writeln!(output, "hoshi: {}", printable(line)))
            })
            .target(logging.as_ref().map_or(Target::Stderr, queue))
            .init();
        logging
    }

    fn spawn() -> Logging {
        let (lines, queued) = mpsc::sync_channel::<Option<Vec<u8>>>(MAX_QUEUED);
        let (running, stopped) = mpsc::channel();
        thread::spawn(move || {
            let _running = running;
            while let Ok(Some(line)) = queued.recv() {
                let _ = io::stderr().write_all(&line);
            }
        });
        Logging { lines, stopped }
    }
}

impl Drop for Logging {
    fn drop(&mut self) {
        if self.lines.try_send(None).is_ok() {
            let _ = self.stopped.recv_timeout(PATIENCE_AT_EXIT);
        }
    }
}
