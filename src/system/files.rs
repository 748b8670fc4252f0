//! Reading files without hanging, and naming them safely.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Refuses pipes and devices, which may never open or never end, and what is larger than `limit` bytes.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        let cause = format!("it is not a regular file within the size limit of {} MB", limit >> 20);
        return Err(io::Error::other(cause));
    }
    read_open(&File::open(path)?, limit)
}

fn too_large(limit: usize) -> io::Error {
    io::Error::other(format!("it is larger than the size limit of {} MB", limit >> 20))
}

/// To its end, for a pipe that somebody has asked for.
pub fn read_stream(stream: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

pub(super) fn read_open(file: &File, limit: usize) -> io::Result<Vec<u8>> {
    let length = file.metadata()?.len();
    if length > limit as u64 {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `game.sgf` with the tag `1` is `game.1.sgf`.
pub fn beside(path: &Path, tag: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{tag}.sgf"));
    path.with_file_name(name)
}

/// The folder that holds a file, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path for a terminal, with its control characters spelled out.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Spells out the characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if is_obeyed(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Control characters, and those that turn the direction of the text.
pub fn is_obeyed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
