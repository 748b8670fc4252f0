//! What a review has found, as the page and an annotated record store it. Each finding names the position and the terms that it is about, so
//! none is thrown away when the game changes, and it applies again if the game changes back.

use flate2::Crc;
use serde::{Deserialize, Serialize};

use super::explanation::{Explanation, Kind};
use super::position_eval::{Ending, PositionEval};
use crate::go::{Color, Event, Game, PointSet, Size};
use crate::notation::indices::{Side, index_of_move, indices, indices_of, moves_at, points_at};
use crate::notation::katago_rules;

/// A [`PositionEval`] and its position. Its `key`, `marks` and `network` are the request's own where they are missing.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    events: usize,
    mover: Side,
    depth: u32,
    visits: u32,
    lead: f32,
    win_rate: f32,
    line: Vec<Option<usize>>,
    best: Vec<Option<usize>>,
    #[serde(default)]
    is_judged: bool,
    counted: Option<f32>,
    key: Option<u32>,
    /// The key of the dead stones that it was counted with.
    marks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Reason>,
}

/// An [`Explanation`] of the move that was played there.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reason {
    played: Option<usize>,
    loss: f32,
    kind: Kind,
    stones: Vec<usize>,
    area: Vec<usize>,
    punishment: Vec<Option<usize>>,
    is_proved: bool,
}

impl Reason {
    fn new(size: Size, explanation: &Explanation) -> Reason {
        let Explanation { played, loss, kind, stones, area, is_proved, .. } = *explanation;
        let [stones, area] = [stones, area].map(|points| indices_of(size, points));
        let punishment = indices(size, &explanation.punishment);
        Reason { played: index_of_move(size, played), loss, kind, stones, area, punishment, is_proved }
    }

    fn explanation(&self, size: Size) -> Result<Box<Explanation>, String> {
        Ok(Box::new(Explanation {
            played: moves_at(size, &[self.played])?[0],
            loss: self.loss,
            kind: self.kind,
            stones: points_at(size, &self.stones)?,
            area: points_at(size, &self.area)?,
            punishment: moves_at(size, &self.punishment)?,
            is_proved: self.is_proved,
        }))
    }
}

/// Checksums of a game, which stay the same from release to release.
pub struct Keys {
    size: Size,
    /// Of the terms, and then of each event too.
    positions: Vec<u32>,
    marks: u32,
}

impl Keys {
    pub fn of(game: &Game) -> Keys {
        let size = game.size();
        let list = |points: PointSet| indices_of(size, points);
        let spell = |event: &Event| match event {
            &Event::Move(color, mv) => format!("{color} {}", size.vertex(mv)),
            Event::Setup(it) => {
                format!("{:?}", [it.added[Color::Black], it.added[Color::White], it.cleared].map(list))
            }
        };
        let terms = format!("{size} {} {}", game.komi(), katago_rules::to_short_form(game.rules));
        let add = |sum: &mut Crc, text: String| {
            sum.update(text.as_bytes());
            Some(sum.sum())
        };
        Keys {
            size,
            positions: [terms]
                .into_iter()
                .chain(game.events().iter().map(spell))
                .scan(Crc::new(), add)
                .collect(),
            marks: game
                .marked_dead
                .and_then(|dead| add(&mut Crc::new(), format!("{:?}", list(dead))))
                .unwrap_or(0),
        }
    }
}

impl Finding {
    pub fn new(keys: &Keys, (events, mover): (usize, Color), eval: &PositionEval) -> Finding {
        Finding {
            events,
            mover: mover.into(),
            depth: eval.effort,
            visits: eval.visits,
            lead: eval.lead,
            win_rate: eval.win_rate,
            line: indices(keys.size, &eval.line),
            best: indices(keys.size, &eval.best_moves),
            is_judged: eval.ending != Ending::Unchecked,
            counted: eval.counted(),
            key: keys.positions.get(events).copied(),
            marks: Some(keys.marks),
            network: None,
            why: eval.explanation.as_ref().map(|explanation| Reason::new(keys.size, explanation)),
        }
    }

    #[cfg(feature = "page")]
    pub fn by(self, network: &str) -> Finding {
        Finding { network: Some(network.into()), ..self }
    }

    pub fn position(&self) -> (usize, Color) {
        (self.events, self.mover.into())
    }

    pub fn applies(&self, keys: &Keys) -> bool {
        keys.positions.get(self.events).is_some_and(|&key| self.key.is_none_or(|own| own == key))
    }

    pub fn eval(&self, keys: &Keys) -> Result<PositionEval, String> {
        let Finding { depth: effort, visits, lead, win_rate, counted, .. } = *self;
        let is_finite = lead.is_finite() && counted.is_none_or(f32::is_finite);
        if self.line.is_empty() || !is_finite || !(0.0..=1.0).contains(&win_rate) {
            return Err("The stored review is damaged.".into());
        }
        let is_judged =
            self.is_judged && (counted.is_none() || self.marks.is_none_or(|marks| marks == keys.marks));
        Ok(PositionEval {
            effort,
            visits,
            lead,
            win_rate,
            line: moves_at(keys.size, &self.line)?,
            best_moves: moves_at(keys.size, &self.best)?,
            ending: if is_judged { counted.map_or(Ending::Open, Ending::Counted) } else { Ending::Unchecked },
            explanation: self.why.as_ref().map(|reason| reason.explanation(keys.size)).transpose()?,
        })
    }
}
