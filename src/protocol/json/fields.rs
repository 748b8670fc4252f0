//! Taking typed values from the fields of a request.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::go::{Color, Move, Size};
use crate::notation;

/// An error or a warning, with the field that it is about.
pub type Complaint = (String, String);

pub fn complain<T>(field: &str, text: impl Into<String>) -> Result<T, Complaint> {
    Err((field.into(), text.into()))
}

/// Some clients write 1 as `1.0`.
fn with_whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() && float.fract() == 0.0 && float.abs() < 1e15 => {
                (float as i64).into()
            }
            _ => number.into(),
        },
        other => other,
    }
}

/// Those that have not been taken yet.
pub struct Fields(pub Map<String, Value>);

impl Fields {
    /// `wanted` completes the sentence "Must be".
    pub fn optional<T: DeserializeOwned>(
        &mut self,
        field: &str,
        wanted: &str,
    ) -> Result<Option<T>, Complaint> {
        self.0
            .remove(field)
            .map(|value| serde_json::from_value(with_whole_numbers(value)))
            .transpose()
            .or_else(|_| complain(field, format!("Must be {wanted}")))
    }

    pub fn required<T: DeserializeOwned>(&mut self, field: &str, wanted: &str) -> Result<T, Complaint> {
        self.optional(field, wanted)?
            .map_or_else(|| complain(field, format!("Must be given, as {wanted}")), Ok)
    }

    pub fn flag(&mut self, field: &str) -> Result<bool, Complaint> {
        Ok(self.optional(field, "a boolean")?.unwrap_or(false))
    }
}

pub fn player(field: &str, text: &str) -> Result<Color, Complaint> {
    notation::parse_color(text)
        .map_or_else(|| complain(field, format!("Could not parse player: {text:.20}")), Ok)
}

/// A vertex of GTP, or a column and a row from the top left, as in `(0,13)`.
pub fn location(field: &str, size: Size, text: &str) -> Result<Move, Complaint> {
    let numbered = || {
        let (column, row) = text.trim().strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        size.point(column.trim().parse().ok()?, row.trim().parse().ok()?).map(Move::Play)
    };
    let mv = size.parse_vertex(text.trim()).ok().or_else(numbered);
    let mv = mv.or(text.trim().eq_ignore_ascii_case("pss").then_some(Move::Pass));
    mv.map_or_else(|| complain(field, format!("Could not parse board location: {text:.20}")), Ok)
}
