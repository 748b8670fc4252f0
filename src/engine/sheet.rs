//! The count as a table, for people to read.

use super::Engine;
use crate::go::{Color, Tally};
use crate::notation;

impl Engine {
    /// By territory and by area, with the result and any group in doubt.
    pub(crate) fn score_sheet(&self) -> String {
        let count = self.count();
        let score = self.score();
        let unsure = self.unsure_stones();
        let is_estimate = self.is_score_estimated();
        let game = self.game();
        let both = game.rules.by_territory_and_by_area();
        let tallies = both.map(|rules| Color::BOTH.map(|color| count.tally(game, color, rules))).concat();
        let row = |label: &str, figure: fn(&Tally) -> f64| {
            let cells: String = tallies.iter().map(|tally| format!(" {:>9}", figure(tally))).collect();
            format!("{label:<15}{cells}")
        };
        let [territory, area] = both.map(|rules| format!("({})", rules.nearest()));
        let [by_territory, by_area] = both.map(|rules| count.outcome(game, rules));
        let mut lines = vec![
            format!("{:<15}{:>20}{:>20}", "", "Territory", "Area"),
            format!("{:<15}{territory:>20}{area:>20}", ""),
            format!("{:<15}{1:>10}{2:>10}{1:>10}{2:>10}", "", Color::Black, Color::White),
            row("Territory", |tally| tally.territory as f64),
            row("Captures", |tally| tally.captures as f64),
            row("Dead stones", |tally| tally.dead_stones as f64),
            row("Living stones", |tally| tally.living_stones as f64),
            row("Komi", |tally| tally.komi),
            row("Handicap points", |tally| tally.handicap_points as f64),
            row("Total", |tally| (tally.total() * 1e6).round() / 1e6),
            format!("{:<15}{by_territory:>20}{by_area:>20}", "Result"),
            format!("In force: {}, {score}", game.rules.nearest()),
        ];
        if is_estimate {
            lines.push(
                "The game is not over, so that is a search's estimate, and the table a rougher one.".into(),
            );
        }
        lines.extend(
            notation::chains(game.board(), unsure).lines().map(|chain| format!("Unsure about: {chain}")),
        );
        lines.join("\n")
    }
}
