//! `hoshi gtp` and `hoshi analysis`, which take KataGo's command line so that its clients need only another path.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, process};

use clap::Args;

use super::logging::{self, LogFile};
use crate::config::Config;
use crate::protocol::gtp::katago::{Log, StartUp};
use crate::protocol::json;
use crate::protocol::katago::config::ConfigFiles;

const WITH_ONE_DASH: [&str; 6] =
    ["-config", "-model", "-human-model", "-override-config", "-analysis-threads", "-quit-without-waiting"];

#[derive(Args)]
#[command(next_help_heading = "KataGo's options, with one dash or two")]
pub struct Gtp {
    /// KataGo's config file
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// As --weights
    #[arg(long, value_name = "NETWORK")]
    model: Option<PathBuf>,
    /// A human-style network, for humanSLProfile
    #[arg(long, value_name = "NETWORK")]
    human_model: Option<PathBuf>,
    /// Settings in place of the file's
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "KataGo's options, with one dash or two")]
pub struct Analysis {
    #[command(flatten)]
    common: Gtp,
    /// The most positions that are searched at once
    #[arg(long, value_name = "N")]
    analysis_threads: Option<usize>,
    /// End open searches when stdin closes
    #[arg(long)]
    quit_without_waiting: bool,
}

pub fn with_two_dashes(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.scan(false, |is_katagos, argument| {
        *is_katagos |= argument == "analysis" || argument == "gtp";
        let option = WITH_ONE_DASH.iter().find(|&&option| *is_katagos && argument == option);
        Some(option.map_or(argument, |option| format!("-{option}").into()))
    })
}

impl Gtp {
    fn files(&self) -> ConfigFiles {
        ConfigFiles { paths: self.config.clone(), overrides: self.override_config.clone() }
    }

    /// The config's log is kept, unless `--log` has named one.
    pub fn start(&self, has_log: bool) -> Result<StartUp, String> {
        let mut start = StartUp::read(&self.files())?;
        start.config.weights = self.model.clone();
        start.config.human_weights = self.human_model.clone();
        if let Some(Err(cause)) = (!has_log).then(|| keep_log(&start.log)) {
            // A client may start its engine in a folder that cannot be written.
            log::warn!("{cause}; going on without a log");
        }
        Ok(start)
    }
}

fn keep_log(log: &Log) -> Result<(), String> {
    let Log { has_commands, has_searches, .. } = *log;
    let path = match (&log.file, &log.folder) {
        (Some(file), _) => Some(file.clone()),
        (None, Some(folder)) => {
            fs::create_dir_all(folder)
                .map_err(|cause| format!("cannot make {}: {cause}", folder.display()))?;
            let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            Some(folder.join(format!("hoshi-{seconds}-{}.log", process::id())))
        }
        (None, None) if log.goes_to_stderr => None,
        (None, None) => return Ok(()),
    };
    logging::keep(LogFile {
        path: path.as_deref(),
        has_commands,
        has_searches,
        is_echoed: log.goes_to_stderr,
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
        analyzer.weights = self.common.model.clone().or(analyzer.weights);
        let threads = self.analysis_threads.map(|count| format!("numAnalysisThreads={count}"));
        let params = params.iter().map(|(name, value)| format!("{name}={value}"));
        let mut files = self.common.files();
        files.overrides.extend(threads.into_iter().chain(params));
        let options = json::Options {
            config: files,
            human_weights: self.common.human_model.clone(),
            quits_without_waiting: self.quit_without_waiting,
            visits: config.visits,
            time: config.time,
        };
        // Clients wait for these words.
        let ready = || drop(writeln!(io::stderr(), "Started, ready to begin handling requests"));
        json::run(analyzer, &options, ready, BufReader::new(io::stdin()), stdout)
    }
}
