//! What can be proved about life: Benson's pass-alive chains, and the areas that they hold.

use super::board::Board;
use super::color::{ByColor, Color};
use super::point::{Point, Size};
use super::point_set::PointSet;

/// The most points that one stone can reduce to a single eye. Capturing more stones leaves two.
pub const LARGEST_NAKADE: usize = 6;

/// What the tax takes from each group.
pub const TAX: usize = 2;

/// The chains of `color` that cannot be captured even if their owner always passes, and the
/// regions inside them where the opponent cannot live.
pub fn pass_alive(board: &Board, color: Color, allows_suicide: bool) -> PointSet {
    let own = board.stones(color);
    let rest = PointSet::all(board.size()) - own;
    let empty = board.empty_points();
    let inland = rest - own.grown();
    // Where suicide is allowed, the opponent can empty any point that it holds.
    let may_be_empty = if allows_suicide { rest } else { empty };
    // A region that has an empty point away from every chain is an eye for none.
    let mut enclosed = rest - (inland & may_be_empty).flood_into(rest);
    let mut alive = own;
    loop {
        let two_eyed = chains_with_two_eyes(board, color, enclosed, may_be_empty).flood_into(alive);
        if two_eyed.is_empty() {
            return PointSet::EMPTY;
        }
        if two_eyed == alive {
            break;
        }
        alive = two_eyed;
        enclosed -= (own - alive).flood_into(enclosed);
    }
    let bordered_by_alive = rest - (own - alive).flood_into(rest);
    let is_safe = |region: &PointSet| (*region & inland).len() <= 1 || (*region - empty).is_empty();
    bordered_by_alive.regions().filter(is_safe).fold(alive, |safe, region| safe | region)
}

/// The heads of chains that have, in two regions or more, every empty point as a liberty.
fn chains_with_two_eyes(board: &Board, color: Color, enclosed: PointSet, empty: PointSet) -> PointSet {
    let mut one_eye = PointSet::EMPTY;
    let mut two_eyes = PointSet::EMPTY;
    let heads_at = |point: Point| point.neighbors().map(|p| board.head(p));
    for region in enclosed.regions() {
        let space = region & empty;
        let Some(first) = space.first() else { continue };
        let served: PointSet = heads_at(first)
            .into_iter()
            .filter(|&head| board.cell(head) == color.into())
            .filter(|head| space.iter().all(|point| heads_at(point).contains(head)))
            .collect();
        two_eyes |= one_eye & served;
        one_eye |= served;
    }
    two_eyes
}

/// The empty points that reach stones of one colour only.
pub fn surrounded(stones: ByColor<PointSet>, empty: PointSet) -> ByColor<PointSet> {
    let reach = ByColor::from_fn(|color| stones[color].flood_into(empty));
    ByColor::from_fn(|color| reach[color] - reach[!color])
}

/// Each player's stones and surrounded points, with every stone taken to be alive.
pub fn counted_as_it_stands(board: &Board) -> ByColor<PointSet> {
    let stones = ByColor::from_fn(|color| board.stones(color));
    let surrounded = surrounded(stones, board.empty_points());
    ByColor::from_fn(|color| stones[color] | surrounded[color])
}

/// Each player's stones and surrounded points, with only the provably dead stones removed.
pub fn area(board: &Board, allows_suicide: bool) -> ByColor<PointSet> {
    let rule_state = counted_as_it_stands(board);
    let safe = ByColor::from_fn(|color| pass_alive(board, color, allows_suicide));
    ByColor::from_fn(|color| safe[color] | (rule_state[color] - safe[!color]))
}

/// The `area` less the empty points of groups that are in atari or touch a neutral point, and how many other groups
/// there are. That is how KataGo tells a seki in a game that has been played out.
pub fn without_seki(board: &Board, area: ByColor<PointSet>) -> (ByColor<PointSet>, ByColor<usize>) {
    let neutral = board.empty_points() - area[Color::Black] - area[Color::White];
    let independent = ByColor::from_fn(|color| {
        let own = area[color] & board.stones(color);
        let in_atari: PointSet = own.iter().filter(|&stone| board.liberties(stone).count() == 1).collect();
        area[color] - ((neutral.grown() & area[color]) | in_atari).flood_into(area[color])
    });
    let spared = ByColor::from_fn(|color| independent[color] | (area[color] & board.stones(color)));
    (spared, ByColor::from_fn(|color| independent[color].regions().count()))
}

/// For each point in reading order: 1 in Black's area, -1 in White's, and else 0.
pub fn owners(area: &ByColor<PointSet>, size: Size) -> impl Iterator<Item = f32> {
    size.points().map(|point| {
        f32::from(area[Color::Black].contains(point)) - f32::from(area[Color::White].contains(point))
    })
}

/// By how many points Black's area is larger than White's.
pub fn black_lead(area: &ByColor<PointSet>) -> f32 {
    area[Color::Black].len() as f32 - area[Color::White].len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::Diagram;

    #[test]
    fn two_eyes_are_pass_alive_and_hold_the_stones_inside() {
        let board = Diagram::parse(".X.OX  XXXXX  OOOOO  .....  .....").board;
        assert_eq!(pass_alive(&board, Color::Black, false).len(), 10);
        assert!(pass_alive(&board, Color::White, false).is_empty());
        assert_eq!(area(&board, false)[Color::White].len(), 15);
    }

    #[test]
    fn a_false_eye_is_not_enough() {
        let board = Diagram::parse(".X.XO  XXXO.  OOOO.  .....  .....").board;
        assert!(pass_alive(&board, Color::Black, false).is_empty());
    }
}
