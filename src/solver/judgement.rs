//! The network's opinion of a local fight: a search that plays only there, and counts only the points there.

use std::sync::Arc;

use super::layout::{evened, glance};
use super::window::Window;
use crate::analyzer::Analyzer;
use crate::go::{Color, Game, Move, PointMap, PointSet};
use crate::network::{Network, Position, Prediction, Symmetry};
use crate::search::{Limits, MoveSet, Params, Restriction, Searcher};
use crate::system::memory;
use crate::tactics::{Advisor, PASS};

/// The pass stands for every move elsewhere.
const PASS_PRIOR: f32 = 0.01;
/// However sure a policy is, reading gives every move this much of a chance.
const LEAST_PRIOR: f32 = 0.003;
/// A gain of so many points counts as half of a win.
const CLEAR_GAIN: f32 = 12.0;
/// The policy is worth asking for a position once reading it has taken several times as long as an evaluation.
const MULTIPLY_ADDS_PER_POSITION: u64 = 20_000;

pub struct Judge {
    /// It orders the moves of reading, where speed counts for more than strength.
    quick_network: Arc<Network>,
    searcher: Searcher,
    window: Window,
    /// An even game within the window, whose terms all others get.
    terms: Game,
}

/// What a search has found, on the whole board.
pub struct Opinion {
    /// The best first.
    pub moves: Vec<Move>,
    /// As far as it was searched.
    pub line: Vec<Move>,
    /// The points that the best move gains the mover, beside what was expected.
    pub gain: f32,
    /// Whether a ko is taken in that line.
    pub has_ko: bool,
    pub ownership: PointMap<f32>,
}

impl Judge {
    /// For the fight in `area` of this game, as it is seen through `window`.
    pub fn new(
        analyzer: &Analyzer,
        network: &Arc<Network>,
        game: &Game,
        window: Window,
        area: PointSet,
    ) -> Judge {
        let terms = evened(&window.game(game), network);
        let area = window.points(area);
        let owned = move |ownership: &PointMap<f32>| area.iter().map(|point| ownership[point]).sum::<f32>();
        let expected: f32 =
            Color::BOTH.iter().map(|&first| owned(&glance(&terms, first, network)) / 2.0).sum();
        let local = network.adjusted(move |prediction: &mut Prediction, mover: Color| {
            let gain = owned(&prediction.ownership) - mover.sign() * expected;
            prediction.win = 0.5 + 0.5 * gain / (gain.abs() + CLEAR_GAIN);
            prediction.loss = 1.0 - prediction.win;
            prediction.no_result = 0.0;
            prediction.score = gain;
            prediction.score_squared = gain * gain;
            prediction.uncertainty = None;
            prediction.legal = prediction.legal & area;
            let local: f32 = prediction.legal.iter().map(|point| prediction.policy[point]).sum();
            prediction.pass = PASS_PRIOR * local + f32::MIN_POSITIVE;
        });
        // A problem's key move is seldom the natural one.
        let params = Params {
            policy_temperature: 1.3,
            root_policy_temperature: 1.5,
            prunes_symmetries: false,
            ..Params::default()
        };
        let seed = analyzer.settings().seed.unwrap_or_default();
        let bytes = memory::for_search(analyzer.settings().memory_mb) / 8;
        let searcher = Searcher::new(analyzer.pool().clone(), Some(local), params, bytes, seed);
        Judge { quick_network: analyzer.networks.built_in(), searcher, window, terms }
    }

    /// The first move is one of `choices`, if there are any.
    pub fn search(
        &mut self,
        game: &Game,
        mover: Color,
        choices: Option<PointSet>,
        limits: &Limits,
    ) -> Opinion {
        let window = self.window;
        let mut game = window.game(game);
        game.rules = self.terms.rules;
        game.chosen_komi = self.terms.chosen_komi;
        let allowed = choices.map(|points| MoveSet { points: window.points(points), pass: false });
        let restrictions =
            allowed.map(|allowed| Restriction { color: mover, allowed, depth: 1 }).into_iter().collect();
        let report = self.searcher.search(&game, mover, &Limits { restrictions, ..limits.clone() }, None);
        let is_searched =
            |&(index, &(mv, visits)): &(usize, &(Move, u32))| index == 0 || visits > 2 && mv != Move::Pass;
        let line: Vec<Move> =
            report.best().line.iter().enumerate().take_while(is_searched).map(|(_, step)| step.0).collect();
        let mut movers = [mover, !mover].into_iter().cycle();
        let mut takes_ko = |&mv: &Move| {
            movers.next().is_some_and(|color| game.play(color, mv).is_ok()) && game.board().ko().is_some()
        };
        Opinion {
            gain: report.best().details.score,
            has_ko: line.iter().any(&mut takes_ko),
            moves: report.candidates.iter().map(|candidate| window.outward(candidate.mv)).collect(),
            line: line.into_iter().map(|mv| window.outward(mv)).collect(),
            ownership: window.map_outward(report.ownership()),
        }
    }

    /// The positions of reading after which the policy is worth its time.
    pub fn cost(&self) -> u32 {
        (self.quick_network.multiply_adds(self.window.size()) / MULTIPLY_ADDS_PER_POSITION) as u32
    }

    /// The plain policy, for the positions of a fight.
    pub fn advisor(&self) -> Advisor {
        let mut backend = self.quick_network.backend();
        let window = self.window;
        let terms = self.terms.clone();
        Box::new(move |arena, position| {
            let game = window.position(&terms, &arena.board_with(position.stones));
            let prediction = backend.evaluate(&Position::new(&game, position.mover), Symmetry::default());
            let prior = |point| window.inward(point).and_then(|point| prediction.prior(Move::Play(point)));
            let priors: Vec<f32> =
                arena.points(arena.all).iter().map(|point| prior(point).unwrap_or(0.0)).collect();
            let total = priors.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            std::array::from_fn(|index| {
                let prior = if index == PASS {
                    PASS_PRIOR
                } else {
                    priors.get(index).map_or(0.0, |prior| prior / total)
                };
                (prior + LEAST_PRIOR).ln()
            })
        })
    }
}
