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

use std::error::Error;
use std::io::{self, BufReader, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::analyzer::Analyzer;
use crate::engine::Engine;
use crate::protocol::gtp;
use crate::tools::{bench, training};
use logging::Logging;
use options::{Command, Options};
#[cfg(feature = "fetch")]
use {crate::network::catalog::fetch, options::Fetching};

/// Does what the process's arguments say.
pub fn main() -> ExitCode {
    let options = Options::parse_from(katago::with_two_dashes(std::env::args_os()));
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
    let config = options.config()?;
    let mut stdout = io::stdout().lock();
    let analyzer = || Analyzer::new(config.analyzer_settings());
    match options.command {
        None => {
            let engine = Engine::new(config)?;
            greet();
            Ok(gtp::run(engine, options.identity(), BufReader::new(io::stdin()), stdout)?)
        }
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
            Some(Fetching::Get { name }) => fetch::get(name, stdout),
            Some(Fetching::Remove { name }) => fetch::remove(name, stdout),
        },
        Some(Command::Completions { shell }) => {
            // Writing to stdout itself, it would panic at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Options::command(), "hoshi", &mut script);
            Ok(stdout.write_all(&script)?)
        }
        Some(Command::Bench { ref sizes, seconds }) => bench::run(&analyzer()?, sizes, seconds, stdout),
        Some(Command::Label { size, positions, fights, hints, ref expert }) => {
            let job = training::Job { lines: size, positions, fights, hints, expert: expert.clone() };
            training::label(&config.analyzer_settings(), &job, BufWriter::new(stdout))
        }
    }
}

/// LizGoban waits for `GTP ready`, and a person at a terminal would see nothing happen.
fn greet() {
    let for_people = "Hoshi is waiting for Go Text Protocol commands. Type `help` to list them, or `quit`.\n\
                      To play on a board in your browser, run `hoshi serve` instead.\n";
    let _ = write!(io::stderr(), "GTP ready\n{}", if io::stdin().is_terminal() { for_people } else { "" });
}
