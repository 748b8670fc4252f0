//! The engine's count of the position: the judge's verdict, as the user has corrected it.

use super::Engine;
use super::ending::Survey;
use crate::go::{ByColor, Count, Outcome, Point, PointSet};
use crate::judge::{Verdict, judge};
use crate::locking::lock;

/// In mid-game, a point that is owned more surely than this counts as territory.
const LIKELY: f32 = 0.3;

impl Engine {
    pub(crate) fn verdict(&self) -> Verdict {
        let board = self.record.game.board();
        let position = (board.size(), board.hash());
        let known = lock(&self.judged).clone().filter(|judged| judged.0 == position).map(|judged| judged.1);
        known.unwrap_or_else(|| {
            let verdict = judge(board, &self.analyzer.shelf.built_in(), self.analyzer.pool());
            *lock(&self.judged) = Some((position, verdict.clone()));
            verdict
        })
    }

    pub(crate) fn count(&self) -> Count {
        if !self.game().rules.removes_dead_stones() {
            return Count::new(self.game(), PointSet::EMPTY);
        }
        let verdict = self.verdict();
        let game = self.game();
        let survey = Survey::new(game, &verdict);
        let mut count = self.marked_dead.map_or(survey.count, |dead| Count::new(game, dead));
        if survey.is_in_mid_game {
            let likely = |color| verdict.owned(PointSet::all(game.size()), color, LIKELY);
            count.share_out(game, ByColor::from_fn(likely));
        }
        count
    }

    pub(crate) fn is_in_mid_game(&self) -> bool {
        Survey::new(self.game(), &self.verdict()).is_in_mid_game
    }

    /// Whether the score is a search's estimate. Players who have passed or marked stones want a count.
    pub(crate) fn is_score_estimated(&self) -> bool {
        let is_counting = self.game().passes().end_game() || self.marked_dead.is_some();
        self.game().rules.removes_dead_stones() && !is_counting && self.is_in_mid_game()
    }

    pub(crate) fn score(&self) -> Outcome {
        if self.is_score_estimated() {
            return self.estimate().outcome();
        }
        self.count().outcome(self.game(), self.game().rules)
    }

    /// The stones that the judge could not settle. In mid-game that would be most of them.
    pub(crate) fn unsure_stones(&self) -> PointSet {
        let is_judged = self.game().rules.removes_dead_stones() && !self.is_score_estimated();
        if is_judged { self.verdict().unsure } else { PointSet::EMPTY }
    }

    /// How the game ended, if it has.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.game().resigned {
            Some(loser) => Some(Outcome::Resigned { winner: !loser }),
            None => self.game().is_over().then(|| self.score()),
        }
    }

    /// Overrides the judge until the position changes.
    pub(crate) fn mark_dead(&mut self, stones: PointSet) {
        self.marked_dead = Some(stones & self.game().board().occupied());
        self.changed();
    }

    /// Flips the chain at `stone` between dead and alive.
    pub(crate) fn toggle_dead(&mut self, stone: Point) -> Result<(), &'static str> {
        if self.game().board().cell(stone).color().is_none() {
            return Err("there is no stone on that point");
        }
        if !self.game().rules.removes_dead_stones() {
            return Err("every stone is alive under Tromp-Taylor rules");
        }
        let dead = self.count().dead;
        let chain = self.game().board().chain(stone).collect();
        self.mark_dead(if dead.contains(stone) { dead - chain } else { dead | chain });
        Ok(())
    }
}
