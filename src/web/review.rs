//! A review in instalments. The page keeps what has been found, and sends it along for the next.

use serde::{Deserialize, Serialize};

use super::host::Host;
use super::points::{Side, index_of_move, point_at};
use crate::go::{Color, Move, Size};
use crate::record::Warning;
use crate::review::{Assessment, Ending, Evals, Glance, PositionEval, ReviewedMove, Reviewer, accuracy};
use crate::search::Stop;

/// Its findings must fit into a request.
const MOST_MOVES: usize = 1000;
/// An instalment is worth about so many glances for each thread.
const GLANCES: usize = 4;

#[derive(Deserialize)]
pub struct Request {
    sgf: String,
    #[serde(default)]
    findings: Vec<Finding>,
    /// Asks for the annotated record, and for no more searching.
    #[serde(default)]
    annotate: bool,
}

/// A [`PositionEval`] and its position. The page stores these.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    events: usize,
    mover: Side,
    depth: u32,
    visits: u32,
    lead: f32,
    win_rate: f32,
    line: Vec<Option<usize>>,
    best: Vec<Option<usize>>,
    #[serde(default)]
    is_judged: bool,
    counted: Option<f32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Instalment {
    findings: Vec<Finding>,
    /// The share of the work that is done, which is 1 only at the end.
    progress: f32,
    network: String,
    /// Black's lead after each move that has been looked at.
    leads: Vec<f32>,
    /// Black's, then White's.
    accuracy: [Option<f32>; 2],
    worst: [Vec<Mistake>; 2],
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

fn indices(size: Size, moves: &[Move]) -> Vec<Option<usize>> {
    moves.iter().map(|&mv| index_of_move(size, mv)).collect()
}

impl Request {
    pub fn needs_search(&self) -> bool {
        !self.annotate
    }

    pub fn answer(self, host: &Host, stop: Stop) -> Result<Instalment, String> {
        let cursor = host.house.open(self.sgf.as_bytes(), None).map_err(|cause| cause.to_string())?;
        let game = &cursor.game().clone();
        let size = game.size();
        if game.moves().count() > MOST_MOVES {
            return Err(format!(
                "The page reviews up to {MOST_MOVES} moves. `hoshi review` takes longer games."
            ));
        }
        if cursor.tree().warnings().contains(&Warning::Abridged) {
            return Err("This record is too large to review.".into());
        }
        let mut evals: Evals =
            self.findings.iter().map(|finding| finding.read(size)).collect::<Result<_, _>>()?;
        let mut reviewer = Reviewer::new(host.analyzer(), Glance::default());
        // The server's time and visits are meant for one move, and would take hours for a whole game.
        reviewer.glance.visits = host.visits().filter(|&visits| visits < reviewer.usual_visits(size));
        reviewer.stop = Some(stop);
        if !self.annotate {
            reviewer.go_on(game, &mut evals, GLANCES);
        }

        let review = reviewer.conclude(game, &evals);
        let worst =
            |color| review.worst(&[color]).into_iter().map(|(mv, it)| Mistake::new(size, mv, it)).collect();
        let annotated = self.annotate.then(|| {
            let mut tree = cursor.into_tree();
            review.annotate(&mut tree, game);
            tree.to_string()
        });
        Ok(Instalment {
            findings: evals.iter().map(|(&position, eval)| Finding::new(size, position, eval)).collect(),
            progress: Reviewer::progress(game, &evals),
            leads: review.moves.iter().map(ReviewedMove::lead).collect(),
            accuracy: Color::BOTH.map(|color| review.mean_losses(color)[0].map(accuracy)),
            worst: Color::BOTH.map(worst),
            annotated,
            network: review.network,
        })
    }
}

impl Finding {
    fn new(size: Size, (events, mover): (usize, Color), eval: &PositionEval) -> Finding {
        Finding {
            events,
            mover: mover.into(),
            depth: eval.effort,
            visits: eval.visits,
            lead: eval.lead,
            win_rate: eval.win_rate,
            line: indices(size, &eval.line),
            best: indices(size, &eval.best_moves),
            is_judged: eval.ending != Ending::Unchecked,
            counted: eval.counted(),
        }
    }

    fn read(&self, size: Size) -> Result<((usize, Color), PositionEval), String> {
        let Finding { depth: effort, visits, lead, win_rate, counted, .. } = *self;
        let moves = |indices: &[Option<usize>]| -> Result<Vec<Move>, String> {
            let mv = |index: &Option<usize>| {
                index.map_or(Ok(Move::Pass), |index| point_at(size, index).map(Move::Play))
            };
            indices.iter().map(mv).collect()
        };
        let is_finite = lead.is_finite() && counted.is_none_or(f32::is_finite);
        if self.line.is_empty() || !is_finite || !(0.0..=1.0).contains(&win_rate) {
            return Err("The stored review is damaged.".into());
        }
        let ending =
            if self.is_judged { counted.map_or(Ending::Open, Ending::Counted) } else { Ending::Unchecked };
        let eval = PositionEval {
            effort,
            visits,
            lead,
            win_rate,
            line: moves(&self.line)?,
            best_moves: moves(&self.best)?,
            ending,
        };
        Ok(((self.events, self.mover.into()), eval))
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
