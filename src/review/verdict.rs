//! A whole review, and what it says of the players.

use std::ops::Range;

use super::grading::{Assessment, Grade, ReviewedMove};
use super::lessons::Lesson;
use super::position_eval::Evals;
use crate::go::{Color, Outcome, Size};

const WORST_MOVES: usize = 5;
/// The opening and the middle game end when these shares of the board's area have been played.
const PHASES_END: [f32; 2] = [0.14, 0.4];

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
    /// Up to five for each player, the most telling first.
    pub lessons: Vec<Lesson>,
    /// Whether the losses are final, though some reasons may be missing.
    pub(crate) is_graded: bool,
    /// A checksum of the settings with which all of it was made, if they are known.
    pub(crate) settings: Option<u32>,
    pub(super) evals: Evals,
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
