//! What a count needs beside the stones, in a form that a search can carry down a line of play.

use super::color::{ByColor, Color};
use super::point::Move;
use super::rules::Ruleset;

/// Who has passed since the last stone was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Passes(ByColor<bool>);

impl Passes {
    pub fn after(mut self, color: Color, mv: Move) -> Passes {
        self.0[color] = true;
        if mv == Move::Pass { self } else { Passes::default() }
    }

    /// It takes both players: one who passes twice ends nothing.
    pub fn end_game(self) -> bool {
        self.0[Color::Black] && self.0[Color::White]
    }

    pub fn would_end_game(self, passer: Color) -> bool {
        self.after(passer, Move::Pass).end_game()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleState {
    pub rules: Ruleset,
    /// What White gets beyond the area on the board, so that any rules can be counted by area.
    pub area_komi: f32,
    pub passes: Passes,
}

impl RuleState {
    pub fn play(&mut self, color: Color, mv: Move) {
        self.passes = self.passes.after(color, mv);
        if mv != Move::Pass {
            self.area_komi += self.rules.komi_shift(color);
        }
    }
}
