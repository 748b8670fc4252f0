//! Tygem's GIB: a header of `\[KEY=value\]` lines, and then a command for each move.

use super::{Draft, date};
use crate::go::Color;

pub fn read(lines: &[&str]) -> Option<Result<Draft, String>> {
    (lines.first() == Some(&"\\HS")).then(|| convert(lines))
}

fn convert(lines: &[&str]) -> Result<Draft, String> {
    let field = |key: &str| {
        let value =
            lines.iter().find_map(|line| line.strip_prefix("\\[")?.strip_prefix(key)?.strip_prefix('='));
        value.map_or("", |value| value.strip_suffix("\\]").unwrap_or(value))
    };
    let part = |key: &str, prefix: &str| {
        field(key).split(',').find_map(|part| part.trim().strip_prefix(prefix)?.parse::<i32>().ok())
    };
    // The terms stand twice, and either line may be missing.
    let term = |long: &str, short: &str| {
        part("GAMEINFOMAIN", &format!("{long}:")).or_else(|| part("GAMETAG", short))
    };
    let tenths = |number: i32| f64::from(number) / 10.0;

    let size = part("GAMEINFOMAIN", "LINE:").unwrap_or(19).to_string();
    let mut draft = Draft::new(&size);
    for (color, key) in [(Color::Black, "GAMEBLACKNAME"), (Color::White, "GAMEWHITENAME")] {
        let ranked = field(key).strip_suffix(')').and_then(|text| text.rsplit_once('('));
        let (name, rank) = ranked.unwrap_or((field(key), ""));
        draft.player(color, name, rank);
    }
    let started = field("GAMETAG").split(',').find_map(|part| part.trim().strip_prefix('C'));
    draft.fact("DT", &date(started.unwrap_or(field("GAMEDATE"))));
    draft.fact("PC", field("GAMEPLACE"));
    draft.fact("GC", field("GAMECOMMENT"));
    let komi = term("GONGJE", "G").or(field("GAMEGONGJE").parse().ok());
    if let Some(komi) = komi {
        draft.fact("KM", &tenths(komi).to_string());
    }
    if let Some(points @ 1..) = term("DUM", "D") {
        draft.warnings.push(format!("its extra komi of {points} (DUM) is not counted"));
    }
    let margin = term("ZIPSU", "Z").map(|margin| tenths(margin).to_string()).unwrap_or_default();
    let result = match term("GRLT", "W") {
        Some(0) => format!("B+{margin}"),
        Some(1) => format!("W+{margin}"),
        other => [(3, "B+R"), (4, "W+R"), (7, "B+T"), (8, "W+T")]
            .iter()
            .find(|row| Some(row.0) == other)
            .map_or("", |row| row.1)
            .into(),
    };
    draft.fact("RE", &result);

    let mut mover = Color::Black;
    for &line in lines.iter().skip_while(|&&line| line != "\\GS") {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["\\GE"] => return Ok(draft),
            ["INI", _, _, stones, ..] => {
                draft.fixed_handicap(&size, stones)?;
                mover = if draft.steps[0].node.has("HA") { Color::White } else { Color::Black };
            }
            ["STO", _, _, color @ ("1" | "2"), column, row, ..] => {
                let (column, row) =
                    column.parse().ok().zip(row.parse().ok()).ok_or_else(|| draft.bad_move(line))?;
                let color = if color == "1" { Color::Black } else { Color::White };
                draft.play(color, Some([column, row]));
                mover = !color;
            }
            ["STO", ..] => return Err(draft.bad_move(line)),
            ["SKI", ..] => {
                draft.play(mover, None);
                mover = !mover;
            }
            [command, ..]
                if command.bytes().all(|byte| byte.is_ascii_uppercase()) && draft.warnings.len() < 4 =>
            {
                draft.warnings.push(format!(
                    "the command {command:.10} after move {} is passed over",
                    draft.steps.len() - 1
                ));
            }
            _ => {}
        }
    }
    Err(format!("it is cut short after move {}", draft.steps.len() - 1))
}
