//! Logging to stderr, in which an engine is never held up and any other command loses no line.
//!
//! Some controllers never read stderr, and a write to a full pipe blocks. So for an engine a thread of
//! its own does the writing, and lines are dropped when it falls behind. A log file loses none.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use env_logger::{Builder, Logger, Target};
use log::{LevelFilter, Log, Metadata, Record};

use crate::protocol::TRANSCRIPT;
use crate::system::files::{printable, shown};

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

/// The log on stderr, and one that is kept.
struct Logs {
    terminal: OnceLock<Logger>,
    kept: OnceLock<Kept>,
}

struct Kept {
    /// It also says which lines are wanted.
    file: Logger,
    /// The same lines on stderr.
    echo: Option<Logger>,
}

static LOGS: Logs = Logs { terminal: OnceLock::new(), kept: OnceLock::new() };
static QUEUE: OnceLock<SyncSender<Option<Vec<u8>>>> = OnceLock::new();

impl Log for Logs {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.terminal
            .get()
            .into_iter()
            .chain(self.kept.get().map(|kept| &kept.file))
            .any(|log| log.enabled(metadata))
    }

    fn log(&self, record: &Record) {
        let kept = self.kept.get();
        let terminal = self.terminal.get().filter(|terminal| terminal.matches(record));
        for log in terminal
            .or(kept.and_then(|kept| kept.echo.as_ref()))
            .into_iter()
            .chain(kept.map(|kept| &kept.file))
        {
            log.log(record);
        }
    }

    fn flush(&self) {}
}

pub struct LogFile<'a> {
    pub path: Option<&'a Path>,
    pub has_commands: bool,
    pub has_searches: bool,
    /// Whether its lines also go to stderr.
    pub is_echoed: bool,
}

fn filtered(has_commands: bool, has_searches: bool) -> Builder {
    let level = |is_wanted| if is_wanted { LevelFilter::Info } else { LevelFilter::Warn };
    let mut builder = Builder::new();
    builder.filter_level(LevelFilter::Warn).filter_module("hoshi", level(has_searches));
    builder.filter_module(TRANSCRIPT, level(has_commands));
    builder
}

fn on_stderr(builder: &mut Builder) -> Logger {
    // Lizzie reads stderr too, and acts on lines that start like replies or analysis.
    builder.format(|output, record| {
        record
            .args()
            .to_string()
            .split('\n')
            .try_for_each(|line| writeln!(output, "hoshi: {}", printable(line)))
    });
    builder
        .target(QUEUE.get().map_or(Target::Stderr, |lines| Target::Pipe(Box::new(Queue(lines.clone())))))
        .build()
}

/// Adds to the end of the file from now on.
pub fn keep(LogFile { path, has_commands, has_searches, is_echoed }: LogFile) -> Result<(), String> {
    let open = |path| {
        let file = File::options().append(true).create(true).open(path);
        file.map_err(|cause| format!("cannot write the log {}: {cause}", shown(path)))
    };
    let target = path
        .map(open)
        .transpose()?
        .map_or(Box::new(io::sink()) as Box<dyn Write + Send>, |file| Box::new(file));
    let file = filtered(has_commands, has_searches)
        .format(|output, record| {
            let time = output.timestamp_millis();
            record
                .args()
                .to_string()
                .split('\n')
                .try_for_each(|line| writeln!(output, "{time} {}", printable(line)))
        })
        .target(Target::Pipe(target))
        .build();
    log::set_max_level(log::max_level().max(file.filter()));
    LOGS.kept.get_or_init(|| Kept {
        file,
        echo: is_echoed.then(|| on_stderr(&mut filtered(has_commands, has_searches))),
    });
    Ok(())
}

impl Logging {
    /// Only an engine has a thread to wait for.
    pub fn start(verbose: bool, is_for_engine: bool) -> Option<Logging> {
        let logging = is_for_engine.then(Logging::spawn);
        if let Some(logging) = &logging {
            QUEUE.get_or_init(|| logging.lines.clone());
        }
        let terminal = LOGS.terminal.get_or_init(|| on_stderr(filtered(false, verbose).parse_default_env()));
        log::set_max_level(terminal.filter());
        log::set_logger(&LOGS).expect("logging starts once");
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
