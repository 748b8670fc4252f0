//! Reads lines of bounded length, in UTF-8 or in the UTF-16 that PowerShell saves.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub struct Line {
    pub bytes: Vec<u8>,
    /// Whether it is longer than the limit, so that this is only its start.
    pub is_cut: bool,
}

/// GTP has a stray CR ignored. So a CR ends a line only in an input that has shown no LF.
pub fn lines(input: impl Read, limit: usize) -> impl Iterator<Item = io::Result<Line>> {
    let mut text =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input));
    let mut end = b'\r';
    let mut is_after_cr = false;
    let mut next_piece = move || {
        let mut bytes = Vec::new();
        while bytes.len() <= limit && bytes.last() != Some(&end) {
            let chunk = text.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            if end == b'\r' && chunk.contains(&b'\n') {
                end = b'\n';
            }
            let skipped = usize::from(std::mem::take(&mut is_after_cr) && chunk[0] == b'\n');
            let room = limit + 1 - bytes.len();
            let taken = chunk[skipped..].take(room as u64).read_until(end, &mut bytes)?;
            text.consume(skipped + taken);
        }
        is_after_cr = bytes.last() == Some(&b'\r') && end == b'\r';
        let is_cut = bytes.len() > limit && bytes.last() != Some(&end);
        Ok((!bytes.is_empty()).then_some(Line { bytes, is_cut }))
    };
    // The rest of a line may never end, so its start is handed on before that is skipped.
    let mut is_rest = false;
    std::iter::from_fn(move || next_piece().transpose()).filter(move |piece: &io::Result<Line>| {
        !std::mem::replace(&mut is_rest, piece.as_ref().is_ok_and(|piece| piece.is_cut))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(first: &'static [u8], second: &'static [u8]) -> Vec<String> {
        lines(first.chain(second), 20).map(|line| String::from_utf8(line.unwrap().bytes).unwrap()).collect()
    }

    #[test]
    fn a_bare_cr_ends_a_line_unless_lf_does() {
        assert_eq!(read(b"name\rkomi 7\r", b"quit"), ["name\r", "komi 7\r", "quit"]);
        assert_eq!(read(b"name\nko\rmi 7\r\n", b""), ["name\n", "ko\rmi 7\r\n"]);
        assert_eq!(read(b"name\r", b"\nquit\r\n"), ["name\r", "quit\r\n"]);
        assert_eq!(read(&[b'x'; 50], b"\nquit\n"), ["x".repeat(21), "quit\n".into()]);
    }
}
