//! A review in instalments. The page keeps what has been found, and sends it along for the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::game::PageGame;
use super::host::Host;
use super::lessons::{Lesson, reviewer};
use crate::go::{Color, Size};
use crate::notation::indices::{Side, index_of_move, indices};
use crate::record::Warning;
use crate::review::{Assessment, Digest, Evals, Finding, Keys, ReviewedMove, accuracy, findings_in};
use crate::search::Stop;

const MOST_MOVES: usize = 1000;
/// An instalment is worth about so many glances for each thread.
const GLANCES: usize = 4;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    sgf: Option<String>,
    findings: Vec<Finding>,
    /// What made the findings that do not say.
    network: Option<String>,
    /// Each of these asks for no more searching: for the annotated record, for what the findings say of this
    /// game, and for the review that the record holds.
    annotate: bool,
    pause: bool,
    from_record: bool,
    /// Drops the findings about this game.
    afresh: bool,
    /// Which of several requests at once this is, from 0. Each takes other positions.
    lane: usize,
    /// The name of the network to search with, in place of the best that is here.
    weights: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Instalment {
    findings: Vec<Finding>,
    /// The share of the work that is done, which is 1 only at the end.
    progress: f32,
    /// What made the findings, and with how many visits for a glance. That is 0 if nobody knows.
    network: String,
    visits: u32,
    /// Black's lead after each move that has been looked at.
    leads: Vec<f32>,
    /// Black's, then White's.
    accuracy: [Option<f32>; 2],
    worst: [Vec<Mistake>; 2],
    lessons: Vec<Lesson>,
    /// Whether they have their reasons. A review that was cancelled, or made by an earlier release, may lack them.
    is_explained: bool,
    /// For each player, what a summary of many games needs of this one. The page names the game.
    digests: [Digest; 2],
    annotated: Option<String>,
}

#[derive(Serialize)]
struct Mistake {
    number: usize,
    player: Side,
    point: Option<usize>,
    loss: f32,
    /// The better move, and what should follow it.
    line: Vec<Option<usize>>,
}

impl Request {
    pub fn needs_search(&self) -> bool {
        !(self.annotate || self.pause || self.from_record)
    }

    pub fn answer(mut self, host: &Host, stop: Stop) -> Result<Instalment, String> {
        let chosen = self
            .weights
            .as_ref()
            .filter(|_| self.needs_search())
            .map(|name| host.choosing(name))
            .transpose()?;
        let host = chosen.as_ref().unwrap_or(host);
        let mut board =
            PageGame::open(host, self.sgf.as_ref().ok_or("There is no game to review.")?.as_bytes())?;
        board.recall();
        let game = &board.game().clone();
        let mut tree = board.cursor.into_tree();
        if game.moves().count() > MOST_MOVES {
            return Err(format!(
                "The page reviews up to {MOST_MOVES} moves. `hoshi review` takes longer games."
            ));
        }
        if tree.warnings().contains(&Warning::Abridged) {
            return Err("This record is too large to review.".into());
        }
        let reviewer = reviewer(host, game.size(), stop);
        let searcher = reviewer.network_name();

        let keys = Keys::of(game);
        if self.from_record {
            self.findings.splice(..0, findings_in(&tree, game));
        }
        let (known, mut findings): (Vec<_>, Vec<_>) =
            self.findings.drain(..).partition(|it| it.applies(&keys));
        let known: BTreeMap<_, _> =
            known.into_iter().filter(|_| !self.afresh).map(|it| (it.position(), it)).collect();
        let evals = known.iter().map(|(&position, finding)| Ok((position, finding.eval(&keys)?)));
        let mut evals = evals.collect::<Result<Evals, String>>()?;
        let efforts: BTreeMap<_, _> = evals.iter().map(|(&position, eval)| (position, eval.effort)).collect();
        if self.needs_search() {
            reviewer.go_on(game, &mut evals, GLANCES, self.lane);
        }

        let mut networks = BTreeSet::new();
        for (position, eval) in &evals {
            let old = known.get(position).filter(|_| efforts[position] == eval.effort);
            let network =
                old.and_then(|old| old.network.as_deref().or(self.network.as_deref())).unwrap_or(searcher);
            networks.insert(network);
            findings.push(Finding::new(&keys, *position, eval).by(network));
        }
        let mut review = reviewer.conclude(game, &evals);
        if !networks.is_empty() {
            review.network = Vec::from_iter(networks).join(" and ");
        }
        let worst = |color| {
            review.worst(&[color]).into_iter().map(|(mv, it)| Mistake::new(game.size(), mv, it)).collect()
        };
        let annotated = self.annotate.then(|| {
            review.annotate(&mut tree, game);
            tree.to_string()
        });
        Ok(Instalment {
            findings,
            progress: if review.is_graded && !self.needs_search() { 1.0 } else { review.progress },
            lessons: review.lessons.iter().map(|lesson| Lesson::new(game.size(), lesson)).collect(),
            is_explained: review.progress == 1.0,
            digests: Color::BOTH.map(|color| Digest::new("", &tree, &review, color)),
            visits: review.visits,
            leads: review.moves.iter().map(ReviewedMove::lead).collect(),
            accuracy: Color::BOTH.map(|color| review.mean_losses(color)[0].map(accuracy)),
            worst: Color::BOTH.map(worst),
            annotated,
            network: review.network,
        })
    }
}

impl Mistake {
    fn new(size: Size, mv: &ReviewedMove, assessment: &Assessment) -> Mistake {
        Mistake {
            number: mv.number,
            player: mv.color.into(),
            point: index_of_move(size, mv.mv),
            loss: assessment.loss,
            line: indices(size, &assessment.line),
        }
    }
}
