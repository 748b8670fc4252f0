//! How Leela Zero and KataGo spell an update of an analysis.

use crate::go::{Color, Move, Size};
use crate::notation;
use crate::protocol::katago::report::{Extras, Field, Fields, Reporter};
use crate::search::{Candidate, MoveSet, Report};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Leela,
    Kata,
}

/// Some clients read the fields by their places. The others follow these.
const KATAGO_ORDER: &str = "move visits edgeVisits utility winrate scoreMean scoreStdev scoreLead scoreSelfplay prior lcb \
                            utilityLcb weight noResultValue isSymmetryOf";

fn in_katago_order(mut fields: Fields) -> Fields {
    fields
        .sort_by_key(|field| KATAGO_ORDER.split(' ').position(|name| name == field.0).unwrap_or(usize::MAX));
    fields
}

pub struct Format {
    pub dialect: Dialect,
    pub size: Size,
    pub viewer: Color,
    pub longest_line: usize,
    pub is_exhaustive: bool,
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
        let listed = report.candidates.iter().flat_map(|candidate| {
            let images = if self.is_exhaustive {
                report.with_images(self.size, candidate)
            } else {
                vec![candidate.clone()]
            };
            images.into_iter().map(|image| (image, candidate.mv))
        });
        let shown = listed
            .enumerate()
            .take_while(|(index, (candidate, _))| candidate.visits > 0 || *index < self.min_moves.max(1))
            .take(self.max_moves.max(1))
            .map(|(_, entry)| entry);
        let info = |(order, (candidate, original))| match self.dialect {
            Dialect::Leela => self.leela_info(order, &candidate, report.color),
            Dialect::Kata => self.kata_info(&reporter, order, &candidate, original),
        };
        let mut parts: Vec<String> =
            shown.filter(|(candidate, _)| allowed.contains(candidate.mv)).enumerate().map(info).collect();
        if self.dialect == Dialect::Kata {
            parts.extend(self.has_root_info.then(|| self.root_info(&reporter)));
            parts.extend(Some(self.spell(reporter.root_maps())).filter(|maps| !maps.is_empty()));
        }
        // An empty line would end the reply.
        if parts.is_empty() { String::new() } else { parts.join(" ") + "\n" }
    }

    /// The candidate is the `original`, or its mirror image.
    fn kata_info(&self, reporter: &Reporter, order: usize, candidate: &Candidate, original: Move) -> String {
        let mut fields = reporter.move_info(order, candidate);
        if self.is_exhaustive {
            fields.extend(reporter.move_details(candidate));
            fields.extend((original != candidate.mv).then_some(("isSymmetryOf", Field::Move(original))));
        }
        format!("info {}", self.spell(in_katago_order(fields)).replace(" ownership", " movesOwnership"))
    }

    fn root_info(&self, reporter: &Reporter) -> String {
        let mut fields = reporter.root_info();
        if self.is_exhaustive {
            fields.extend(reporter.root_details());
        }
        format!("rootInfo {}", self.spell(in_katago_order(fields)))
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
