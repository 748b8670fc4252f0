//! The `hoshi` executable: reads the command line, starts logging, and picks a front end.

mod cli;

use std::error::Error;
use std::io::{self, BufReader, BufWriter, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use cli::logging::Logging;
use cli::options::{Command, Options};
use hoshi::{Engine, bench, gtp, training};

fn main() -> ExitCode {
    let options = Options::parse();
    let _logging = Logging::start(options.verbose);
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
    let (config, stdout) = (options.config()?, io::stdout().lock());
    match options.command {
        None => Ok(gtp::run(Engine::new(config)?, options.identity(), BufReader::new(io::stdin()), stdout)?),
        #[cfg(feature = "web")]
        Some(Command::Serve { port, no_open }) => cli::browser::serve(config, port, !no_open, stdout),
        Some(Command::Bench { ref sizes, seconds }) => bench::run(&config, sizes, seconds, stdout),
        Some(Command::Label { size, positions }) => {
            training::label(&config, size, positions, BufWriter::new(stdout))
        }
    }
}
