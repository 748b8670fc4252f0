//! Playing below full strength, in the way that people do.
//!
//! A weak player does not choose badly among all moves, but looks at only a few: mostly those near the
//! last two, and those that capture or run from atari. Of these the most natural one is played.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::rank::Rank;
use crate::go::{Board, Color, Game, Move, Point, PointSet, Size};
use crate::search::Report;

/// A point within so many steps of a move is near it, and so many times as likely to be looked at.
const NEAR: usize = 3;
const PULL_OF_NEARNESS: f32 = 8.0;
/// The last move began a fight if the moves near it have this share of the priors.
const FIGHT: f32 = 0.6;
/// How much more natural than it is a move may seem. Without this the best ranks would repeat their games.
const WHIM: f32 = 1.6;
/// The lowest rung is for boards up to this area. On a larger one a novice's habits cost more, so the ranks
/// below the next rung go only part of the way down, and stay about a handicap stone apart.
const NOVICE_AREA: f32 = 169.0;

#[derive(Clone, Copy)]
pub struct Habits {
    /// The share of the far moves that are looked at.
    sight: f32,
    /// How surely a move that leaps to the eye is seen.
    alertness: f32,
    /// How often one stone in atari goes unnoticed. More stones are harder to miss.
    blindness: f32,
    /// How natural it seems to take or to save a stone, whether or not that works.
    greed: f32,
    /// The share of moves that are the search's own.
    reading: f32,
}

/// By kyu. The ranks between these lie in proportion.
#[rustfmt::skip]
const LADDER: [(i8, Habits); 7] = [
    (30, Habits { sight: 0.004, alertness: 0.17, blindness: 0.37,  greed: 0.26,  reading: 0.0 }),
    (18, Habits { sight: 0.021, alertness: 0.64, blindness: 0.14,  greed: 0.057, reading: 0.0 }),
    (12, Habits { sight: 0.04,  alertness: 0.88, blindness: 0.052, greed: 0.019, reading: 0.0 }),
    ( 8, Habits { sight: 0.067, alertness: 1.07, blindness: 0.013, greed: 0.004, reading: 0.0 }),
    ( 4, Habits { sight: 0.114, alertness: 1.24, blindness: 0.0,   greed: 0.0,   reading: 0.0 }),
    ( 1, Habits { sight: 0.17,  alertness: 1.36, blindness: 0.0,   greed: 0.0,   reading: 0.08 }),
    (-2, Habits { sight: 0.4,   alertness: 1.6,  blindness: 0.0,   greed: 0.0,   reading: 0.45 }),
];

/// A move that a person might make, with its prior.
pub type Idea = (Point, f32);

impl Habits {
    pub fn of(Rank(kyu): Rank, size: Size) -> Habits {
        let above =
            LADDER[1..].iter().position(|rung| rung.0 <= kyu).expect("the ladder reaches every rank") + 1;
        let [(low_kyu, low), (high_kyu, high)] = [LADDER[above - 1], LADDER[above]];
        let depth = if above == 1 { (NOVICE_AREA / size.area() as f32).min(1.0) } else { 1.0 };
        let share = 1.0 - depth * f32::from(kyu - high_kyu) / f32::from(low_kyu - high_kyu);
        let between = |low: f32, high: f32| low + share * (high - low);
        Habits {
            sight: between(low.sight.ln(), high.sight.ln()).exp(),
            alertness: between(low.alertness, high.alertness),
            blindness: between(low.blindness, high.blindness),
            greed: between(low.greed, high.greed),
            reading: between(low.reading, high.reading),
        }
    }

    /// Enough to know when to pass, and more for those who read.
    pub fn visits(self) -> u64 {
        8 + (24.0 * self.reading) as u64
    }

    /// Picks a move, though never one on `settled` points that the search did not choose itself.
    pub fn choose(self, game: &Game, report: &Report, settled: PointSet, rng: &mut impl Rng) -> Move {
        let board = game.board();
        let color = report.color;
        let Move::Play(best) = report.best().mv else { return Move::Pass };
        let is_opening = board.occupied().len() < game.size().lines() / 2;
        let at_stake = |point| stones_at_stake(board, color, point) as f32;
        if !is_opening && rng.random::<f32>() < self.reading || self.notices(at_stake(best), rng) {
            return Move::Play(best);
        }

        let ideas = ideas(game, report, settled);
        let mut seen = self.look_around(game, color, &ideas, rng);
        let obvious = ideas.iter().filter(|idea| rng.random::<f32>() < self.alertness * idea.1.powi(2));
        seen.extend(obvious);
        for &(point, _) in ideas.iter().filter(|idea| idea.0 != best && self.notices(at_stake(idea.0), rng)) {
            seen.push((point, self.greed * at_stake(point)));
        }
        let felt = seen.into_iter().map(|(point, prior)| (point, prior * rng.random_range(1.0..WHIM)));
        Move::Play(felt.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(best, |idea| idea.0))
    }

    fn notices(self, stones_in_atari: f32, rng: &mut impl Rng) -> bool {
        stones_in_atari > 0.0 && rng.random::<f32>() >= self.blindness.powf(stones_in_atari.sqrt())
    }

    /// In a fight nobody looks elsewhere.
    fn look_around(self, game: &Game, color: Color, ideas: &[Idea], rng: &mut impl Rng) -> Vec<Idea> {
        let is_near = |idea: &Idea, mv: Move| mv.point().is_some_and(|point| point.distance(idea.0) <= NEAR);
        let last = game.last_move().filter(|last| last.0 != color).map_or(Move::Pass, |last| last.1);
        let answers: Vec<Idea> = ideas.iter().copied().filter(|idea| is_near(idea, last)).collect();
        let in_view = if answers.iter().map(|idea| idea.1).sum::<f32>() >= FIGHT { &answers } else { ideas };
        let pull = |idea: &Idea| match game.recent_moves().take(2).any(|(_, mv)| is_near(idea, mv)) {
            true => PULL_OF_NEARNESS,
            false => 1.0,
        };
        let looks = self.sight * in_view.iter().map(pull).sum::<f32>();
        let looks = 1 + (looks + rng.random::<f32>()) as usize;
        in_view.sample_weighted(rng, looks, pull).map_or(Vec::new(), |seen| seen.copied().collect())
    }
}

/// The stones that a move takes, or brings out of atari for the moment.
fn stones_at_stake(board: &Board, color: Color, point: Point) -> usize {
    let escapes = || board.liberties_after::<2>(color, point) == 2;
    let is_at_stake = |&stone: &Point| {
        let in_atari = board.cell(stone).color().filter(|_| board.liberties(stone).count() == 1);
        in_atari.is_some_and(|owner| owner != color || escapes())
    };
    let heads: PointSet =
        point.neighbors().into_iter().filter(is_at_stake).map(|stone| board.head(stone)).collect();
    heads.iter().map(|head| board.chain_size(head)).sum()
}

/// The search's best move, and the others that are not absurd.
pub fn ideas(game: &Game, report: &Report, settled: PointSet) -> Vec<Idea> {
    let board = game.board();
    let color = report.color;
    let is_plausible = |point: Point| {
        let touches_stone = point.neighbors().iter().any(|&p| board.cell(p).color().is_some());
        let is_in_contact = point.surroundings().iter().any(|&p| board.cell(p) == (!color).into());
        let fills_eye = board.empty_neighbors(point) == 0 && !is_in_contact;
        let is_idle_on_edge = board.size().line_of(point) == 1 && !(touches_stone && is_in_contact);
        !settled.contains(point)
            && !fills_eye
            && !is_idle_on_edge
            && board.liberties_after::<2>(color, point) == 2
    };
    let ideas =
        report.candidates.iter().filter_map(|candidate| Some((candidate.mv.point()?, candidate.prior)));
    ideas.filter(|idea| Move::Play(idea.0) == report.best().mv || is_plausible(idea.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sights(lines: usize) -> Vec<f32> {
        Rank::all().map(|rank| Habits::of(rank, Size::new(lines).unwrap()).sight).collect()
    }

    #[test]
    fn each_rank_sees_more_than_the_one_below_on_every_board() {
        assert!((Size::MIN..=Size::MAX).all(|lines| sights(lines).is_sorted_by(|low, high| low < high)));
    }

    #[test]
    fn only_ranks_below_18k_depend_on_the_board() {
        let small = sights(13);
        let large = sights(19);
        assert_eq!((&small, &small[12..]), (&sights(9), &large[12..]));
        assert!(small.iter().zip(&large).take(12).all(|(small, large)| small < large));
    }
}
