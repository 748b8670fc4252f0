//! What a search found, in KataGo's fields.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::Value;

use super::query::Query;
use crate::go::{Color, Game, Move, Size};
use crate::network::{Prediction, Symmetry};
use crate::notation::rounded;
use crate::protocol::katago::report::{Field, Fields, Reporter, doubts};
use crate::search::{Candidate, Report};

pub struct Reply<'a> {
    pub query: &'a Query,
    /// Up to the turn.
    pub game: &'a Game,
    pub report: &'a Report,
    pub human: Option<&'a Prediction>,
}

fn number(value: f32) -> Value {
    rounded(value, 6).into()
}

/// An illegal move has -1.
fn prior(prediction: &Prediction, mv: Move) -> Value {
    rounded(prediction.prior(mv).unwrap_or(-1.0), 9).into()
}

impl Reply<'_> {
    pub fn to_json(&self) -> Value {
        let mut reply = self.spell(self.reporter().root_maps());
        reply["moveInfos"] = self.move_infos().into();
        reply["rootInfo"] = self.root_info();
        for (name, prediction) in [("policy", self.report.prediction.as_deref()), ("humanPolicy", self.human)]
        {
            if let Some(prediction) = prediction.filter(|_| self.query.wants_policy) {
                let moves = self.size().points().map(Move::Play).chain([Move::Pass]);
                reply[name] = moves.map(|mv| prior(prediction, mv)).collect();
            }
        }
        reply
    }

    fn size(&self) -> Size {
        self.game.size()
    }

    fn reporter(&self) -> Reporter<'_> {
        Reporter {
            report: self.report,
            size: self.size(),
            viewer: self.query.settings.viewer.unwrap_or(self.report.color),
            extras: self.query.extras,
            longest_line: self.query.settings.longest_line + 1,
        }
    }

    fn spell(&self, fields: Fields) -> Value {
        let value = |field| match field {
            Field::Count(count) => Value::from(count),
            Field::Share(figure) | Field::Points(figure) | Field::Weight(figure) => number(figure),
            Field::Prior(prior) => rounded(prior, 9).into(),
            Field::Move(mv) => self.size().vertex(mv).into(),
            Field::Line(moves) => moves.into_iter().map(|mv| self.size().vertex(mv)).collect(),
            Field::Counts(counts) => counts.into(),
            Field::Map(map) => map.into_iter().map(|figure| rounded(figure, 4)).collect(),
        };
        fields.into_iter().map(|(name, field)| (name, value(field))).collect()
    }

    fn move_infos(&self) -> Vec<Value> {
        let mut infos = Vec::new();
        for candidate in self.report.candidates.iter().filter(|candidate| candidate.visits > 0) {
            for image in self.report.with_images(self.size(), candidate) {
                let mut info = self.move_info(infos.len(), &image);
                if image.mv != candidate.mv {
                    info["isSymmetryOf"] = self.size().vertex(candidate.mv).into();
                }
                infos.push(info);
            }
        }
        infos
    }

    fn move_info(&self, order: usize, candidate: &Candidate) -> Value {
        let mut fields = self.reporter().move_info(order, candidate);
        fields.extend(self.reporter().move_details(candidate));
        fields.push(("edgeWeight", Field::Weight(candidate.edge_weight)));
        fields.push(("playSelectionValue", Field::Weight(candidate.selection_value)));
        let mut info = self.spell(fields);
        if let Some(human) = self.human {
            info["humanPrior"] = prior(human, candidate.mv);
        }
        info
    }

    fn root_info(&self) -> Value {
        let reporter = self.reporter();
        let mut fields = reporter.root_info();
        // KataGo has this for the root only in GTP.
        fields.retain(|field| field.0 != "scoreMean");
        fields.extend(reporter.root_details());
        if let Some(raw) = &self.report.prediction {
            fields.extend([
                ("rawWinrate", Field::Share(reporter.chance(raw.win_rate()))),
                ("rawLead", Field::Points(reporter.signed(raw.lead))),
                ("rawScoreSelfplay", Field::Points(reporter.signed(raw.score))),
                ("rawScoreSelfplayStdev", Field::Points(raw.score_stdev())),
                ("rawNoResultProb", Field::Share(raw.no_result)),
            ]);
        }
        if let Some(human) = self.human {
            let [value_error, score_error, _] = doubts(human);
            fields.extend([
                ("humanWinrate", Field::Share(reporter.chance(human.win_rate()))),
                ("humanScoreMean", Field::Points(reporter.signed(human.score))),
                ("humanScoreStdev", Field::Points(human.score_stdev())),
                ("humanStWrError", value_error),
                ("humanStScoreError", score_error),
            ]);
        }
        let mut info = self.spell(fields);
        info["currentPlayer"] = self.report.color.letter().to_string().into();
        info["symHash"] = self.symmetric_hash().into();
        info
    }

    /// Of the stones, the player to move and a ko, in whichever way the board is turned.
    fn symmetric_hash(&self) -> String {
        let board = self.game.board();
        let mover = self.report.color;
        let ko = board.ko().filter(|ko| ko.0 == mover).map(|ko| ko.1);
        let turned = Symmetry::all().map(|symmetry| {
            let mut cells: Vec<_> = self
                .size()
                .points()
                .map(|point| {
                    (
                        symmetry.apply(self.size(), point),
                        board.cell(point).color().map(Color::letter),
                        ko == Some(point),
                    )
                })
                .collect();
            cells.sort_unstable();
            cells
        });
        let least = turned.min();
        [0, 1]
            .map(|half| {
                format!("{:016X}", BuildHasherDefault::<DefaultHasher>::new().hash_one((half, mover, &least)))
            })
            .concat()
    }
}
