//! Turns a proof into lines that a person can follow: natural moves that work, against the toughest resistance.

use super::solution::Variation;
use crate::go::{Color, Move, Point};
use crate::tactics::{Advisor, Effort, Options, PASS, Position, Prover};

const LONGEST_LINE: usize = 13;
/// Resistance that is refuted in fewer positions than this is not worth showing.
const LEAST_WORK: u32 = 4;

pub struct Lines<'a> {
    pub prover: &'a mut Prover,
    pub advisor: Advisor,
    /// For each position that the proof has passed over.
    pub effort: Effort<'a>,
}

#[derive(Clone, Default)]
pub struct Line {
    pub moves: Vec<Move>,
    /// The player who takes a ko at its end.
    pub takes_ko: Option<Color>,
}

impl Line {
    pub fn variation(self, is_right: bool) -> Variation {
        Variation { moves: self.moves, is_right, ends_in_ko: self.takes_ko.is_some() }
    }
}

impl Lines<'_> {
    /// The legal moves with their priors' logarithms and the positions after them, the most natural first.
    pub fn natural_moves(&mut self, position: &Position) -> Vec<(Point, f32, Position)> {
        let arena = &self.prover.arena;
        let advice = (self.advisor)(arena, position);
        let choices = Options::new(arena, position).choices.into_iter();
        let playable = choices.filter(|choice| choice.index != PASS && position.ko >> choice.index & 1 == 0);
        let mut moves: Vec<_> =
            playable.map(|it| (arena.point(it.index), advice[it.index], it.played.next)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// The losing player's moves, the most testing first.
    pub fn resistance(&mut self, position: &Position) -> Vec<(Point, Position)> {
        let mut moves = self.natural_moves(position);
        let work = |next: &Position| self.prover.entry(next).work;
        moves.retain(|(_, _, next)| work(next) >= LEAST_WORK && self.prover.entry(next).proof == 0);
        let merit = |(_, prior, next): &(Point, f32, Position)| prior + 0.5 * (work(next) as f32).ln();
        moves.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        moves.into_iter().map(|(point, _, next)| (point, next)).collect()
    }

    /// The most natural move that is quickly seen to work, or else the proof's own.
    fn answer(&mut self, position: &Position) -> Option<(Point, Position)> {
        let moves = self.natural_moves(position);
        self.prover.wins(position, self.effort).filter(|&wins| wins)?;
        let glance = Effort { positions: self.effort.positions / 8, ..self.effort };
        let mut candidates = moves.into_iter().enumerate();
        let works = |(rank, (_, _, next)): &(usize, (Point, f32, Position))| {
            let is_worth_a_look = *rank < 2 || self.prover.entry(next).disproof == 0;
            is_worth_a_look && self.prover.wins(next, glance) == Some(false)
        };
        candidates.find(works).map(|(_, (point, _, next))| (point, next))
    }

    /// A move may work only because it is forcing, and the key move can follow. Its line then has that move, and not
    /// the other way round.
    pub fn put_key_move_first(
        &mut self,
        moves: &mut [Move],
        natural: &[(Point, f32, Position)],
        mover: Color,
        is_ko: bool,
    ) {
        let mut line_of = |mv: Move| -> Vec<Move> {
            let start = natural.iter().find(|it| Some(it.0) == mv.point());
            start.map_or(Vec::new(), |(point, _, next)| self.play_out(&[*point], *next, mover, is_ko).moves)
        };
        for _ in 1..moves.len().min(3) {
            let first = moves[0];
            let follow_ups = line_of(first).into_iter().skip(2).step_by(2).take(if is_ko { 2 } else { 1 });
            let mut places = follow_ups.filter_map(|mv| moves.iter().position(|&other| other == mv));
            // Before a ko a forcing move wastes a threat, so it is enough that the mover can do without it.
            let needs_first = |line: Vec<Move>| {
                line.into_iter()
                    .step_by(if is_ko { 2 } else { 1 })
                    .take(if is_ko { 3 } else { LONGEST_LINE })
                    .any(|mv| mv == first)
            };
            match places.find(|&place| !needs_first(line_of(moves[place]))) {
                Some(place) => moves[..=place].rotate_right(1),
                None => return,
            }
        }
    }

    /// Plays on after these moves, which have led to `position`. It ends with a move of `winner`'s or with the taking of a ko.
    pub fn play_out(
        &mut self,
        moves: &[Point],
        mut position: Position,
        winner: Color,
        ends_at_ko: bool,
    ) -> Line {
        let mut line = Line { moves: moves.iter().copied().map(Move::Play).collect(), takes_ko: None };
        while line.moves.len() < LONGEST_LINE && !self.prover.is_decided(&position) {
            if ends_at_ko && position.ko != 0 {
                line.takes_ko = Some(!position.mover);
                return line;
            }
            let step = if position.mover == winner {
                self.answer(&position)
            } else {
                self.resistance(&position).into_iter().next()
            };
            let Some((point, next)) = step else { break };
            line.moves.push(Move::Play(point));
            position = next;
        }
        if position.mover == winner && line.moves.len() > moves.len() {
            line.moves.pop();
        }
        line
    }
}
