//! Going through the games that somebody names, as files or as folders.

use std::error::Error;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::record::files;

pub type Outcome = Result<(), Box<dyn Error>>;

const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// Goes on past a game that fails, names it, and fails at the end.
pub fn each_game(paths: &[PathBuf], mut work: impl FnMut(&Path, &[u8]) -> Outcome) -> Outcome {
    let mut failed = 0;
    let mut tried = 0;
    let listed = |path: &PathBuf| match games_in(path) {
        Ok(games) => games.into_iter().map(|game| (game, Ok(()))).collect(),
        Err(cause) => vec![(path.clone(), Err(cause))],
    };
    for (path, is_found) in paths.iter().flat_map(listed) {
        tried += 1;
        match is_found
            .and_then(|()| files::read(&path))
            .map_err(Box::from)
            .and_then(|bytes| work(&path, &bytes))
        {
            Ok(()) => {}
            Err(cause)
                if cause.downcast_ref().is_some_and(|e: &io::Error| e.kind() == ErrorKind::BrokenPipe) =>
            {
                return Err(cause);
            }
            Err(cause) => {
                log::error!("{}: {cause}", path.display());
                failed += 1;
            }
        }
    }
    if failed == 0 { Ok(()) } else { Err(format!("{failed} of {tried} could not be done").into()) }
}

/// A folder's records in the order of their names, without reviews and hidden files.
fn games_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_game = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_record = name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension));
        is_record && !name.starts_with('.') && !name.contains(".review.")
    };
    let mut games = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    games.retain(is_game);
    games.sort();
    if games.is_empty() { Err(io::Error::other("this folder holds no game records")) } else { Ok(games) }
}

pub fn warn(path: &Path, warnings: &[String]) {
    for warning in warnings {
        log::warn!("{}: {warning}", path.display());
    }
}
