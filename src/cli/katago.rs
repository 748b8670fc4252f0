//! `hoshi analysis`, which takes KataGo's command line so that its clients need only another path.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use clap::Args;

use crate::config::Config;
use crate::protocol::json;

const WITH_ONE_DASH: [&str; 6] =
    ["-config", "-model", "-human-model", "-override-config", "-analysis-threads", "-quit-without-waiting"];

#[derive(Args)]
#[command(next_help_heading = "KataGo's options, with one dash or two")]
pub struct Analysis {
    /// KataGo's config file
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// As --weights
    #[arg(long, value_name = "NETWORK")]
    model: Option<PathBuf>,
    /// A human-style network, for queries that name a profile
    #[arg(long, value_name = "NETWORK")]
    human_model: Option<PathBuf>,
    /// Settings in place of the file's
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,
    /// The most positions that are searched at once
    #[arg(long, value_name = "N")]
    analysis_threads: Option<usize>,
    /// End open searches when stdin closes
    #[arg(long)]
    quit_without_waiting: bool,
}

pub fn with_two_dashes(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.scan(false, |is_analysis, argument| {
        *is_analysis |= argument == "analysis";
        let option = WITH_ONE_DASH.iter().find(|&&option| *is_analysis && argument == option);
        Some(option.map_or(argument, |option| format!("-{option}").into()))
    })
}

impl Analysis {
    pub fn run(
        &self,
        config: &Config,
        params: &[(String, String)],
        stdout: impl Write,
    ) -> Result<(), Box<dyn Error>> {
        let mut analyzer = config.analyzer_settings();
        analyzer.weights = self.model.clone().or(analyzer.weights);
        let threads = self.analysis_threads.map(|count| format!("numAnalysisThreads={count}"));
        let params = params.iter().map(|(name, value)| format!("{name}={value}"));
        let options = json::Options {
            config_files: self.config.clone(),
            overrides: self.override_config.iter().cloned().chain(threads).chain(params).collect(),
            human_weights: self.human_model.clone(),
            quits_without_waiting: self.quit_without_waiting,
            visits: config.visits,
            time: config.time,
        };
        // Clients wait for these words.
        let ready = || drop(writeln!(io::stderr(), "Started, ready to begin handling requests"));
        json::run(analyzer, &options, ready, BufReader::new(io::stdin()), stdout)
    }
}
