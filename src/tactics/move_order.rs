//! Which moves of a fight are worth reading, and in which order.

use super::target::Target;
use crate::go::life::LARGEST_NAKADE;
use crate::go::{Board, ByColor, Color, Move, Point, PointMap, PointSet};

/// The policy for each player's first move.
pub type Priors = ByColor<PointMap<f32>>;

pub struct MoveOrder<'a> {
    arena: PointSet,
    priors: &'a Priors,
}

impl<'a> MoveOrder<'a> {
    pub fn new(arena: PointSet, priors: &'a Priors) -> MoveOrder<'a> {
        MoveOrder { arena, priors }
    }

    /// The attacker passes only to lift a ko ban.
    pub fn moves(&self, board: &Board, target: Target, mover: Color) -> Vec<Move> {
        let attacks = mover != target.defender;
        let liberties = target.liberties(board);
        let mut counted = PointSet::EMPTY;
        let mut rated: Vec<(f32, Move)> = Vec::new();
        for point in (self.arena & board.empty_points() | liberties)
            .iter()
            .filter(|&point| is_sensible(board, mover, point))
        {
            // In a race only the number of such liberties matters, so one stands for them all.
            if let Some(head) = self.plain_outside_liberty_of(board, mover, point) {
                if counted.contains(head) {
                    continue;
                }
                counted.insert(head);
            }
            let presses = attacks && liberties.contains(point);
            rated.push((
                self.promise(board, mover, point) + if presses { 3.0 } else { 0.0 },
                Move::Play(point),
            ));
        }
        rated.extend((!attacks || board.ko().is_some()).then_some((10.0, Move::Pass)));
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().map(|(_, mv)| mv).collect()
    }

    /// The chain that loses a liberty, if the point touches nothing else but the mover's wall.
    fn plain_outside_liberty_of(&self, board: &Board, mover: Color, point: Point) -> Option<Point> {
        let sides = point.neighbors();
        let is_wall = |side: Point| board.cell(side) == mover.into() && !self.arena.contains(side);
        let mut inside = sides.into_iter().filter(|&side| self.arena.contains(side));
        let head =
            inside.next().filter(|&side| board.cell(side) == (!mover).into()).map(|side| board.head(side))?;
        (sides.into_iter().any(is_wall) && inside.all(|side| board.head(side) == head)).then_some(head)
    }

    /// Captures come first, then safe moves, and among those the middle of a space.
    fn promise(&self, board: &Board, mover: Color, point: Point) -> f32 {
        let captures = point.neighbors().iter().any(|&side| board.has_chain(side, !mover, 1));
        let is_safe = board.liberties_after::<2>(mover, point) == 2;
        20.0 * f32::from(captures)
            + 8.0 * f32::from(is_safe)
            + 2.0 * board.empty_neighbors(point) as f32
            + 6.0 * self.priors[mover][point].sqrt()
    }
}

/// Not in the eye of a single chain, and no sacrifice of more stones than a killing shape has.
fn is_sensible(board: &Board, mover: Color, point: Point) -> bool {
    let sides = point.neighbors();
    let friends =
        sides.iter().filter(|&&side| board.cell(side) == mover.into()).map(|&side| board.head(side));
    let largest = friends.clone().map(|head| board.chain_size(head)).max().unwrap_or(0);
    let captures = sides.iter().any(|&side| board.has_chain(side, !mover, 1));
    let is_enclosed = board.empty_neighbors(point) == 0 && !board.touches(point, !mover);
    let fills_eye = is_enclosed && friends.clone().min() == friends.max();
    let throws_away = largest >= LARGEST_NAKADE && !captures && board.liberties_after::<2>(mover, point) < 2;
    board.is_legal(mover, point) && !fills_eye && !throws_away
}
