//! What a search found, in KataGo's fields.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Value, json};

use super::query::Query;
use crate::go::{Color, Game, Move, Size};
use crate::network::{Prediction, Symmetry};
use crate::notation::{self, rounded};
use crate::search::{Candidate, Outlook, Report};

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

fn merge(object: &mut Value, more: Value) {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
}

fn odds(prediction: &Prediction, mv: Move) -> Value {
    let legal = mv.point().map_or(Some(prediction.pass), |point| {
        prediction.legal.contains(point).then(|| prediction.policy[point])
    });
    rounded(legal.unwrap_or(-1.0), 9).into()
}

/// How wrong a network expects its win rate and score to be, and how long the game to stay open.
fn doubts(prediction: &Prediction) -> [Value; 3] {
    let [value, score, time] =
        prediction.uncertainty.map_or([-1.0; 3], |u| [u.value_error, u.score_error, u.variance_time]);
    [value / 2.0, score, time].map(number)
}

impl Reply<'_> {
    pub fn to_json(&self) -> Value {
        let mut reply = json!({ "moveInfos": self.move_infos(), "rootInfo": self.root_info() });
        self.add_maps(&mut reply, self.query.wants.ownership, &self.report.outlook);
        for (name, prediction) in [("policy", self.report.instinct.as_deref()), ("humanPolicy", self.human)] {
            if let Some(prediction) = prediction.filter(|_| self.query.wants.policy) {
                reply[name] = self
                    .size()
                    .points()
                    .map(Move::Play)
                    .chain([Move::Pass])
                    .map(|mv| odds(prediction, mv))
                    .collect();
            }
        }
        reply
    }

    fn size(&self) -> Size {
        self.game.size()
    }

    fn viewer(&self) -> Color {
        self.query.settings.viewer.unwrap_or(self.report.color)
    }

    /// Turns one of the mover's figures into the viewer's.
    fn signed(&self, figure: f32) -> Value {
        number(figure * self.viewer().sign() * self.report.color.sign())
    }

    fn chance(&self, chance: f32) -> Value {
        number(if self.viewer() == self.report.color { chance } else { 1.0 - chance })
    }

    /// What the root and each move have alike.
    fn figures(&self, visits: u32, [win_rate, lead, utility]: [f32; 3], outlook: &Outlook) -> Value {
        json!({
            "visits": visits,
            "weight": f64::from(visits),
            "winrate": self.chance(win_rate),
            "scoreLead": self.signed(lead),
            "scoreSelfplay": self.signed(lead + outlook.surplus * self.report.color.sign()),
            "scoreStdev": number(outlook.lead_stdev),
            "utility": self.signed(utility),
        })
    }

    fn move_infos(&self) -> Vec<Value> {
        let mut infos = Vec::new();
        for candidate in self.report.candidates.iter().filter(|candidate| candidate.visits > 0) {
            for image in self.report.with_images(self.size(), candidate) {
                let mut info = self.move_info(infos.len(), &image);
                if image.mv != candidate.mv {
                    info["isSymmetryOf"] = notation::vertex(self.size(), candidate.mv).into();
                }
                infos.push(info);
            }
        }
        infos
    }

    fn move_info(&self, order: usize, candidate: &Candidate) -> Value {
        let Candidate { mv, visits, win_rate, lead, utility, .. } = *candidate;
        let wants = &self.query.wants;
        let outlook = self.report.outlook_after(candidate);
        let line = || candidate.line.iter().take(self.query.settings.longest_line + 1);
        // The move that would be played has the highest value, though another may have more visits.
        let most_visits = || self.report.candidates.iter().map(|other| other.visits).max().unwrap_or(visits);
        let mut info = json!({
            "move": notation::vertex(self.size(), mv),
            "order": order,
            "edgeVisits": visits,
            "edgeWeight": f64::from(visits),
            "playSelectionValue": f64::from(if order == 0 && visits < most_visits() { most_visits() + 1 } else { visits }),
            "prior": self.report.instinct.as_ref().map(|instinct| odds(instinct, mv)),
            "scoreMean": self.signed(lead),
            "lcb": self.chance(candidate.lower_bound),
            "utilityLcb": self.signed(candidate.utility_bound),
            "pv": line().map(|step| notation::vertex(self.size(), step.0)).collect::<Value>(),
        });
        merge(&mut info, self.figures(visits, [win_rate, lead, utility], outlook));
        for name in ["pvVisits", "pvEdgeVisits"].into_iter().filter(|_| wants.line_visits) {
            info[name] = line().map(|step| step.1).collect();
        }
        if wants.no_result {
            info["noResultValue"] = number(outlook.no_result);
        }
        if let Some(human) = self.human {
            info["humanPrior"] = odds(human, mv);
        }
        self.add_maps(&mut info, wants.moves_ownership, outlook);
        info
    }

    fn root_info(&self) -> Value {
        let Report { visits, win_rate, lead, utility, color, ref outlook, .. } = *self.report;
        let mut info = json!({ "currentPlayer": color.letter(), "symHash": self.symmetric_hash() });
        merge(&mut info, self.figures(visits, [win_rate, lead, utility], outlook));
        if let Some(raw) = &self.report.instinct {
            let [value_error, score_error, time_left] = doubts(raw);
            let fields = json!({
                "rawWinrate": self.chance(raw.win_rate()),
                "rawLead": self.signed(raw.lead),
                "rawScoreSelfplay": self.signed(raw.score),
                "rawScoreSelfplayStdev": number(raw.score_stdev()),
                "rawNoResultProb": number(raw.no_result),
                "rawStWrError": value_error,
                "rawStScoreError": score_error,
                "rawVarTimeLeft": time_left,
            });
            merge(&mut info, fields);
        }
        if let Some(human) = self.human {
            let [value_error, score_error, _] = doubts(human);
            let fields = json!({
                "humanWinrate": self.chance(human.win_rate()),
                "humanScoreMean": self.signed(human.score),
                "humanScoreStdev": number(human.score_stdev()),
                "humanStWrError": value_error,
                "humanStScoreError": score_error,
            });
            merge(&mut info, fields);
        }
        info
    }

    fn add_maps(&self, object: &mut Value, wanted: [bool; 2], outlook: &Outlook) {
        let maps = [
            ("ownership", &outlook.ownership, self.viewer().sign()),
            ("ownershipStdev", &outlook.ownership_stdev, 1.0),
        ];
        for ((name, map, sign), _) in maps.into_iter().zip(wanted).filter(|&(_, wanted)| wanted) {
            object[name] = self.size().points().map(|point| rounded(map[point] * sign, 4)).collect();
        }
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
