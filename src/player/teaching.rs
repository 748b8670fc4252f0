//! Keeping a game close.

use std::time::Duration;

use rand::{Rng, RngExt};

use super::habits::Idea;
use crate::analyzer::Analyzer;
use crate::go::{Game, Move, PointSet};
use crate::search::{Limits, MoveSet, Report, Restriction};

/// A teacher's search, where a rank would give it only a few visits.
pub const TEACHER_VISITS: u64 = 64;
/// A teacher is content with this lead.
const CLOSE_LEAD: f32 = 1.5;
/// It weighs so many natural moves, each with so many visits.
const SLACK_MOVES: usize = 12;
const SLACK_VISITS: u64 = 6;
/// One move gives away no more than this, or it would look like a blunder.
const LARGEST_GIFT: f32 = 8.0;
/// In points: what it is worth that a move is e times as natural.
const WORTH_OF_SHAPE: f32 = 0.4;

/// The natural move that leaves the game closest, and never one that loses it. `limits` say when it must be done.
pub fn give_ground(
    analyzer: &Analyzer,
    game: &Game,
    report: &Report,
    mut ideas: Vec<Idea>,
    limits: &Limits,
    rng: &mut impl Rng,
) -> Move {
    let color = report.color;
    let best = report.best();
    if best.lead <= CLOSE_LEAD {
        return best.mv;
    }
    ideas.sort_by(|a, b| b.1.total_cmp(&a.1));
    let least = (best.lead - LARGEST_GIFT).max(0.0);
    let seed = rng.random();
    let lead_after = |&(point, prior): &Idea| {
        let only =
            Restriction { color, allowed: MoveSet { points: PointSet::of(point), pass: false }, depth: 1 };
        let limits = Limits { visits: Some(SLACK_VISITS), restrictions: vec![only], ..limits.clone() };
        (Move::Play(point), prior, analyzer.search_afresh(game, color, &limits, seed, None).best().lead)
    };
    let in_time = ideas.iter().take(SLACK_MOVES).take_while(|_| limits.has_time_for(Duration::ZERO));
    let sound =
        in_time.map(lead_after).filter(|option| option.2 >= least).chain([(best.mv, best.prior, best.lead)]);
    let fault =
        |&(_, prior, lead): &(Move, f32, f32)| (lead - CLOSE_LEAD).abs() - WORTH_OF_SHAPE * prior.ln();
    sound.min_by(|a, b| fault(a).total_cmp(&fault(b))).map_or(best.mv, |option| option.0)
}
