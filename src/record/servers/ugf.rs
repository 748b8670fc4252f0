//! Pandanet's UGF and UGI: sections in brackets, with the facts in `[Header]` and the moves in `[Data]`.

use super::{Draft, date, spell};
use crate::go::Color;
use crate::record::text::escape;

pub fn read(lines: &[&str]) -> Option<Result<Draft, String>> {
    lines.first()?.eq_ignore_ascii_case("[Header]").then(|| convert(lines))
}

fn section<'a>(lines: &'a [&'a str], title: &str) -> Option<&'a [&'a str]> {
    let is_title = |line: &&str| {
        line.strip_prefix('[')
            .and_then(|line| line.strip_suffix(']'))
            .is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()))
    };
    let start = lines.iter().position(|line| line.eq_ignore_ascii_case(title))? + 1;
    lines[start..].split(is_title).next()
}

fn convert(lines: &[&str]) -> Result<Draft, String> {
    let header = section(lines, "[Header]").unwrap_or_default();
    let field = |key: &str| {
        let mut pairs = header.iter().filter_map(|line| line.split_once('='));
        pairs.find(|pair| pair.0.trim().eq_ignore_ascii_case(key)).map_or("", |pair| pair.1.trim())
    };
    let part = |key: &str, index: usize| field(key).split(',').nth(index).unwrap_or_default().trim();
    let number = |text: &str| text.parse::<f64>().map_or(text.into(), |number| number.to_string());
    if !matches!(part("Crypt", 0), "" | "0") {
        return Err("it is encrypted".into());
    }

    let size = Some(field("Size")).filter(|size| !size.is_empty()).unwrap_or("19");
    let mut draft = Draft::new(size);
    draft.player(Color::Black, part("PlayerB", 0), part("PlayerB", 1));
    draft.player(Color::White, part("PlayerW", 0), part("PlayerW", 1));
    let rules = [field("Rule"), field("Rules")].concat().replace("JPN", "Japanese").replace("CHN", "Chinese");
    let stones = part("Hdcp", 0).trim_start_matches('0');
    let komi = number(part("Hdcp", 1));
    for (name, text) in [("HA", stones), ("KM", &komi), ("RU", &rules), ("DT", &date(field("Date")))] {
        draft.fact(name, text);
    }
    for (name, key) in [("EV", "Title"), ("PC", "Place"), ("CP", "Copyright"), ("GC", "Comment")] {
        draft.fact(name, field(key).trim_matches(','));
    }
    if let winner @ ("B" | "W") = part("Winner", 0) {
        draft.fact("RE", &format!("{winner}+{}", number(part("Winner", 1)).replace('C', "R")));
    }

    let rows_rise = field("CoordinateType").eq_ignore_ascii_case("IGS");
    let size: usize = size.parse().unwrap_or(19);
    for line in section(lines, "[Data]")
        .ok_or("it is cut short before its moves")?
        .iter()
        .filter(|line| !line.is_empty())
    {
        let upper = line.to_ascii_uppercase();
        let parts: Vec<&[u8]> = upper.split(',').map(|part| part.trim().as_bytes()).collect();
        let [&[column @ b'A'..=b'Z', row @ b'A'..=b'Z'], &[color @ (b'B' | b'W'), ..], number, ..] =
            parts[..]
        else {
            return Err(draft.bad_move(line));
        };
        let [column, row] = [column, row].map(|letter| usize::from(letter - b'A'));
        let place = [column, if rows_rise { size.wrapping_sub(row + 1) } else { row }];
        let color = if color == b'B' { Color::Black } else { Color::White };
        if number == b"0" {
            draft.fact(&format!("A{}", color.letter()), &spell(place));
        } else {
            // A pass is in the column Y.
            draft.play(color, Some(place).filter(|_| column < 24 || column < size));
        }
    }
    add_comments(&mut draft, section(lines, "[ReviewComment]").unwrap_or_default(), (".Comment,", 1));
    add_comments(&mut draft, section(lines, "[Figure]").unwrap_or_default(), (".Text,", 0));
    Ok(draft)
}

/// Each starts at a line with the `mark` and the number of its node, of which the root is `first`.
fn add_comments(draft: &mut Draft, lines: &[&str], (mark, first): (&str, usize)) {
    for comment in lines.chunk_by(|_, next| !next.starts_with(mark) && !next.starts_with(".End")) {
        let number =
            comment[0].strip_prefix(mark).and_then(|rest| rest.split(',').next()?.parse::<usize>().ok());
        if let Some(step) = number.and_then(|number| draft.steps.get_mut(number.checked_sub(first)?)) {
            step.node.add("C", &escape(comment[1..].join("\n").trim()));
        }
    }
}
