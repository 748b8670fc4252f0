//! What keeps happening in one player's games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::explanation::Kind;
use super::verdict::{Review, accuracy};
use crate::go::Color;
use crate::notation::rounded;
use crate::record::{GameResult, GameTree};

/// What a summary needs of one player's side of one game.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Digest {
    /// What the game is known by.
    pub game: String,
    name: Option<String>,
    date: Option<String>,
    has_won: Option<bool>,
    /// As [`Review::mean_losses`].
    losses: [Option<f32>; 4],
    lessons: Vec<Example>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Example {
    /// A summary takes it from the digest.
    pub game: String,
    pub number: usize,
    kind: Kind,
    loss: f32,
    pub text: String,
    /// Whether it names stones, and so can be seen at a glance.
    names_stones: bool,
}

impl Digest {
    pub fn new(game: &str, tree: &GameTree, review: &Review, color: Color) -> Digest {
        let result = tree.result().and_then(|result| GameResult::from_sgf(&result)?.winner());
        let lessons = review.lessons.iter().filter(|lesson| lesson.color == color).map(|lesson| Example {
            game: String::new(),
            number: lesson.number,
            kind: lesson.kind,
            loss: lesson.loss,
            text: lesson.text(),
            names_stones: !lesson.stones.is_empty(),
        });
        Digest {
            game: game.into(),
            name: tree.player(color),
            date: tree.fact("DT"),
            has_won: result.or(review.outcome.and_then(|it| it.winner())).map(|winner| winner == color),
            losses: review.mean_losses(color),
            lessons: lessons.collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    games: usize,
    won: usize,
    lost: usize,
    accuracy: Phases,
    /// The earliest game first.
    over_time: Vec<Sample>,
    /// The costliest first.
    pub kinds: Vec<Habit>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Phases {
    game: Option<f64>,
    opening: Option<f64>,
    middle_game: Option<f64>,
    endgame: Option<f64>,
}

#[derive(Serialize)]
struct Sample {
    game: String,
    date: Option<String>,
    accuracy: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Habit {
    kind: Kind,
    lessons: usize,
    points_per_game: f64,
    /// The three above in words.
    pub heading: String,
    pub example: Example,
}

fn mean(figures: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = figures.fold((0, 0.0), |(count, sum), figure| (count + 1, sum + figure));
    (count > 0).then(|| sum / f64::from(count))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Habit {
    fn new(kind: Kind, examples: &[&Example], games: usize) -> Option<Habit> {
        let points_per_game = rounded(examples.iter().map(|it| it.loss).sum::<f32>() / games as f32, 1);
        let clearest = examples
            .iter()
            .max_by(|a, b| a.names_stones.cmp(&b.names_stones).then(a.loss.total_cmp(&b.loss)))?;
        Some(Habit {
            kind,
            lessons: examples.len(),
            points_per_game,
            heading: format!(
                "{}: {points_per_game:.1} points a game, in {}",
                kind.title(),
                counted(examples.len(), "lesson")
            ),
            example: Example::clone(clearest),
        })
    }
}

impl Summary {
    /// The games are put in the order of their dates, if all have one.
    pub fn new(mut digests: Vec<Digest>) -> Summary {
        for Digest { game, lessons, .. } in &mut digests {
            lessons.iter_mut().for_each(|example| example.game.clone_from(game));
        }
        if digests.iter().all(|digest| digest.date.is_some()) {
            digests.sort_by(|a, b| a.date.cmp(&b.date));
        }
        let [game, opening, middle_game, endgame] = std::array::from_fn(|phase| {
            let loss = mean(digests.iter().filter_map(|digest| digest.losses[phase].map(f64::from)))?;
            Some(rounded(accuracy(loss as f32), 1))
        });
        let mut by_kind: BTreeMap<Kind, Vec<&Example>> = BTreeMap::new();
        for example in digests.iter().flat_map(|digest| &digest.lessons) {
            by_kind.entry(example.kind).or_default().push(example);
        }
        let mut kinds: Vec<Habit> = by_kind
            .iter()
            .filter_map(|(&kind, examples)| Habit::new(kind, examples, digests.len()))
            .collect();
        kinds.sort_by(|a, b| b.points_per_game.total_cmp(&a.points_per_game));
        let sample = |digest: &Digest| {
            let accuracy = rounded(accuracy(digest.losses[0]?), 1);
            Some(Sample { game: digest.game.clone(), date: digest.date.clone(), accuracy })
        };
        let count = |has_won| digests.iter().filter(|digest| digest.has_won == Some(has_won)).count();
        Summary {
            games: digests.len(),
            won: count(true),
            lost: count(false),
            accuracy: Phases { game, opening, middle_game, endgame },
            over_time: digests.iter().filter_map(sample).collect(),
            kinds,
        }
    }

    /// The results, and the accuracy by phase and over time.
    pub fn sentences(&self) -> Vec<String> {
        let Summary { games, won, lost, .. } = *self;
        let others = games - won - lost;
        let rest = if others > 0 { format!(", and {others} with no winner") } else { String::new() };
        let mut sentences = vec![format!("{}: {won} won, {lost} lost{rest}.", counted(games, "game"))];

        let Phases { game, opening, middle_game, endgame } = self.accuracy;
        let phases = [
            (game, "all"),
            (opening, "the opening"),
            (middle_game, "the middle game"),
            (endgame, "the endgame"),
        ];
        let parts: Vec<String> = phases
            .iter()
            .filter_map(|(accuracy, phase)| Some(format!("{:.0}% in {phase}", (*accuracy)?)))
            .collect();
        sentences.extend((!parts.is_empty()).then(|| format!("Accuracy: {}.", parts.join(", "))));

        let (earlier, later) = self.over_time.split_at(self.over_time.len() / 2);
        let [before, since] = [earlier, later].map(|half| mean(half.iter().map(|sample| sample.accuracy)));
        sentences.extend(before.zip(since).map(|(before, since)| {
            format!("Over time: {before:.0}% in the earlier half of the games, and {since:.0}% in the later.")
        }));
        sentences
    }
}
