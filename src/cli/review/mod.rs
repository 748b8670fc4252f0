//! `hoshi review`: `report` tells people and programs what was found.

mod report;

use std::io::{ErrorKind, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::games::{Batch, Fallible, GameFile, Games};
use super::output::{Output, SignedFile};
use crate::analyzer::Analyzer;
use crate::go::Game;
use crate::record::Warning;
use crate::review::{Glance, Review, Reviewer};
use crate::system::files::shown;

/// `output` is the annotated record's file or folder, if it is not to lie beside the game.
pub fn run(
    analyzer: &Analyzer,
    glance: Glance,
    batch: &Batch,
    output: Option<&Path>,
    mut stdout: impl Write,
) -> Fallible {
    let is_one_file = batch.is_one_file();
    let output = Output::new(output, is_one_file)?;
    let reviewer = Reviewer::new(analyzer, glance);
    batch.each_file(|file, games| {
        if batch.as_json {
            for loaded in games.flatten() {
                writeln!(stdout, "{}", report::to_json(&loaded, &review(&reviewer, &loaded.game)))?;
            }
            return Ok(());
        }
        let mut printed = Ok(());
        let mut print = |text: &str| {
            if printed.is_ok() {
                printed = writeln!(stdout, "{text}");
            }
        };
        let is_written = annotate(&reviewer, file, games, &output, &mut print)?;
        if is_written && reviewer.uses_built_in_network() {
            print("For a surer review, fetch a stronger network: hoshi networks get b18");
        }
        if is_written && !is_one_file {
            print("");
        }
        // The files are wanted even if nobody reads the reports.
        Ok(printed
            .or_else(|cause| if cause.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })?)
    })
}

/// Returns false if the file has no game that can be read.
fn annotate(
    reviewer: &Reviewer,
    file: &GameFile,
    games: Games,
    output: &Output,
    print: &mut impl FnMut(&str),
) -> Result<bool, String> {
    let mut target = None;
    let mut text = String::new();
    for game in games {
        let mut loaded = match game {
            Ok(loaded) => loaded,
            // It keeps its place, so that the others keep their numbers.
            Err(source) => {
                text.extend([source, "\n"]);
                continue;
            }
        };
        if loaded.tree.warnings().contains(&Warning::Abridged) {
            return Err("it is too large to be written again; --json needs no file".into());
        }
        let is_first = target.is_none();
        let target: &SignedFile = match &mut target {
            Some(target) => target,
            none => none.insert(output.prepare(file, "review")?),
        };
        let review = review(reviewer, &loaded.game);
        print(&report::to_text(&loaded, &review));
        review.annotate(&mut loaded.tree, &loaded.game);
        if is_first {
            target.sign(&mut loaded.tree);
        }
        text += &format!("{}\n", loaded.tree);
    }
    let Some(target) = target else { return Ok(false) };
    let (path, copy) = target.write(&text)?;
    print(&format!("The review is in {}", shown(path)));
    if let Some(copy) = copy {
        print(&format!("The file that was there is kept as {}", shown(&copy)));
    }
    Ok(true)
}

fn review(reviewer: &Reviewer, game: &Game) -> Review {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
        .expect("the template is well formed");
    let bar = ProgressBar::new(1000).with_style(style).with_finish(ProgressFinish::AndClear);
    reviewer.review(game, |share| bar.set_position((1000.0 * share) as u64))
}
