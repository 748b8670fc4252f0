//! What a position is worth.

use crate::go::Color;

/// To Black, unless a function says otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub win: f32,
    pub lead: f32,
}

impl Value {
    /// The value of a finished game.
    pub fn exact(lead: f32) -> Value {
        Value { win: if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) }, lead }
    }

    /// Turns Black's value into this player's, or back.
    pub fn seen_by(self, color: Color) -> Value {
        if color == Color::Black { self } else { self.for_opponent() }
    }

    pub fn for_opponent(self) -> Value {
        Value { win: 1.0 - self.win, lead: -self.lead }
    }
}
