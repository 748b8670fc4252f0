//! Reads scripts that Windows saved as UTF-16, as PowerShell does by default.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

/// The same text in UTF-8 if it starts with a byte-order mark of UTF-16, and else the same bytes.
pub fn as_utf8(mut source: impl BufRead + 'static) -> io::Result<Box<dyn BufRead>> {
    Ok(match Encoding::for_bom(source.fill_buf()?) {
        Some((encoding, _)) if encoding != UTF_8 => {
            Box::new(BufReader::new(Transcoder { source, decoder: encoding.new_decoder() }))
        }
        _ => Box::new(source),
    })
}

struct Transcoder<R> {
    source: R,
    decoder: Decoder,
}

impl<R: BufRead> Read for Transcoder<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        loop {
            let (_, read, written, _) = self.decoder.decode_to_utf8(self.source.fill_buf()?, output, false);
            self.source.consume(read);
            // Half a character is no end of the input.
            if written > 0 || read == 0 {
                return Ok(written);
            }
        }
    }
}
