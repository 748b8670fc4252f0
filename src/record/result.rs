//! Results, as SGF spells them and as servers and people word them.

use std::fmt;

use super::terms::{amount, plain};
use crate::go::{Color, Komi};

const COLORS: [(Color, &[&str]); 2] = [
    (Color::Black, &["black", "b+", "黒", "黑", "흑", "ดำ"]),
    (Color::White, &["white", "w+", "白", "백", "ขาว"]),
];
const WINS: [&str; 9] = ["win", "won", "+", "勝", "胜", "赢", "贏", "승", "ชนะ"];
const LOSES: [&str; 8] = ["lose", "lost", "負", "负", "敗", "败", "패", "แพ้"];
const VOID: [&str; 9] =
    ["void", "no result", "both lost", "無勝負", "无胜负", "三劫", "三コウ", "무효", "삼패"];
const DRAW: [&str; 9] = ["draw", "jigo", "持碁", "ジゴ", "引き分", "和棋", "和局", "무승부", "빅"];
const CAUSES: [(Margin, &[&str]); 3] = [
    (Margin::Time, &["time", "時間", "时间", "超时", "超時", "시간", "เวลา"]),
    (
        Margin::Forfeit,
        &[
            "forfeit",
            "disconnect",
            "illegal",
            "反則",
            "不戦",
            "切断",
            "接続",
            "犯规",
            "犯規",
            "不战",
            "弃权",
            "棄權",
            "掉线",
            "断线",
            "斷線",
            "반칙",
            "기권",
            "몰수",
            "접속",
        ],
    ),
    (
        Margin::Resignation,
        &["resign", "中押", "投了", "中盘", "中盤", "不计", "不計", "认输", "認輸", "불계", "ยอม"],
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameResult {
    Win(Color, Margin),
    Draw,
    /// No result, or play was suspended.
    Void,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margin {
    Points(f64),
    Resignation,
    Time,
    Forfeit,
    Unstated,
}

impl GameResult {
    /// Takes only what SGF allows.
    pub fn from_sgf(text: &str) -> Option<GameResult> {
        let (winner, margin) = match text {
            "0" | "Draw" => return Some(GameResult::Draw),
            "Void" => return Some(GameResult::Void),
            "?" => return Some(GameResult::Unknown),
            _ => text.split_once('+')?,
        };
        let is_number =
            margin.split('.').all(|part| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit()));
        let margin = match margin {
            "" => Margin::Unstated,
            "R" | "Resign" => Margin::Resignation,
            "T" | "Time" => Margin::Time,
            "F" | "Forfeit" => Margin::Forfeit,
            _ => Margin::Points(margin.parse().ok().filter(|points: &f64| is_number && points.is_finite())?),
        };
        let winner = Color::BOTH.into_iter().find(|color| color.letter().to_string() == winner)?;
        Some(GameResult::Win(winner, margin))
    }

    /// Also takes a sentence such as `White loses on time`, `232手完、黒2目半勝ち` or `흑 불계승`.
    pub fn from_words(text: &str) -> Option<GameResult> {
        if let Some(result) = GameResult::from_sgf(&plain(text).replace(' ', "").to_uppercase()) {
            return Some(result);
        }
        // Some servers add each player's points.
        let text = plain(text.split(">>").next()?).replace(char::is_whitespace, " ");
        let find = |words: &[&str]| words.iter().filter_map(|word| text.find(word)).min();
        if find(&VOID).is_some() {
            return Some(GameResult::Void);
        }
        if find(&DRAW).is_some() {
            return Some(GameResult::Draw);
        }
        let cause = CAUSES.iter().find(|cause| find(cause.1).is_some()).map(|cause| cause.0);
        let (at, subject) = subject(&text, find(&WINS).or(find(&LOSES)).unwrap_or(text.len()))?;
        let points = points(&text[at..]).map(Margin::Points);
        let winner = match find(&WINS) {
            Some(_) => subject,
            None if find(&LOSES).is_some() || cause.is_some() => !subject,
            None => points.and(Some(subject))?,
        };
        Some(GameResult::Win(winner, cause.or(points).unwrap_or(Margin::Unstated)))
    }

    /// The result in points, if its margin is in stones. Those are two points each, so a half point of komi
    /// shows as a quarter.
    pub fn doubled(self, komi: Komi, is_komi_in_stones: bool) -> Option<GameResult> {
        let GameResult::Win(winner, Margin::Points(margin)) = self else { return None };
        let is_in_stones = match komi.points().fract().abs() {
            0.5 => (2.0 * margin).fract() == 0.5,
            _ => is_komi_in_stones,
        };
        is_in_stones.then_some(GameResult::Win(winner, Margin::Points(2.0 * margin)))
    }

    pub fn winner(self) -> Option<Color> {
        if let GameResult::Win(winner, _) = self { Some(winner) } else { None }
    }

    pub fn resigned(self) -> Option<Color> {
        match self {
            GameResult::Win(winner, Margin::Resignation) => Some(!winner),
            _ => None,
        }
    }
}

/// The last colour that is named before the verb, or else the first after it, and where it stands.
fn subject(text: &str, verb: usize) -> Option<(usize, Color)> {
    let mentions = COLORS.iter().flat_map(|&(color, words)| {
        words.iter().flat_map(move |word| text.match_indices(word).map(move |(at, _)| (at, color)))
    });
    let lettered =
        [("b ", Color::Black), ("w ", Color::White)].into_iter().filter(|row| text.starts_with(row.0));
    mentions.chain(lettered.map(|row| (0, row.1))).min_by_key(|&(at, _)| (at > verb, at.abs_diff(verb)))
}

/// The margin in `2目半勝ち` or `black wins by 3.5!`.
fn points(text: &str) -> Option<f64> {
    let is_part = |c: char| c.is_ascii_digit() || "./半반".contains(c);
    // These would be a margin that is read only in part.
    if text.contains(['一', '二', '三', '四', '五', '六', '七', '八', '九', '十']) {
        return None;
    }
    let figures = text.replace("half", "半").replace(',', ".").replace(|c| !is_part(c), " ");
    amount(figures.trim_matches([' ', '.'])).map(|(points, _)| points)
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (winner, margin) = match *self {
            GameResult::Win(winner, margin) => (winner.letter(), margin),
            GameResult::Draw => return f.write_str("0"),
            GameResult::Void => return f.write_str("Void"),
            GameResult::Unknown => return f.write_str("?"),
        };
        match margin {
            Margin::Points(points) => write!(f, "{winner}+{points}"),
            Margin::Resignation => write!(f, "{winner}+R"),
            Margin::Time => write!(f, "{winner}+T"),
            Margin::Forfeit => write!(f, "{winner}+F"),
            Margin::Unstated => write!(f, "{winner}+"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_in_each_servers_language_become_valid_results() {
        let cases = [
            (
                "W+3.5",
                "White wins by 3.5!|白3.5目勝ち!|231手完、白3目半勝ち|백 3집반승|백 3.5집 승|白胜3.5目|w+3,5|W 3.5 win",
            ),
            ("B+0.5", "黒半目勝ち|흑 반집승|Black wins by half a point.|黒0.5目勝！ >> 白(64):黒(71)"),
            ("B+2.25", "黑胜2又1/4子|黑2¼子胜"),
            ("W+12", "白棋12子 >> 白方(94):黑方(82)|White 12Win  >> White(83):Black(71)"),
            (
                "B+R",
                "Black Win by Resign!|黒中押し勝ち!|182수 흑 불계승|백 불계패|黑中盘胜|White resigned|b+r|白认输，黑胜",
            ),
            ("B+T", "White loses on time|黒時間切れ勝ち！|흑 시간승|白超时负|白超时，黑胜"),
            ("W+F", "Black disconnected|白反則勝ち|백 기권승|黑掉线|White wins by forfeit"),
            ("W+", "白勝ち|Winner: White|白十二目半勝ち|W+J"),
            ("0", "Jigo|持碁|和棋|무승부|draw"),
            ("Void", "無勝負|三劫无胜负|무효|No result"),
        ];
        for (expected, sentences) in cases {
            for sentence in sentences.split('|') {
                let result = GameResult::from_words(sentence);
                assert_eq!(result.map(|it| it.to_string()).as_deref(), Some(expected), "{sentence}");
                assert_eq!(GameResult::from_sgf(expected), result);
            }
        }
        for sentence in ["Progressing!", "対局中", "has adjourned.", "Black to play", ""] {
            assert_eq!(GameResult::from_words(sentence), None, "{sentence}");
        }
    }
}
