//! Pandanet's UGF and UGI: sections in brackets, with the facts in `[Header]` and the moves in `[Data]`.

use super::transcript::{Transcript, date, malformed, spell};
use crate::go::Color;
use crate::record::error::{ReadError, Warning};
use crate::record::result::{GameResult, Margin};

pub fn read(lines: &[&str]) -> Option<Result<Transcript, ReadError>> {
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

fn convert(lines: &[&str]) -> Result<Transcript, ReadError> {
    let header = section(lines, "[Header]").unwrap_or_default();
    let field = |key: &str| {
        let mut pairs = header.iter().filter_map(|line| line.split_once('='));
        pairs.find(|pair| pair.0.trim().eq_ignore_ascii_case(key)).map_or("", |pair| pair.1.trim())
    };
    let part = |key: &str, index: usize| field(key).split(',').nth(index).unwrap_or_default().trim();
    let number = |text: &str| text.parse::<f64>().map_or(text.into(), |number| number.to_string());
    if !matches!(part("Crypt", 0), "" | "0") {
        return Err(malformed("it is encrypted"));
    }

    let size = Some(field("Size")).filter(|size| !size.is_empty()).unwrap_or("19");
    let mut transcript = Transcript::new(size);
    for color in Color::BOTH {
        // Games of teams name their members.
        let keys = [format!("Player{}", color.letter()), format!("{}Memb1", color.letter())];
        let key = keys.iter().find(|key| !field(key).is_empty()).unwrap_or(&keys[0]);
        transcript.player(color, part(key, 0), part(key, 1));
    }
    let rules = [field("Rule"), field("Rules")].concat();
    let rules = if rules == "CH" {
        "Chinese".into()
    } else {
        rules.replace("JPN", "Japanese").replace("CHN", "Chinese")
    };
    let stones = part("Hdcp", 0).trim_start_matches('0');
    // Komi may have a decimal comma.
    let komi = field("Hdcp").split_once(',').map_or("", |(_, komi)| komi.trim_matches([',', ' ']));
    let komi = number(&komi.replace(',', "."));
    for (name, text) in [("HA", stones), ("KM", &komi), ("RU", &rules), ("DT", &date(field("Date")))] {
        transcript.fact(name, text);
    }
    for (name, key) in [("EV", "Title"), ("PC", "Place"), ("CP", "Copyright"), ("GC", "Comment")] {
        transcript.fact(name, field(key).trim_matches(','));
    }
    if part("Winner", 0) != "P" {
        transcript.result(result(part("Winner", 0), part("Winner", 1)), field("Winner").trim_matches(','));
    }

    let rows_rise = field("CoordinateType").eq_ignore_ascii_case("IGS");
    let size: usize = size.parse().unwrap_or(19);
    let data = section(lines, "[Data]").ok_or(ReadError::CutShort(0))?;
    // Lines that start with a dot belong to figures and advertisements.
    let moves = data.iter().take_while(|line| !line.starts_with(".EndFig"));
    let moves: Vec<&str> = moves.filter(|line| !line.is_empty() && !line.starts_with('.')).copied().collect();
    for line in &moves {
        let upper = line.to_ascii_uppercase();
        let parts: Vec<&[u8]> = upper.split(',').map(|part| part.trim().as_bytes()).collect();
        let [&[column @ b'A'..=b'Z', row @ b'A'..=b'Z'], player, number, ..] = parts[..] else {
            return Err(transcript.bad_move(line));
        };
        let [column, row] = [column, row].map(|letter| usize::from(letter - b'A'));
        let place = [column, if rows_rise { size.wrapping_sub(row + 1) } else { row }];
        // A pass is in the column Y or Z.
        let is_pass = column >= size.max(24);
        let color = match player {
            [b'B', ..] => Color::Black,
            [b'W', ..] => Color::White,
            b"MK" if is_pass => transcript.to_move(),
            _ => return Err(transcript.bad_move(line)),
        };
        if number == b"0" {
            transcript.fact(&format!("A{}", color.letter()), &spell(place));
            transcript.first_mover = !color;
        } else {
            transcript.play(color, (!is_pass).then_some(place));
        }
    }
    let fields = |line: &&str| line.trim_end_matches(',').split(',').count();
    if moves.last().map(fields) < moves.first().map(fields).min(Some(4)) {
        transcript.warnings.push(Warning::CutShort);
    }
    transcript.expect_moves(field("Moves"));
    add_comments(&mut transcript, section(lines, "[ReviewComment]").unwrap_or_default(), (".Comment,", 1));
    add_comments(&mut transcript, section(lines, "[Figure]").unwrap_or_default(), (".Text,", 0));
    Ok(transcript)
}

/// From a code for the winner, and one for the way.
fn result(winner: &str, way: &str) -> Option<GameResult> {
    let winner = match winner.to_ascii_uppercase().as_bytes() {
        b"B" => Color::Black,
        b"W" => Color::White,
        b"D" => return Some(GameResult::Draw),
        b"E" => return Some(GameResult::Unknown),
        // No result, as after a triple ko; both lost; and adjourned.
        [b'N', ..] | b"O" | b"A" => return Some(GameResult::Void),
        _ => return None,
    };
    let margin = match way.to_ascii_uppercase().as_bytes() {
        [b'C' | b'R', ..] => Margin::Resignation,
        [b'T', ..] => Margin::Time,
        [b'F', ..] => Margin::Forfeit,
        _ => way
            .parse()
            .ok()
            .filter(|points| (0.0..1e6).contains(points))
            .map_or(Margin::Unstated, Margin::Points),
    };
    Some(GameResult::Win(winner, margin))
}

/// Each starts at a line with the `mark` and the number of its node, of which the root is `first`.
fn add_comments(transcript: &mut Transcript, lines: &[&str], (mark, first): (&str, usize)) {
    for comment in lines.chunk_by(|_, next| !next.starts_with(mark) && !next.starts_with(".End")) {
        let number =
            comment[0].strip_prefix(mark).and_then(|rest| rest.split(',').next()?.parse::<usize>().ok());
        if let Some(moves) = number.and_then(|number| number.checked_sub(first)) {
            transcript.add(moves, "C", &comment[1..].join("\n"));
        }
    }
}
