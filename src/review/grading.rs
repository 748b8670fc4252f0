//! What each move lost, and what that says of the players.

use std::ops::Range;

use strum::Display;

use super::position_eval::{PositionEval, fall};
use crate::go::{Color, Move, Outcome, Size};

const WORST_MOVES: usize = 5;
/// The opening and the middle game end when these shares of the board's area have been played.
const PHASES_END: [f32; 2] = [0.14, 0.4];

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
        let grade = match loss {
            _ if is_best => Grade::Best,
            ..1.5 => Grade::Good,
            ..3.0 => Grade::Inaccuracy,
            ..10.0 => Grade::Mistake,
            _ => Grade::Blunder,
        };
        Assessment { loss, grade, line: before.line.clone() }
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
    pub(super) after: PositionEval,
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

/// What a [`Reviewer`](crate::review::Reviewer) has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// That of the board.
    pub size: Size,
    /// The name of the network that searched, or `playouts`.
    pub network: String,
    /// What a glance at a position had, at the median. It is 0 if that is not known.
    pub visits: u32,
    /// The share of the work that is done, from 0 to 1.
    pub progress: f32,
    /// The moves of the main line.
    pub moves: Vec<ReviewedMove>,
    /// The count, if the game ends with two passes.
    pub outcome: Option<Outcome>,
}

/// From 100 for no loss, down by a quarter for each point that the mean move loses.
pub fn accuracy(mean_loss: f32) -> f32 {
    100.0 * 0.75f32.powf(mean_loss)
}

impl Review {
    fn assessed(&self) -> impl Iterator<Item = (&ReviewedMove, &Assessment)> {
        self.moves.iter().filter_map(|mv| Some((mv, mv.assessment.as_ref()?)))
    }

    /// Up to five moves of these players that were worse than good, the worst first.
    pub fn worst(&self, players: &[Color]) -> Vec<(&ReviewedMove, &Assessment)> {
        let mut flawed: Vec<_> = self
            .assessed()
            .filter(|(mv, assessment)| assessment.grade > Grade::Good && players.contains(&mv.color))
            .collect();
        flawed.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        flawed.truncate(WORST_MOVES);
        flawed
    }

    /// In the whole game, the opening, the middle game and the endgame, where the player had a move.
    pub fn mean_losses(&self, color: Color) -> [Option<f32>; 4] {
        let [middle, end] = PHASES_END.map(|share| (share * self.size.area() as f32).ceil() as usize);
        [0..usize::MAX, 0..middle, middle..end, end..usize::MAX].map(|numbers: Range<usize>| {
            let own = self.assessed().filter(|(mv, _)| mv.color == color && numbers.contains(&mv.number));
            let losses: Vec<f32> = own.map(|(_, assessment)| assessment.loss).collect();
            (!losses.is_empty()).then(|| losses.iter().sum::<f32>() / losses.len() as f32)
        })
    }
}
