//! Lessons for the page. `page/api.js` describes the same shapes.

use serde::Serialize;

use super::host::Host;
use crate::go::Size;
use crate::notation::indices::{Side, index_of_move, indices, indices_of};
use crate::review::{self, Digest, Glance, Kind, Reviewer};
use crate::search::Stop;

const MOST_DIGESTS: usize = 1000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Lesson {
    number: usize,
    numbers: Vec<usize>,
    player: Side,
    point: Option<usize>,
    loss: f32,
    kind: Kind,
    title: &'static str,
    sentences: [String; 2],
    /// Whether the opponent made use of it, as a sentence.
    sequel: Option<String>,
    stones: Vec<usize>,
    area: Vec<usize>,
    line: Vec<Option<usize>>,
    punishment: Vec<Option<usize>>,
}

#[derive(Serialize)]
pub struct Summary {
    sentences: Vec<String>,
    #[serde(flatten)]
    figures: review::Summary,
}

impl Lesson {
    pub fn new(size: Size, lesson: &review::Lesson) -> Lesson {
        Lesson {
            number: lesson.number,
            numbers: lesson.numbers.clone(),
            player: lesson.color.into(),
            point: index_of_move(size, lesson.mv),
            loss: lesson.loss,
            kind: lesson.kind,
            title: lesson.kind.title(),
            sentences: lesson.sentences.clone(),
            sequel: lesson.sequel(),
            stones: indices_of(size, lesson.stones),
            area: indices_of(size, lesson.area),
            line: indices(size, &lesson.line),
            punishment: indices(size, &lesson.punishment),
        }
    }
}

impl Summary {
    pub fn new(digests: Vec<Digest>) -> Result<Summary, String> {
        if digests.len() > MOST_DIGESTS {
            return Err(format!("The page sums up to {MOST_DIGESTS} games."));
        }
        let figures = review::Summary::new(digests);
        Ok(Summary { sentences: figures.sentences(), figures })
    }
}

pub fn reviewer(host: &Host, size: Size, stop: Stop) -> Reviewer {
    let mut reviewer = Reviewer::new(host.analyzer(), Glance::default());
    // The server's time and visits are meant for one move, and would take hours for a whole game.
    reviewer.glance.visits = host.visits().filter(|&visits| visits < reviewer.usual_visits(size));
    reviewer.stop = Some(stop);
    reviewer
}
