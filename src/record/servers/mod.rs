//! The servers' own formats, which are known by their content and turned into SGF.

mod gib;
mod ngf;
#[cfg(test)]
mod tests;
mod transcript;
mod ugf;

use super::error::{MAX_NODES, ReadError, Warning};

/// So many lines may stand before a header.
const LONGEST_PREFACE: usize = 100;

/// The SGF, with warnings, if the text is in one of these formats.
pub fn convert(text: &str) -> Option<Result<(String, Vec<Warning>), ReadError>> {
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim);
    // A comment in SGF could hold anything.
    let preface =
        lines.clone().take(LONGEST_PREFACE).take_while(|line| !line.contains("(;") && *line != "(").count();
    if preface == 0 {
        return None;
    }
    let lines: Vec<&str> = lines.take(MAX_NODES).collect();
    let read = |lines| gib::read(lines).or_else(|| ugf::read(lines)).or_else(|| ngf::read(lines));
    let transcript = (0..preface).find_map(|first| read(&lines[first..]))?;
    Some(transcript.map(|transcript| (transcript.to_sgf(), transcript.warnings)))
}
