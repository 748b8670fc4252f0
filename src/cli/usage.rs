//! Which of the shared options each command takes, its example, and tips for slips.
//!
//! A shared option may stand before or after the command's name. So the parser knows it everywhere, and it is refused
//! afterwards where it would do nothing.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, Command, CommandFactory, Error, FromArgMatches};

use super::options::Options;
use crate::system::files::printable;

struct Usage {
    command: &'static str,
    /// By their long names. `*` stands for all.
    options: &'static str,
    /// What some of them mean here.
    meanings: &'static [(&'static str, &'static str)],
    example: &'static str,
}

const OF_A_RECORD: [(&str, &str); 2] = [
    ("rules", "In place of the record's [default: the record's, or else japanese]"),
    ("komi", "In place of the record's [default: the record's, or else 6.5, or 0.5 with a handicap]"),
];

const USAGES: [Usage; 9] = [
    Usage {
        command: "gtp",
        options: "*",
        meanings: &[],
        example: "gtp -model b18.bin.gz -config gtp_example.cfg",
    },
    Usage {
        command: "serve",
        options: "verbose teach human-style skill time visits resign-threshold rules ko lenient capture-dead evaluator \
                  weights kernel threads memory seed param",
        meanings: &[("rules", "For a record that names none [default: japanese]")],
        example: "serve --port 8000 --no-open",
    },
    Usage {
        command: "review",
        options: "verbose time visits rules ko komi evaluator weights kernel threads memory seed param",
        meanings: &[
            OF_A_RECORD[0],
            OF_A_RECORD[1],
            ("time", "For a glance at each position"),
            ("visits", "For a glance at each position [default: what suits the network]"),
        ],
        example: "review games/ --player Ann --problems mine.sgf",
    },
    Usage {
        command: "score",
        options: "rules ko komi kernel threads",
        meanings: &OF_A_RECORD,
        example: "score game.sgf --komi 7.5",
    },
    Usage {
        command: "solve",
        options: "verbose time visits weights kernel threads memory seed",
        meanings: &[
            ("time", "For each record [default: 5]"),
            ("visits", "In place of the time, for answers that repeat"),
        ],
        example: "solve game.sgf --move 87 --target C3",
    },
    Usage {
        command: "analysis",
        options: "verbose log time visits weights kernel threads memory seed param",
        meanings: &[("time", "For each position"), ("visits", "For each position [default: 500]")],
        example: "analysis -model b18.bin.gz -config analysis_example.cfg",
    },
    Usage { command: "networks", options: "", meanings: &[], example: "networks get b18" },
    Usage {
        command: "bench",
        options: "evaluator weights kernel threads memory",
        meanings: &[],
        example: "bench --weights b18 --sizes 19",
    },
    Usage {
        command: "label",
        options: "size weights kernel seed",
        meanings: &[("size", "The lines of a square board [default: 19]"), ("weights", "The teacher")],
        example: "label --weights b10 --size 9 --positions 1000 > labels",
    },
];

fn usage(command: &str) -> Option<&'static Usage> {
    USAGES.iter().find(|usage| usage.command == command)
}

fn takes(command: &str, option: &Arg) -> bool {
    let is_listed = |name| name == "*" || Some(name) == option.get_long();
    usage(command).is_some_and(|usage| usage.options.split(' ').any(is_listed))
}

/// For parsing, each command also has the options that it refuses, hidden.
pub fn command(is_for_parsing: bool) -> Command {
    let root = Options::command();
    let shared: Vec<Arg> = root.get_arguments().cloned().collect();
    let furnished = |command: Command| {
        let name = command.get_name().to_owned();
        let usage = usage(&name);
        let options = shared.iter().filter(|option| is_for_parsing || takes(&name, option)).map(|option| {
            let meaning =
                usage.and_then(|usage| usage.meanings.iter().find(|row| Some(row.0) == option.get_long()));
            let option = option.clone().global(is_for_parsing).hide(!takes(&name, option));
            meaning.into_iter().fold(option, |option, row| option.help(row.1))
        });
        let command = command.next_help_heading(None).args(options);
        usage.into_iter().fold(command, |command, usage| {
            command.after_help(format!("Example:\n  hoshi {}", usage.example))
        })
    };
    root.mut_subcommands(furnished).mut_args(|option| option.global(is_for_parsing))
}

/// Ends the process if the arguments are wrong, or ask for help.
pub fn parse(arguments: impl Iterator<Item = OsString>) -> Options {
    let arguments: Vec<OsString> = arguments.collect();
    let mut parser = command(true);
    let matches = parser
        .try_get_matches_from_mut(&arguments)
        .unwrap_or_else(|error| with_tip(error, &arguments).exit());
    if let Some(name) = matches.subcommand_name() {
        let is_given =
            |option: &Arg| matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine);
        if let Some(idle) =
            Options::command().get_arguments().find(|option| is_given(option) && !takes(name, option))
        {
            let option = idle.get_long().unwrap_or_default();
            let message =
                format!("--{option} does nothing in `hoshi {name}`; `hoshi help {name}` lists what does\n");
            Error::raw(ErrorKind::ArgumentConflict, message).exit();
        }
    }
    Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn with_tip(mut error: Error, arguments: &[OsString]) -> Error {
    let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) else { return error };
    let word = printable(word);
    let tip = if arguments.iter().any(|argument| argument == "networks") {
        "`hoshi networks get NAME` fetches a network, and there are `list` and `remove`".into()
    } else if word.contains('.') || Path::new(&word).exists() {
        format!(
            "to see where a game went wrong, run `hoshi review {word}`; there are also `score` and `solve`"
        )
    } else {
        return error;
    };
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
