//! Solves life and death, from a bare diagram or in a real game.
//!
//! `layout` finds the problems on a board, and `survey` which stones may be at stake in each. `region` bounds the fight
//! for them, `reading` proves what it comes to, and `lines` shows how. Where reading runs out, `judgement` has the
//! network's opinion. `problem` puts these together, and `answer` makes a solution of them.

mod answer;
mod effort;
mod judgement;
mod layout;
mod lines;
mod posing;
mod problem;
mod question;
mod reading;
mod record;
mod region;
#[cfg(feature = "page")]
mod shapes;
mod solution;
mod survey;
#[cfg(test)]
mod tests;
mod window;
mod words;

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

pub(crate) use posing::is_real_game;
pub use posing::pose;
#[cfg(feature = "page")]
pub(crate) use posing::recorded_answer;
pub use question::{Question, Unsolvable};
#[cfg(feature = "page")]
pub(crate) use shapes::{Shape, shapes};
pub use solution::{Fate, Solution, Variation};

use crate::analyzer::Analyzer;
use crate::go::{Color, Game, PointSet};
use crate::network::Network;
use crate::search::Limits;
use layout::Layout;
use problem::Problem;

const USUAL_TIME: Duration = Duration::from_secs(5);

/// Says whether groups live or die, and proves it where it can.
///
/// ```
/// use hoshi::solver::{self, Fate, Solver};
/// use hoshi::{Analyzer, AnalyzerSettings, Color, Limits, record};
///
/// let file = b"(;SZ[9]AW[ah:dh][di]AB[ag:eg][eh][ei])";
/// let (game, mut question) = solver::pose(&record::read(file).next().unwrap()?, None)?;
/// question.to_move = Some(Color::Black);
///
/// let solver = Solver::new(&Analyzer::new(AnalyzerSettings::default())?);
/// let solution = &solver.solve(&game, &question, &Limits::visits(200))?[0];
/// assert!(solution.outcome == Fate::Kills && solution.is_proved);
/// assert_eq!(game.size().vertex(solution.moves[0]), "B1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    analyzer: Analyzer,
    /// Whether it keeps to the built-in network, whose visits cost the least.
    is_quick: bool,
}

impl Solver {
    /// These, or with neither of them five seconds from now.
    pub(crate) fn limits(time: Option<Duration>, visits: Option<u64>) -> Limits {
        let time = time.or(visits.is_none().then_some(USUAL_TIME));
        Limits { visits, ..time.map_or(Limits::default(), Limits::time) }
    }

    /// It uses the analyzer's threads, memory and network.
    pub fn new(analyzer: &Analyzer) -> Solver {
        Solver { analyzer: analyzer.clone(), is_quick: false }
    }

    /// One with the built-in network, for somebody who only wants its proofs.
    pub(crate) fn quick(analyzer: &Analyzer) -> Solver {
        Solver { is_quick: true, ..Solver::new(analyzer) }
    }

    /// An answer for each problem on the board, and for each player who is asked about. They share the limits' time.
    /// A limit on visits bounds each answer's searches, and its reading in proportion.
    pub fn solve(
        &self,
        game: &Game,
        question: &Question,
        limits: &Limits,
    ) -> Result<Vec<Solution>, Unsolvable> {
        let posed = question.position(game)?;
        let network = self.network(limits);
        let layout = Layout::new(&posed, question, &network);
        let sites = layout.sites(question.target);
        let movers = question.to_move.map_or(Color::BOTH.to_vec(), |color| vec![color]);
        let mut solutions = Vec::new();
        for (done, site) in sites.iter().enumerate() {
            let limits = limits.with_share_of_time(1.0 / (sites.len() - done) as f32);
            let problem =
                Problem { analyzer: &self.analyzer, network: &network, layout: &layout, game, question };
            let mut found = problem.solve(*site, &movers, &limits);
            let known: PointSet =
                solutions.iter().fold(PointSet::EMPTY, |all, it: &Solution| all | it.target);
            found.retain(|solution| !solution.target.overlaps(known));
            solutions.extend(found);
        }
        if solutions.is_empty() { Err(Unsolvable::NothingAtStake) } else { Ok(solutions) }
    }

    fn network(&self, limits: &Limits) -> Arc<Network> {
        // The network has only a part of the time.
        let time = limits.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()) / 5);
        let best = (!self.is_quick).then(|| self.analyzer.evaluator_at(time).network);
        best.flatten().unwrap_or_else(|| self.analyzer.networks.built_in())
    }
}
