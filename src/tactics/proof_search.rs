//! Proof-number search (Allis, 1994), depth first, over the positions of one fight.
//!
//! Reading always goes where a proof looks cheapest. A line that repeats itself is taken to go nowhere, which is right
//! only if the repeated position is no win for the player who must make progress. So that is checked before any
//! result is given out.

use super::arena::{Arena, Bits};
use super::move_order::{History, Ratings, Shape};
use super::options::{Options, PASS};
use super::position::{Goal, Position};
use super::table::{ByKey, Entry, INFINITY, Table};
use super::verdict::Room;
use crate::search::Limits;

/// A longer line is cut off, and checked like a repetition.
const LONGEST_LINE: usize = 90;
/// The clock is read once in so many positions.
const CLOCK_INTERVAL: u64 = 256;

/// Gives the logarithms of a policy's priors for a position's moves.
pub type Advisor = Box<dyn FnMut(&Arena, &Position) -> Ratings + Send>;

/// When to give up.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// How many more positions may be opened.
    pub positions: u64,
    /// Only their time counts.
    pub limits: &'a Limits,
}

pub struct Prover {
    pub arena: Arena,
    /// A target with so many liberties counts as having got away.
    ample_liberties: u32,
    table: Table,
    history: History,
    /// It is asked about a position once this much work has gone into that.
    advisor: Option<(Advisor, u32)>,
    advice: ByKey<Box<Ratings>>,
    /// The keys of the line that is being read.
    line: Vec<u64>,
    /// The positions that were taken to be wins for their holders.
    assumed: Vec<Position>,
    assumed_keys: ByKey<()>,
    /// The positions opened so far, and how many there may be.
    pub work: u64,
    most_work: u64,
}

impl Prover {
    pub fn new(arena: Arena, ample_liberties: Option<usize>, bytes: usize) -> Prover {
        Prover {
            arena,
            ample_liberties: ample_liberties.map_or(u32::MAX, |count| count as u32),
            table: Table::new(bytes),
            history: History::default(),
            advisor: None,
            advice: ByKey::default(),
            line: Vec::new(),
            assumed: Vec::new(),
            assumed_keys: ByKey::default(),
            work: 0,
            most_work: 0,
        }
    }

    /// Lets a policy order the moves of each position that has taken `worth` others to read.
    pub fn advised_by(self, advisor: Advisor, worth: u32) -> Prover {
        Prover { advisor: Some((advisor, worth)), ..self }
    }

    pub fn set_memory(&mut self, bytes: usize) {
        self.table.resize(bytes);
    }

    /// Whether the player to move wins, unless the effort is spent first. Another call goes on where this one stopped.
    pub fn wins(&mut self, position: &Position, effort: Effort) -> Option<bool> {
        self.most_work = self.work.saturating_add(effort.positions);
        loop {
            let entry = self.settle(position, effort.limits)?;
            if !entry.is_conditional || self.assumptions_hold(effort.limits)? {
                return entry.mover_wins();
            }
        }
    }

    /// What reading has come to so far.
    pub fn entry(&self, position: &Position) -> Entry {
        self.table.get(position.key())
    }

    /// Whether the fight is over without reading on.
    pub fn is_decided(&self, position: &Position) -> bool {
        position.verdict(&self.arena, &position.room(&self.arena), self.ample_liberties).is_some()
    }

    fn settle(&mut self, position: &Position, limits: &Limits) -> Option<Entry> {
        let mut entry = self.entry(position);
        while entry.mover_wins().is_none() {
            if self.work >= self.most_work {
                return None;
            }
            entry = self.deepen(position, entry, PASS, [INFINITY; 2], limits);
        }
        Some(entry)
    }

    /// If one does not, all that rests on any of them is forgotten.
    fn assumptions_hold(&mut self, limits: &Limits) -> Option<bool> {
        let mut checked = 0;
        while let Some(&position) = self.assumed.get(checked) {
            let mover_wins = self.settle(&position, limits)?.proof == 0;
            if mover_wins != (position.mover == position.holder()) {
                self.table.forget_conditional();
                self.assumed.clear();
                self.assumed_keys.clear();
                return Some(false);
            }
            checked += 1;
        }
        Some(true)
    }

    /// The entry of a position that the line has come back to.
    fn assume(&mut self, position: &Position, key: u64) -> Entry {
        if self.assumed_keys.insert(key, ()).is_none() {
            self.assumed.push(*position);
        }
        Entry::settled(position.mover == position.holder(), self.arena.all, true)
    }

    /// Reads below a position until it is settled, or its proof or its disproof number has reached its bound.
    fn deepen(
        &mut self,
        position: &Position,
        known: Entry,
        last: usize,
        bounds: [u32; 2],
        limits: &Limits,
    ) -> Entry {
        self.work += 1;
        if self.work.is_multiple_of(CLOCK_INTERVAL) && !limits.has_time_for(Default::default()) {
            self.most_work = 0;
        }
        let key = position.key();
        let room = position.room(&self.arena);
        let verdict = (known.work == 0).then(|| position.verdict(&self.arena, &room, self.ample_liberties));
        let entry = match verdict.flatten() {
            Some(verdict) => Entry::settled(verdict.winner == position.mover, verdict.zone, false),
            None => {
                let work_before = self.work;
                self.line.push(key);
                let entry = self.read_moves(position, &room, known.work, last, bounds, limits);
                self.line.pop();
                Entry { work: known.work.saturating_add(1 + (self.work - work_before) as u32), ..entry }
            }
        };
        self.table.insert(key, entry);
        entry
    }

    fn read_moves(
        &mut self,
        position: &Position,
        room: &Room,
        work: u32,
        last: usize,
        bounds: [u32; 2],
        limits: &Limits,
    ) -> Entry {
        let mut options = Options::new(&self.arena, position);
        for place in 0..options.choices.len() {
            let entry = self.table.get(options.choices[place].key);
            options.set_entry(&self.arena, place, entry);
        }
        let mut advice_due =
            self.advisor.as_ref().map(|&(_, worth)| self.work + u64::from(worth.saturating_sub(work)));
        let is_advised = advice_due.take_if(|due| *due <= self.work).is_some();
        self.set_costs(&mut options, position, room, last, is_advised);
        // Two eyes can come about by any move in the room, with no reply that would show where.
        let stakes: Bits = if position.goal == Goal::Life { room.points | room.walls } else { 0 };
        loop {
            if let Some(winner) = options.winner() {
                let tried = options.choices.iter().filter(|choice| choice.entry.proof == 0);
                self.history.record(position.mover, last, winner.index, tried.map(|choice| choice.index));
                return Entry::settled(
                    true,
                    options.zone_of(&self.arena, winner),
                    winner.entry.is_conditional,
                );
            }
            let progress = options.progress(&self.arena, stakes);
            let Some(numbers) = options.numbers(&progress) else {
                let is_conditional = options.choices.iter().any(|choice| choice.entry.is_conditional);
                return Entry::settled(false, progress.zone, is_conditional);
            };
            if numbers.proof >= bounds[0] || numbers.disproof >= bounds[1] || self.work >= self.most_work {
                return Entry { proof: numbers.proof, disproof: numbers.disproof, ..Entry::UNKNOWN };
            }
            if advice_due.take_if(|due| *due <= self.work).is_some() {
                self.set_costs(&mut options, position, room, last, true);
                continue;
            }
            let best = &options.choices[numbers.best];
            let entry = if self.line.contains(&best.key) || self.line.len() >= LONGEST_LINE {
                self.assume(&best.played.next, best.key)
            } else {
                // Some slack keeps reading from hopping between two moves.
                let slack = 1 + numbers.runner_up / 2;
                let disproof = bounds[0].min(numbers.runner_up + slack) - best.cost;
                let proof = (bounds[1] - numbers.disproof + best.entry.proof).min(INFINITY);
                self.deepen(&best.played.next, best.entry, best.index, [proof, disproof], limits)
            };
            options.set_entry(&self.arena, numbers.best, entry);
        }
    }

    /// The worse a move looks beside the best, the more it costs.
    fn set_costs(
        &mut self,
        options: &mut Options,
        position: &Position,
        room: &Room,
        last: usize,
        is_advised: bool,
    ) {
        let advice = self.advisor.as_mut().filter(|_| is_advised).map(|(advisor, _)| {
            &**self.advice.entry(position.key()).or_insert_with(|| advisor(&self.arena, position).into())
        });
        let shape = Shape::new(&self.arena, position, room);
        let mut best = f32::MIN;
        for choice in &mut options.choices {
            let by_shape = if choice.index == PASS {
                shape.rate_pass()
            } else {
                shape.rate(choice.index, &choice.played)
            };
            choice.rating = by_shape + self.history.rating(position.mover, last, choice.index);
            if let Some(advice) = advice {
                choice.rating = 0.5 * choice.rating + 2.0 * advice[choice.index];
            }
            if choice.entry.proof != 0 {
                best = best.max(choice.rating);
            }
        }
        for choice in &mut options.choices {
            let gap = (best - choice.rating).max(0.0);
            choice.cost = (2.0 * gap + 0.5 * gap * gap) as u32;
        }
    }
}
