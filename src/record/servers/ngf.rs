//! WBaduk's NGF: a header in which each line has its fixed meaning, and then a `PM` line for each move.

use super::transcript::{Transcript, date};
use crate::go::Color;
use crate::record::error::ReadError;

pub fn read(lines: &[&str]) -> Option<Result<Transcript, ReadError>> {
    let header: Vec<&str> =
        lines.iter().take(12).map(|line| line.strip_prefix("GI").unwrap_or(line)).collect();
    let are_numbers = |texts: [&str; 3]| texts.iter().all(|text| text.parse::<f64>().is_ok());
    // So that lines before the header cannot make another part of it look like the whole.
    let is_game = |count: &str| {
        let next = lines.iter().skip(12).find(|line| !line.is_empty());
        !count.starts_with("PM") && next.is_none_or(|line| line.starts_with('P'))
    };
    let is_old = lines.iter().take(11).all(|line| line.starts_with("GI"));
    match header[..] {
        [event, size, white, black, place, stones, _, komi, day, _, result, count]
            if are_numbers([size, stones, komi]) && is_game(count) =>
        {
            let mut transcript = Transcript::new(size);
            for (color, text) in [(Color::Black, black), (Color::White, white)] {
                let (name, rank) = text.rsplit_once(char::is_whitespace).unwrap_or((text, ""));
                transcript.player(color, name, &rank.replace("DP", "P").to_lowercase());
            }
            for (name, text) in [("EV", event), ("PC", place), ("DT", &date(day)), ("RE", result)] {
                transcript.fact(name, text);
            }
            Some(finish(transcript, [size, stones, komi, count], lines))
        }
        // The older layout does not say which name is Black's.
        [event, one, other, _, _, day, size, stones, _, komi, count, ..]
            if is_old && are_numbers([size, stones, komi]) =>
        {
            let mut transcript = Transcript::new(size);
            for (name, text) in [("EV", event), ("GN", &format!("{one} - {other}")), ("DT", &date(day))] {
                transcript.fact(name, text);
            }
            Some(finish(transcript, [size, stones, komi, count], lines))
        }
        _ => None,
    }
}

fn finish(
    mut transcript: Transcript,
    [size, stones, komi, count]: [&str; 4],
    lines: &[&str],
) -> Result<Transcript, ReadError> {
    transcript.fixed_handicap(size, stones)?;
    // The half point of an even game goes without saying.
    transcript.fact("KM", &format!("{komi}{}", if stones == "0" && !komi.contains('.') { ".5" } else { "" }));
    for line in lines.iter().skip(11).filter(|line| line.starts_with("PM")) {
        let [_, _, _, _, color @ (b'B' | b'W'), column @ b'A'..=b'Z', row @ b'A'..=b'Z', ..] =
            *line.as_bytes()
        else {
            return Err(transcript.bad_move(line));
        };
        let place =
            ([column, row] != *b"AA").then(|| [column, row].map(|letter| letter.wrapping_sub(b'B').into()));
        transcript.play(if color == b'B' { Color::Black } else { Color::White }, place);
    }
    transcript.expect_moves(count);
    Ok(transcript)
}
