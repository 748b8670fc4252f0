//! Game records: SGF, and the servers' formats that are turned into it.
//!
//! Reading goes from bytes to text (`decode`), to tokens (`grammar`), and from those to a game (`read`)
//! and a tree of all that was said of it (`tree`). It forgives what real files get wrong, and takes
//! linear time and memory.

mod brackets;
mod decode;
pub mod files;
mod grammar;
mod header;
mod name;
#[cfg(feature = "page")]
pub mod outline;
mod read;
#[cfg(feature = "page")]
mod remarks;
mod servers;
mod terms;
#[cfg(test)]
mod tests;
pub mod text;
pub mod tree;
mod values;
mod write;

use std::sync::Arc;
use std::{error, fmt};

pub use read::read;
#[cfg(feature = "page")]
pub use write::tree_of;
pub use write::{move_node, write};

use crate::go::{Color, Event, Game};
use tree::Tree;

/// Heavily analysed games and whole joseki dictionaries take a few megabytes.
pub const MAX_BYTES: usize = 32 << 20;
const LONGEST_FACT: usize = 500;

/// A game, and what its file says about it.
#[derive(Clone, Debug)]
pub struct Record {
    pub game: Game,
    /// Players, date and the like, by property name.
    pub info: Vec<(&'static str, String)>,
    pub result: Option<String>,
    /// What the user should know about how the file was read.
    pub warnings: Vec<String>,
    pub source: Arc<Source>,
}

/// A file as it was read, which stays as it is while the game goes on.
#[derive(Debug, Default)]
pub struct Source {
    pub tree: Tree,
    /// For each node of the main line that was replayed, how many events the game had after it.
    pub ends: Vec<usize>,
    events: Vec<Event>,
}

impl Record {
    /// The game with its result and short facts, and no other property or variation.
    pub fn bare(&self) -> Record {
        let short = |text: &String| text.chars().take(LONGEST_FACT).collect();
        let info = self.info.iter().map(|(name, text)| (*name, short(text))).collect();
        Record { info, result: self.result.as_ref().map(short), ..self.game.clone().into() }
    }

    pub fn player(&self, color: Color) -> Option<String> {
        let property = if color == Color::Black { "PB" } else { "PW" };
        Some(self.info.iter().find(|fact| fact.0 == property)?.1.chars().take(LONGEST_FACT).collect())
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Record {
        Record { game, info: Vec::new(), result: None, warnings: Vec::new(), source: Arc::default() }
    }
}

/// Whether these bytes are as some release of Hoshi wrote them, and hold only a game.
pub fn is_own(bytes: &[u8]) -> bool {
    fn after_version(text: &str) -> Option<&str> {
        let (version, rest) = text.strip_prefix(write::OPENING)?.split_once(']')?;
        version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then_some(rest.trim_end())
    }
    let Some(written) = str::from_utf8(bytes).ok().and_then(after_version) else { return false };
    read(bytes, None, Game::new).is_ok_and(|record| after_version(&write(&record.bare())) == Some(written))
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
