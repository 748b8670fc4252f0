//! Lessons as questions: a try is judged by search, and a position with few answers becomes a problem.

use super::explanation::Comparison;
use super::grading::Grade;
use super::lessons::Lesson;
use super::plan::EXPLAINING_EFFORT;
use super::position_eval::PositionEval;
use super::reviewer::Reviewer;
use crate::go::{Color, Game, Move, PointSet};
use crate::record::{GameTree, Markup, Property};
use crate::search::{Limits, MoveSet, Report, Restriction};

/// A position with more moves that work is no problem.
const MOST_ANSWERS: usize = 3;

/// How many points a move may lose and still be nearly as good, where the mistake lost `loss`.
fn tolerance(loss: f32) -> f32 {
    (loss / 4.0).clamp(1.5, 4.0)
}

impl Reviewer {
    fn search_alone(&self, game: &Game, color: Color, allowed: MoveSet, effort: u32) -> Report {
        let restrictions = (allowed != MoveSet::ALL).then_some(Restriction { color, allowed, depth: 1 });
        let limits =
            Limits { restrictions: restrictions.into_iter().collect(), ..self.limits(game.size(), effort) };
        self.analyzer.search(self.evaluator.clone(), game, color, &limits, None)
    }

    /// What is wrong with `mv`, if it loses more than `harmless` points against the first move of `line`.
    fn flaw(&self, game: &Game, color: Color, mv: Move, line: &[Move], harmless: f32) -> Option<Lesson> {
        let search = |game: &Game| self.search_alone(game, !color, MoveSet::ALL, EXPLAINING_EFFORT);
        let comparison = (mv != line[0]).then(|| Comparison::new(game, color, [line[0], mv], search))?;
        let loss = comparison.loss;
        (loss > harmless).then(|| Lesson::new(game, color, loss, line, &self.explain(&comparison)))
    }

    /// What is wrong with a try at a question whose answer is `better`, and whose mistake lost `loss`.
    #[cfg(feature = "page")]
    pub(crate) fn judge_try(
        &self,
        game: &Game,
        color: Color,
        mv: Move,
        better: Move,
        loss: f32,
    ) -> Option<Lesson> {
        self.flaw(game, color, mv, &[better], tolerance(loss))
    }

    /// Why `mv` would be a blunder, if it would. That takes about a glance for most moves.
    pub fn blunder(&self, game: &Game, color: Color, mv: Move) -> Option<Lesson> {
        let mut after = game.clone();
        after.play(color, mv).ok()?;
        let glance = |game: &Game, color, effort| {
            PositionEval::new(&self.search_alone(game, color, MoveSet::ALL, effort), game.size(), effort)
        };
        let fall = color.sign() * (glance(game, color, 1).lead - glance(&after, !color, 1).lead);
        let best =
            (Grade::of(2.0 * fall) == Grade::Blunder).then(|| glance(game, color, EXPLAINING_EFFORT))?;
        self.flaw(game, color, mv, &best.line, 0.0).filter(|lesson| Grade::of(lesson.loss) == Grade::Blunder)
    }

    /// All moves that work, the best first, if they are few.
    fn answers(&self, position: &Game, lesson: &Lesson) -> Option<Vec<Move>> {
        let mut answers = vec![lesson.line[0]];
        let mut known = MoveSet::default();
        known.insert(lesson.mv);
        while answers.len() <= MOST_ANSWERS {
            known.insert(answers[answers.len() - 1]);
            let next =
                self.search_alone(position, lesson.color, known.complement(), EXPLAINING_EFFORT).best().mv;
            if known.contains(next)
                || self.flaw(position, lesson.color, next, &lesson.line, tolerance(lesson.loss)).is_some()
            {
                return Some(answers);
            }
            answers.push(next);
        }
        None
    }

    /// A lesson of `game` as a record for problem viewers, unless many moves work or the answer is a pass.
    pub fn problem(&self, game: &Game, lesson: &Lesson) -> Option<GameTree> {
        let position = lesson.position(game);
        lesson.line[0].point()?;
        let answers = self.answers(&position, lesson)?;
        let mut tree = GameTree::of_position(position.board(), lesson.color);
        let last_move = position.last_move().and_then(|(_, mv)| mv.point());
        let root = tree.node_mut(GameTree::ROOT);
        root.add("C", &format!("{} to play, at move {}.", lesson.color, lesson.number));
        root.properties
            .extend(last_move.map(|point| Property::Markup(Markup::Circle, PointSet::of(point).into())));

        for (rank, &answer) in answers.iter().enumerate() {
            // A viewer would insist on each later move of a line too, though others may be as good.
            let id = tree.add_line(GameTree::ROOT, lesson.color, &[answer])[0];
            let remark =
                if rank == 0 { &lesson.sentences[1] } else { "This is about as good as the best move." };
            tree.node_mut(id).add("C", &format!("Correct (RIGHT). {remark}"));
        }
        let nodes = tree.add_line(GameTree::ROOT, lesson.color, &lesson.refutation());
        tree.node_mut(nodes[0]).add("WV", "");
        tree.node_mut(nodes[0]).add("BM", "1");
        tree.node_mut(*nodes.last()?).add("C", &format!("Wrong, as in the game. {}", lesson.sentences[0]));
        Some(tree)
    }
}
