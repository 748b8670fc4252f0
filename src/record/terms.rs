//! Size, komi, handicap and rules, as programs write them and as people type them.

use unicode_normalization::UnicodeNormalization;

use super::values::quoted;
use crate::go::{Komi, NAMED_RULES, Rules, RulesDialect, Ruleset, Size, Tax};
use crate::notation::katago_rules;

const NOTHING: [&str; 8] = ["none", "no", "nokomi", "zero", "无", "無", "なし", "없음"];
const HALF: [&str; 4] = ["and a half", "half", "半", "반"];
const REVERSE: [&str; 5] = ["reverse", "minus", "逆", "倒", "역"];
/// A stone of the Chinese count is worth two points.
const STONES: [&str; 4] = ["stones", "stone", "zi", "子"];
/// Words that leave a komi as it is. Longer ones come before those inside them.
const FILLER: [&str; 25] = [
    "komi", "points", "point", "pts", "pt", "moku", "white", "for", "to", "and", "コミ", "込み", "込", "目",
    "点", "點", "黑", "黒", "贴", "貼", "还", "又", "덤", "집", "出し",
];
/// Names that say only how the count is made, as in `AGA (Area)`.
const KINDS_OF_COUNT: [&str; 2] = ["area", "territory"];

/// In lower case, with plain digits and signs, and `½` as ` 1/2`.
pub fn plain(value: &str) -> String {
    let spaced = value.chars().take(500).flat_map(|c| [matches!(c, '¼'..='¾').then_some(' '), Some(c)]);
    let text: String = spaced.flatten().nfkc().flat_map(char::to_lowercase).collect();
    text.trim().replace('⁄', "/").replace(['−', '–'], "-")
}

fn numbers(text: &str, is_part: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let runs = text.split(move |c: char| !c.is_ascii_digit() && !is_part(c));
    runs.filter(|run| run.contains(|c: char| c.is_ascii_digit()))
}

/// The one whole number in a value such as `3 stones`.
pub fn count(value: &str) -> Option<usize> {
    let text = plain(value);
    match numbers(&text, |c| ".-".contains(c)).collect::<Vec<_>>()[..] {
        [] => NOTHING.contains(&text.as_str()).then_some(0),
        [number] => number.parse().ok().filter(|n: &f64| n.fract() == 0.0 && *n >= 0.0).map(|n| n as usize),
        _ => None,
    }
}

pub fn size(value: &str) -> Result<Size, String> {
    let text = plain(value);
    match text.split([':', 'x', '×', '*']).map(count).collect::<Vec<_>>()[..] {
        [Some(columns), Some(rows)] => Size::rectangle(columns, rows).map_err(|cause| cause.to_string()),
        [Some(lines)] => Size::new(lines).map_err(|cause| cause.to_string()),
        _ => Err(format!("the board size SZ{} is not a number", quoted(value))),
    }
}

/// A number of points or stones, such as `6目半`, `reverse 5.5` or `3¾ stones`. Any word that
/// is not known could change its meaning, so then there is none. It comes with whether it is in stones.
pub fn amount(text: &str) -> Option<(f64, bool)> {
    let mut rest = text.to_owned();
    let mut take = |words: &[&str]| {
        let length = rest.len();
        rest = words.iter().fold(rest.clone(), |rest, word| rest.replace(word, &" ".repeat(word.len() - 1)));
        rest.len() < length
    };
    let half = take(&HALF);
    let reverse = take(&REVERSE);
    let stones = take(&STONES);
    take(&FILLER);
    let rest = rest.split_whitespace().collect::<Vec<_>>().join(" ").replace(". ", ".").replace(" .", ".");
    let fraction = |text: &str| {
        let (above, below) = text.split_once('/')?;
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|&part| part < 1.0)
    };
    let amount = match numbers(&rest, |c| "./".contains(c)).collect::<Vec<_>>()[..] {
        _ if rest.contains(char::is_alphabetic) => None,
        [] => half.then_some(0.0),
        [number] => number.trim_end_matches('.').parse().ok().or_else(|| fraction(number)),
        [whole, part] => Some(f64::from(whole.parse::<u16>().ok()?) + fraction(part)?),
        _ => None,
    }?;
    let is_negative = reverse || rest.trim_start_matches([':', '=', '(', ' ']).starts_with('-');
    let amount = (amount + if half { 0.5 } else { 0.0 }) * if is_negative { -1.0 } else { 1.0 };
    Some((amount, stones))
}

/// Fox writes hundredths, and Chinese records may count in stones without saying so. Also says whether it does.
pub fn komi(value: &str, application: &str) -> Option<(Komi, bool)> {
    let text = plain(value).replace([',', '。', '·'], ".");
    let Ok(written) = text.parse::<Komi>() else {
        let is_none = NOTHING.contains(&text.replace(' ', "").as_str());
        let (number, is_stones) = if is_none { (0.0, false) } else { amount(&text)? };
        return in_points(number, is_stones);
    };
    if application.starts_with("Hoshi") {
        return Some((written, false));
    }
    let least_in_hundredths = if application.contains("foxwq") { 25 } else { 200 };
    let is_hundredths =
        text.parse::<i16>().is_ok_and(|n| n % 25 == 0 && n.unsigned_abs() >= least_in_hundredths);
    let number = written.points() / if is_hundredths { 100.0 } else { 1.0 };
    let is_stones = [2.75, 3.25, 3.75].contains(&number) || is_hundredths && number == 3.5;
    in_points(number, is_stones)
}

fn in_points(number: f64, is_stones: bool) -> Option<(Komi, bool)> {
    Some((Komi::new(if is_stones { 2.0 * number } else { number })?, is_stones))
}

/// A name, KataGo's description, or a phrase that names one way to count.
pub fn rules(value: &str) -> Option<Ruleset> {
    let text = plain(value);
    let described = || katago_rules::parse(value).map(|described| described.rules);
    if let Ok(rules) = Ruleset::named(&text, RulesDialect::Record).or_else(|_| described()) {
        return Some(rules);
    }
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphabetic()).collect();
    let joined = text.replace(|c: char| !c.is_alphanumeric(), "");
    let is_mentioned = |name: &&str| {
        let is_short = name.len() < 5;
        if is_short {
            words.contains(name) || joined == format!("{name}rules")
        } else {
            joined.contains(name)
        }
    };
    let named = |by_kind: bool| -> Vec<Ruleset> {
        let counts = |name: &&str| KINDS_OF_COUNT.contains(name) == by_kind && is_mentioned(name);
        NAMED_RULES
            .iter()
            .filter(|row| row.names.iter().any(counts))
            .map(|row| row.meant_by(RulesDialect::Record))
            .collect()
    };
    let mut found = [false, true].map(named).into_iter().find(|found| !found.is_empty())?;
    // `Old Chinese rules` mentions the modern ones too, and so does `AGA button`.
    let is_special = |rules: &Ruleset| rules.tax == Tax::Groups || rules.has_button;
    if found.iter().any(is_special) {
        found.retain(is_special);
    }
    found.iter().all(|other| other.counts_like(found[0])).then(|| found[0])
}

pub fn spell_rules(rules: Ruleset) -> String {
    match rules.nearest() {
        choice if !rules.counts_like(choice.into()) => return katago_rules::to_short_form(rules),
        Rules::Japanese => "Japanese",
        Rules::Chinese => "Chinese",
        Rules::Aga => "AGA",
        Rules::TrompTaylor => "Tromp-Taylor",
        Rules::NewZealand => "NZ",
    }
    .into()
}
