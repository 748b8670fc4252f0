//! The command line: reads the options, starts logging, and picks a front end.

#[cfg(feature = "web")]
mod browser;
mod games;
mod katago;
mod logging;
mod options;
mod output;
mod review;
mod score;
mod solve;
mod usage;

use std::error::Error;
use std::io::{self, BufReader, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use crate::analyzer::Analyzer;
use crate::config::Config;
use crate::engine::Engine;
use crate::protocol::gtp::{self, Identity};
use crate::protocol::katago::VERSION;
use crate::tools::{bench, training};
use logging::{LogFile, Logging};
use options::{Command, Options};
#[cfg(feature = "fetch")]
use {crate::network::catalog::fetch, options::Fetching};

/// Does what the process's arguments say.
pub fn main() -> ExitCode {
    let options = usage::parse(katago::with_two_dashes(std::env::args_os()));
    let _logging = Logging::start(options.verbose, options.runs_engine());
    match run(&options) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was listening has gone, so there is nobody to tell.
        Err(error) if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            log::error!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    if let Some(path) = options.log.as_deref() {
        logging::keep(LogFile {
            path: Some(path),
            has_commands: true,
            has_searches: true,
            is_echoed: false,
        })?;
    }
    let config = options.config(Config::default())?;
    let mut stdout = io::stdout().lock();
    let analyzer = || Analyzer::new(config.analyzer_settings());
    match options.command {
        None => speak_gtp(config, options.identity(Identity::default()), "GTP ready", stdout),
        Some(Command::Gtp(ref gtp)) => {
            let start = gtp.start(options.log.is_some())?;
            let ready = "GTP ready, beginning main protocol loop";
            speak_gtp(options.config(start.config)?, options.identity(start.identity), ready, stdout)
        }
        Some(Command::Version) => Ok(writeln!(
            stdout,
            "KataGo v{VERSION}+hoshi\nThis is Hoshi {}, which stands in for it.",
            env!("CARGO_PKG_VERSION")
        )?),
        #[cfg(feature = "web")]
        Some(Command::Serve { port, no_open }) => browser::serve(config, port, !no_open, stdout),
        Some(Command::Review { ref games, ref review }) => {
            let glance = crate::review::Glance { time: config.time, visits: config.visits };
            review.run(&analyzer()?, glance, &options.batch(games), stdout)
        }
        Some(Command::Score(ref games)) => score::run(&analyzer()?, &options.batch(games), stdout),
        Some(Command::Solve(ref solve)) => solve.run(&analyzer()?, &config, stdout),
        Some(Command::Analysis(ref analysis)) => analysis.run(&config, options.params(), stdout),
        #[cfg(feature = "fetch")]
        Some(Command::Networks { ref action }) => match action {
            None | Some(Fetching::List) => fetch::list(stdout),
            Some(Fetching::Get { name }) => fetch::get(name, stdout, &|| true),
            Some(Fetching::Remove { name }) => fetch::remove(name, stdout),
        },
        Some(Command::Completions { shell }) => {
            // Writing to stdout itself, it would panic at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut usage::command(false), "hoshi", &mut script);
            Ok(stdout.write_all(&script)?)
        }
        Some(Command::Bench { ref sleep, .. }) if !sleep.is_empty() => {
            bench::sleep(&analyzer()?, sleep, stdout)
        }
        Some(Command::Bench { ref sizes, seconds, .. }) => bench::run(&analyzer()?, sizes, seconds, stdout),
        Some(Command::Label { positions, fights, hints, ref expert }) => {
            let job = training::Job { size: config.size, positions, fights, hints, expert: expert.clone() };
            training::label(&config.analyzer_settings(), &job, BufWriter::new(stdout))
        }
    }
}

/// Clients wait for the word that it is `ready`, and a person at a terminal would see nothing happen.
fn speak_gtp(
    config: Config,
    identity: Identity,
    ready: &str,
    stdout: impl Write,
) -> Result<(), Box<dyn Error>> {
    let engine = Engine::new(config)?;
    let for_people = "Hoshi is waiting for Go Text Protocol commands. Type `help` to list them, or `quit`.\n\
                      To play on a board in your browser, run `hoshi serve` instead.\n";
    let _ = write!(io::stderr(), "{ready}\n{}", if io::stdin().is_terminal() { for_people } else { "" });
    Ok(gtp::run(engine, identity, BufReader::new(io::stdin()), stdout)?)
}
