//! How Leela Zero and KataGo spell an update of an analysis.

use crate::go::{Color, PointMap, Size};
use crate::gtp::turn::LONGEST_LINE;
use crate::notation;
use crate::search::{Candidate, Detail, Outlook, Report};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Leela,
    Kata,
}

pub struct Format {
    pub dialect: Dialect,
    pub size: Size,
    pub min_moves: usize,
    pub max_moves: usize,
    pub extras: Extras,
}

/// What only KataGo's dialect has, and only on request.
#[derive(Default)]
pub struct Extras {
    pub ownership: bool,
    pub ownership_stdev: bool,
    pub moves_ownership: bool,
    pub moves_ownership_stdev: bool,
    pub line_visits: bool,
    pub line_edge_visits: bool,
    pub no_result: bool,
    pub root_info: bool,
}

impl Format {
    pub fn detail(&self) -> Detail {
        let Extras { moves_ownership, moves_ownership_stdev, no_result, .. } = self.extras;
        let for_figures = if no_result { Detail::Moves } else { Detail::Root };
        if moves_ownership || moves_ownership_stdev { Detail::MoveOwnership } else { for_figures }
    }

    /// One line. Clients split it at single spaces, and take all that follows `pv` as moves.
    pub fn update(&self, report: &Report) -> String {
        let visited = report.candidates.iter().filter(|candidate| candidate.visits > 0).count();
        let shown = report.candidates.iter().take(visited.max(self.min_moves).min(self.max_moves).max(1));
        let mut parts: Vec<String> =
            shown.enumerate().map(|(order, candidate)| self.info(report, candidate, order)).collect();
        if self.dialect == Dialect::Kata {
            let Report { visits, win_rate, lead, ref outlook, color, .. } = *report;
            let root = || {
                format!("rootInfo visits {visits} winrate {win_rate:.6} {}", score(lead, outlook.lead_stdev))
            };
            parts.extend(self.extras.root_info.then(root));
            parts.extend(self.maps(
                "ownership",
                [self.extras.ownership, self.extras.ownership_stdev],
                outlook,
                color,
            ));
        }
        parts.join(" ") + "\n"
    }

    /// The ownership and its deviation, where they are wanted.
    fn maps(&self, name: &str, wanted: [bool; 2], outlook: &Outlook, viewer: Color) -> Vec<String> {
        let maps = [("", &outlook.ownership, viewer.sign()), ("Stdev", &outlook.ownership_stdev, 1.0)];
        let spell = |(suffix, map, sign): (&str, &PointMap<f32>, f32)| {
            let values: String =
                self.size.points().map(|point| format!(" {:.3}", map[point] * sign)).collect();
            format!("{name}{suffix}{values}")
        };
        maps.into_iter().zip(wanted).filter(|&(_, wanted)| wanted).map(|(map, _)| spell(map)).collect()
    }

    fn info(&self, report: &Report, candidate: &Candidate, order: usize) -> String {
        let Candidate { mv, visits, win_rate, prior, lower_bound, lead, ref line, .. } = *candidate;
        let line = &line[..line.len().min(LONGEST_LINE)];
        let outlook = report.outlook_after(candidate);
        let figures = match self.dialect {
            Dialect::Leela => {
                let [win_rate, prior, lower_bound] =
                    [win_rate, prior, lower_bound].map(|share| (share * 1e4).round() as u32);
                format!("winrate {win_rate} prior {prior} lcb {lower_bound}")
            }
            Dialect::Kata => format!(
                "winrate {win_rate:.6} {} prior {prior:.6} lcb {lower_bound:.6}",
                score(lead, report.outlook.lead_stdev)
            ),
        };
        let first = notation::vertex(self.size, mv);
        let moves = notation::moves(self.size, line.iter().map(|step| step.0));
        let mut parts =
            vec![format!("info move {first} visits {visits} {figures}"), format!("order {order} pv {moves}")];
        if self.dialect == Dialect::Kata {
            let Extras {
                moves_ownership,
                moves_ownership_stdev,
                line_visits,
                line_edge_visits,
                no_result,
                ..
            } = self.extras;
            if no_result {
                parts.insert(1, format!("noResultValue {:.6}", outlook.no_result));
            }
            let counts: String = line.iter().map(|(_, visits)| format!(" {visits}")).collect();
            parts.extend(line_visits.then(|| format!("pvVisits{counts}")));
            parts.extend(line_edge_visits.then(|| format!("pvEdgeVisits{counts}")));
            parts.extend(self.maps(
                "movesOwnership",
                [moves_ownership, moves_ownership_stdev],
                outlook,
                report.color,
            ));
        }
        parts.join(" ")
    }
}

fn score(lead: f32, stdev: f32) -> String {
    format!("scoreMean {lead:.2} scoreStdev {stdev:.2} scoreLead {lead:.2}")
}
