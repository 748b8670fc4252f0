//! `hoshi review`: goes through the games and writes their files. `report` and `json` tell what was found.

mod json;
mod report;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::games::{Batch, Fallible, GameFile, Games, Loaded};
use super::output::{Output, SignedFile, holds_problems};
use crate::analyzer::Analyzer;
use crate::go::Color;
use crate::notation;
use crate::record::{GameTree, Warning};
use crate::review::{Digest, Glance, Review, Reviewer, Summary};
use crate::system::files::shown;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// The annotated record's file or folder, or - for stdout in place of the report [default: NAME.review.sgf beside the game]
    #[arg(short, long, value_name = "PATH", conflicts_with = "json")]
    output: Option<PathBuf>,
    /// Keep to this player's games and lessons, and sum up a folder
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The same for black or white
    #[arg(long, value_name = "COLOR", value_parser = color)]
    color: Option<Color>,
    /// Write the lessons to this SGF file as problems
    #[arg(long, value_name = "FILE")]
    problems: Option<PathBuf>,
    /// Search a game again though it has a current review
    #[arg(long)]
    afresh: bool,
}

fn color(word: &str) -> Result<Color, &'static str> {
    notation::parse_color(word).ok_or("expected black or white")
}

/// One run of the command, with what it gathers from game to game.
struct Run<'a, W> {
    options: &'a Options,
    reviewer: Reviewer,
    output: Output<'a>,
    stdout: W,
    /// The files are wanted even if nobody reads the reports.
    printed: io::Result<()>,
    digests: Vec<Digest>,
    problems: Vec<GameTree>,
}

impl Options {
    fn is_for_one_player(&self) -> bool {
        self.player.is_some() || self.color.is_some()
    }

    /// Those whose lessons are wanted.
    fn players(&self, tree: &GameTree) -> Vec<Color> {
        let is_named = |color| {
            let name = tree.player(color).map(|name| name.to_lowercase());
            self.player.as_ref().is_none_or(|wanted| name == Some(wanted.trim().to_lowercase()))
        };
        Color::BOTH
            .into_iter()
            .filter(|&color| is_named(color) && self.color.is_none_or(|it| it == color))
            .collect()
    }

    pub fn run(&self, analyzer: &Analyzer, glance: Glance, batch: &Batch, stdout: impl Write) -> Fallible {
        let problem_file =
            self.problems.as_deref().map(|path| SignedFile::for_problems(path, batch)).transpose()?;
        let mut run = Run {
            options: self,
            reviewer: Reviewer::new(analyzer, glance),
            output: Output::new(self.output.as_deref(), batch.is_one_file())?,
            stdout,
            printed: Ok(()),
            digests: Vec::new(),
            problems: Vec::new(),
        };
        let outcome = batch.each_file(|file, games| match batch.as_json {
            // A folder may hold the problems that came from it.
            _ if !batch.is_one_file() && holds_problems(&file.path) => Ok(()),
            true => run.describe(file, games),
            false => Ok(run.annotate(file, games, batch.is_one_file())?),
        });
        if let Some(file) = problem_file {
            run.write_problems(&file, batch.as_json)?;
        }
        if self.is_for_one_player() {
            run.sum_up(batch, outcome.is_ok())?;
        }
        match run.printed {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
            _ => outcome,
        }
    }
}

impl<W: Write> Run<'_, W> {
    /// Reports give way to a record on stdout.
    fn print(&mut self, text: &str) {
        if self.printed.is_ok() && !matches!(self.output, Output::Stdout) {
            self.printed = writeln!(self.stdout, "{text}");
        }
    }

    /// `earlier` is the same game in its file's last review.
    fn review(&mut self, loaded: &Loaded, players: &[Color], earlier: Option<&GameTree>) -> Review {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
            .expect("the template is well formed");
        let bar = ProgressBar::new(1000).with_style(style).with_finish(ProgressFinish::AndClear);
        let earlier = Some(earlier.unwrap_or(&loaded.tree)).filter(|_| !self.options.afresh);
        let review =
            self.reviewer.resume(&loaded.game, earlier, |share| bar.set_position((1000.0 * share) as u64));
        self.digests
            .extend(players.iter().map(|&color| Digest::new(&loaded.title, &loaded.tree, &review, color)));
        let wanted =
            review.lessons.iter().filter(|it| players.contains(&it.color) && self.options.problems.is_some());
        for mut problem in wanted.filter_map(|lesson| self.reviewer.problem(&loaded.game, lesson)) {
            problem.node_mut(GameTree::ROOT).add("GN", &loaded.title);
            self.problems.push(problem);
        }
        review
    }

    fn describe(&mut self, file: &GameFile, games: Games) -> Fallible {
        let earlier = self.output.earlier(file, "review");
        for loaded in games.flatten() {
            let players = self.options.players(&loaded.tree);
            if !players.is_empty() {
                let review = self.review(&loaded, &players, earlier.game(loaded.number));
                writeln!(self.stdout, "{}", json::game(&loaded, &review, &players))?;
            }
        }
        Ok(())
    }

    fn annotate(&mut self, file: &GameFile, games: Games, is_only_file: bool) -> Result<(), String> {
        let earlier = self.output.earlier(file, "review");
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
            let players = self.options.players(&loaded.tree);
            let earlier = earlier.game(loaded.number);
            if players.is_empty() {
                text += &format!("{}\n", earlier.map_or(loaded.tree, SignedFile::unsigned));
                continue;
            }
            if loaded.tree.warnings().contains(&Warning::Abridged) {
                return Err("it is too large to be written again; --json needs no file".into());
            }
            let is_first = target.is_none();
            let target: &Option<SignedFile> = match &mut target {
                Some(target) => target,
                none => none.insert(self.output.prepare(file, "review")?),
            };
            let review = self.review(&loaded, &players, earlier);
            self.print(&report::game(&loaded, &review, &players));
            review.annotate(&mut loaded.tree, &loaded.game);
            if let Some(target) = target.as_ref().filter(|_| is_first) {
                target.sign(&mut loaded.tree);
            }
            text += &format!("{}\n", loaded.tree);
        }
        let Some(target) = target else { return Ok(()) };
        match target {
            Some(target) => self.write(&target, &text, "The review is")?,
            None if matches!(self.output, Output::Stdout) => {
                self.printed = self.stdout.write_all(text.as_bytes())
            }
            None => self.print("For an annotated record, name its file with --output."),
        }
        if self.reviewer.uses_built_in_network() {
            self.print("For a surer review, fetch a stronger network: hoshi networks get b18");
        }
        if !is_only_file {
            self.print("");
        }
        Ok(())
    }

    fn write(&mut self, target: &SignedFile, text: &str, subject: &str) -> Result<(), String> {
        let (path, copy) = target.write(text)?;
        self.print(&format!("{subject} in {}", shown(path)));
        if let Some(copy) = copy {
            self.print(&format!("The file that was there is kept as {}", shown(&copy)));
        }
        Ok(())
    }

    fn write_problems(&mut self, target: &SignedFile, is_quiet: bool) -> Result<(), String> {
        let Some(first) = self.problems.first_mut() else {
            log::warn!("no lesson has few enough answers to be a problem, so none are written");
            return Ok(());
        };
        target.sign(first);
        let text: String = self.problems.iter().map(|tree| format!("{tree}\n")).collect();
        if !is_quiet {
            let count = self.problems.len();
            return self.write(
                target,
                &text,
                &if count == 1 { "One problem is".into() } else { format!("{count} problems are") },
            );
        }
        if let (_, Some(copy)) = target.write(&text)? {
            log::warn!("the file that was there is kept as {}", shown(&copy));
        }
        Ok(())
    }

    fn sum_up(&mut self, batch: &Batch, are_all_read: bool) -> Result<(), String> {
        let Options { player, color, .. } = self.options;
        let name = player.clone().or(color.map(|color| color.to_string())).unwrap_or_default();
        if self.digests.is_empty() && are_all_read {
            let side = color.map_or(String::new(), |color| format!(" as {color}"));
            return Err(format!("none of these games has a player called {name}{side}"));
        }
        if self.digests.len() > usize::from(batch.is_one_file()) {
            let summary = Summary::new(std::mem::take(&mut self.digests));
            self.print(&if batch.as_json {
                json::summary(&name, &summary)
            } else {
                report::summary(&name, &summary)
            });
        }
        Ok(())
    }
}
