//! The properties that describe a whole game.

use super::grammar::{MainLine, Token};
use super::text::one_line;
use super::values::quoted;
use super::{Error, terms};
use crate::go::{Claim, Game, Size};
use crate::katago_rules;

/// The facts about a game that are written in its root.
pub const INFO: [&str; 9] = ["PB", "BR", "PW", "WR", "DT", "EV", "RO", "PC", "GN"];
pub const TERMS: [&str; 6] = ["GM", "SZ", "KM", "HA", "RU", "RE"];
/// The numbers that SGF gives to other games.
const OTHER_GAMES: std::ops::RangeInclusive<usize> = 2..=40;

/// The first value of each property. They may stand in any node.
pub struct Header<'a> {
    values: Vec<(&'static str, &'a str)>,
    /// The last one named, because Fox puts its own name after another.
    application: &'a str,
    has_stones: bool,
}

impl<'a> Header<'a> {
    /// Gives nothing for text that only looks like a record.
    pub fn new(line: MainLine<'a>) -> Option<Header<'a>> {
        let mut header = Header { values: Vec::new(), application: "", has_stones: false };
        let mut is_empty = true;
        let mut is_known = false;
        for token in line {
            let Token::Value(name, value) = token else { continue };
            is_empty = false;
            is_known = is_known || name.is_known();
            header.has_stones |= matches!(name.as_str(), "B" | "W" | "AB" | "AW");
            if name.as_str() == "AP" {
                header.application = value;
            } else if let Some(&name) = TERMS.iter().chain(&INFO).find(|&&known| known == name.as_str())
                && header.get(name).is_none()
                && !value.trim().is_empty()
            {
                header.values.push((name, value));
            }
        }
        (is_empty || is_known).then_some(header)
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.values.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(one_line)
    }

    pub fn info(&self) -> Vec<(&'static str, String)> {
        INFO.iter().filter_map(|&name| Some((name, self.text(name)?))).collect()
    }

    /// A value that is there but makes no sense is never dropped in silence.
    fn term<T>(&self, name: &str, read: impl Fn(&str) -> Option<T>, warnings: &mut Vec<String>) -> Option<T> {
        let value = self.text(name)?;
        let term = read(&value);
        warnings.extend(
            term.is_none().then(|| format!("{name}{} is not understood, and is left out", quoted(&value))),
        );
        term
    }

    /// An empty board with the record's terms.
    pub fn game(
        &self,
        new_game: impl FnOnce(Size) -> Game,
        warnings: &mut Vec<String>,
    ) -> Result<Game, Error> {
        let size = self.get("SZ").map_or(Ok(Size::STANDARD), terms::size);
        let komi = self.term("KM", |value| terms::komi(value, self.application), warnings);
        let rules = self.term("RU", terms::rules, warnings);
        let fits = |stones: &usize| size.as_ref().is_ok_and(|size| *stones < size.area());
        let handicap =
            self.term("HA", |value| terms::count(value).filter(fits), warnings).filter(|&n| n >= 2);

        let is_go = |kind: &&str| terms::count(kind) == Some(1) || kind.trim().eq_ignore_ascii_case("go");
        if let Some(kind) = self.get("GM").filter(|kind| !is_go(kind)) {
            let lines = self.get("SZ").and(size.as_ref().ok()).map(|size| size.lines());
            let has_go_terms =
                rules.is_some() || handicap.is_some() || komi.is_some_and(|k| k.points() != 0.0);
            let names_other_game = match terms::count(kind) {
                Some(number) => OTHER_GAMES.contains(&number) && Some(number) != lines,
                None => kind.trim().len() > 2,
            };
            let has_go_board = matches!(lines.unwrap_or(19), 9 | 13 | 19);
            if !(has_go_board && has_go_terms
                || !names_other_game && self.has_stones && (has_go_board || has_go_terms))
            {
                return Err(Error(format!("it records another game than Go (GM{})", quoted(kind))));
            }
            warnings.push(format!("GM{} is taken for a mistyped GM[1]", quoted(kind)));
        }
        if rules.is_some() && self.text("RU").is_some_and(|text| katago_rules::is_inexact(&text)) {
            warnings.push("RU has a tax on groups or a button, which is not counted".into());
        }

        let mut game = new_game(size.map_err(Error)?);
        game.rules = rules.unwrap_or(game.rules);
        game.chosen_komi = komi.or(game.chosen_komi);
        game.claimed_handicap = handicap.map_or(Claim::Silent, Claim::Certain);
        Ok(game)
    }
}
