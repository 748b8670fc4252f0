//! The `hoshi` executable: reads the command line, starts logging, and picks a front end.

mod cli;

use std::error::Error;
use std::io::{self, BufReader, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use cli::logging::Logging;
use cli::options::{Command, Options};
use hoshi::{Engine, bench, gtp, review, score, training};
#[cfg(feature = "fetch")]
use {cli::options::Fetching, hoshi::networks};

fn main() -> ExitCode {
    let options = Options::parse_from(cli::katago::with_two_dashes(std::env::args_os()));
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
    let config = options.config()?;
    let mut stdout = io::stdout().lock();
    match options.command {
        None => {
            let engine = Engine::new(config)?;
            greet();
            Ok(gtp::run(engine, options.identity(), BufReader::new(io::stdin()), stdout)?)
        }
        #[cfg(feature = "web")]
        Some(Command::Serve { port, no_open }) => cli::browser::serve(config, port, !no_open, stdout),
        Some(Command::Review { ref games, ref output }) => {
            let mut options = review::Options::default();
            options.json = games.json;
            options.output = output.clone();
            review::run(&config, &options, &games.paths, stdout)
        }
        Some(Command::Score(ref games)) => score::run(&config, &games.paths, games.json, stdout),
        Some(Command::Analysis(ref analysis)) => analysis.run(config, stdout),
        #[cfg(feature = "fetch")]
        Some(Command::Networks { ref action }) => match action {
            None | Some(Fetching::List) => networks::list(stdout),
            Some(Fetching::Get { name }) => networks::get(name, stdout),
            Some(Fetching::Remove { name }) => networks::remove(name, stdout),
        },
        Some(Command::Completions { shell }) => {
            // Writing to stdout itself, it would panic at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Options::command(), "hoshi", &mut script);
            Ok(stdout.write_all(&script)?)
        }
        Some(Command::Bench { ref sizes, seconds }) => bench::run(&config, sizes, seconds, stdout),
        Some(Command::Label { size, positions, fights, hints, ref expert }) => {
            let mut extras = training::Extras::default();
            extras.fights = fights;
            extras.hints = hints;
            extras.expert = expert.clone();
            training::label_with(&config, &extras, size, positions, BufWriter::new(stdout))
        }
    }
}

/// LizGoban waits for `GTP ready`, and a person at a terminal would see nothing happen.
fn greet() {
    let for_people = "Hoshi is waiting for Go Text Protocol commands. Type `help` to list them, or `quit`.\n\
                      To play on a board in your browser, run `hoshi serve` instead.\n";
    let _ = write!(io::stderr(), "GTP ready\n{}", if io::stdin().is_terminal() { for_people } else { "" });
}
