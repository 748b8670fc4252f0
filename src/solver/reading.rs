//! What the player to move can prove about one target: the best result, and the moves that reach it.

use super::solution::Fate;
use crate::go::{ByColor, Color, Point, PointSet};
use crate::tactics::{Effort, Goal, Options, PASS, Position, Prover};

/// The threats of the player who is to win the kos. More than one lets an approach move be made.
const KO_THREATS: u8 = 2;

/// A result for the player to move, the best last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Failure,
    /// The attacker cannot capture, but keeps the defender from making two eyes.
    SekiForced,
    /// A ko that takes threats to win.
    KoWithThreats,
    /// A ko that is won if nobody has any.
    Ko,
    /// The defender is safe from capture, and no more.
    SekiHeld,
    Clean,
}

pub struct Reading {
    pub prover: Prover,
    pub start: Position,
    /// Whether the target could connect or run, so that its eyes are beside the point.
    pub has_way_out: bool,
    /// The best that is proved, and the best that is not disproved.
    pub least: Grade,
    pub most: Grade,
    /// Whether a pass does as well as `least`.
    pub is_settled: Option<bool>,
}

/// The first moves, by whether they reach a grade.
#[derive(Default)]
pub struct FirstMoves {
    pub working: PointSet,
    pub unknown: PointSet,
}

impl Reading {
    pub fn new(prover: Prover, start: Position) -> Reading {
        let has_way_out = start.room(&prover.arena).points & prover.arena.ground[start.defender] != 0;
        Reading { prover, start, has_way_out, least: Grade::Failure, most: Grade::Clean, is_settled: None }
    }

    pub fn attacks(&self) -> bool {
        self.start.mover != self.start.defender
    }

    /// Those that there are for this player, the worst first.
    fn grades(&self) -> Vec<Grade> {
        let seki = if self.attacks() { Grade::SekiForced } else { Grade::SekiHeld };
        let mut grades = vec![Grade::Failure, Grade::KoWithThreats, Grade::Ko, Grade::Clean];
        grades.extend(self.tells_seki().then_some(seki));
        grades.sort();
        grades
    }

    fn tells_seki(&self) -> bool {
        self.start.reversals == 0
    }

    /// The worst grade that is better than a ko.
    pub fn without_ko(&self) -> Grade {
        if self.attacks() || !self.tells_seki() { Grade::Clean } else { Grade::SekiHeld }
    }

    /// The position that the mover wins if it can reach this grade.
    pub fn claim(&self, grade: Grade) -> Position {
        let mover = self.start.mover;
        let (goal, ko_winner) = match grade {
            Grade::SekiForced => (Goal::Life, Some(!mover)),
            Grade::Failure | Grade::KoWithThreats => (Goal::Survival, Some(mover)),
            Grade::Ko => (Goal::Survival, None),
            Grade::Clean if !self.attacks() && self.tells_seki() => (Goal::Life, Some(!mover)),
            Grade::SekiHeld | Grade::Clean => (Goal::Survival, Some(!mover)),
        };
        let threats = ByColor::from_fn(|color: Color| if Some(color) == ko_winner { KO_THREATS } else { 0 });
        Position { goal, threats, ..self.start }
    }

    pub fn is_graded(&self) -> bool {
        self.least == self.most
    }

    pub fn is_done(&self) -> bool {
        self.is_graded() && self.is_settled.is_some()
    }

    /// Whether it is certain that no move is needed, or that none helps.
    pub fn is_no_problem(&self) -> bool {
        let is_ko = matches!(self.least, Grade::Ko | Grade::KoWithThreats);
        self.most == Grade::Failure || self.is_graded() && self.is_settled == Some(true) && !is_ko
    }

    /// Whether the attacker gets something, as far as it has been read.
    pub fn favours_attacker(&self) -> bool {
        if self.attacks() { self.least > Grade::Failure } else { self.most == Grade::Failure }
    }

    /// Whether the defender's result may rest on reaching points that are nobody's.
    pub fn may_rest_on_running(&self) -> bool {
        let arena = &self.prover.arena;
        let defender_gets_something =
            if self.attacks() { self.most < Grade::Clean } else { self.least > Grade::Failure };
        defender_gets_something && self.start.room(arena).points & arena.exits[self.start.defender] != 0
    }

    /// Reads on, with this effort for the question that matters most and less for the others.
    pub fn advance(&mut self, effort: Effort) {
        let clean = self.without_ko();
        let mut positions = effort.positions;
        for grade in [clean, Grade::KoWithThreats, Grade::Ko, Grade::Clean, Grade::SekiForced] {
            let is_open = self.least < grade && grade <= self.most && self.grades().contains(&grade);
            // The finer distinctions wait for the coarse ones.
            let is_due = match grade {
                Grade::Ko => self.most == grade,
                Grade::SekiForced => self.most == grade,
                Grade::Clean => grade == clean || self.least == Grade::SekiHeld,
                _ => true,
            };
            if !is_open || !is_due {
                continue;
            }
            match self.prover.wins(&self.claim(grade), Effort { positions, ..effort }) {
                Some(true) => (self.least, self.is_settled) = (grade, None),
                Some(false) => {
                    self.most =
                        self.grades().into_iter().rfind(|&lower| lower < grade).unwrap_or(Grade::Failure)
                }
                None => positions /= 3,
            }
        }
        if self.most == Grade::Failure {
            self.is_settled = Some(true);
        } else if self.least > Grade::Failure && self.is_settled.is_none() {
            self.is_settled = self.prover.wins(&self.claim(self.least).passed(), effort).map(|wins| !wins);
        }
    }

    /// Reads whether one first move reaches a grade, for [`Reading::first_moves`] to find.
    pub fn read_move(&mut self, grade: Grade, point: Point, effort: Effort) {
        let claim = self.claim(grade);
        let choices = Options::new(&self.prover.arena, &claim).choices;
        if let Some(choice) =
            choices.iter().find(|it| it.index != PASS && self.prover.arena.point(it.index) == point)
        {
            self.prover.wins(&choice.played.next, effort);
        }
    }

    /// Gives this effort to each move that is not known yet.
    pub fn first_moves(&mut self, grade: Grade, effort: Effort) -> FirstMoves {
        let claim = self.claim(grade);
        let after_pass = claim.passed();
        // What refutes a pass refutes every move outside its zone.
        let is_pass_refuted = self.prover.wins(&after_pass, effort) == Some(true);
        let zone = if is_pass_refuted { self.prover.entry(&after_pass).zone } else { self.prover.arena.all };
        let mut moves = FirstMoves::default();
        for choice in Options::new(&self.prover.arena, &claim).choices {
            if choice.index == PASS || zone >> choice.index & 1 == 0 || claim.ko >> choice.index & 1 == 1 {
                continue;
            }
            let point = self.prover.arena.point(choice.index);
            match self.prover.wins(&choice.played.next, effort) {
                Some(false) => moves.working.insert(point),
                Some(true) => {}
                None => moves.unknown.insert(point),
            }
        }
        moves
    }

    /// What reaching this grade amounts to.
    pub fn fate(&self, grade: Grade, is_settled: bool) -> Fate {
        match (grade, self.attacks()) {
            (Grade::Ko | Grade::KoWithThreats, _) => Fate::Ko,
            (Grade::SekiForced | Grade::SekiHeld, _) => Fate::Seki,
            (Grade::Failure, true) => Fate::Alive,
            (Grade::Failure, false) => Fate::Dead,
            (Grade::Clean, true) if is_settled => Fate::Dead,
            (Grade::Clean, false) if is_settled => Fate::Alive,
            (Grade::Clean, true) if self.has_way_out => Fate::Captures,
            (Grade::Clean, true) => Fate::Kills,
            (Grade::Clean, false) => Fate::Lives,
        }
    }
}
