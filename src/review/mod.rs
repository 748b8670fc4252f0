//! Says where a game went wrong.
//!
//! `plan` picks the positions, `looking` searches them, `grading` says what the moves lost, `report`
//! tells it to people and programs, and `annotate` writes it into the record.

mod annotate;
mod grading;
mod looking;
mod plan;
mod report;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::batch;
use crate::engine::Config;
use crate::record::{self, Record, files};
pub(crate) use looking::Reviewer;
#[cfg(feature = "page")]
pub(crate) use {
    annotate::annotated,
    grading::{Look, ReviewedMove, accuracy},
    plan::Looks,
};

/// What becomes of a review. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Print one line of JSON for each game, and write no file.
    pub json: bool,
    /// The annotated record's file or folder, if it is not to lie beside the game.
    pub output: Option<PathBuf>,
}

/// Reviews each game, with the time or visits in `config` for a glance at a position. A folder stands
/// for its records.
pub fn run(
    config: &Config,
    options: &Options,
    games: &[PathBuf],
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let is_one_game = matches!(games, [game] if !game.is_dir());
    if !is_one_game && options.output.as_ref().is_some_and(|output| !output.is_dir()) {
        return Err("for several games, --output must be a folder that exists".into());
    }
    let analyzer = config.analyzer()?;
    let reviewer = Reviewer::new(&analyzer, config);
    let is_built_in = reviewer.network.as_ref().is_some_and(|network| network.is_built_in());
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;

    batch::each_game(games, |path, bytes| {
        let record = record::read(bytes, None, |size| config.blank_game(size))?;
        batch::warn(path, &record.warnings);
        let target = (!options.json).then(|| target(path, options.output.as_deref(), &record)).transpose()?;
        let bar = ProgressBar::new(1000).with_style(style.clone()).with_finish(ProgressFinish::AndClear);
        let review = reviewer.review(&record.game, &|share| bar.set_position((1000.0 * share) as u64));
        drop(bar);
        let Some(target) = target else {
            return Ok(writeln!(output, "{}", report::to_json(path, &record, &review))?);
        };

        let annotated = format!("{}\n", annotate::annotated(&record, &review));
        let saved = files::replace(&target, annotated.as_bytes(), |old| old == annotated.as_bytes());
        writeln!(output, "{}", report::to_text(path, &record, &review))?;
        let copy = saved.map_err(|cause| format!("cannot write {}: {cause}", target.display()))?;
        writeln!(output, "The review is in {}", target.display())?;
        copy.iter()
            .try_for_each(|copy| writeln!(output, "The file that was there is kept as {}", copy.display()))?;
        if is_built_in {
            writeln!(output, "For a surer review, fetch a stronger network: hoshi networks get b18")?;
        }
        Ok(write!(output, "{}", if is_one_game { "" } else { "\n" })?)
    })
}

/// Refuses, before any time is spent, a place where the review could not go.
fn target(game: &Path, output: Option<&Path>, record: &Record) -> Result<PathBuf, String> {
    let beside = files::beside(game, "review");
    let target = match output {
        Some(folder) if folder.is_dir() => folder.join(beside.file_name().unwrap_or_default()),
        other => other.map_or(beside, Path::to_owned),
    };
    if record.source.tree.0.is_empty() {
        Err("it is too large to be written again; --json needs no file".into())
    } else if target.canonicalize().ok() == game.canonicalize().ok() {
        Err("the review would replace the game itself; choose another --output".into())
    } else if target.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Err(format!("cannot write {}: there is no such folder", target.display()))
    } else {
        Ok(target)
    }
}
