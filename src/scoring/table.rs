//! The score table, whose rows the terminal, the page and JSON all show.

use super::score::Score;
use crate::go::{Color, Game, Ruleset, Tally, Tax};
use crate::notation;

pub struct Row {
    pub label: &'static str,
    /// Its name in JSON.
    pub key: &'static str,
    pub figure: fn(&Tally) -> f64,
    /// Whether it plays a part in this game under these rules.
    pub applies: fn(&Game, Ruleset) -> bool,
}

#[rustfmt::skip]
pub const ROWS: [Row; 9] = [
    Row { label: "Territory",       key: "territory",      figure: |it| it.territory as f64,       applies: |_, _| true },
    Row { label: "Captures",        key: "captures",       figure: |it| it.captures as f64,        applies: by_territory },
    Row { label: "Dead stones",     key: "deadStones",     figure: |it| it.dead_stones as f64,     applies: by_territory },
    Row { label: "Living stones",   key: "livingStones",   figure: |it| it.living_stones as f64,   applies: by_area },
    Row { label: "Komi",            key: "komi",           figure: |it| it.komi,                   applies: |_, _| true },
    Row { label: "Handicap points", key: "handicapPoints", figure: |it| it.handicap_points as f64, applies: compensates },
    Row { label: TAX,               key: "tax",            figure: |it| 0.0 - it.tax as f64,       applies: taxes },
    Row { label: BUTTON,            key: "button",         figure: |it| it.button,                 applies: has_button },
    Row { label: "Total",           key: "total",          figure: rounded_total,                  applies: |_, _| true },
];
/// Few rules have these, so a table leaves them out where they play no part.
const TAX: &str = "Tax on groups";
const BUTTON: &str = "Button";

fn by_territory(_: &Game, rules: Ruleset) -> bool {
    rules.counts_territory()
}

fn by_area(_: &Game, rules: Ruleset) -> bool {
    !rules.counts_territory()
}

fn compensates(game: &Game, rules: Ruleset) -> bool {
    !rules.counts_territory() && game.handicap() > 0
}

fn taxes(_: &Game, rules: Ruleset) -> bool {
    rules.tax == Tax::Groups
}

fn has_button(_: &Game, rules: Ruleset) -> bool {
    rules.button() > 0.0
}

fn rounded_total(tally: &Tally) -> f64 {
    (tally.total() * 1e6).round() / 1e6
}

impl Score {
    /// The table as text: by territory and by area, with the result and any group in doubt.
    pub fn table(&self, game: &Game) -> String {
        let both = game.rules.by_territory_and_by_area();
        let tallies =
            both.map(|rules| Color::BOTH.map(|color| self.count.tally(game, color, rules))).concat();
        let [territory, area] = both.map(|rules| format!("({})", rules.name()));
        let mut lines = vec![
            format!("{:<15}{:>20}{:>20}", "", "Territory", "Area"),
            format!("{:<15}{territory:>20}{area:>20}", ""),
            format!("{:<15}{1:>10}{2:>10}{1:>10}{2:>10}", "", Color::Black, Color::White),
        ];
        for row in
            ROWS.iter().filter(|row| ![TAX, BUTTON].contains(&row.label) || (row.applies)(game, game.rules))
        {
            let cells: String = tallies.iter().map(|tally| format!(" {:>9}", (row.figure)(tally))).collect();
            lines.push(format!("{:<15}{cells}", row.label));
        }
        let [by_territory, by_area] = both.map(|rules| self.count.outcome(game, rules));
        lines.push(format!("{:<15}{by_territory:>20}{by_area:>20}", "Result"));
        lines.push(format!("In force: {}, {}", game.rules.name(), self.outcome));
        if self.is_estimate {
            lines.push(
                "The game is not over, so that is a search's estimate, and the table a rougher one.".into(),
            );
        }
        for chain in notation::chains(game.board(), self.unsure).lines() {
            lines.push(format!("Unsure about: {chain}"));
        }
        lines.join("\n")
    }
}
