//! A command's arguments. Handlers take all of them before they change anything.

use std::fmt::Display;
use std::str::FromStr;

use super::failure::Failure;
use crate::go::{Color, Move, Point, Size};
use crate::notation::parse_color;

#[derive(Clone, Copy)]
pub struct Args<'a> {
    rest: &'a str,
    /// What was cut off the line as a comment.
    pub comment: &'a str,
    size: Size,
}

pub fn invalid(what: &str, word: &str, cause: impl Display) -> Failure {
    format!("syntax error: invalid {what} \"{}\": {cause}", shortened(word)).into()
}

fn shortened(word: &str) -> String {
    word.chars().take(40).collect()
}

impl<'a> Args<'a> {
    pub fn new(text: &'a str, size: Size) -> Args<'a> {
        Args { rest: text.trim_ascii(), comment: "", size }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// All that is left, as it was written.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn peek(&self) -> &'a str {
        self.rest.split(' ').next().unwrap_or_default()
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, Failure> {
        let word = self.peek();
        self.rest = self.rest[word.len()..].trim_ascii_start();
        if word.is_empty() { Err(format!("syntax error: missing argument: {what}").into()) } else { Ok(word) }
    }

    pub fn finish(&self) -> Result<(), Failure> {
        if self.is_empty() {
            Ok(())
        } else {
            Err(format!("syntax error: unexpected extra argument \"{}\"", shortened(self.peek())).into())
        }
    }

    /// Takes what should be the last argument.
    pub fn last<T>(mut self, take: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        let value = take(&mut self)?;
        self.finish().map(|()| value)
    }

    /// Takes values up to the end of the line.
    pub fn all<T>(mut self, take: impl Fn(&mut Self) -> Result<T, Failure>) -> Result<Vec<T>, Failure> {
        std::iter::from_fn(|| (!self.is_empty()).then(|| take(&mut self))).collect()
    }

    pub fn parse<T: FromStr<Err: Display>>(&mut self, what: &str) -> Result<T, Failure> {
        let word = self.word(what)?;
        word.parse().map_err(|cause| invalid(what, word, cause))
    }

    pub fn count(&mut self, what: &str) -> Result<u32, Failure> {
        let word = self.word(what)?;
        word.parse().map_err(|_| invalid(what, word, "expected a whole number from 0 to 4294967295"))
    }

    /// It may be negative, as what is left on a clock sometimes is.
    pub fn seconds(&mut self, what: &str) -> Result<f64, Failure> {
        let word = self.word(what)?;
        word.parse()
            .ok()
            .filter(|seconds: &f64| seconds.is_finite())
            .ok_or_else(|| invalid(what, word, "expected a number of seconds"))
    }

    pub fn color(&mut self) -> Result<Color, Failure> {
        let word = self.word("color")?;
        parse_color(word).ok_or_else(|| invalid("color", word, "expected black, white, b or w"))
    }

    pub fn vertex(&mut self) -> Result<Move, Failure> {
        let word = self.word("vertex")?;
        self.size.parse_vertex(word).map_err(|cause| invalid("vertex", word, cause))
    }

    pub fn point(&mut self) -> Result<Point, Failure> {
        self.vertex()?.point().ok_or_else(|| invalid("vertex", "pass", "expected a point of the board"))
    }

    pub fn stone(&mut self) -> Result<(Color, Point), Failure> {
        Ok((self.color()?, self.point()?))
    }

    /// Takes a colour if one comes next.
    pub fn color_or(&mut self, default: Color) -> Color {
        parse_color(self.peek()).and_then(|_| self.color().ok()).unwrap_or(default)
    }

    pub fn colored_move(&mut self) -> Result<(Color, Move), Failure> {
        Ok((self.color()?, self.vertex()?))
    }
}
