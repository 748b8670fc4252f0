//! The board at a glance: which stones are out in the open, and where the problems are.

use super::question::Question;
use crate::go::{Board, ByColor, Color, Game, Komi, PointMap, PointSet, Rules};
use crate::network::{Network, Symmetry};

/// Stones with no more empty points than this between them belong to one problem.
const WIDEST_GAP: usize = 3;
/// In a real game, stones whose ownership depends this much on who moves first are in danger.
const IN_DANGER: f32 = 0.4;
/// Stones that are owned this surely are safe.
pub const SAFE: f32 = 0.75;
/// Stones with few liberties that the opponent owns this surely are no wall, though nothing encloses them.
const LOST: f32 = 0.3;
const MOST_PROBLEMS: usize = 8;

pub struct Layout {
    /// As the problem was posed.
    pub game: Game,
    /// Whether the empty part of the board is only the diagram's margin.
    pub is_diagram: bool,
    /// The stones that nothing encloses. In a real game, they are those that the network holds to be safe.
    pub open: PointSet,
    /// The empty space far from all stones.
    margin: PointSet,
    /// Black's, for each player moving first.
    pub ownership: ByColor<PointMap<f32>>,
}

pub fn grown_by(points: PointSet, steps: usize, within: PointSet) -> PointSet {
    (0..steps).fold(points, |reached, _| reached | (reached.grown() & within))
}

/// The whole chains that have some of these points.
pub fn chains_at(board: &Board, points: PointSet) -> PointSet {
    let [black, white] =
        Color::BOTH.map(|color| (points & board.stones(color)).flood_into(board.stones(color)));
    black | white
}

pub fn chains(board: &Board, stones: PointSet) -> impl Iterator<Item = (Color, PointSet)> {
    Color::BOTH
        .into_iter()
        .flat_map(move |color| (stones & board.stones(color)).regions().map(move |chain| (color, chain)))
}

/// Black's ownership by one evaluation.
pub fn glance(game: &Game, mover: Color, network: &Network) -> PointMap<f32> {
    network.backend().black_ownership(game, mover, Symmetry::default())
}

/// With area rules, and a komi that makes it even.
pub fn evened(game: &Game, network: &Network) -> Game {
    let mut game = game.clone();
    game.rules = Rules::Chinese.into();
    let maps = Color::BOTH.map(|mover| glance(&game, mover, network));
    let lead: f32 = game.size().points().map(|point| (maps[0][point] + maps[1][point]) / 2.0).sum();
    game.chosen_komi = Komi::offsetting(lead, game.size());
    game
}

impl Layout {
    pub fn new(posed: &Game, question: &Question, network: &Network) -> Layout {
        let game = evened(posed, network);
        let ownership = ByColor::from_fn(|mover| glance(&game, mover, network));
        let size = game.size();
        let board = game.board();
        let all = PointSet::all(size);
        let far = all - grown_by(board.occupied(), 2, all);
        let margin = far
            .regions()
            .filter(|area| area.len() >= size.lines())
            .fold(PointSet::EMPTY, |margin, area| margin | area);
        let is_diagram = !question.is_real_game && 8 * margin.len() >= size.area();
        let is_open = |&(color, chain): &(Color, PointSet)| {
            let worst = ownership[!color].mean_for(color, chain);
            if is_diagram {
                (worst > -LOST || (chain.grown() & board.empty_points()).len() > 3)
                    && has_road(board, color, chain, margin)
            } else {
                worst > SAFE
            }
        };
        let open = chains(board, board.occupied())
            .filter(is_open)
            .fold(PointSet::EMPTY, |open, chain| open | chain.1);
        Layout { game, is_diagram, open, margin, ownership }
    }

    /// The stones of each separate problem.
    pub fn sites(&self, target: PointSet) -> Vec<PointSet> {
        let board = self.game.board();
        let all = PointSet::all(board.size());
        let near = |stones: PointSet| chains_at(board, grown_by(stones, WIDEST_GAP, all));
        if !target.is_empty() {
            return vec![near(chains_at(board, target))];
        }
        let mut sites: Vec<PointSet> = if self.is_diagram {
            let parts =
                grown_by(board.occupied(), WIDEST_GAP / 2, all).regions().map(|area| area & board.occupied());
            parts
                .filter(|&part| {
                    Color::BOTH.iter().all(|&color| part.overlaps(board.stones(color)))
                        && self.has_trouble(part)
                })
                .collect()
        } else {
            let is_in_danger = |&(color, chain): &(Color, PointSet)| {
                let [best, worst] = [color, !color].map(|first| self.ownership[first].mean_for(color, chain));
                best - worst > IN_DANGER || chain.len() > 2 && best.abs().max(worst.abs()) < SAFE
            };
            let endangered = chains(board, board.occupied())
                .filter(is_in_danger)
                .fold(PointSet::EMPTY, |all, chain| all | chain.1);
            let endangered = if endangered.is_empty() { board.occupied() - self.open } else { endangered };
            grown_by(endangered, 1, all).regions().map(|area| chains_at(board, area.grown())).collect()
        };
        sites.sort_by_key(|&site| std::cmp::Reverse((site - self.open).len()));
        sites.truncate(MOST_PROBLEMS);
        sites
    }

    /// Whether stones are in the open, or are short of liberties and one move from it, as those in a ladder or a net are.
    pub fn can_run(&self, color: Color, stones: PointSet) -> bool {
        let board = self.game.board();
        let liberties = stones.grown() & board.empty_points();
        let is_way_out = |point| {
            board.size().line_of(point) > 2
                && has_road(board, color, stones | PointSet::of(point), self.margin)
        };
        self.is_diagram
            && (self.open.overlaps(stones) || liberties.len() <= 2 && liberties.iter().any(is_way_out))
    }

    fn has_trouble(&self, stones: PointSet) -> bool {
        stones
            .iter()
            .any(|stone| !self.open.contains(stone) || self.game.board().liberties(stone).count() <= 4)
    }
}

/// Whether a chain can walk to the margin, above the first line and keeping clear of the opponent's stones.
fn has_road(board: &Board, color: Color, chain: PointSet, margin: PointSet) -> bool {
    let size = board.size();
    let own = board.stones(color) | chain;
    let foes = board.stones(!color);
    let inland: PointSet = board.empty_points().iter().filter(|&point| size.line_of(point) > 1).collect();
    let beside_foes = foes.grown();
    let around_foes: PointSet = foes.iter().flat_map(|stone| stone.surroundings()).collect();
    let road = own | (inland - around_foes) | ((inland - beside_foes) & own.grown());
    chain.flood_into(road).overlaps(margin)
}
