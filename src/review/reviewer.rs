//! Searches the positions that the plan asks for, several at a time.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::ending;
use super::explanation::{Comparison, Explanation};
use super::lessons::lessons;
use super::plan::{Batch, EXPLAINING_EFFORT, EXPLAINING_WORK, Plan, Work};
use super::position_eval::{Evals, PositionEval, PositionId};
use super::recall;
use super::verdict::Review;
use crate::analyzer::{Analyzer, EvaluatorChoice, Queue, SearchSlot};
use crate::go::{Game, Move, Size};
use crate::record::GameTree;
use crate::scoring::Scorer;
use crate::search::{Limits, MoveCosts, Stop};
use crate::solver::Solver;
use crate::system::lock;

/// Without a time, a fetched network is chosen as for this one.
const USUAL_TIME: Duration = Duration::from_millis(500);
/// By default a glance has as many visits as make so many multiply-adds, within these bounds.
const GLANCE_WORK: u64 = 6_000_000_000;
const GLANCE_VISITS: [u64; 2] = [2, 64];
const GLANCE_PLAYOUTS: u64 = 400;
/// Each move that finishes a game is worth so many glances.
const FINISHING_EFFORT: u32 = 3;

/// What a review spends on its first look at each position. By default that suits the network.
#[derive(Clone, Copy, Debug, Default)]
pub struct Glance {
    /// The most time.
    pub time: Option<Duration>,
    /// The most visits.
    pub visits: Option<u64>,
}

/// Says where games went wrong.
pub struct Reviewer {
    pub(super) analyzer: Analyzer,
    scorer: Scorer,
    pub(super) evaluator: EvaluatorChoice,
    pub(crate) glance: Glance,
    pub(crate) stop: Option<Stop>,
}

impl Reviewer {
    /// It uses the analyzer's threads and networks.
    pub fn new(analyzer: &Analyzer, glance: Glance) -> Reviewer {
        Reviewer {
            analyzer: analyzer.clone(),
            scorer: Scorer::new(analyzer),
            evaluator: analyzer.evaluator_at(glance.time.or(Some(USUAL_TIME))),
            glance,
            stop: None,
        }
    }

    /// Tells `progress` the share of the work that is done, from 0 to 1.
    pub fn review(&self, game: &Game, progress: impl Fn(f32) + Sync) -> Review {
        self.resume(game, None, progress)
    }

    /// The same, but nothing is searched again that an `earlier` annotated record has found with the same settings.
    pub fn resume(&self, game: &Game, earlier: Option<&GameTree>, progress: impl Fn(f32) + Sync) -> Review {
        let plan = Plan::new(game);
        let mut evals = earlier.map(|tree| recall::current(tree, game, self.settings())).unwrap_or_default();
        while let Some(batch) = plan.next(&evals) {
            let left = AtomicUsize::new(batch.work_left);
            let advance = |work: usize| progress(plan.share_done(left.fetch_sub(work, Relaxed) - work));
            self.work_on(game, batch, &mut evals, &advance);
        }
        Review { settings: Some(self.settings()), ..self.conclude(game, &evals) }
    }

    /// A checksum of what decides a review's findings.
    fn settings(&self) -> u32 {
        let params = self.analyzer.settings().params;
        let text =
            format!("{} {} {:?} {params:?}", env!("CARGO_PKG_VERSION"), self.network_name(), self.glance);
        let mut sum = flate2::Crc::new();
        sum.update(text.as_bytes());
        sum.sum()
    }

    /// Does a little more: about so many glances for each thread, or a position for each. Those in later
    /// lanes leave as much to each of the earlier ones.
    #[cfg(feature = "page")]
    pub(crate) fn go_on(&self, game: &Game, evals: &mut Evals, glances: usize, lane: usize) {
        if let Some(batch) = Plan::new(game).next(evals) {
            let positions = match batch.work {
                Work::Search(effort) => self.analyzer.threads() * glances.div_ceil(effort as usize),
                Work::Count => 1,
                Work::Explain => self.analyzer.threads(),
            };
            // Both sides of a move come together, or the first could clear it of suspicion.
            let share = batch.positions.chunks(positions.next_multiple_of(2)).nth(lane).unwrap_or_default();
            self.work_on(game, Batch { positions: share.into(), ..batch }, evals, &|_| ());
        }
    }

    pub(crate) fn network_name(&self) -> &str {
        self.evaluator.network.as_ref().map_or("playouts", |network| network.name())
    }

    pub(crate) fn conclude(&self, game: &Game, evals: &Evals) -> Review {
        let plan = Plan::new(game);
        let moves = plan.graded(evals);
        let mut glances: Vec<u32> =
            evals.values().map(|eval| eval.visits.div_ceil(eval.effort.max(1))).collect();
        glances.sort_unstable();
        let is_counted = game.passes().end_game() && moves.len() == game.moves().count();
        let next = plan.next(evals);
        let count = moves.last().and_then(|last| last.after.counted()).filter(|_| is_counted);
        Review {
            size: game.size(),
            network: self.network_name().into(),
            visits: glances.get(glances.len() / 2).copied().unwrap_or(0),
            progress: next.as_ref().map_or(1.0, |batch| plan.share_done(batch.work_left)),
            is_graded: next.is_none_or(|batch| matches!(batch.work, Work::Explain)),
            lessons: lessons(game, &moves),
            settings: None,
            evals: evals.clone(),
            moves,
            outcome: count.map(|_| self.scorer.score(game).outcome),
        }
    }

    pub(crate) fn uses_built_in_network(&self) -> bool {
        self.evaluator.network.as_ref().is_some_and(|network| network.is_built_in())
    }

    pub(crate) fn usual_visits(&self, size: Size) -> u64 {
        let affordable = |work: u64| (GLANCE_WORK / work).clamp(GLANCE_VISITS[0], GLANCE_VISITS[1]);
        self.evaluator
            .network
            .as_ref()
            .map_or(GLANCE_PLAYOUTS, |network| affordable(network.multiply_adds(size)))
    }

    /// For a search that starts now.
    pub(super) fn limits(&self, size: Size, effort: u32) -> Limits {
        let Glance { time, visits } = self.glance;
        let visits = visits.or(time.is_none().then(|| self.usual_visits(size)));
        Limits {
            visits: visits.map(|visits| visits.saturating_mul(effort.into())),
            deadline: time.and_then(|time| Instant::now().checked_add(time.saturating_mul(effort))),
            stop: self.stop.clone(),
            ..Limits::default()
        }
    }

    fn work_on(&self, game: &Game, batch: Batch, evals: &mut Evals, advance: &(dyn Fn(usize) + Sync)) {
        match batch.work {
            Work::Search(effort) => {
                evals.extend(self.side_by_side(batch.positions, |(events, mover), slot| {
                    let report =
                        slot.search(&game.up_to(events), mover, &self.limits(game.size(), effort), None);
                    advance(effort as usize);
                    PositionEval::new(&report, game.size(), effort)
                }))
            }
            Work::Explain => {
                let explained = self.side_by_side(batch.positions, |position @ (events, mover), slot| {
                    let before = game.up_to(events);
                    let played = game.events()[events].as_move().map_or(Move::Pass, |(_, mv)| mv);
                    let search = |game: &Game| {
                        slot.search(game, !mover, &self.limits(game.size(), EXPLAINING_EFFORT), None)
                    };
                    let explanation = self.explain(&Comparison::new(
                        &before,
                        mover,
                        [evals[&position].line[0], played],
                        search,
                    ));
                    advance(EXPLAINING_WORK);
                    PositionEval { explanation: Some(explanation.into()), ..evals[&position].clone() }
                });
                evals.extend(explained);
            }
            Work::Count => {
                for position in batch.positions {
                    evals.entry(position).and_modify(|eval| self.count(game, position, eval));
                    advance(1);
                }
            }
        }
    }

    fn side_by_side(
        &self,
        mut positions: Vec<PositionId>,
        work: impl Fn(PositionId, &mut SearchSlot) -> PositionEval + Sync,
    ) -> Evals {
        let queue = Queue::new();
        let evals = Mutex::new(Evals::new());
        // Neighbours find each other's evaluations in the cache.
        positions.sort();
        queue.add(positions.into_iter().map(|position| (0, position)));
        queue.close();
        self.analyzer.work_through(
            &queue,
            self.evaluator.clone(),
            self.analyzer.threads(),
            |position, slot| {
                let eval = work(position, slot);
                lock(&evals).insert(position, eval);
            },
        );
        std::mem::take(&mut lock(&evals))
    }

    pub(super) fn explain(&self, comparison: &Comparison) -> Explanation {
        comparison.explain(&Solver::quick(&self.analyzer), &self.stop)
    }

    fn count(&self, game: &Game, (events, mover): PositionId, eval: &mut PositionEval) {
        let mut earlier = game.up_to(events);
        if earlier.board().hash() == game.board().hash() {
            earlier.marked_dead = game.marked_dead;
        }
        let search = |game: &Game, color, costs: MoveCosts| {
            let limits = Limits { costs: Some(costs.into()), ..self.limits(game.size(), FINISHING_EFFORT) };
            self.analyzer.search(self.evaluator.clone(), game, color, &limits, None)
        };
        ending::count(eval, &self.scorer, &earlier, mover, &search);
    }
}
