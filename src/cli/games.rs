//! Going through the games that somebody names, as files or as folders.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::go::{Game, KoRule, Komi, Ruleset};
use crate::record::{self, Collection, Cursor, GameTree, ReadError, Warning};
use crate::system::files::{self, is_obeyed, shown};

pub type Fallible = Result<(), Box<dyn Error>>;

const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// What `review`, `score` and `solve` are all told.
pub struct Batch<'a> {
    pub paths: &'a [PathBuf],
    pub as_json: bool,
    /// These override a record's.
    pub rules: Option<Ruleset>,
    pub ko: Option<KoRule>,
    pub komi: Option<Komi>,
}

pub struct GameFile {
    pub path: PathBuf,
    /// The way to its folder from the one that was named.
    pub subfolder: PathBuf,
}

/// Whether it stands for stdin or stdout.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

impl GameFile {
    fn read(&self) -> io::Result<Vec<u8>> {
        if is_stream(&self.path) {
            files::read_stream(io::stdin(), record::MAX_BYTES)
        } else {
            files::read(&self.path, record::MAX_BYTES)
        }
    }
}

/// One game of a file.
pub struct Loaded<'a> {
    path: &'a Path,
    /// From 1.
    pub number: usize,
    /// The file's name, with the number if it has several games.
    pub title: String,
    is_alone: bool,
    pub tree: GameTree,
    /// At the end of the main line.
    pub game: Game,
}

/// A file's games. One that cannot be read is named in the log, and comes as its text.
pub type Games<'a, 'file> = &'a mut dyn Iterator<Item = Result<Loaded<'file>, &'file str>>;

impl Batch<'_> {
    pub fn is_one_file(&self) -> bool {
        matches!(self.paths, [path] if is_stream(path) || !path.is_dir())
    }

    /// Whether one of its records is this file.
    pub fn reads(&self, path: &Path) -> bool {
        let mut files = self.paths.iter().flat_map(|named| files_in(named));
        files.any(|(file, _)| same_file::is_same_file(&file.path, path).unwrap_or(false))
    }

    /// Goes on past a file or a game that fails, names it, and fails at the end.
    pub fn each_file(&self, mut work: impl FnMut(&GameFile, Games) -> Fallible) -> Fallible {
        let mut tried = 0;
        let mut failed = 0;
        for (file, listing) in self.paths.iter().flat_map(|path| files_in(path)) {
            let mut games = 0;
            let mut unread = 0;
            let outcome = listing.and_then(|()| file.read()).map_err(Box::from);
            let outcome = outcome.and_then(|bytes| {
                let collection = Collection::new(&bytes)?;
                let mut loaded = self.load_all(&file.path, &collection).inspect(|game| {
                    games += 1;
                    unread += usize::from(game.is_err());
                });
                work(&file, &mut loaded)
            });
            tried += games.max(1);
            match outcome {
                Ok(()) => failed += unread,
                Err(cause)
                    if cause
                        .downcast_ref()
                        .is_some_and(|e: &io::Error| e.kind() == ErrorKind::BrokenPipe) =>
                {
                    return Err(cause);
                }
                Err(cause) => {
                    log::error!("{}: {cause}", shown(&file.path));
                    failed += games.max(1);
                }
            }
        }
        if failed == 0 { Ok(()) } else { Err(format!("{failed} of {tried} could not be done").into()) }
    }

    fn load_all<'a>(
        &'a self,
        path: &'a Path,
        collection: &'a Collection,
    ) -> impl Iterator<Item = Result<Loaded<'a>, &'a str>> {
        (1..).zip(collection.games()).map(move |(number, entry)| {
            let is_alone = number == 1 && entry.is_last;
            let title = if is_alone { shown(path) } else { format!("{}, game {number}", shown(path)) };
            match entry.tree.and_then(|tree| self.with_terms(tree)) {
                Ok((tree, game)) => {
                    for warning in tree.warnings() {
                        let advice = if matches!(warning, Warning::FullKomi(..)) {
                            "; --komi overrides it"
                        } else {
                            ""
                        };
                        log::warn!("{title}: {warning}{advice}");
                    }
                    Ok(Loaded { path, number, title, is_alone, tree, game })
                }
                Err(cause) => {
                    log::error!("{title}: {cause}");
                    Err(entry.source)
                }
            }
        })
    }

    fn with_terms(&self, mut tree: GameTree) -> Result<(GameTree, Game), ReadError> {
        if let Some(komi) = self.komi {
            tree.override_komi(komi);
        }
        if let Some(rules) = self.rules {
            tree.override_rules(rules);
        }
        let mut cursor = Cursor::new(tree);
        cursor.to_end()?;
        let mut game = cursor.game().clone();
        game.rules.ko = self.ko.unwrap_or(game.rules.ko);
        Ok((cursor.into_tree(), game))
    }
}

impl Loaded<'_> {
    /// What a message about it needs after the file's name.
    pub fn place(&self) -> String {
        if self.is_alone { String::new() } else { format!("game {}: ", self.number) }
    }

    /// One line with these fields, and those that say which game it is and under which terms it was read.
    pub fn json_line(&self, mut fields: Value) -> String {
        for (name, value) in [
            ("rules", json!(self.game.rules.name())),
            ("komi", json!(self.game.komi().points())),
            ("handicap", json!(self.game.handicap())),
            ("recordedResult", json!(self.tree.result())),
            ("assumed", json!(self.tree.assumed())),
            ("notes", json!(self.tree.notes(&self.game))),
        ] {
            fields[name] = value;
        }
        self.short_json_line(fields)
    }

    /// The same without the terms.
    pub fn short_json_line(&self, mut fields: Value) -> String {
        fields["file"] = json!(self.path.to_string_lossy());
        fields["game"] = json!(self.number);
        let size = self.game.size();
        fields["size"] = if size.is_square() { json!(size.width()) } else { json!(size.to_string()) };
        fields["warnings"] = self.tree.warnings().iter().map(Warning::to_string).collect();
        one_line(&fields)
    }
}

/// JSON lets some characters through that a terminal obeys.
pub fn one_line(value: &Value) -> String {
    let escaped = |c: char| if is_obeyed(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    value.to_string().chars().map(escaped).collect()
}

/// A folder's records in the order of their names, without reviews, solutions and hidden files.
fn files_in(named: &Path) -> Vec<(GameFile, io::Result<()>)> {
    let file = |path: &Path| GameFile {
        path: path.into(),
        subfolder: path.strip_prefix(named).ok().and_then(Path::parent).unwrap_or(Path::new("")).into(),
    };
    if is_stream(named) || !named.is_dir() {
        return vec![(file(named), Ok(()))];
    }
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_game = |path: &Path| {
        let is_record =
            name(path).rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension));
        is_record && [".review.", ".solution."].iter().all(|kind| !name(path).contains(kind))
    };
    let walk = WalkDir::new(named).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !name(entry.path()).starts_with('.')) {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() && is_game(entry.path()) => {
                found.push((file(entry.path()), Ok(())))
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(named).to_owned();
                // A link back to a folder above, or one that is broken and no game, hides nothing.
                if let Some(cause) = error.into_io_error().filter(|_| path.is_dir() || is_game(&path)) {
                    found.push((file(&path), Err(cause)));
                }
            }
        }
    }
    if found.is_empty() {
        found.push((file(named), Err(io::Error::other("this folder holds no game records"))));
    }
    found
}
