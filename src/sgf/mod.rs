//! Game records in the Smart Game Format.
//!
//! Reading goes from bytes to text (`decode`), to the properties of the main line (`grammar`), to
//! a game (`read`). It forgives what real files get wrong, and takes linear time and memory.

mod brackets;
mod decode;
mod grammar;
mod header;
mod name;
mod read;
mod terms;
#[cfg(test)]
mod tests;
mod values;
mod write;

use std::{error, fmt};

pub use read::read;
pub use write::write;

use crate::go::Game;

/// Heavily analysed games and whole joseki dictionaries take a few megabytes.
pub const MAX_BYTES: usize = 32 << 20;

/// A game, and what its file says about it.
#[derive(Clone, Debug)]
pub struct Record {
    pub game: Game,
    /// Players, date and the like, by property name.
    pub info: Vec<(&'static str, String)>,
    pub result: Option<String>,
    /// What the user should know about how the file was read.
    pub warnings: Vec<String>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Record {
        Record { game, info: Vec::new(), result: None, warnings: Vec::new() }
    }
}

/// Whether these bytes are as some release of Hoshi wrote them, so that they hold only a game.
pub fn is_own(bytes: &[u8]) -> bool {
    fn after_version(text: &str) -> Option<&str> {
        let (version, rest) = text.strip_prefix(write::OPENING)?.split_once(']')?;
        version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then_some(rest.trim_end())
    }
    let Some(written) = str::from_utf8(bytes).ok().and_then(after_version) else { return false };
    read(bytes, None, Game::new).is_ok_and(|record| after_version(&write(&record)) == Some(written))
}

/// Why a record cannot be loaded.
#[derive(Debug, PartialEq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for Error {}
