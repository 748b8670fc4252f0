//! A search's report in KataGo's fields. GTP and JSON each spell the values in their own way.

use crate::go::{Color, Move, Size};
use crate::network::Prediction;
use crate::search::{Candidate, Details, OwnershipStats, Report};

pub enum Field {
    Count(u64),
    /// A chance or a utility.
    Share(f32),
    /// A chance that may be tiny.
    Prior(f32),
    Points(f32),
    Weight(f32),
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
    pub fn wants_move_ownership(self) -> bool {
        self.moves_ownership || self.moves_ownership_stdev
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

/// How wrong a network expects its win rate and score to be, and how long the game to stay open.
pub fn doubts(prediction: &Prediction) -> [Field; 3] {
    let [value, score, time] =
        prediction.uncertainty.map_or([-1.0; 3], |u| [u.value_error, u.score_error, u.variance_time]);
    [Field::Share(value / 2.0), Field::Points(score), Field::Points(time)]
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
    fn figures(&self, visits: u32, win_rate: f32, lead: f32, details: &Details) -> Fields {
        vec![
            ("visits", Field::Count(visits.into())),
            ("winrate", Field::Share(self.chance(win_rate))),
            ("scoreMean", Field::Points(self.signed(lead))),
            ("scoreStdev", Field::Points(details.score_stdev)),
            ("scoreLead", Field::Points(self.signed(lead))),
        ]
    }

    fn details(&self, details: &Details) -> Fields {
        vec![
            ("weight", Field::Weight(details.weight)),
            ("scoreSelfplay", Field::Points(self.signed(details.score))),
            ("utility", Field::Share(self.signed(details.utility))),
        ]
    }

    /// In GTP's order, where the lists come last.
    pub fn move_info(&self, order: usize, candidate: &Candidate) -> Fields {
        let Extras { moves_ownership, moves_ownership_stdev, pv_visits, pv_edge_visits, no_result, .. } =
            self.extras;
        let stats = self.report.ownership_stats_after(candidate);
        let line = || candidate.line.iter().take(self.longest_line);
        let mut fields = vec![("move", Field::Move(candidate.mv))];
        fields.extend(self.figures(candidate.visits, candidate.win_rate, candidate.lead, &candidate.details));
        fields.push(("prior", Field::Prior(candidate.prior)));
        fields.push(("lcb", Field::Share(self.chance(candidate.lcb))));
        fields.extend(no_result.then_some(("noResultValue", Field::Share(candidate.details.no_result))));
        fields.push(("order", Field::Count(order as u64)));
        fields.push(("pv", Field::Line(line().map(|step| step.0).collect())));
        fields.extend(pv_visits.then(|| ("pvVisits", Field::Counts(line().map(|step| step.1).collect()))));
        let edge_visits = candidate.edge_visits.iter().copied().take(self.longest_line);
        fields.extend(pv_edge_visits.then(|| ("pvEdgeVisits", Field::Counts(edge_visits.collect()))));
        fields.extend(self.maps(stats, moves_ownership, moves_ownership_stdev));
        fields
    }

    /// What plain `hoshi` leaves out of that.
    pub fn move_details(&self, candidate: &Candidate) -> Fields {
        let mut fields = self.details(&candidate.details);
        fields.extend([
            ("edgeVisits", Field::Count(candidate.edge_visits[0].into())),
            ("utilityLcb", Field::Share(self.signed(candidate.utility_lcb))),
        ]);
        fields
    }

    pub fn root_info(&self) -> Fields {
        self.figures(self.report.visits, self.report.win_rate, self.report.lead, &self.report.details)
    }

    /// What plain `hoshi` leaves out of that.
    pub fn root_details(&self) -> Fields {
        let mut fields = self.details(&self.report.details);
        let raw = self.report.prediction.iter().flat_map(|raw| doubts(raw));
        fields.extend(["rawStWrError", "rawStScoreError", "rawVarTimeLeft"].into_iter().zip(raw));
        fields
    }

    pub fn root_maps(&self) -> Fields {
        self.maps(&self.report.ownership_stats, self.extras.ownership, self.extras.ownership_stdev)
    }

    fn maps(&self, stats: &OwnershipStats, wants_mean: bool, wants_stdev: bool) -> Fields {
        let maps = [
            ("ownership", wants_mean, &stats.mean, self.viewer.sign()),
            ("ownershipStdev", wants_stdev, &stats.stdev, 1.0),
        ];
        let wanted = maps.into_iter().filter(|map| map.1);
        wanted
            .map(|(name, _, map, sign)| {
                (name, Field::Map(self.size.points().map(|point| map[point] * sign).collect()))
            })
            .collect()
    }
}
