//! As much of a network's prediction as a search keeps.

use std::sync::Arc;

use super::stats::Means;
use crate::go::{Color, Move, Size};
use crate::network::{Position, Prediction, Uncertainty};
use crate::search::value::Value;

/// The most moves that an abridged evaluation has.
pub const MOST_MOVES: usize = 24;

/// Moves with their priors.
pub type Moves = Arc<[(Move, f32)]>;

/// For each point in reading order, from -127 for White's to 127 for Black's.
#[derive(Clone, Default)]
pub struct Ownership(Arc<[i8]>);

impl Ownership {
    /// From Black's share of each point, between -1 and 1.
    pub fn new(owners: impl Iterator<Item = f32>) -> Ownership {
        Ownership(owners.map(|owner| (owner * 127.0 + 0.5f32.copysign(owner)) as i8).collect())
    }

    /// A finished game that was counted elsewhere has none.
    pub fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn owners(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|&owner| f32::from(owner) / 127.0)
    }
}

#[derive(Clone)]
pub struct Evaluation {
    /// Without a utility, which depends on the search.
    pub means: Means,
    pub uncertainty: Option<Uncertainty>,
    pub ownership: Ownership,
    /// The likeliest first.
    pub moves: Moves,
    /// Whether there are more moves, too unlikely to be kept.
    pub is_abridged: bool,
}

/// What of a position it takes to make sense of its prediction.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    size: Size,
    mover: Color,
    area_komi: f32,
}

impl Viewpoint {
    pub fn of(position: &Position) -> Viewpoint {
        Viewpoint {
            size: position.board().size(),
            mover: position.to_move(),
            area_komi: position.area_komi(),
        }
    }
}

impl Evaluation {
    /// Keeps no more than the `most` likeliest of the moves.
    pub fn new(
        prediction: &Prediction,
        viewpoint: Viewpoint,
        mut moves: Vec<(Move, f32)>,
        most: usize,
    ) -> Evaluation {
        let likelier = |a: &(Move, f32), b: &(Move, f32)| b.1.total_cmp(&a.1);
        let is_abridged = moves.len() > most;
        if is_abridged {
            moves.select_nth_unstable_by(most, likelier);
            moves.truncate(most);
        }
        moves.sort_by(likelier);
        let owners =
            viewpoint.size.points().map(|point| viewpoint.mover.sign() * prediction.ownership[point]);
        Evaluation {
            means: means(prediction, viewpoint),
            uncertainty: prediction.uncertainty,
            ownership: Ownership::new(owners),
            moves: moves.into(),
            is_abridged,
        }
    }
}

fn means(prediction: &Prediction, Viewpoint { size, mover, area_komi }: Viewpoint) -> Means {
    // Networks saw few lopsided games, and their scores drift there where ownership does not.
    let owned: f32 = size.points().map(|point| prediction.ownership[point]).sum();
    let counted = owned - mover.sign() * area_komi;
    let tolerance = 3.0 + size.area() as f32 / 40.0;
    let drift = prediction.lead - prediction.lead.clamp(counted - tolerance, counted + tolerance);
    let Value { win, lead } =
        Value { win: prediction.win_rate(), lead: prediction.lead - drift }.seen_by(mover);
    let score = mover.sign() * prediction.score;
    Means {
        win,
        no_result: prediction.no_result,
        lead,
        score,
        score_squared: score * score + prediction.score_stdev().powi(2),
        ..Means::default()
    }
}
