//! Tygem's GIB: a header of `\[KEY=value\]` lines, and then a command for each move.

use super::transcript::{Transcript, date};
use crate::go::Color;
use crate::record::error::ReadError;
use crate::record::result::{GameResult, Margin};

pub fn read(lines: &[&str]) -> Option<Result<Transcript, ReadError>> {
    (lines.first() == Some(&"\\HS")).then(|| convert(lines))
}

/// The client and the server write different lines for the same facts, and either's may be missing.
struct Header<'a>(&'a [&'a str]);

impl<'a> Header<'a> {
    fn field(&self, key: &str) -> Option<&'a str> {
        let value =
            self.0.iter().find_map(|line| line.strip_prefix("\\[")?.strip_prefix(key)?.strip_prefix('='))?;
        Some(value.strip_suffix("\\]").unwrap_or(value).trim()).filter(|value| !value.is_empty())
    }

    /// One of the values that a line lists with commas.
    fn part(&self, key: &str, prefix: &str) -> Option<&'a str> {
        let value = self.field(key)?.split(',').find_map(|part| part.trim().strip_prefix(prefix));
        value.filter(|value| !value.is_empty())
    }

    fn term(&self, long: &str, short: &str) -> Option<i32> {
        let number = |key, prefix: &str| self.part(key, prefix)?.trim().parse().ok();
        number("GAMEINFOMAIN", &format!("{long}:")).or_else(|| number("GAMETAG", short))
    }

    fn add_player(&self, transcript: &mut Transcript, color: Color) {
        let client = |what: &str| self.field(&format!("GAME{}{what}", color.to_string().to_uppercase()));
        let server = |what: &str| {
            self.part(&format!("{}USERINFO", color.letter()), &format!("{}{what}:", color.letter()))
        };
        let name = client("NAME").or(server("NICK")).or(server("ID")).unwrap_or_default();
        let level = server("LV").and_then(|level| level.parse().ok()).map(rank).unwrap_or_default();
        let ranked = client("NAME").and_then(|name| name.strip_suffix(')')?.rsplit_once('('));
        let (name, rank) = ranked.unwrap_or((name, &level));
        transcript.player(color, name, rank);
    }

    fn result(&self) -> Option<GameResult> {
        let points = self.term("ZIPSU", "Z").filter(|&tenths| tenths > 0).map(tenths);
        let counted = points.map_or(Margin::Unstated, Margin::Points);
        let (winner, margin) = match self.term("GRLT", "W")? {
            0 => (Color::Black, counted),
            1 => (Color::White, counted),
            2 => return GameResult::from_words(self.field("GAMERESULT").unwrap_or("draw")),
            3 => (Color::Black, Margin::Resignation),
            4 => (Color::White, Margin::Resignation),
            // The loser was disconnected.
            5 => (Color::Black, Margin::Forfeit),
            6 => (Color::White, Margin::Forfeit),
            7 => (Color::Black, Margin::Time),
            8 => (Color::White, Margin::Time),
            _ => return None,
        };
        Some(GameResult::Win(winner, margin))
    }
}

fn tenths(number: i32) -> f64 {
    f64::from(number) / 10.0
}

/// Levels count up from 18 kyu, through the amateur dans to the professional ones.
fn rank(level: u8) -> String {
    match level {
        ..18 => format!("{}k", 18 - level),
        18..27 => format!("{}d", level - 17),
        27..36 => format!("{}p", level - 26),
        _ => String::new(),
    }
}

fn convert(lines: &[&str]) -> Result<Transcript, ReadError> {
    let (header, commands) =
        lines.split_at(lines.iter().position(|&line| line == "\\GS").unwrap_or(lines.len()));
    let header = Header(header);
    let size =
        header.part("GAMEINFOMAIN", "LINE:").filter(|lines| lines.parse::<u32>().is_ok()).unwrap_or("19");
    let mut transcript = Transcript::new(size);
    for color in Color::BOTH {
        header.add_player(&mut transcript, color);
    }
    let either =
        |client, server| header.field(client).or(header.part("GAMEINFOSUB", server)).unwrap_or_default();
    transcript.fact("DT", &date(header.part("GAMETAG", "C").unwrap_or(either("GAMEDATE", "GDATE:"))));
    transcript.fact("GN", either("GAMENAME", "GNAME:"));
    transcript.fact("PC", either("GAMEPLACE", "GPLC:"));
    transcript.fact("GC", either("GAMECOMMENT", "GCMT:"));
    if let Some(komi) = header.term("GONGJE", "G").or_else(|| header.field("GAMEGONGJE")?.parse().ok()) {
        transcript.fact("KM", &tenths(komi).to_string());
    }
    if let Some(points @ 1..) = header.term("DUM", "D") {
        transcript.warn(format!("its extra komi of {points} (DUM) is not counted"));
    }
    transcript.result(header.result(), header.field("GAMERESULT").unwrap_or_default());

    for &line in commands {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["\\GE"] => return Ok(transcript),
            ["INI", _, _, stones, ..] => transcript.fixed_handicap(size, stones)?,
            ["STO", _, _, color @ ("1" | "2"), column, row, ..] => {
                let place =
                    column.parse().ok().zip(row.parse().ok()).ok_or_else(|| transcript.bad_move(line))?;
                transcript.play(if color == "1" { Color::Black } else { Color::White }, Some(place.into()));
            }
            ["STO", ..] => return Err(transcript.bad_move(line)),
            ["SKI", ..] => transcript.play(transcript.to_move(), None),
            ["WIT", ..] => transcript.take_back(),
            // These mark dead stones, and number the commands.
            ["REM" | "IDX", ..] => {}
            [command, ..] if command.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                transcript.warn(format!(
                    "the command {command:.10} after move {} is passed over",
                    transcript.moves()
                ));
            }
            _ => {}
        }
    }
    Err(ReadError::CutShort(transcript.moves()))
}
