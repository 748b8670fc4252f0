//! What each move lost.

use strum::Display;

use super::explanation::Explanation;
use super::position_eval::{PositionEval, fall};
use crate::go::{Color, Move};

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// The search's own move.
    Best,
    /// It lost under 1.5 points.
    Good,
    /// Under 3.
    Inaccuracy,
    /// Under 10.
    Mistake,
    /// 10 or more.
    Blunder,
}

impl Grade {
    /// Of a move that is not the best.
    pub(super) fn of(loss: f32) -> Grade {
        match loss {
            ..1.5 => Grade::Good,
            ..3.0 => Grade::Inaccuracy,
            ..10.0 => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }
}

/// What is held for or against a move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// In points, for the mover.
    pub loss: f32,
    /// What that loss amounts to.
    pub grade: Grade,
    /// The best move, and what should follow it. It is never empty.
    pub line: Vec<Move>,
    pub(super) win_rate_lost: f32,
}

impl Assessment {
    /// `ends_game` says that the move is the second of two passes.
    pub(super) fn new(
        color: Color,
        mv: Move,
        [before, after]: [&PositionEval; 2],
        ends_game: bool,
    ) -> Assessment {
        let searched = fall(color, [before, after]);
        let counted =
            before.counted().zip(after.counted()).map(|(before, after)| (before - after) * color.sign());
        let fall = match counted {
            // A search takes the game to go on, and so misses what the count does to a border that is left open.
            Some(counted) if ends_game => counted,
            Some(counted) => counted.min(searched),
            // With so much left open the count is a guess, and may be kinder than the opponent would be.
            None if ends_game => searched.max((before.lead - after.figures().0) * color.sign()),
            None => searched,
        };
        // If the lead falls after the best move, it is the search that was wrong.
        let is_best = before.best_moves.contains(&mv);
        let loss = if is_best { 0.0 } else { (10.0 * fall.max(0.0)).round() / 10.0 };
        let grade = if is_best { Grade::Best } else { Grade::of(loss) };
        let win_rate_lost = ((before.figures().1 - after.figures().1) * color.sign()).max(0.0);
        Assessment { loss, grade, line: before.line.clone(), win_rate_lost }
    }
}

/// One move of a reviewed game.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// From 1.
    pub number: usize,
    /// Who made it.
    pub color: Color,
    /// What was played.
    pub mv: Move,
    /// `None` for a handicap stone that the record gives as a move, and for a pass between such stones.
    pub assessment: Option<Assessment>,
    /// How many of the game's events come before it.
    pub(super) events: usize,
    pub(super) after: PositionEval,
    pub(super) explanation: Option<Explanation>,
}

impl ReviewedMove {
    /// Black's lead after it.
    pub fn lead(&self) -> f32 {
        self.after.figures().0
    }

    /// Black's chance of winning after it.
    pub fn win_rate(&self) -> f32 {
        self.after.figures().1
    }
}
