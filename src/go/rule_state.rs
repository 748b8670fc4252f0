//! What a count needs beside the stones, in a form that a search can carry down a line of play.

use super::board::Board;
use super::color::{ByColor, Color};
use super::life;
use super::point::Move;
use super::point_set::PointSet;
use super::rules::{Ruleset, Tax};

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
    pub is_button_open: bool,
}

impl RuleState {
    /// Black's lead if the game ends with this `area`, in which every stone is alive.
    pub fn black_lead(&self, board: &Board, area: &ByColor<PointSet>) -> f32 {
        if self.rules.tax == Tax::usual(self.rules.scoring) {
            return life::black_lead(area) - self.area_komi;
        }
        let (spared, groups) = life::without_seki(board, *area);
        let counted = if self.rules.tax == Tax::Nothing { area } else { &spared };
        let tax =
            |color| if self.rules.tax == Tax::Groups { (life::TAX * groups[color]) as f32 } else { 0.0 };
        life::black_lead(counted) - tax(Color::Black) + tax(Color::White) - self.area_komi
    }

    pub fn play(&mut self, color: Color, mv: Move) {
        if mv == Move::Pass && std::mem::take(&mut self.is_button_open) {
            self.area_komi -= color.sign() * self.rules.button();
            return;
        }
        self.passes = self.passes.after(color, mv);
        if mv != Move::Pass {
            self.area_komi += self.rules.komi_shift(color);
        }
    }
}
