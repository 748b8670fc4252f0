//! WBaduk's NGF: a header in which each line has its fixed meaning, and then a `PM` line for each move.

use super::{Draft, date};
use crate::go::Color;

pub fn read(lines: &[&str]) -> Option<Result<Draft, String>> {
    let header: Vec<&str> =
        lines.iter().take(12).map(|line| line.strip_prefix("GI").unwrap_or(line)).collect();
    let are_numbers = |texts: [&str; 3]| texts.iter().all(|text| text.parse::<f64>().is_ok());
    let is_old = lines.iter().take(11).all(|line| line.starts_with("GI"));
    match header[..] {
        [event, size, white, black, place, stones, _, komi, day, _, result, count]
            if are_numbers([size, stones, komi]) =>
        {
            let mut draft = Draft::new(size);
            for (color, text) in [(Color::Black, black), (Color::White, white)] {
                let (name, rank) = text.rsplit_once(char::is_whitespace).unwrap_or((text, ""));
                draft.player(color, name, &rank.replace("DP", "P").to_lowercase());
            }
            for (name, text) in [("EV", event), ("PC", place), ("DT", &date(day)), ("RE", &outcome(result))] {
                draft.fact(name, text);
            }
            Some(finish(draft, [size, stones, komi, count], lines))
        }
        // The older layout does not say which name is Black's.
        [event, one, other, _, _, day, size, stones, _, komi, count, ..]
            if is_old && are_numbers([size, stones, komi]) =>
        {
            let mut draft = Draft::new(size);
            for (name, text) in [("EV", event), ("GN", &format!("{one} - {other}")), ("DT", &date(day))] {
                draft.fact(name, text);
            }
            Some(finish(draft, [size, stones, komi, count], lines))
        }
        _ => None,
    }
}

fn finish(mut draft: Draft, [size, stones, komi, count]: [&str; 4], lines: &[&str]) -> Result<Draft, String> {
    draft.fixed_handicap(size, stones)?;
    // The half point of an even game goes without saying.
    draft.fact("KM", &format!("{komi}{}", if stones == "0" && !komi.contains('.') { ".5" } else { "" }));
    for line in lines.iter().skip(11).filter(|line| line.starts_with("PM")) {
        let [_, _, _, _, color @ (b'B' | b'W'), column @ b'A'..=b'Z', row @ b'A'..=b'Z', ..] =
            *line.as_bytes()
        else {
            return Err(draft.bad_move(line));
        };
        let place =
            ([column, row] != *b"AA").then(|| [column, row].map(|letter| letter.wrapping_sub(b'B').into()));
        draft.play(if color == b'B' { Color::Black } else { Color::White }, place);
    }
    draft.expect_moves(count);
    Ok(draft)
}

/// From a sentence such as `Black wins by 3.5!` or `White loses on time`.
fn outcome(sentence: &str) -> String {
    let sentence = sentence.to_lowercase().replace(char::is_whitespace, " ");
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| sentence.contains(phrase));
    let winner = [("B", ["black win", "white lose"]), ("W", ["white win", "black lose"])]
        .into_iter()
        .find(|row| says(&row.1));
    let points =
        sentence.split(|c: char| !c.is_ascii_digit() && c != '.').find(|part| part.parse::<f64>().is_ok());
    let margin =
        [("R", "resign"), ("T", "time")].into_iter().find(|row| says(&[row.1])).map(|row| row.0).or(points);
    winner
        .map(|winner| format!("{}+{}", winner.0, margin.unwrap_or_default().trim_end_matches('.')))
        .unwrap_or_default()
}
