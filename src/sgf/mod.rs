//! Game records in the Smart Game Format.
//!
//! Reading goes from bytes to text (`decode`), to the properties of the main line (`grammar`), to
//! a game (`read`). It forgives what real files get wrong, and takes linear time and memory.

mod decode;
mod grammar;
mod read;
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
}

impl From<Game> for Record {
    fn from(game: Game) -> Record {
        Record { game, info: Vec::new(), result: None }
    }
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
