//! The count of a position: the judge's verdict, as the players have corrected it.

use std::sync::{Arc, Mutex};

use super::endgame::EndgameStatus;
use super::estimate::Estimate;
use super::judge::{self, Verdict};
use super::score::Score;
use crate::analyzer::Analyzer;
use crate::go::{Board, ByColor, Color, Count, Game, Outcome, Point, PointSet, Size};
use crate::search::{Limits, MoveCosts};
use crate::system::lock;

/// In mid-game, a point that is owned more surely than this counts as territory.
const LIKELY: f32 = 0.3;
const ESTIMATE_VISITS: u64 = 150;

/// A position, by its size and hash, with its verdict.
type Judged = ((Size, u64), Verdict);

/// Says which stones are dead, and counts. No setting of its analyzer changes what it says.
///
/// ```
/// use hoshi::record::{self, Cursor};
/// use hoshi::{Analyzer, AnalyzerSettings, Scorer};
///
/// let file = std::fs::read("gtp-tests/games/example.sgf")?;
/// let mut cursor = Cursor::new(record::read(&file).next().unwrap()?);
/// cursor.to_end()?;
///
/// let score = Scorer::new(&Analyzer::new(AnalyzerSettings::default())?).score(cursor.game());
/// assert_eq!(score.outcome.to_string(), "W+16.5");
/// assert_eq!(score.count.dead.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Scorer {
    analyzer: Analyzer,
    /// The last position, which is often asked about again.
    judged: Arc<Mutex<Option<Judged>>>,
}

impl Scorer {
    /// It uses the analyzer's threads, and the built-in network.
    pub fn new(analyzer: &Analyzer) -> Scorer {
        Scorer { analyzer: analyzer.clone(), judged: Arc::default() }
    }

    /// Counts the game as it stands. [`Game::marked_dead`] overrides the judge.
    pub fn score(&self, game: &Game) -> Score {
        let count = self.count(game);
        // Players who have passed or marked stones want a count.
        let is_counting = game.passes().end_game() || game.marked_dead.is_some();
        let is_judged = game.rules.removes_dead_stones();
        let is_estimate = is_judged && !is_counting && self.is_in_mid_game(game);
        Score {
            outcome: if is_estimate {
                self.estimate(game, game.to_move()).outcome(game)
            } else {
                count.outcome(game, game.rules)
            },
            count,
            is_estimate,
            // In mid-game that would be most of them.
            unsure: if is_judged && !is_estimate {
                self.verdict(game.board()).unsure
            } else {
                PointSet::EMPTY
            },
        }
    }

    pub(crate) fn verdict(&self, board: &Board) -> Verdict {
        let position = (board.size(), board.hash());
        let known = lock(&self.judged).clone().filter(|judged| judged.0 == position).map(|judged| judged.1);
        known.unwrap_or_else(|| {
            let verdict = judge::judge(board, &self.analyzer.networks.built_in(), self.analyzer.pool());
            *lock(&self.judged) = Some((position, verdict.clone()));
            verdict
        })
    }

    pub(crate) fn count(&self, game: &Game) -> Count {
        if !game.rules.removes_dead_stones() {
            return Count::new(game, PointSet::EMPTY);
        }
        let verdict = self.verdict(game.board());
        let status = EndgameStatus::new(game, &verdict);
        let mut count = game.marked_dead.map_or(status.count, |dead| Count::new(game, dead));
        if status.is_in_mid_game {
            let likely = |color| verdict.owned(PointSet::all(game.size()), color, LIKELY);
            count.share_out(game, ByColor::from_fn(likely));
        }
        count
    }

    /// Whether so much is open that a count is a guess.
    pub(crate) fn is_in_mid_game(&self, game: &Game) -> bool {
        EndgameStatus::new(game, &self.verdict(game.board())).is_in_mid_game
    }

    /// Where the borders are still open, which is nowhere in a game that can be counted.
    #[cfg(feature = "page")]
    pub(crate) fn open_borders(&self, game: &Game) -> PointSet {
        let verdict = self.verdict(game.board());
        EndgameStatus::new(game, &verdict).gaps(&verdict)
    }

    /// No setting and no earlier search can change it.
    pub(crate) fn estimate(&self, game: &Game, mover: Color) -> Estimate {
        let limits = Limits::visits(ESTIMATE_VISITS);
        Estimate::new(game, &self.analyzer.search_afresh(game, mover, &limits, 0, None))
    }

    /// How the game ended, if it has.
    pub(crate) fn outcome(&self, game: &Game) -> Option<Outcome> {
        match game.resigned {
            Some(loser) => Some(Outcome::Resigned { winner: !loser }),
            None => game.is_over().then(|| self.score(game).outcome),
        }
    }

    /// The dead stones, with the chain at `stone` flipped between dead and alive.
    pub(crate) fn toggled(&self, game: &Game, stone: Point) -> Result<PointSet, &'static str> {
        if game.board().cell(stone).color().is_none() {
            return Err("there is no stone on that point");
        }
        if !game.rules.removes_dead_stones() {
            return Err("every stone is alive under Tromp-Taylor rules");
        }
        let dead = self.count(game).dead;
        let chain = game.board().chain(stone).collect();
        Ok(if dead.contains(stone) { dead - chain } else { dead | chain })
    }

    /// How far `game` is from its end, and what that makes `color`'s moves cost under the rules of `searched`.
    /// A glance will do, unless it `is_final`: a pass would end the game, which is worth the judge's time.
    pub(crate) fn endgame(
        &self,
        game: &Game,
        searched: &Game,
        color: Color,
        is_final: bool,
    ) -> (EndgameStatus, MoveCosts) {
        let mut verdict = match is_final {
            true => self.verdict(game.board()),
            false => judge::glance(game, color, &self.analyzer.networks.built_in()),
        };
        verdict.dead = game.marked_dead.unwrap_or(verdict.dead);
        let status = EndgameStatus::new(game, &verdict);
        let small = self.analyzer.settings().params.ending_cost;
        let costs = if is_final {
            status.final_costs(searched, color, small)
        } else {
            status.costs(searched, color, small)
        };
        (status, costs)
    }
}
