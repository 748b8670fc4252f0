//! The properties that describe a whole game.

use super::error::{ReadError, Warning};
use super::grammar::{Token, Tokens};
use super::name::{TERMS, WHOLE_RULES};
use super::terms;
use super::text::one_line;
use super::tree::{GameTree, Terms};
use super::values::quoted;
use crate::go::{HandicapSource, Size};
use crate::notation::katago_rules;

/// The numbers that SGF gives to other games.
const OTHER_GAMES: std::ops::RangeInclusive<usize> = 2..=40;

/// The first value of each term. They may stand in any node of the main line, and the size even after points.
pub struct Header<'a> {
    values: Vec<(&'static str, &'a str)>,
    /// The last one named, because Fox puts its own name after another.
    application: &'a str,
    has_stones: bool,
    warnings: Vec<Warning>,
}

impl<'a> Header<'a> {
    /// Gives nothing for text that only looks like a record.
    pub fn new(tokens: &Tokens<'a>) -> Option<Header<'a>> {
        let mut header =
            Header { values: Vec::new(), application: "", has_stones: false, warnings: Vec::new() };
        let mut is_empty = true;
        let mut is_known = false;
        let mut tokens = tokens.clone();
        while let Some(token) = tokens.next().filter(|&token| token != Token::Close) {
            let Token::Value(name, value) = token else { continue };
            is_empty = false;
            is_known |= name.is_known();
            header.has_stones |= matches!(name.as_str(), "B" | "W" | "AB" | "AW");
            let identifier = tokens.identifier();
            if identifier == "AP" {
                header.application = value;
            } else if let Some(&name) = TERMS.iter().chain(&["GM"]).find(|&&known| known == identifier)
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

    /// A value that is there but makes no sense is never dropped in silence.
    fn term<T>(&mut self, name: &'static str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = one_line(self.get(name)?);
        let term = read(&value);
        if term.is_none() {
            self.warnings.push(Warning::NotUnderstood(name, quoted(&value)));
        }
        term
    }

    /// A tree with no nodes yet and the record's terms. Also says whether its komi is given in stones.
    pub fn empty_tree(mut self) -> Result<(GameTree, bool), ReadError> {
        let size = self.get("SZ").map_or(Ok(Size::STANDARD), terms::size);
        let application = self.application;
        let (komi, is_in_stones) = self.term("KM", |value| terms::komi(value, application)).unzip();
        let named = self.term("RU", terms::rules);
        let fits = |stones: &usize| size.as_ref().is_ok_and(|size| *stones < size.area());
        let handicap =
            self.term("HA", |value| terms::count(value).filter(fits)).filter(|&stones| stones >= 2);
        let has_go_terms =
            named.is_some() || handicap.is_some() || komi.is_some_and(|komi| komi.points() != 0.0);
        self.check_game(size.as_ref().ok().copied(), has_go_terms)?;

        let whole =
            self.get(WHOLE_RULES).and_then(|text| katago_rules::parse(text).ok()).map(|whole| whole.rules);
        // Another program may have changed the name since.
        let whole = whole.filter(|whole| named.is_some_and(|named| named.counts_like(*whole)));
        let mut tree = GameTree::new(size.map_err(ReadError::Malformed)?);
        tree.terms = Terms {
            rules: whole.or(named),
            has_whole_rules: whole.is_some(),
            komi,
            handicap: handicap.map_or(HandicapSource::Silent, HandicapSource::Certain),
            ..tree.terms
        };
        tree.warnings = self.warnings;
        Ok((tree, is_in_stones == Some(true)))
    }

    /// Refuses a number that names another game, unless the rest is plainly Go.
    fn check_game(&mut self, size: Option<Size>, has_go_terms: bool) -> Result<(), ReadError> {
        let is_go = |kind: &&str| terms::count(kind) == Some(1) || kind.trim().eq_ignore_ascii_case("go");
        let Some(kind) = self.get("GM").filter(|kind| !is_go(kind)) else { return Ok(()) };
        if let Ok(number) = kind.trim().parse() {
            let lines = self.get("SZ").and(size).map(Size::lines);
            let names_other_game = OTHER_GAMES.contains(&number) && Some(number) != lines;
            let has_go_board = matches!(lines.unwrap_or(19), 9 | 13 | 19);
            let is_plainly_go = has_go_board && has_go_terms
                || !names_other_game && self.has_stones && (has_go_board || has_go_terms);
            if !is_plainly_go {
                return Err(ReadError::OtherGame(number));
            }
        }
        self.warnings.push(Warning::Other(format!("GM{} is taken for a mistyped GM[1]", quoted(kind))));
        Ok(())
    }
}
