//! Keeps the current game in a file, and the games before it in numbered files beside it.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use log::warn;

use super::files;
use crate::sgf::{self, Record};

pub struct Autosave {
    /// `None` if there is no file that may be overwritten.
    path: Option<PathBuf>,
    /// Whether the file holds any move or stone.
    holds_game: bool,
    /// Whether the file must be copied before it is next written.
    must_keep: bool,
    is_failing: bool,
}

impl Autosave {
    /// Returns the game to resume, if any. A file that cannot be read is left alone, and the game
    /// goes to one beside it.
    pub fn open(
        path: &Path,
        parse: impl Fn(&[u8]) -> Result<Record, sgf::Error>,
    ) -> (Autosave, Option<Record>) {
        let mut autosave = Autosave { path: None, holds_game: false, must_keep: false, is_failing: false };
        for path in [path.to_owned(), files::beside(path, "new")] {
            match autosave.resume(&path, &parse) {
                Ok(record) => {
                    log::info!("saving games to {}", path.display());
                    return (Autosave { path: Some(path), ..autosave }, record);
                }
                Err(cause) => {
                    warn!("autosave: cannot load file {}: {cause}; it is left as it is", path.display())
                }
            }
        }
        warn!("autosave: games will not be saved");
        (autosave, None)
    }

    fn resume(
        &mut self,
        path: &Path,
        parse: impl Fn(&[u8]) -> Result<Record, sgf::Error>,
    ) -> Result<Option<Record>, Box<dyn Error>> {
        let bytes = match files::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(bytes) if bytes.is_empty() => return Ok(None),
            other => other?,
        };
        let record = parse(&bytes)?;
        self.holds_game = !record.game.events().is_empty();
        // Another program's comments and variations would not survive being written again.
        self.must_keep = bytes.trim_ascii_end() != sgf::write(&record).as_bytes();
        Ok(Some(record))
    }

    /// Call before another game takes the place of the saved one.
    pub fn keep_saved_game(&mut self) {
        self.must_keep |= self.holds_game;
    }

    /// A failure is reported once, and the next change tries again.
    pub fn save(&mut self, text: &str, is_blank: bool) {
        let Some(path) = self.path.clone() else { return };
        let outcome =
            self.keep_if_due(&path).and_then(|()| files::replace(&path, format!("{text}\n").as_bytes()));
        match &outcome {
            Ok(()) => self.holds_game = !is_blank,
            Err(cause) if !self.is_failing => warn!("autosave: cannot write {}: {cause}", path.display()),
            Err(_) => {}
        }
        self.is_failing = outcome.is_err();
    }

    fn keep_if_due(&mut self, path: &Path) -> io::Result<()> {
        if self.must_keep && path.exists() {
            let saved = files::read(path)?;
            let numbered = |number: usize| files::beside(path, &number.to_string());
            let taken = (1..).take_while(|&number| numbered(number).exists()).count();
            if files::read(&numbered(taken)).ok().as_ref() != Some(&saved) {
                files::replace(&numbered(taken + 1), &saved)?;
            }
        }
        self.must_keep = false;
        Ok(())
    }
}
