//! Keeping a game close.
//!
//! A pupil goes on losing points to the end, when there is nothing left to give back. So a teacher gives early what the
//! pupil's moves so far say will be lost later.

use std::time::Duration;

use rand::{Rng, RngExt};

use super::habits::Idea;
use crate::analyzer::Analyzer;
use crate::go::{Color, Event, Game, Move, PointSet};
use crate::search::{Limits, MoveSet, Report, Restriction};

/// A teacher's search, where a rank would give it only a few visits.
pub const TEACHER_VISITS: u64 = 64;
/// A teacher is content with this lead at the end, and never goes further than that below its aim.
const CLOSE_LEAD: f32 = 1.5;
/// It weighs so many natural moves, each with so many visits.
const NATURAL_MOVES: usize = 12;
const SLACK_VISITS: u64 = 6;
/// The points that it pays for a move that is e times as natural.
const SHAPE_POINTS: f32 = 0.4;
/// A pupil often misses a threat, so a move pays for this share of what it threatens.
const THREAT_SHARE: f32 = 0.5;
/// With a lead this far beyond its aim, it weighs twice as many moves.
const FAR_AHEAD: f32 = 8.0;

/// A pupil is judged by so many moves, and no one of them counts for more than so many points.
const JUDGED_MOVES: usize = 12;
const GREATEST_LOSS: f32 = 10.0;
/// Few moves say little, so they are joined by so many imagined ones, which each lose so much.
const PRIOR_LOSS: f32 = 2.0;
const PRIOR_MOVES: f32 = 2.0;
/// Even a good move seems to lose this much to the bare network.
const NOISE_POINTS: f32 = 1.0;
/// The teacher can give back most of a loss when it happens. This share it must give beforehand.
const GIVEN_AHEAD: f32 = 0.3;
/// About this share of the board stays empty.
const EMPTY_AT_END: f32 = 0.2;

pub struct Teacher<'a> {
    pub analyzer: &'a Analyzer,
    pub game: &'a Game,
    /// Of the search for the best move.
    pub report: &'a Report,
    /// They say when it must be done.
    pub limits: &'a Limits,
}

impl Teacher<'_> {
    /// The natural move that leaves the lead nearest to the one that it aims at.
    pub fn give_ground(&self, mut ideas: Vec<Idea>, rng: &mut impl Rng) -> Move {
        let best = self.report.best();
        let seed = rng.random();
        let aim = CLOSE_LEAD - self.expected_gain(seed);
        if best.lead <= aim {
            return best.mv;
        }
        ideas.sort_by(|a, b| b.1.total_cmp(&a.1));
        let color = self.report.color;
        let weigh = |&(point, prior): &Idea| {
            let allowed = MoveSet { points: PointSet::of(point), pass: false };
            let restrictions = vec![Restriction { color, allowed, depth: 1 }];
            let limits = Limits { visits: Some(SLACK_VISITS), restrictions, ..self.limits.clone() };
            let lead = self.analyzer.search_afresh(self.game, color, &limits, seed, None).best().lead;
            (Move::Play(point), prior, lead)
        };
        let count = if best.lead - aim > FAR_AHEAD { 2 * NATURAL_MOVES } else { NATURAL_MOVES };
        let in_time = ideas.iter().take(count).take_while(|_| self.has_time());
        let sound = in_time.map(weigh).filter(|option| option.2 >= aim - CLOSE_LEAD);
        let fault = |(mv, prior, lead): (Move, f32, f32)| {
            let threat = (self.lead_if_unanswered(mv, seed) - lead).max(0.0);
            (mv, (lead - aim).abs() - SHAPE_POINTS * prior.ln() + THREAT_SHARE * threat)
        };
        let options = sound.chain([(best.mv, best.prior, best.lead)]).map(fault);
        options.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(best.mv, |option| option.0)
    }

    fn lead_if_unanswered(&self, mv: Move, seed: u64) -> f32 {
        let mut game = self.game.clone();
        game.apply(Event::Move(self.report.color, mv));
        self.glance(&game, self.report.color, seed)
    }

    /// The mover's lead, by one evaluation.
    fn glance(&self, game: &Game, mover: Color, seed: u64) -> f32 {
        let limits = Limits { visits: Some(1), ..self.limits.clone() };
        self.analyzer.search_afresh(game, mover, &limits, seed, None).lead
    }

    fn has_time(&self) -> bool {
        self.limits.has_time_for(Duration::ZERO)
    }

    /// What the pupil is likely to lose in the rest of the game, beyond what can be given back then.
    fn expected_gain(&self, seed: u64) -> f32 {
        let size = self.game.size();
        let ownership = self.report.ownership();
        let empty = self.game.board().empty_points();
        // A pupil still plays on half of the points that have an owner.
        let open: f32 = empty.iter().map(|point| 1.0 - 0.5 * ownership[point].abs()).sum();
        let moves_left = (open - EMPTY_AT_END * size.area() as f32).max(0.0) / 2.0;
        let loss = (self.pupils_mean_loss(seed).unwrap_or(0.0) - NOISE_POINTS).max(0.0);
        (GIVEN_AHEAD * loss * moves_left).min(2.0 * size.lines() as f32)
    }

    /// `None` before the pupil has moved.
    fn pupils_mean_loss(&self, seed: u64) -> Option<f32> {
        let pupil = !self.report.color;
        let lead = |events: usize, mover: Color| self.glance(&self.game.up_to(events), mover, seed);
        let events = self.game.events().iter().enumerate().rev();
        let own = events.filter(|(_, event)| event.as_move().is_some_and(|(mover, _)| mover == pupil));
        let loss =
            |(index, _)| (lead(index, pupil) + lead(index + 1, !pupil)).clamp(-GREATEST_LOSS, GREATEST_LOSS);
        let losses: Vec<f32> = own.take(JUDGED_MOVES).take_while(|_| self.has_time()).map(loss).collect();
        let total = losses.iter().sum::<f32>() + PRIOR_LOSS * PRIOR_MOVES;
        (!losses.is_empty()).then(|| total / (losses.len() as f32 + PRIOR_MOVES))
    }
}
