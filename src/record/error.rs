//! Why a record is refused, and what its reader should be told of one that is not.

use std::{error, fmt};

use crate::go::{IllegalMove, Komi};

/// Heavily analysed games and whole joseki dictionaries take a few megabytes.
pub const MAX_BYTES: usize = 32 << 20;
/// The largest joseki dictionaries have a tenth as many.
pub const MAX_NODES: usize = 1_000_000;

/// Why a record cannot be loaded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ReadError {
    /// The file has more than 32 MB.
    TooLarge,
    /// The text is in none of the formats.
    NoRecord,
    /// The record is of another game than Go, which has this number in SGF.
    OtherGame(usize),
    /// The text ends in the middle of something, after so many moves.
    CutShort(usize),
    /// The move of this number, counted from 1, cannot be played.
    IllegalMove(usize, IllegalMove),
    /// Something else is wrong, which the text names.
    Malformed(String),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ReadError::TooLarge => write!(f, "it is larger than the limit of {} MB", MAX_BYTES >> 20),
            ReadError::NoRecord => f.write_str("it holds no SGF game record"),
            ReadError::OtherGame(number) => write!(f, "it records another game than Go (GM[{number}])"),
            ReadError::CutShort(moves) => write!(f, "it is cut short after move {moves}"),
            ReadError::IllegalMove(number, cause) => write!(f, "move {number} cannot be played: {cause}"),
            ReadError::Malformed(cause) => f.write_str(cause),
        }
    }
}

impl error::Error for ReadError {}

/// A doubt about how a record was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// A property of this name makes no sense, and is left out. It comes with the start of its value.
    NotUnderstood(&'static str, String),
    /// The text ends before the record does.
    CutShort,
    /// The komi is that of an even game, though there are so many handicap stones.
    FullKomi(Komi, usize),
    /// The record is so large that only its game is kept.
    Abridged,
    /// The file has more games than the one that was asked for.
    MoreGames,
    /// Something else, which the text names.
    Other(String),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Warning::NotUnderstood(name, value) => {
                write!(f, "{name}{value} is not understood, and is left out")
            }
            Warning::CutShort => f.write_str("it lacks its end, so it may be cut short"),
            Warning::FullKomi(komi, stones) => {
                write!(
                    f,
                    "KM gives a full komi of {komi} with {stones} handicap stones, which may be a mistake"
                )
            }
            Warning::Abridged => {
                write!(
                    f,
                    "it has more than {MAX_NODES} nodes or twice as many values, so only its game is kept"
                )
            }
            Warning::MoreGames => f.write_str("it holds several games, of which this is the first"),
            Warning::Other(text) => f.write_str(text),
        }
    }
}
