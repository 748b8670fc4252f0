//! A solution in plain sentences.

use super::layout::grown_by;
use super::solution::{Fate, Solution};
use crate::go::{Board, Move, PointSet};
use crate::notation;

impl Solution {
    /// The answer, and then how sure it is. `board` is the problem's.
    pub fn sentences(&self, board: &Board) -> [String; 2] {
        [self.answer(board), self.certainty(board)]
    }

    /// The part of the board that it takes to follow it.
    pub(crate) fn shown(&self, board: &Board) -> PointSet {
        let played: PointSet = self.line.iter().filter_map(|mv| mv.point()).collect();
        let near = grown_by(self.target, 3, PointSet::all(board.size()));
        self.region | played | (near & board.occupied())
    }

    fn answer(&self, board: &Board) -> String {
        let size = board.size();
        let mover = self.to_move;
        let stones = notation::stones(board, self.target);
        let with = self.moves.first().map_or(String::new(), |&mv| format!(" at {}", size.vertex(mv)));
        let is = if self.target.len() == 1 { "is" } else { "are" };
        let mut answer = match self.outcome {
            Fate::Lives => format!("{mover} lives{with}, which saves {stones}."),
            Fate::Kills => format!("{mover} kills {stones} by playing{with}."),
            Fate::Captures => format!("{mover} captures {stones} by playing{with}."),
            Fate::Ko => format!("{mover} makes a ko for {stones} by playing{with}."),
            Fate::Seki if self.moves.is_empty() => {
                format!("{mover} to play: {stones} {is} already alive in seki.")
            }
            Fate::Seki => format!("{mover} makes a seki{with}, in which {stones} {is} alive."),
            Fate::Alive => format!("{mover} to play: {stones} {is} already alive."),
            Fate::Dead => format!("{mover} to play: {stones} {is} already dead."),
        };
        answer.extend(self.takes_ko.map(|color| format!(" {color} takes the ko first.")));
        match self.moves.get(1..) {
            None | Some([]) => {}
            Some(&[other]) => answer += &format!(" {} also works.", size.vertex(other)),
            Some(others) => {
                answer += &format!(" These also work: {}.", notation::moves(size, others.iter().copied()))
            }
        }
        answer
    }

    fn certainty(&self, board: &Board) -> String {
        let Some(corners) = self.region.corners().filter(|_| self.is_proved) else {
            return "This is only likely, and not proved.".into();
        };
        let [first, last] = corners.map(|corner| board.size().vertex(Move::Play(corner)));
        let points = (self.region & board.empty_points()).len();
        let others =
            if self.is_complete || self.moves.is_empty() { "" } else { " Other moves may work too." };
        format!("This is proved, for play on {points} empty points between {first} and {last}.{others}")
    }
}
