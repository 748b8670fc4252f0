//! Which mistakes are worth a lesson. Moves that miss the same point or the same fight are one.

use super::explanation::{Explanation, Kind};
use super::grading::{Assessment, Grade, ReviewedMove};
use super::wording::Wording;
use crate::go::{Color, Game, Move, PointSet};

const MOST_LESSONS: usize = 5;
/// In points, by the second look.
const LEAST_LOSS: f32 = 2.5;
/// The second look must also bear out this share of the loss.
const LEAST_SHARE: f32 = 0.6;
/// For each player. Some turn out to be no mistakes, or the same one.
pub const MOST_EXPLAINED: usize = 8;
/// Better moves that lie near each other are about the same thing if they are no more moves apart than this.
const SAME_FIGHT: usize = 24;

/// A mistake, with its reason.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// The move that shows it best, from 1.
    pub number: usize,
    /// All of the player's moves that it covers, in order.
    pub numbers: Vec<usize>,
    /// Whose mistake it is.
    pub color: Color,
    /// What was played.
    pub mv: Move,
    /// What that move lost, in points.
    pub loss: f32,
    /// What went wrong.
    pub kind: Kind,
    /// What comes of the move, and what the better one does.
    pub sentences: [String; 2],
    /// The stones that change hands, if they are the reason.
    pub stones: PointSet,
    /// Where the points went.
    pub area: PointSet,
    /// The better move, and what should follow it.
    pub line: Vec<Move>,
    /// How the opponent exploits the move.
    pub punishment: Vec<Move>,
    /// Whether the opponent did, if the game went on.
    pub is_punished: Option<bool>,
    /// How many of the game's events come before the move.
    pub(super) events: usize,
}

impl Lesson {
    /// About one move in the position of `before`.
    pub(super) fn new(
        before: &Game,
        color: Color,
        loss: f32,
        line: &[Move],
        explanation: &Explanation,
    ) -> Lesson {
        let wording = Wording { board: before.board(), mover: color, better: line[0], loss, explanation };
        let number = before.moves().count() + 1;
        Lesson {
            number,
            numbers: vec![number],
            color,
            mv: explanation.played,
            loss,
            kind: explanation.kind,
            sentences: [wording.consequence(), wording.remedy() + "."],
            stones: explanation.stones,
            area: explanation.area,
            line: line.to_vec(),
            punishment: explanation.punishment.clone(),
            is_punished: None,
            events: before.events().len(),
        }
    }

    /// Its two sentences.
    pub fn text(&self) -> String {
        self.sentences.join(" ")
    }

    /// The position before the move, in the game that was reviewed.
    pub fn position(&self, game: &Game) -> Game {
        game.up_to(self.events)
    }

    /// The mistake, and then its punishment.
    pub(crate) fn refutation(&self) -> Vec<Move> {
        [self.mv].into_iter().chain(self.punishment.iter().copied()).collect()
    }

    /// Whether the opponent made use of it, and whether it came up again.
    pub(crate) fn sequel(&self) -> Option<String> {
        let verb = self.is_punished.map(|is| if is { "made use of it" } else { "missed the chance" });
        let others: Vec<usize> = self.numbers.iter().copied().filter(|&it| it != self.number).collect();
        let moves = match others[..] {
            [] => None,
            [only] => Some(format!("move {only}")),
            [first, last] => Some(format!("moves {first} and {last}")),
            [first, .., last] => Some(format!("{} other moves, from {first} to {last}", others.len())),
        };
        let sentences = [
            verb.map(|verb| format!("In the game, {} {verb}.", !self.color)),
            moves.map(|moves| format!("The same place mattered at {moves}.")),
        ];
        sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }
}

/// A mistake, and the others that are the same one.
struct Topic<'a> {
    mv: &'a ReviewedMove,
    assessment: &'a Assessment,
    others: Vec<&'a ReviewedMove>,
}

fn better(mv: &ReviewedMove) -> Option<Move> {
    Some(mv.assessment.as_ref()?.line[0])
}

impl Topic<'_> {
    /// A mistake that decided the game counts for up to three times its points.
    fn weight(&self) -> f32 {
        self.assessment.loss * (1.0 + 2.0 * self.assessment.win_rate_lost)
    }

    /// A reason that can be seen on the board teaches more than a larger loss without one.
    fn worth(&self) -> f32 {
        let clarity = match &self.mv.explanation {
            Some(explanation) if explanation.is_proved => 1.5,
            Some(explanation) if explanation.kind.is_exact() => 1.0,
            _ => 0.4,
        };
        self.weight() * clarity
    }

    fn covers(&self, other: &ReviewedMove) -> bool {
        let (stones, area) = self.mv.explanation.as_ref().map(|it| (it.stones, it.area)).unwrap_or_default();
        let own_point: PointSet = self.assessment.line[0].point().into_iter().collect();
        let is_same_point = [self.mv].iter().chain(&self.others).any(|mv| better(mv) == better(other));
        let is_beside =
            better(other).and_then(Move::point).is_some_and(|it| (stones | own_point).grown().contains(it));
        let shares_stakes = other.explanation.as_ref().is_some_and(|it| {
            it.stones.overlaps(stones) || 2 * (it.area & area).len() > it.area.len().max(area.len())
        });
        is_same_point || shares_stakes || is_beside && self.mv.number.abs_diff(other.number) <= SAME_FIGHT
    }

    fn lesson(&self, game: &Game, moves: &[ReviewedMove]) -> Lesson {
        let Topic { mv, assessment, .. } = *self;
        let plain = Explanation::plain(mv.mv, assessment.loss);
        let explanation = mv.explanation.as_ref().unwrap_or(&plain);
        let mut lesson =
            Lesson::new(&game.up_to(mv.events), mv.color, assessment.loss, &assessment.line, explanation);
        lesson.numbers.extend(self.others.iter().map(|other| other.number));
        lesson.numbers.sort_unstable();

        let same_point =
            self.others.iter().filter(|other| better(other) == better(mv)).map(|other| other.number);
        let (first, last) =
            same_point.fold((mv.number, mv.number), |(first, last), it| (first.min(it), last.max(it)));
        let was_open_throughout = moves[first - 1..last].iter().all(|it| Some(it.mv) != better(mv));
        if first < last
            && last - first <= 2 * SAME_FIGHT
            && was_open_throughout
            && assessment.line[0] != Move::Pass
        {
            lesson.sentences[1].pop();
            lesson.sentences[1] += &format!(", and it was urgent from move {first} to {last}.");
        }

        let reply =
            moves.get(mv.number).filter(|reply| reply.color != mv.color && !lesson.punishment.is_empty());
        lesson.is_punished = reply.and_then(|reply| {
            Some(reply.mv == lesson.punishment[0] || reply.assessment.as_ref()?.loss < assessment.loss / 2.0)
        });
        lesson
    }
}

/// Whether a second look has found the move no worse than the other, or not by much.
fn is_cleared(mv: &ReviewedMove, assessment: &Assessment) -> bool {
    // A search cannot see what a count does to a pass.
    mv.mv != Move::Pass
        && mv.explanation.as_ref().is_some_and(|it| it.loss < LEAST_LOSS.max(LEAST_SHARE * assessment.loss))
}

/// A player's mistakes, the weightiest first.
fn topics(moves: &[ReviewedMove], color: Color) -> Vec<Topic<'_>> {
    let mistakes = moves.iter().filter(|mv| mv.color == color).filter_map(|mv| {
        let assessment =
            mv.assessment.as_ref().filter(|it| it.grade >= Grade::Mistake && !is_cleared(mv, it))?;
        Some(Topic { mv, assessment, others: Vec::new() })
    });
    let mut mistakes: Vec<Topic> = mistakes.collect();
    mistakes.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
    let mut topics: Vec<Topic> = Vec::new();
    for mistake in mistakes {
        match topics.iter_mut().find(|topic| topic.covers(mistake.mv)) {
            Some(topic) => topic.others.push(mistake.mv),
            None => topics.push(mistake),
        }
    }
    topics
}

/// The moves that are to be looked into next. What is found there may bring up others.
pub fn unexplained(moves: &[ReviewedMove], color: Color) -> Vec<&ReviewedMove> {
    let explained = moves.iter().filter(|mv| mv.color == color && mv.explanation.is_some()).count();
    let foremost = topics(moves, color).into_iter().take(MOST_LESSONS + 1).map(|topic| topic.mv);
    foremost.filter(|mv| mv.explanation.is_none()).take(MOST_EXPLAINED.saturating_sub(explained)).collect()
}

/// Those of both players, the most telling first. Until a player's mistakes have been looked into, they have no reasons.
pub fn lessons(game: &Game, moves: &[ReviewedMove]) -> Vec<Lesson> {
    let by_worth = |topics: &mut Vec<Topic>| topics.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
    let mut chosen = Vec::new();
    for color in Color::BOTH {
        let is_done = unexplained(moves, color).is_empty();
        let mut own = topics(moves, color);
        own.retain(|topic| topic.mv.explanation.is_some() || !is_done);
        by_worth(&mut own);
        chosen.extend(own.into_iter().take(MOST_LESSONS));
    }
    by_worth(&mut chosen);
    chosen.iter().map(|topic| topic.lesson(game, moves)).collect()
}
