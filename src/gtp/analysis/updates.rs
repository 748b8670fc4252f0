//! How Leela Zero and KataGo spell an update of an analysis.

use std::fmt::Write;

use crate::go::Size;
use crate::gtp::notation;
use crate::search::{Candidate, Report};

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
    pub ownership: bool,
    pub line_visits: bool,
    pub root_info: bool,
}

impl Format {
    /// One line. Clients split it at single spaces, and take all that follows `pv` as moves.
    pub fn update(&self, report: &Report) -> String {
        let visited = report.candidates.iter().filter(|candidate| candidate.visits > 0).count();
        let shown = report.candidates.iter().take(visited.max(self.min_moves).min(self.max_moves).max(1));
        let mut parts: Vec<String> =
            shown.enumerate().map(|(order, candidate)| self.info(report, candidate, order)).collect();
        if self.root_info && self.dialect == Dialect::Kata {
            let Report { visits, win_rate, lead, lead_stdev, .. } = *report;
            parts.push(format!("rootInfo visits {visits} winrate {win_rate:.6} {}", score(lead, lead_stdev)));
        }
        if self.ownership && self.dialect == Dialect::Kata {
            let mut text = String::from("ownership");
            for point in self.size.points() {
                let _ = write!(text, " {:.3}", report.ownership[point] * report.color.sign());
            }
            parts.push(text);
        }
        parts.join(" ") + "\n"
    }

    fn info(&self, report: &Report, candidate: &Candidate, order: usize) -> String {
        let Candidate { mv, visits, win_rate, prior, lower_bound, lead, ref line } = *candidate;
        let figures = match self.dialect {
            Dialect::Leela => {
                let [win_rate, prior, lower_bound] =
                    [win_rate, prior, lower_bound].map(|share| (share * 1e4).round() as u32);
                format!("winrate {win_rate} prior {prior} lcb {lower_bound}")
            }
            Dialect::Kata => format!(
                "winrate {win_rate:.6} {} prior {prior:.6} lcb {lower_bound:.6}",
                score(lead, report.lead_stdev)
            ),
        };
        let (first, moves) =
            (notation::vertex(self.size, mv), notation::moves(self.size, line.iter().map(|step| step.0)));
        let mut text = format!("info move {first} visits {visits} {figures} order {order} pv {moves}");
        if self.line_visits && self.dialect == Dialect::Kata {
            text += " pvVisits";
            text.extend(line.iter().map(|(_, visits)| format!(" {visits}")));
        }
        text
    }
}

fn score(lead: f32, stdev: f32) -> String {
    format!("scoreMean {lead:.2} scoreStdev {stdev:.2} scoreLead {lead:.2}")
}
