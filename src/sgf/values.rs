//! How SGF spells points, sizes, komi, rules and colours.

use crate::go::{Color, Komi, Move, Point, PointSet, Rules, Size};

/// At most the start of a value, on one line, for a message.
pub fn quoted(value: &str) -> String {
    format!("[{}]", value.chars().take(20).flat_map(char::escape_debug).collect::<String>())
}

fn point(value: &str, size: Size) -> Option<Point> {
    let &[column, row] = value.trim().as_bytes() else { return None };
    size.point(column.checked_sub(b'a')?.into(), row.checked_sub(b'a')?.into())
}

pub fn spell_point(point: Point) -> String {
    [point.column(), point.row()].iter().map(|&line| char::from(b'a' + line as u8)).collect()
}

pub fn mv(value: &str, size: Size) -> Option<Move> {
    let value = value.trim();
    let is_pass =
        value.is_empty() || value.eq_ignore_ascii_case("pass") || value == "tt" && size.lines() <= 19;
    if is_pass { Some(Move::Pass) } else { point(value, size).map(Move::Play) }
}

/// One point, a rectangle given by two corners, or nothing.
pub fn points(value: &str, size: Size) -> Option<PointSet> {
    match value.split_once(':') {
        Some((first, second)) => Some(PointSet::rectangle(point(first, size)?, point(second, size)?)),
        None => Some(mv(value, size)?.point().into_iter().collect()),
    }
}

pub fn size(value: &str) -> Result<Size, String> {
    let (columns, rows) = value.split_once(':').unwrap_or((value, value));
    match [columns, rows].map(|lines| lines.trim().parse::<usize>()) {
        [Ok(columns), Ok(rows)] if columns != rows => {
            Err(format!("the board is rectangular ({columns}x{rows}), not square"))
        }
        [Ok(lines), Ok(_)] => Size::new(lines).map_err(|cause| cause.to_string()),
        _ => Err(format!("the board size {} is not a number", quoted(value))),
    }
}

/// Fox writes hundredths, and Chinese records may count in stones, which are worth two points.
pub fn komi(value: &str, application: &str) -> Option<Komi> {
    let written: Komi = value.trim().replace(',', ".").parse().ok()?;
    if application.starts_with("Hoshi") {
        return Some(written);
    }
    let least_in_hundredths = if application.contains("foxwq") { 25 } else { 200 };
    let is_hundredths =
        value.trim().parse::<i16>().is_ok_and(|n| n % 25 == 0 && n.unsigned_abs() >= least_in_hundredths);
    let number = written.points() / if is_hundredths { 100.0 } else { 1.0 };
    let is_stones = [2.75, 3.25, 3.75].contains(&number) || is_hundredths && number == 3.5;
    Komi::new(if is_stones { 2.0 * number } else { number })
}

pub fn rules(value: &str) -> Option<Rules> {
    let name = value.trim().to_lowercase();
    let mentions = |words: &[&str]| {
        words.iter().any(|word| name.starts_with(word) || word.len() > 3 && name.contains(word))
    };
    name.parse().ok().or_else(|| Rules::from_katago(&name).map(|terms| terms.0)).or_else(|| {
        let japanese = mentions(&["japan", "korea", "jp", "kr", "日本"]).then_some(Rules::Japanese);
        japanese.or(mentions(&["chin", "cn", "goe", "ing", "中国"]).then_some(Rules::Chinese))
    })
}

pub fn spell_rules(rules: Rules) -> &'static str {
    match rules {
        Rules::Japanese => "Japanese",
        Rules::Chinese => "Chinese",
        Rules::Aga => "AGA",
        Rules::TrompTaylor => "Tromp-Taylor",
        Rules::NewZealand => "NZ",
    }
}

pub fn color(value: &str) -> Option<Color> {
    match value.trim().bytes().next()? {
        b'B' | b'b' | b'1' => Some(Color::Black),
        b'W' | b'w' | b'2' => Some(Color::White),
        _ => None,
    }
}

/// Who gave up, according to a result.
pub fn resigned(result: &str) -> Option<Color> {
    let (winner, how) = result.split_once('+')?;
    color(winner).filter(|_| how.starts_with(['R', 'r'])).map(|winner| !winner)
}
