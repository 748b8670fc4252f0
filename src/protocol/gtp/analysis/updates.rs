//! How Leela Zero and KataGo spell an update of an analysis.

use crate::go::{Color, Size};
use crate::notation;
use crate::protocol::katago::report::{Extras, Field, Fields, Reporter};
use crate::search::{Candidate, MoveSet, Report};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Leela,
    Kata,
}

pub struct Format {
    pub dialect: Dialect,
    pub size: Size,
    pub viewer: Color,
    pub longest_line: usize,
    pub min_moves: usize,
    pub max_moves: usize,
    /// These are only for KataGo's dialect.
    pub extras: Extras,
    pub has_root_info: bool,
}

impl Format {
    /// One line. Clients split it at single spaces, and take all that follows `pv` as moves.
    pub fn update(&self, report: &Report, allowed: MoveSet) -> String {
        let reporter = Reporter {
            report,
            size: self.size,
            viewer: self.viewer,
            extras: self.extras,
            longest_line: self.longest_line,
        };
        let visited = report.candidates.iter().filter(|candidate| candidate.visits > 0).count();
        let shown = report.candidates.iter().take(visited.max(self.min_moves).min(self.max_moves).max(1));
        let info = |(order, candidate)| match self.dialect {
            Dialect::Leela => self.leela_info(order, candidate, report.color),
            Dialect::Kata => format!(
                "info {}",
                self.spell(reporter.move_info(order, candidate)).replace(" ownership", " movesOwnership")
            ),
        };
        let mut parts: Vec<String> =
            shown.filter(|candidate| allowed.contains(candidate.mv)).enumerate().map(info).collect();
        if self.dialect == Dialect::Kata {
            parts
                .extend(self.has_root_info.then(|| format!("rootInfo {}", self.spell(reporter.root_info()))));
            parts.extend(Some(self.spell(reporter.root_maps())).filter(|maps| !maps.is_empty()));
        }
        // An empty line would end the reply.
        if parts.is_empty() { String::new() } else { parts.join(" ") + "\n" }
    }

    fn leela_info(&self, order: usize, candidate: &Candidate, mover: Color) -> String {
        let Candidate { mv, visits, win_rate, prior, lcb, .. } = *candidate;
        let [win_rate, lcb] =
            [win_rate, lcb].map(|share| if mover == self.viewer { share } else { 1.0 - share });
        let [win_rate, prior, lcb] = [win_rate, prior, lcb].map(|share| (share * 1e4).round() as u32);
        let first = self.size.vertex(mv);
        let line =
            notation::moves(self.size, candidate.line.iter().take(self.longest_line).map(|step| step.0));
        format!(
            "info move {first} visits {visits} winrate {win_rate} prior {prior} lcb {lcb} order {order} pv {line}"
        )
    }

    fn spell(&self, fields: Fields) -> String {
        let value = |field| match field {
            Field::Count(count) => count.to_string(),
            Field::Share(share) | Field::Prior(share) => format!("{share:.6}"),
            Field::Points(points) => format!("{points:.2}"),
            Field::Weight(weight) => weight.to_string(),
            Field::Move(mv) => self.size.vertex(mv),
            Field::Line(moves) => notation::moves(self.size, moves),
            Field::Counts(counts) => counts.iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
            Field::Map(map) => map.iter().map(|figure| format!("{figure:.3}")).collect::<Vec<_>>().join(" "),
        };
        fields
            .into_iter()
            .map(|(name, field)| format!("{name} {}", value(field)))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
