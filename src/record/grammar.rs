//! One game as a stream of tokens. It knows nothing of Go.
//!
//! The main line takes the first branch everywhere, so it is all that comes before the first closing
//! parenthesis, unless that one is stray.

use super::brackets::{self, Gap};
use super::name::Name;

/// How far a root that lacks its semicolon is searched for a move, which keeps reading linear.
const LONGEST_ROOT: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Node,
    /// The parenthesis before a variation, and the one after it or after the game.
    Open,
    Close,
    /// One value of a property, still escaped.
    Value(Name, &'a str),
    /// The last value ended elsewhere than at its first bracket.
    Mended,
    /// A character that has no business between properties.
    Junk,
    /// The text ends inside a value.
    Cut,
    /// Moves follow the end of the record, and may or may not belong to it.
    LooseMoves,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    name: Name,
    /// The name as it is spelled.
    letters: &'a str,
    is_past_main_line: bool,
    in_variation: bool,
    /// Whether junk has come since the last value.
    in_junk: bool,
    is_mended: bool,
    is_unclosed: bool,
    /// Whether the text ends as a record does.
    is_closed: bool,
    /// While more text than these is left, no bracket is stray, and more moves are known to follow.
    searched_brackets: usize,
    next_move: usize,
}

fn split_letters(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

/// The `[` of the first move, unless another tree opens before it: a sibling, or the next game.
fn first_move(text: &str) -> Option<usize> {
    let mut start = 0;
    let mut passed_value = false;
    for (at, mark) in text.match_indices(['[', '(']) {
        let after = text[at + 1..].trim_start();
        let opens_with_move = [";B[", ";W["].iter().any(|node| after.starts_with(node));
        let (letters, value) = split_letters(after);
        let lacks_node = Name::new(letters).is_known() && value.starts_with('[');
        if mark == "(" && (lacks_node || after.starts_with(';') && !(passed_value && opens_with_move)) {
            return None;
        }
        if mark == "[" && Gap::new(&text[start..at]).starts_move() {
            return Some(at);
        }
        start = at + 1;
        passed_value = passed_value || mark == "[";
    }
    None
}

/// The text from the properties of the first root on.
fn root_in(text: &str) -> Option<&str> {
    let mut rest = text;
    let mut may_lack_node = true;
    while let Some((_, inside)) = rest.split_once('(') {
        rest = inside.trim_start_matches(|c: char| c.is_whitespace() || c == ';' || c == '(');
        let has_node = inside[..inside.len() - rest.len()].contains(';');
        let (letters, after) = split_letters(rest);
        let has_value = !letters.is_empty() && after.trim_start().starts_with('[');
        if has_value && has_node {
            return inside.split_once(';').map(|(_, root)| root);
        }
        if has_value && may_lack_node && shows_game(rest, Name::new(letters)) {
            return Some(rest);
        }
        may_lack_node &= !has_value;
    }
    None
}

/// Without its semicolon, a record must show more than one word in brackets.
fn shows_game(text: &str, first: Name) -> bool {
    let end = (0..=text.len().min(LONGEST_ROOT)).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0);
    match text[..end].split_once("(;") {
        Some((before, _)) => first_move(before).is_some(),
        None => {
            matches!(first.as_str(), "GM" | "FF" | "SZ" | "AB" | "AW") || first_move(&text[..end]).is_some()
        }
    }
}

impl<'a> Tokens<'a> {
    /// Skips any text before the record.
    pub fn find(text: &'a str) -> Option<Tokens<'a>> {
        let is_blank = || text.chars().filter(|c| !c.is_whitespace()).eq("(;)".chars());
        let rest = root_in(text).or_else(|| is_blank().then_some(")"))?;
        Some(Tokens {
            rest,
            name: Name::default(),
            letters: "",
            is_past_main_line: false,
            in_variation: false,
            in_junk: false,
            is_mended: false,
            is_unclosed: false,
            is_closed: rest.rsplit(']').next().is_some_and(|tail| tail.contains(')')),
            searched_brackets: usize::MAX,
            next_move: usize::MAX,
        })
    }

    /// Call after a game's last parenthesis.
    pub fn next_game(&self) -> Option<Tokens<'a>> {
        let rest = root_in(self.rest)?;
        Some(Tokens { rest, is_past_main_line: false, in_variation: false, in_junk: false, ..self.clone() })
    }

    /// Whether what is left is the mere start of another game.
    pub fn ends_in_opening(&self) -> bool {
        let rest = self.rest.trim();
        rest.starts_with('(') && !rest.contains(')')
    }

    /// Whether the last value had no bracket of its own to close it.
    pub fn was_unclosed(&self) -> bool {
        self.is_unclosed
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// Up to the first variation that is not the game.
    pub fn main_line(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        self.clone().take_while(|&token| token != Token::Close)
    }

    /// The name of the last value's property, as it is to be written.
    pub fn identifier(&self) -> String {
        if self.name == Name::default() {
            self.letters.to_ascii_uppercase()
        } else {
            self.name.as_str().into()
        }
    }

    fn value(&mut self) -> Token<'a> {
        let text = self.rest;
        let strict = brackets::strict_end(self.rest);
        let bounds = match strict {
            _ if !self.name.may_hold_text() => strict.map(|end| (end, end + 1)),
            None => brackets::last_value(text),
            Some(mut end) => {
                if text.len() <= self.searched_brackets {
                    let searched;
                    (end, searched) = brackets::extended(text, end);
                    self.searched_brackets = text.len() - searched;
                }
                brackets::shortened(&text[..end], &text[end + 1..])
                    .filter(|_| strict == Some(end))
                    .or(Some((end, end + 1)))
            }
        };
        self.rest = bounds.map_or("", |(_, next)| &text[next..]);
        self.is_mended = bounds.map(|(end, _)| end) != strict;
        self.is_unclosed = strict.is_none();
        self.in_junk = false;
        bounds.map_or(Token::Cut, |(end, _)| Token::Value(self.name, &text[..end]))
    }

    /// What a `)` is, if it is not the end.
    fn stray_parenthesis(&mut self) -> Option<Token<'a>> {
        if self.rest.len() <= self.next_move {
            // A variation that lacks its opening parenthesis is still no part of the main line.
            let next = self.rest.trim_start_matches(|c: char| c == ')' || c.is_whitespace());
            if self.in_variation && !self.in_junk && next.starts_with(';') {
                return None;
            }
            let after_move = &self.rest[first_move(self.rest)?..];
            self.next_move = after_move.len();
            if !self.is_closed {
                self.rest = "";
                return Some(Token::LooseMoves);
            }
        }
        Some(Token::Junk)
    }

    fn token(&mut self) -> Option<Token<'a>> {
        loop {
            let (letters, after) = split_letters(self.rest);
            if !letters.is_empty() {
                self.name = Name::new(letters);
                self.letters = letters;
                self.rest = after.trim_start();
                if !self.rest.starts_with('[') {
                    self.name = Name::default();
                    self.letters = "";
                    return Some(Token::Junk);
                }
            }
            let first = self.rest.chars().next()?;
            self.rest = &self.rest[first.len_utf8()..];
            match first {
                '[' => return Some(self.value()),
                ';' => {
                    self.name = Name::default();
                    self.letters = "";
                    return Some(Token::Node);
                }
                '(' if self.rest.trim_start().starts_with(';') => {
                    self.in_variation = true;
                    return Some(Token::Open);
                }
                '(' => {}
                ')' => {
                    let stray = if self.is_past_main_line { None } else { self.stray_parenthesis() };
                    self.is_past_main_line = stray.is_none();
                    return stray.or(Some(Token::Close));
                }
                _ if first.is_whitespace() || first.is_control() => {}
                _ => return Some(Token::Junk),
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if std::mem::take(&mut self.is_mended) {
            return Some(Token::Mended);
        }
        let token = self.token();
        self.in_junk |= token == Some(Token::Junk);
        token
    }
}
