//! A search's report in KataGo's fields. GTP and JSON each spell the values in their own way.

use crate::go::{Color, Move, Size};
use crate::search::{Candidate, Detail, OwnershipStats, Report};

pub enum Field {
    Count(u64),
    /// A chance or a utility.
    Share(f32),
    /// A chance that may be tiny.
    Prior(f32),
    Points(f32),
    Weight(f64),
    Move(Move),
    Line(Vec<Move>),
    Counts(Vec<u32>),
    /// One figure for each point, in reading order.
    Map(Vec<f32>),
}

pub type Fields = Vec<(&'static str, Field)>;

/// The fields that come only on request.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub ownership: bool,
    pub ownership_stdev: bool,
    pub moves_ownership: bool,
    pub moves_ownership_stdev: bool,
    pub pv_visits: bool,
    pub pv_edge_visits: bool,
    pub no_result: bool,
}

impl Extras {
    /// What a search must gather for them.
    pub fn detail(self) -> Detail {
        let for_figures = if self.no_result { Detail::Moves } else { Detail::Root };
        if self.moves_ownership || self.moves_ownership_stdev { Detail::MoveOwnership } else { for_figures }
    }
}

pub struct Reporter<'a> {
    pub report: &'a Report,
    pub size: Size,
    /// Whose figures they are.
    pub viewer: Color,
    pub extras: Extras,
    /// With the first move.
    pub longest_line: usize,
}

impl Reporter<'_> {
    /// Turns one of the mover's figures into the viewer's.
    pub fn signed(&self, figure: f32) -> f32 {
        figure * self.viewer.sign() * self.report.color.sign()
    }

    pub fn chance(&self, chance: f32) -> f32 {
        if self.viewer == self.report.color { chance } else { 1.0 - chance }
    }

    /// What the root and each move have alike.
    fn figures(&self, visits: u32, win_rate: f32, lead: f32, stats: &OwnershipStats) -> Fields {
        vec![
            ("visits", Field::Count(visits.into())),
            ("winrate", Field::Share(self.chance(win_rate))),
            ("scoreMean", Field::Points(self.signed(lead))),
            ("scoreStdev", Field::Points(stats.lead_stdev)),
            ("scoreLead", Field::Points(self.signed(lead))),
        ]
    }

    fn details(&self, visits: u32, lead: f32, utility: f32, stats: &OwnershipStats) -> Fields {
        vec![
            ("weight", Field::Weight(visits.into())),
            ("scoreSelfplay", Field::Points(self.signed(lead + stats.surplus * self.report.color.sign()))),
            ("utility", Field::Share(self.signed(utility))),
        ]
    }

    /// In GTP's order, where the lists come last.
    pub fn move_info(&self, order: usize, candidate: &Candidate) -> Fields {
        let Extras { moves_ownership, moves_ownership_stdev, pv_visits, pv_edge_visits, no_result, .. } =
            self.extras;
        let stats = self.report.ownership_stats_after(candidate);
        let line = || candidate.line.iter().take(self.longest_line);
        let mut fields = vec![("move", Field::Move(candidate.mv))];
        fields.extend(self.figures(candidate.visits, candidate.win_rate, candidate.lead, stats));
        fields.push(("prior", Field::Prior(candidate.prior)));
        fields.push(("lcb", Field::Share(self.chance(candidate.lcb))));
        fields.extend(no_result.then_some(("noResultValue", Field::Share(stats.no_result))));
        fields.push(("order", Field::Count(order as u64)));
        fields.push(("pv", Field::Line(line().map(|step| step.0).collect())));
        for (name, is_wanted) in [("pvVisits", pv_visits), ("pvEdgeVisits", pv_edge_visits)] {
            fields.extend(is_wanted.then(|| (name, Field::Counts(line().map(|step| step.1).collect()))));
        }
        fields.extend(self.maps(stats, moves_ownership, moves_ownership_stdev));
        fields
    }

    /// What only JSON adds to that.
    pub fn move_details(&self, order: usize, candidate: &Candidate) -> Fields {
        let visits = candidate.visits;
        // The move that would be played has the highest value, though another may have more visits.
        let most_visits = self.report.candidates.iter().map(|other| other.visits).max().unwrap_or(visits);
        let selection_value = if order == 0 && visits < most_visits { most_visits + 1 } else { visits };
        let mut fields = self.details(
            visits,
            candidate.lead,
            candidate.utility,
            self.report.ownership_stats_after(candidate),
        );
        fields.extend([
            ("edgeVisits", Field::Count(visits.into())),
            ("edgeWeight", Field::Weight(visits.into())),
            ("playSelectionValue", Field::Weight(selection_value.into())),
            ("utilityLcb", Field::Share(self.signed(candidate.utility_lcb))),
        ]);
        fields
    }

    pub fn root_info(&self) -> Fields {
        self.figures(self.report.visits, self.report.win_rate, self.report.lead, &self.report.ownership_stats)
    }

    /// What only JSON adds to that.
    pub fn root_details(&self) -> Fields {
        self.details(self.report.visits, self.report.lead, self.report.utility, &self.report.ownership_stats)
    }

    pub fn root_maps(&self) -> Fields {
        self.maps(&self.report.ownership_stats, self.extras.ownership, self.extras.ownership_stdev)
    }

    fn maps(&self, stats: &OwnershipStats, wants_mean: bool, wants_stdev: bool) -> Fields {
        let maps = [
            ("ownership", wants_mean, &stats.ownership, self.viewer.sign()),
            ("ownershipStdev", wants_stdev, &stats.ownership_stdev, 1.0),
        ];
        let wanted = maps.into_iter().filter(|map| map.1);
        wanted
            .map(|(name, _, map, sign)| {
                (name, Field::Map(self.size.points().map(|point| map[point] * sign).collect()))
            })
            .collect()
    }
}
