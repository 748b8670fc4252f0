//! Reads an enclosed fight to its end: can this chain be captured, and stay captured?

use super::fight::Fight;
use super::proof_search::Effort;
use crate::go::Board;
use crate::search::Limits;

const MEMORY: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It survives even if the opponent moves first.
    Lives,
    /// It is captured even if its owner moves first.
    Dies,
    /// It depends on who moves first.
    Unsettled,
    /// Its owner can save it by moving first, and reading ran out on whether that is needed.
    Savable,
    /// Reading ran out.
    Unknown,
}

impl Fight {
    /// Opens no more positions than `budget`. As in the Japanese rules' confirmation, nobody has ko threats.
    pub fn status(&self, board: &Board, budget: usize) -> Status {
        let Some((mut prover, position)) = self.prover(board, MEMORY) else { return Status::Unknown };
        let effort = Effort { positions: budget as u64 / 2, limits: &Limits::default() };
        let can_be_saved = prover.wins(&position, effort);
        if can_be_saved == Some(false) {
            return Status::Dies;
        }
        match (can_be_saved, prover.wins(&position.passed(), effort)) {
            (_, Some(false)) => Status::Lives,
            (Some(_), Some(_)) => Status::Unsettled,
            (Some(_), None) => Status::Savable,
            (None, _) => Status::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::PointSet;
    use crate::go::diagram::Diagram;

    fn status_of_x(rows: &str) -> Status {
        let diagram = Diagram::parse(&format!("{rows}  OOOOOOO  .O.O.O.  OOOOOOO  .O.O.O."));
        Fight::around(&diagram.board, diagram.point('x'), diagram.points("O"), PointSet::EMPTY)
            .unwrap()
            .status(&diagram.board, 20_000)
    }

    #[test]
    fn it_tells_life_from_death_and_both_from_what_is_unsettled() {
        assert_eq!(status_of_x("....xOO  xxxxxOO  OOOOOOO"), Status::Lives);
        assert_eq!(status_of_x("...xOOO  xxxxOOO  OOOOOOO"), Status::Unsettled);
        assert_eq!(status_of_x("..xOOOO  ..xOOOO  xxxOOOO"), Status::Dies);
    }

    #[test]
    fn a_seki_lives_whatever_liberties_lie_outside() {
        assert_eq!(status_of_x(".ooo.xO  xxxxxxO  OO..OOO"), Status::Lives);
    }

    #[test]
    fn bent_four_in_the_corner_dies() {
        assert_eq!(status_of_x("ooo.xOO  .xxxxOO  xxOOOOO"), Status::Dies);
    }
}
