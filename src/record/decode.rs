//! Finds a file's charset.
//!
//! It matters even for the moves: in Shift-JIS, GBK and Big5 the second byte of a character can be
//! `]` or `\`. Many files name no charset or the wrong one, so the likely ones are tried in turn,
//! and the first under which the record holds together best is taken.

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_KR, Encoding, GB18030, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

use super::grammar::{Token, Tokens};

/// How much of a file is looked at to guess its charset.
const SAMPLE: usize = 1 << 16;

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(certain) =
        Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes))
    {
        return certain.decode(bytes).0;
    }
    let has_escapes = bytes.windows(2).any(|pair| pair == b"\x1b$");
    // ISO-2022-JP has only seven bits, so it is valid UTF-8 too.
    if let Some(text) = fitting(UTF_8, bytes).filter(|text| !(has_escapes && text.is_ascii())) {
        return text;
    }
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let likely = [has_escapes.then_some(ISO_2022_JP), declared(sample), Some(guessed(sample))];
    let mut best: Option<(usize, Cow<str>)> = None;
    for encoding in
        likely.into_iter().flatten().chain([UTF_8, SHIFT_JIS, GB18030, BIG5, EUC_KR, WINDOWS_1252])
    {
        let text = encoding.decode_without_bom_handling(bytes).0;
        let flaws = flaws(&text);
        if flaws == 0 {
            return text;
        }
        best = best.filter(|best| best.0 <= flaws).or(Some((flaws, text)));
    }
    best.unwrap_or_default().1
}

fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    // The second is UGF's.
    let after = |key: &[u8]| Some(bytes.windows(key.len()).position(|window| window == key)? + key.len());
    let label =
        bytes[after(b"CA[").or_else(|| after(b"Lang="))?..].split(|byte| b"]\r\n".contains(byte)).next()?;
    Encoding::for_label_no_replacement(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// The text in this charset, unless more of it is damaged than is whole. Random bytes seldom pass for UTF-8.
fn fitting<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    let (text, is_damaged) = encoding.decode_without_bom_handling(bytes);
    let foreign = text.chars().filter(|c| !c.is_ascii());
    let fits = !is_damaged || 2 * text.matches(REPLACEMENT_CHARACTER).count() <= foreign.count();
    fits.then_some(text)
}

/// The detector rules a charset out for one damaged byte, so each is offered to it without its damage.
fn guessed(bytes: &[u8]) -> &'static Encoding {
    let guess = |bytes: &[u8]| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        detector.guess(None, Utf8Detection::Deny)
    };
    let fits_when_mended = |&encoding: &&'static Encoding| {
        let text = fitting(encoding, bytes).filter(|text| text.contains(REPLACEMENT_CHARACTER));
        text.is_some_and(|text| {
            guess(&encoding.encode(&text.replace(REPLACEMENT_CHARACTER, "")).0) == encoding
        })
    };
    [EUC_KR, GBK, SHIFT_JIS, BIG5].into_iter().find(fits_when_mended).unwrap_or_else(|| guess(bytes))
}

/// Counts the signs that a bracket was invented (junk follows) or swallowed (a value runs on into
/// the next property).
fn flaws(text: &str) -> usize {
    let flaws_in = |token| match token {
        Token::Node | Token::Open | Token::Close => 0,
        Token::Mended | Token::Junk | Token::Cut | Token::LooseMoves => 1,
        Token::Value(_, value) => {
            value.as_bytes().windows(2).filter(|w| w[0].is_ascii_uppercase() && w[1] == b'[').count()
        }
    };
    Tokens::find(text).map_or(usize::MAX, |tokens| tokens.main_line().map(flaws_in).sum())
}
