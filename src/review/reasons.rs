//! The check of each kind of mistake. Ownership says what is at stake, and the rules, the ladder reader and the solver why.

use super::explanation::{Comparison, Explanation, Kind};
use crate::go::{Board, Color, LadderReader, Move, Point, PointSet};
use crate::search::{Limits, Stop};
use crate::solver::{Fate, Question, Solution, Solver};

/// What the solver may spend on a group after each move.
const SOLVER_VISITS: u64 = 32;
/// Unless it is proved, a group lives or dies only if it is owned this surely, one way and then the other.
const CHANGED_HANDS: f32 = 0.25;
/// Ground is settled if it is owned this surely after either move.
const SETTLED: f32 = 0.8;
/// Moves that are more steps apart are in different parts of the board.
const SAME_PLACE: usize = 4;

fn liberties(board: &Board, chain: PointSet) -> PointSet {
    chain.grown() & board.empty_points()
}

/// The chains of a player's that touch a point.
fn chains_beside(board: &Board, point: Point, color: Color) -> Vec<PointSet> {
    let stones = board.stones(color);
    (PointSet::of(point).grown() & stones).flood_into(stones).regions().collect()
}

/// Two chains that only this point joins.
fn cut_by(board: &Board, point: Point, color: Color) -> Option<[PointSet; 2]> {
    let chains = chains_beside(board, point, color);
    let mut pairs =
        chains.iter().enumerate().flat_map(|(index, &a)| chains[..index].iter().map(move |&b| [a, b]));
    pairs.find(|&[a, b]| (liberties(board, a) & liberties(board, b)).len() == 1)
}

fn is_near(mv: Move, points: PointSet, steps: usize) -> bool {
    mv.point().is_some_and(|point| points.iter().any(|other| other.distance(point) <= steps))
}

impl Comparison<'_> {
    /// By the first check that passes. The simple ones come first.
    pub fn explain(&self, solver: &Solver, stop: &Option<Stop>) -> Explanation {
        let board = self.before.board();
        let area = self.swing.area(board, self.loss);
        let stones = self.swing.stones(board, area, self.loss);
        let plain = Explanation {
            stones,
            area,
            punishment: self.punishment.clone(),
            ..Explanation::plain(self.played, self.loss)
        };
        let by_liberties = self.by_liberties(&plain).filter(|_| self.played != Move::Pass);
        // Searches often disagree about a lone stone, so only the rules can make one the reason.
        let stones = if stones.len() > 1 { stones } else { PointSet::EMPTY };
        let plain = Explanation { stones, ..plain };
        let of_kind = |kind: Kind, passes: bool| passes.then(|| Explanation { kind, ..plain.clone() });
        let reason = of_kind(Kind::Pass, self.played == Move::Pass)
            .or(by_liberties)
            .or_else(|| of_kind(Kind::Ladder, self.runs_in_vain() || self.chases_in_vain()))
            .or_else(|| self.by_solver(&plain, solver, stop))
            .or_else(|| of_kind(Kind::Connection, self.is_cut()))
            .or_else(|| of_kind(Kind::Cut, self.misses_cut()))
            .or_else(|| of_kind(Kind::Needless, self.is_needless()))
            .or_else(|| {
                self.leaves_border_open(area).then(|| Explanation {
                    kind: Kind::Border,
                    stones: PointSet::EMPTY,
                    ..plain.clone()
                })
            })
            .or_else(|| of_kind(Kind::Weakness, self.is_own(stones) && is_near(self.reply(), stones, 2)))
            .or_else(|| of_kind(Kind::Attack, !self.is_own(stones) && is_near(self.better, stones, 2)))
            .or_else(|| of_kind(Kind::LargerPoint, self.is_elsewhere(area)));
        reason.unwrap_or(plain)
    }

    fn reply(&self) -> Move {
        self.punishment.first().copied().unwrap_or(Move::Pass)
    }

    /// The board after the move that was played.
    fn result(&self) -> &Board {
        self.after[1].board()
    }

    fn is_own(&self, stones: PointSet) -> bool {
        stones.overlaps(self.before.board().stones(self.mover))
    }

    /// Whether they are the mover's after the better move, and the opponent's after the other.
    fn change_hands(&self, stones: PointSet) -> bool {
        let [better, played] = self.swing.owned(stones);
        better > CHANGED_HANDS && played < -CHANGED_HANDS
    }

    /// Stones that are taken at once, or by one atari after another.
    fn by_liberties(&self, plain: &Explanation) -> Option<Explanation> {
        let is_own = self.is_own(plain.stones);
        let (board, attack) =
            if is_own { (self.result(), self.reply()) } else { (self.before.board(), self.better) };
        let attack = attack.point()?;
        let owner = if is_own { self.mover } else { !self.mover };
        let is_caught = |chain: &PointSet| {
            let count = liberties(board, *chain).len();
            let is_doomed = |prey| count == 2 && LadderReader::default().atari_works(board, prey, attack);
            count == 1 || chain.first().is_some_and(is_doomed)
        };
        let caught = chains_beside(board, attack, owner).into_iter().filter(is_caught);
        let chain = caught.max_by_key(|&chain| (chain & plain.stones).len())?;
        let stones = chain & plain.stones;
        let kind = match (is_own, liberties(board, chain).len()) {
            (true, 1) => Kind::Atari,
            (true, _) => Kind::Died,
            (false, _) => Kind::Capture,
        };
        // If they are only a corner of what is at stake, the rest is the reason.
        let is_reason = 2 * stones.len() >= plain.stones.len() && self.change_hands(stones);
        is_reason.then(|| Explanation { kind, stones, is_proved: true, ..plain.clone() })
    }

    fn runs_in_vain(&self) -> bool {
        let Some((point, atari)) = self.played.point().zip(self.reply().point()) else { return false };
        let board = self.before.board();
        board.is_last_liberty(point, self.mover)
            && self.result().stones(self.mover).contains(point)
            && self.result().liberties(point).count() == 2
            && self.result().liberties(point).pair().contains(&atari)
            && LadderReader::default().atari_works(self.result(), point, atari)
    }

    /// The stones that it puts in atari run out to two liberties, and still cannot be caught.
    fn chases_in_vain(&self) -> bool {
        let Some((point, escape)) = self.played.point().zip(self.reply().point()) else { return false };
        let mut ran = self.result().clone();
        let is_chased = chains_beside(&ran, point, !self.mover)
            .into_iter()
            .any(|chain| liberties(&ran, chain) == PointSet::of(escape));
        if !is_chased || !ran.is_legal(!self.mover, escape) {
            return false;
        }
        ran.play(!self.mover, Move::Play(escape));
        let is_safe = |atari| !LadderReader::default().atari_works(&ran, escape, atari);
        ran.liberties(escape).count() == 2
            && ran.liberties(escape).pair().into_iter().all(is_safe)
            && self.swing.owned(PointSet::of(escape))[1] < -CHANGED_HANDS
    }

    /// A group lives or dies if that is proved after both moves, or if the searches are sure and nothing else is proved.
    fn by_solver(&self, plain: &Explanation, solver: &Solver, stop: &Option<Stop>) -> Option<Explanation> {
        let stones = plain.stones;
        let [kept, lost] = self.swing.owned(stones);
        if stones.is_empty() || kept < -CHANGED_HANDS || lost > CHANGED_HANDS {
            return None;
        }
        let is_own = self.is_own(stones);
        let limits = Limits { visits: Some(SOLVER_VISITS), stop: stop.clone(), ..Limits::default() };
        let [better, played] = self.after.each_ref().map(|game| {
            let target = stones & game.board().stones(if is_own { self.mover } else { !self.mover });
            let question =
                Question { to_move: Some(!self.mover), target, is_real_game: true, moves_tried: 0 };
            let solutions = (!target.is_empty()).then(|| solver.solve(game, &question, &limits).ok());
            solutions.flatten()?.into_iter().find(|it| it.is_proved && it.target.overlaps(target))
        });
        let suits_mover = |solution: &Option<Solution>| match solution.as_ref()?.outcome {
            Fate::Kills | Fate::Captures | Fate::Dead => Some(!is_own),
            Fate::Lives | Fate::Alive | Fate::Seki => Some(is_own),
            Fate::Ko => None,
        };
        let verdicts = [suits_mover(&better), suits_mover(&played)];
        let is_proved = verdicts == [Some(true), Some(false)];
        let is_disproved = verdicts[0] == Some(false) || verdicts[1] == Some(true);
        let mut punishment = self.punishment.clone();
        if let Some(proof) = played.filter(|it| it.is_complete && !it.moves.is_empty() && !it.line.is_empty())
            && !proof.moves.contains(&self.reply())
        {
            punishment = proof.line;
        }
        let kind = if is_own { Kind::Died } else { Kind::Kill };
        let passes = is_proved || self.change_hands(stones) && !is_disproved;
        passes.then(|| Explanation { kind, is_proved, punishment, ..plain.clone() })
    }

    /// Whether this move cuts, the cutting stone survives, and one side suffers for it.
    fn cuts(&self, board: &Board, mv: Move, victim: Color) -> bool {
        let Some(point) = mv.point() else { return false };
        let [better, played] = self.swing.owned(PointSet::of(point));
        let survives = if victim == self.mover { played < -CHANGED_HANDS } else { better > CHANGED_HANDS };
        let suffers = |&chain: &PointSet| self.swing.fall(chain) > 0.3;
        survives && cut_by(board, point, victim).is_some_and(|sides| sides.iter().any(suffers))
    }

    fn is_cut(&self) -> bool {
        self.cuts(self.result(), self.reply(), self.mover)
    }

    fn misses_cut(&self) -> bool {
        self.cuts(self.before.board(), self.better, !self.mover)
    }

    /// All around it is one player's after either move. An opponent's living stone beside it would be another matter.
    fn is_needless(&self) -> bool {
        let Some(point) = self.played.point() else { return false };
        let around = PointSet::of(point).grown() & PointSet::all(self.before.size());
        let is_settled = |sign: f32| {
            around
                .iter()
                .all(|point| self.swing.owned(PointSet::of(point)).iter().all(|owned| sign * owned > SETTLED))
        };
        is_settled(1.0) || is_settled(-1.0)
    }

    /// The better move builds on the mover's wall where the opponent's reply comes in, and territory behind it is lost.
    fn leaves_border_open(&self, area: PointSet) -> bool {
        let Some((better, reply)) = self.better.point().zip(self.reply().point()) else { return false };
        let board = self.before.board();
        let builds_on =
            |point: Point, color| point.surroundings().iter().any(|&it| board.stones(color).contains(it));
        let is_spoilt = |&point: &Point| {
            let [kept, lost] = self.swing.owned(PointSet::of(point));
            kept > 0.6 && kept - lost > 0.5 && point.distance(reply) <= SAME_PLACE
        };
        better.distance(reply) <= 2
            && builds_on(better, self.mover)
            && builds_on(reply, !self.mover)
            && (area & board.empty_points()).iter().filter(is_spoilt).count() >= 3
    }

    fn is_elsewhere(&self, area: PointSet) -> bool {
        let better: PointSet = self.better.point().into_iter().collect();
        !is_near(self.played, better, SAME_PLACE) && is_near(self.better, area, 1)
    }
}
