//! Puts an answer together, from a proof or else from the network's opinion.

use std::time::Duration;

use super::effort::{FIRST_ROUND, glance, rounds};
use super::judgement::{Judge, Opinion};
use super::lines::Lines;
use super::reading::{FirstMoves, Grade, Reading};
use super::region::Breadth;
use super::solution::{Fate, Solution, Variation};
use super::survey::{Survey, Target};
use crate::go::{Color, Event, Game, Move};
use crate::search::Limits;
use crate::tactics::{Effort, Fight};

/// How many other replies to the best move are shown, and how many wrong first moves.
const OTHER_REPLIES: usize = 2;
const TEMPTING_MOVES: usize = 4;

/// A target whose fight is being read.
pub struct Case {
    pub target: Target,
    /// The widest that has been tried.
    pub breadth: Breadth,
    pub fight: Fight,
    pub reading: Reading,
}

pub struct Answerer<'a> {
    pub judge: &'a mut Judge,
    pub game: &'a Game,
}

impl Answerer<'_> {
    /// By how many points the network thinks that its own `favourite` beats a proved answer. A proof about the wrong
    /// stones gains little, even once its line has been played.
    pub fn shortfall(&mut self, solution: &Solution, favourite: &Opinion, limits: &Limits) -> f32 {
        if solution.line.is_empty() || solution.moves.contains(&favourite.moves[0]) {
            return 0.0;
        }
        let mut game = self.game.clone();
        let mut mover = solution.to_move;
        for &mv in &solution.line {
            game.apply(Event::Move(mover, mv));
            mover = !mover;
        }
        let opinion = self.judge.search(&game, mover, None, &glance(limits, 0.2));
        let gain = if mover == solution.to_move { opinion.gain } else { -opinion.gain };
        // What the proof knows of the target, the network need not believe.
        let believed = opinion.ownership.mean_for(solution.to_move, solution.target);
        favourite.gain - gain - (1.0 - believed) * solution.target.len() as f32
    }

    /// Reads the first moves until all are known, or that has taken much longer than the proof.
    fn first_moves(
        &self,
        reading: &mut Reading,
        grade: Grade,
        favourite: &Opinion,
        limits: &Limits,
    ) -> FirstMoves {
        // The moves that the network likes are the ones that people will ask about.
        let effort = Effort {
            positions: reading.prover.work + 10 * FIRST_ROUND,
            limits: &limits.with_share_of_time(0.6),
        };
        for point in favourite.moves.iter().take(2).filter_map(|mv| mv.point()) {
            reading.read_move(grade, point, effort);
        }
        let enough = 4 * reading.prover.work + 100 * FIRST_ROUND;
        let mut moves = FirstMoves::default();
        for effort in rounds(limits) {
            moves = reading.first_moves(grade, Effort { positions: effort.positions / 4, ..effort });
            if moves.unknown.is_empty() || reading.prover.work > enough {
                break;
            }
        }
        moves
    }

    /// For a case of which something is proved.
    pub fn proved(
        &mut self,
        Case { target, fight, mut reading, .. }: Case,
        favourite: &Opinion,
        limits: &Limits,
    ) -> Solution {
        let mover = reading.start.mover;
        let grade = reading.least;
        let mut first = FirstMoves::default();
        if !reading.is_no_problem() {
            first = self.first_moves(&mut reading, grade, favourite, &limits.with_share_of_time(0.6));
        }
        // While the result itself is in doubt, the network may choose a move that has not been refuted.
        let choices = if reading.is_graded() { first.working } else { first.working | first.unknown };
        let mut moves: Vec<Move> = choices.iter().map(Move::Play).collect();
        if moves.len() > 1 {
            moves = self.judge.search(self.game, mover, Some(choices), &glance(limits, 0.7)).moves;
            let best = moves[0];
            moves.retain(|&mv| {
                mv == best && mv != Move::Pass
                    || mv.point().is_some_and(|point| first.working.contains(point))
            });
            // A move may lie outside what the search sees.
            let unranked: Vec<Move> =
                first.working.iter().map(Move::Play).filter(|mv| !moves.contains(mv)).collect();
            moves.extend(unranked);
        }
        if fight.ample_liberties.is_some() {
            // Of the ways to catch stones in the open, the tightest leaves them the least use.
            moves.sort_by_key(|mv| {
                !mv.point().is_some_and(|point| {
                    fight.target.iter().any(|stone| stone.surroundings().contains(&point))
                })
            });
        }
        // Running out saves stones from a ladder or a net, but it does not prove that a group lives.
        let is_proved =
            reading.is_graded() && (fight.ample_liberties.is_some() || !reading.may_rest_on_running());
        let mut solution = Solution {
            to_move: mover,
            target: fight.target,
            defender: target.defender,
            region: fight.region,
            outcome: reading.fate(grade, reading.is_settled == Some(true)),
            moves,
            line: Vec::new(),
            takes_ko: None,
            is_proved,
            is_complete: first.unknown.is_empty() && is_proved,
            variations: Vec::new(),
        };
        self.add_lines(&mut solution, &mut reading, fight.ample_liberties.is_some(), limits);
        solution
    }

    fn add_lines(
        &self,
        solution: &mut Solution,
        reading: &mut Reading,
        is_in_the_open: bool,
        limits: &Limits,
    ) {
        let mover = solution.to_move;
        let claim = reading.claim(reading.least);
        let has_failed = reading.least == Grade::Failure;
        let is_ko = solution.outcome == Fate::Ko;
        let effort = Effort { positions: 4 * FIRST_ROUND, limits };
        let mut lines = Lines { prover: &mut reading.prover, advisor: self.judge.advisor(), effort };
        if has_failed {
            let best_try = lines.resistance(&claim).into_iter().next();
            solution.line = best_try
                .map_or(Vec::new(), |(point, next)| lines.play_out(&[point], next, !mover, false).moves);
            return;
        }
        let natural = lines.natural_moves(&claim);
        if !is_in_the_open {
            lines.put_key_move_first(&mut solution.moves, &natural, mover, is_ko);
        }
        for (rank, (point, _, next)) in solution
            .moves
            .iter()
            .filter_map(|mv| natural.iter().find(|it| Some(it.0) == mv.point()))
            .enumerate()
        {
            if rank > 0 && !limits.has_time_for(Duration::ZERO) {
                return;
            }
            let line = lines.play_out(&[*point], *next, mover, is_ko);
            if rank == 0 {
                solution.takes_ko = line.takes_ko;
                solution.line = line.moves.clone();
            }
            let main_reply = line.moves.get(1).copied();
            solution.variations.push(line.variation(true));
            let replies = if rank == 0 { lines.resistance(next) } else { Vec::new() };
            for (reply, after) in
                replies.into_iter().filter(|it| Some(Move::Play(it.0)) != main_reply).take(OTHER_REPLIES)
            {
                let line = lines.play_out(&[*point, reply], after, mover, is_ko);
                solution.variations.extend((line.moves.len() > 2).then(|| line.variation(true)));
            }
        }
        let wrong = natural
            .iter()
            .filter(|it| !solution.moves.is_empty() && !solution.moves.contains(&Move::Play(it.0)));
        for (point, _, next) in wrong.take(TEMPTING_MOVES).take_while(|_| limits.has_time_for(Duration::ZERO))
        {
            if lines.prover.wins(next, effort) == Some(true) {
                solution.variations.push(lines.play_out(&[*point], *next, !mover, true).variation(false));
            }
        }
    }

    /// The network's choice among the moves that reading has not refuted.
    pub fn likely(
        &mut self,
        mut case: Option<Case>,
        likeliest: Target,
        survey: &Survey,
        mover: Color,
        limits: &Limits,
    ) -> Solution {
        let target = case.as_ref().map_or(likeliest, |case| case.target);
        let mut unrefuted = |grade: fn(&Reading) -> Grade| {
            let reading = &mut case.as_mut()?.reading;
            let moves =
                reading.first_moves(grade(reading).min(reading.most), Effort { positions: 0, limits });
            Some(moves.working | moves.unknown).filter(|moves| !moves.is_empty())
        };
        let hopeful = unrefuted(|_| Grade::KoWithThreats);
        let clean = unrefuted(Reading::without_ko);
        let mut opinion = self.judge.search(self.game, mover, hopeful, &limits.with_share_of_time(0.7));
        // A move that is known to get a ko at best is chosen only if the search sees that ko.
        if !opinion.has_ko
            && opinion.moves[0].point().zip(clean).is_some_and(|(best, clean)| !clean.contains(best))
        {
            opinion = self.judge.search(self.game, mover, clean, &limits.with_share_of_time(0.9));
        }
        let kept = opinion.ownership.mean_for(target.defender, target.stones);
        let attacks = mover != target.defender;
        let has_way_out = case.as_ref().is_some_and(|case| case.reading.has_way_out);
        let is_clean_ruled_out = case.as_ref().is_some_and(|case| case.reading.most <= Grade::Ko);
        let [best, worst] = survey.prospects(target.defender, target.stones);
        let outcome = match attacks {
            _ if is_clean_ruled_out || opinion.has_ko => Fate::Ko,
            _ if kept.min(worst) > 0.9 => Fate::Alive,
            _ if kept.max(best) < -0.9 => Fate::Dead,
            true if has_way_out => Fate::Captures,
            true => Fate::Kills,
            false => Fate::Lives,
        };
        let line = opinion.line;
        let needs_move = !matches!(outcome, Fate::Alive | Fate::Dead);
        Solution {
            to_move: mover,
            target: target.stones,
            defender: target.defender,
            region: case.map_or(target.stones, |case| case.fight.region),
            outcome,
            moves: needs_move.then_some(opinion.moves[0]).into_iter().collect(),
            variations: needs_move
                .then(|| Variation { moves: line.clone(), is_right: true, ends_in_ko: false })
                .into_iter()
                .collect(),
            line,
            takes_ko: None,
            is_proved: false,
            is_complete: false,
        }
    }
}
