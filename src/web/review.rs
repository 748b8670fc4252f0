//! A review in instalments. The page keeps what has been found, and sends it along for the next.

use serde::{Deserialize, Serialize};

use super::points::{Side, index_of_move, point_at};
use super::view::movers;
use crate::engine::Engine;
use crate::go::{Color, Move, Size};
use crate::review::{Look, Looks, ReviewedMove, Reviewer, accuracy, annotated};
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

/// A [`Look`] and its place. The page stores these.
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

    pub fn answer(self, mut engine: Engine, stop: Stop) -> Result<Instalment, String> {
        engine.load_sgf(self.sgf.as_bytes(), None).map_err(|cause| cause.to_string())?;
        let game = engine.game();
        let size = engine.game().size();
        if movers(game).count() > MOST_MOVES {
            return Err(format!(
                "The page reviews up to {MOST_MOVES} moves. `hoshi review` takes longer games."
            ));
        }
        if engine.record().source.tree.0.is_empty() {
            return Err("This record is too large to review.".into());
        }
        let mut looks: Looks =
            self.findings.iter().map(|finding| finding.read(size)).collect::<Result<_, _>>()?;
        let mut reviewer = Reviewer::new(engine.analyzer(), engine.config());
        // The server's time and visits are meant for one move, and would take hours for a whole game.
        let usual = reviewer.usual_visits(size);
        reviewer.time = None;
        reviewer.visits = reviewer.visits.filter(|&visits| visits < usual);
        reviewer.stop = Some(stop);
        if !self.annotate {
            reviewer.go_on(game, &mut looks, GLANCES);
        }

        let review = reviewer.conclude(game, &looks);
        let finding = |(&(events, mover), look): (&(usize, usize), &Look)| Finding {
            events,
            mover: Color::BOTH[mover].into(),
            depth: look.depth,
            visits: look.visits,
            lead: look.lead,
            win_rate: look.win_rate,
            line: indices(size, &look.line),
            best: indices(size, &look.best_moves),
        };
        let worst = |color| review.worst_of(&[color]).into_iter().map(|mv| Mistake::new(size, mv)).collect();
        Ok(Instalment {
            findings: looks.iter().map(finding).collect(),
            progress: Reviewer::progress(game, &looks),
            leads: review.moves.iter().map(|mv| mv.after.lead).collect(),
            accuracy: Color::BOTH.map(|color| review.mean_losses(color)[0].map(accuracy)),
            worst: Color::BOTH.map(worst),
            annotated: self.annotate.then(|| annotated(engine.record(), &review).to_string()),
            network: review.network,
        })
    }
}

impl Finding {
    fn read(&self, size: Size) -> Result<((usize, usize), Look), String> {
        let Finding { depth, visits, lead, win_rate, .. } = *self;
        let moves = |indices: &[Option<usize>]| -> Result<Vec<Move>, String> {
            let mv = |index: &Option<usize>| {
                index.map_or(Ok(Move::Pass), |index| point_at(size, index).map(Move::Play))
            };
            indices.iter().map(mv).collect()
        };
        if self.line.is_empty() || !lead.is_finite() || !(0.0..=1.0).contains(&win_rate) {
            return Err("The stored review is damaged.".into());
        }
        let look =
            Look { depth, visits, lead, win_rate, line: moves(&self.line)?, best_moves: moves(&self.best)? };
        Ok(((self.events, self.mover as usize), look))
    }
}

impl Mistake {
    fn new(size: Size, mv: &ReviewedMove) -> Mistake {
        Mistake {
            number: mv.number,
            player: mv.color.into(),
            point: index_of_move(size, mv.mv),
            loss: mv.loss,
            line: indices(size, &mv.before.line),
        }
    }
}
