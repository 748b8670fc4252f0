//! Keeps the current game in a file, and the games before it in numbered files beside it.

use std::error::Error;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use log::warn;

use crate::record::{self, Record, files};

pub struct Autosave {
    /// `None` if there is no file that may be overwritten.
    path: Option<PathBuf>,
    /// Whether the file holds any move or stone.
    holds_game: bool,
    /// The bytes that the next save may replace. Anything else in the file is copied first.
    expendable: Vec<u8>,
    is_failing: bool,
}

impl Autosave {
    /// Returns the game to resume, if any. A file that cannot be read is left alone, and the game
    /// goes to one beside it.
    pub fn open(
        path: &Path,
        parse: impl Fn(&[u8]) -> Result<Record, record::Error>,
    ) -> (Autosave, Option<Record>) {
        let mut autosave =
            Autosave { path: None, holds_game: false, expendable: Vec::new(), is_failing: false };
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
        parse: impl Fn(&[u8]) -> Result<Record, record::Error>,
    ) -> Result<Option<Record>, Box<dyn Error>> {
        let bytes = match files::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(bytes) if bytes.is_empty() => return Ok(None),
            other => other?,
        };
        let record = parse(&bytes)?;
        self.holds_game = !record.game.events().is_empty();
        // Comments and variations go with the moves that are taken back.
        if record::is_own(&bytes) {
            self.expendable = bytes;
        }
        Ok(Some(record))
    }

    /// Call before another game takes the place of the saved one.
    pub fn keep_saved_game(&mut self) {
        if self.holds_game {
            self.expendable.clear();
        }
    }

    /// A failure is reported once, and the next change tries again.
    pub fn save(&mut self, text: &str, is_blank: bool) {
        let Some(path) = self.path.clone() else { return };
        let bytes = format!("{text}\n").into_bytes();
        let outcome = files::replace(&path, &bytes, |old| old == self.expendable || old == bytes);
        match &outcome {
            Ok(_) => (self.holds_game, self.expendable) = (!is_blank, bytes),
            Err(cause) if !self.is_failing => warn!("autosave: cannot write {}: {cause}", path.display()),
            Err(_) => {}
        }
        self.is_failing = outcome.is_err();
    }
}
