//! How far a game is from its end: which points are settled, and what that makes moves cost.

use super::judge::Verdict;
use crate::go::{ByColor, Color, Count, Game, Point, PointSet};
use crate::search::MoveCosts;

/// A surrounded point that is owned less surely than this may still be invaded.
const SECURE: f32 = 0.5;
/// A neutral point that is owned more surely than this lies behind an open border.
const NEARLY_TERRITORY: f32 = 0.7;
const WIDE_OPEN: f32 = 0.45;
/// What a pass costs while much is left to do.
const GRAVE_COST: f32 = 0.5;
/// As much as a win is worth beside a loss.
const FORBIDDING_COST: f32 = 2.0;

/// The board as a player who thinks of passing sees it.
#[derive(Clone)]
pub struct EndgameStatus {
    pub count: Count,
    /// Territory that nobody gains by playing in.
    pub settled: PointSet,
    /// Whether borders are still to be closed, or the game has hardly begun.
    pub is_open: bool,
    /// What is surrounded and could still change hands, if that is much.
    doubtful: PointSet,
    /// Whether so much is open that counting only what is enclosed would say little.
    pub is_in_mid_game: bool,
    /// Whether about half of the board is one empty area that both players border on.
    pub is_wide_open: bool,
    /// What each player would own by closing a border.
    behind_border: ByColor<PointSet>,
}

impl EndgameStatus {
    pub fn new(game: &Game, verdict: &Verdict) -> EndgameStatus {
        let count = Count::with_prisoners(game, verdict.dead);
        let unfenced =
            |color: Color, least| verdict.owned(count.neutral - count.living[!color].grown(), color, least);
        let mut settled = count.seki - game.board().occupied();
        for color in Color::BOTH {
            settled |= verdict.owned(count.surrounded[color], color, SECURE);
        }
        let living = count.living[Color::Black] | count.living[Color::White];
        let surrounded = count.surrounded[Color::Black] | count.surrounded[Color::White];
        let size = game.size();
        let is_nearly_empty =
            game.board().occupied().len() < (size.area() / 5).min(2 * size.lines() - 2).max(1);
        let is_undecided = is_nearly_empty || (surrounded - settled).len() > size.area() / 5;
        let is_open = is_nearly_empty
            || Color::BOTH.iter().any(|&color| !unfenced(color, NEARLY_TERRITORY).is_empty())
            || !(count.neutral - living.grown()).is_empty();
        let is_wide_open = is_nearly_empty
            || game.board().empty_points().regions().any(|area| {
                let is_shared =
                    Color::BOTH.iter().all(|&color| area.grown().overlaps(game.board().stones(color)));
                is_shared && area.len() as f32 > WIDE_OPEN * size.area() as f32
            });
        if is_nearly_empty {
            settled = PointSet::EMPTY;
        }
        let doubtful = if is_undecided { surrounded - settled } else { PointSet::EMPTY };
        let behind_border = ByColor::from_fn(|color| unfenced(color, SECURE));
        let open_space =
            count.neutral - (count.living[Color::Black].grown() & count.living[Color::White].grown());
        let is_in_mid_game = is_nearly_empty || is_open && open_space.len() > size.area() / 8;
        EndgameStatus { count, settled, is_open, doubtful, is_in_mid_game, is_wide_open, behind_border }
    }

    /// The points of open areas that are nobody's yet, or that touch the opponent of their likely owner.
    #[cfg(feature = "page")]
    pub fn gaps(&self, verdict: &Verdict) -> PointSet {
        let Count { neutral, living, .. } = self.count;
        let within = |color: Color| verdict.owned(neutral - living[!color].grown(), color, NEARLY_TERRITORY);
        let held = within(Color::Black) | within(Color::White);
        let deep = held | (neutral - (living[Color::Black] | living[Color::White]).grown());
        let open = neutral.regions().filter(|area| self.is_open && area.overlaps(deep));
        open.fold(PointSet::EMPTY, |all, area| all | area) - held
    }

    /// The contested points that `color` can take without going into atari.
    fn worthwhile(&self, game: &Game, color: Color) -> PointSet {
        let points = ((self.count.neutral | self.doubtful) & game.fresh_points(color)).iter();
        points.filter(|&point| game.board().liberties_after::<2>(color, point) == 2).collect()
    }

    /// The points where `color` works towards capturing the opponent's dead stones.
    fn clean_up(&self, game: &Game, color: Color) -> PointSet {
        (self.count.dead & game.board().stones(!color)).grown() & game.fresh_points(color)
    }

    /// Those that count as alive, and can be captured at once.
    fn chains_in_atari(&self, game: &Game) -> impl Iterator<Item = Point> {
        let board = game.board();
        let doubtless = self.count.dead | self.count.seki;
        board.heads().filter(move |&head| !doubtless.contains(head) && board.liberties(head).count() == 1)
    }

    fn has_atari(&self, game: &Game) -> bool {
        self.chains_in_atari(game).next().is_some()
    }

    /// Whether nothing is left on the board that `color` would lose by passing.
    pub fn is_settled_for(&self, game: &Game, color: Color) -> bool {
        self.costs(game, color, GRAVE_COST).pass == 0.0
    }

    /// Keeps `color` out of the opponent's settled territory, but for the last liberties of living chains.
    pub fn forbid_invasions(&self, game: &Game, color: Color, costs: &mut MoveCosts) {
        let board = game.board();
        let in_atari = self.chains_in_atari(game).flat_map(|head| board.chain(head)).collect::<PointSet>();
        for point in ((self.settled & self.count.surrounded[!color]) - in_atari.grown()).iter() {
            costs.points[point] = FORBIDDING_COST;
        }
    }

    /// What the search is to hold against `color`'s moves. Small matters cost `small`.
    pub fn costs(&self, game: &Game, color: Color, small: f32) -> MoveCosts {
        let captures =
            if game.rules.removes_dead_stones() { PointSet::EMPTY } else { self.clean_up(game, color) };
        let can_gain = !self.worthwhile(game, color).is_empty();
        let mut costs = MoveCosts::default();
        for point in (self.settled - captures).iter() {
            costs.points[point] = small;
        }
        if !captures.is_empty() || can_gain && (self.is_in_mid_game || !self.doubtful.is_empty()) {
            costs.pass = GRAVE_COST;
        } else if can_gain && (self.is_open || !game.rules.counts_territory()) || self.has_atari(game) {
            costs.pass = small;
        }
        costs
    }

    /// The same where a pass ends the game. If nothing is left to do, it is then worth just the count.
    pub fn final_costs(&self, game: &Game, color: Color, small: f32) -> MoveCosts {
        let is_finished = !self.is_open && !self.has_atari(game) && game.rules.removes_dead_stones();
        if !is_finished {
            let mut costs = self.costs(game, color, small);
            for point in self.behind_border[color].iter() {
                costs.points[point] = small;
            }
            return costs;
        }
        let lead = self.count.lead(game, game.rules);
        let decided = EndgameStatus { doubtful: PointSet::EMPTY, ..self.clone() };
        let mut costs = MoveCosts { result: Some(lead as f32), ..decided.costs(game, color, small) };
        if lead as f32 * color.sign() < 0.0 {
            // A network that misjudges the count would rather fill its own eyes than accept it.
            let own = self.settled & self.count.surrounded[color];
            for point in own.iter() {
                costs.points[point] = FORBIDDING_COST;
            }
        }
        costs
    }
}
