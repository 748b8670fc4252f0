//! Reads lines of bounded length, in UTF-8 or in the UTF-16 that PowerShell saves.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub struct Line {
    pub bytes: Vec<u8>,
    /// Whether it is longer than the limit, so that this is only its start.
    pub is_cut: bool,
}

pub fn lines(input: impl Read, limit: usize) -> impl Iterator<Item = io::Result<Line>> {
    let mut text =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input));
    let mut is_cut = false;
    let mut next = move || {
        // The rest of a line may never end, so its start is handed on before that is skipped.
        if is_cut {
            text.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        text.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut bytes)?;
        is_cut = bytes.len() > limit && !bytes.ends_with(b"\n");
        Ok((!bytes.is_empty()).then_some(Line { bytes, is_cut }))
    };
    std::iter::from_fn(move || next().transpose())
}
