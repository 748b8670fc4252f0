//! The moves of one position, and which of them still have to be read.

use super::arena::{Arena, Bits, MOST_POINTS, each};
use super::position::{Played, Position};
use super::table::{Entry, INFINITY};

/// The index that stands for a pass.
pub const PASS: usize = MOST_POINTS;

pub struct Choice {
    pub index: usize,
    pub played: Played,
    pub key: u64,
    /// Of the position after it.
    pub entry: Entry,
    /// How good it looks.
    pub rating: f32,
    /// What is added to its proof number for looking unlikely.
    pub cost: u32,
    /// Once it is refuted, the zone in which that holds.
    refuted_in: Option<Bits>,
}

impl Choice {
    fn point(&self) -> Bits {
        if self.index == PASS { 0 } else { 1 << self.index }
    }
}

pub struct Options<'a> {
    position: &'a Position,
    pub choices: Vec<Choice>,
    suicides: Bits,
}

/// How far the refutations so far go.
pub struct Progress {
    /// The moves that they do not cover.
    open: Bits,
    is_pass_open: bool,
    /// What they depend on.
    pub zone: Bits,
}

/// A position's proof numbers, from those of its moves.
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
    /// The place of the move that has that proof number, and the next best move's number.
    pub best: usize,
    pub runner_up: u32,
}

impl Progress {
    fn is_open(&self, choice: &Choice) -> bool {
        choice.refuted_in.is_none()
            && if choice.index == PASS { self.is_pass_open } else { self.open & choice.point() != 0 }
    }
}

impl<'a> Options<'a> {
    pub fn new(arena: &Arena, position: &'a Position) -> Options<'a> {
        let empty = position.empty(arena);
        let choices = Vec::with_capacity(empty.count_ones() as usize + 1);
        let mut options = Options { position, choices, suicides: 0 };
        for index in each(empty).filter(|&index| !position.is_banned(index)) {
            match position.play(arena, index) {
                Some(played) => options.add(index, played),
                None => options.suicides |= 1 << index,
            }
        }
        if position.may_pass() {
            options.add(PASS, Played { next: position.passed(), captured: 0 });
        }
        options
    }

    fn add(&mut self, index: usize, played: Played) {
        let key = played.next.key();
        self.choices.push(Choice {
            index,
            played,
            key,
            entry: Entry::UNKNOWN,
            rating: 0.0,
            cost: 0,
            refuted_in: None,
        });
    }

    /// Of the moves that are known to win, one that depends on the least.
    pub fn winner(&self) -> Option<&Choice> {
        let winners = self.choices.iter().filter(|choice| choice.entry.disproof == 0);
        winners.min_by_key(|choice| (choice.entry.is_conditional, choice.entry.zone.count_ones()))
    }

    /// The zone of a choice that wins.
    pub fn zone_of(&self, arena: &Arena, choice: &Choice) -> Bits {
        match choice.index {
            PASS => choice.entry.zone,
            index => self.position.zone_before(arena, index, &choice.played, choice.entry.zone),
        }
    }

    pub fn set_entry(&mut self, arena: &Arena, place: usize, entry: Entry) {
        self.choices[place].entry = entry;
        let choice = &self.choices[place];
        let is_elsewhere = choice.played.captured == 0 && entry.zone & choice.point() == 0;
        let zone =
            (entry.proof == 0).then(|| if is_elsewhere { entry.zone } else { self.zone_of(arena, choice) });
        self.choices[place].refuted_in = zone;
    }

    /// `stakes` are the points on which the player who must make progress could do so without a reply being due.
    pub fn progress(&self, arena: &Arena, stakes: Bits) -> Progress {
        let refuted = || self.choices.iter().filter_map(|choice| Some((choice, choice.refuted_in?)));
        // A move that is refuted as if it were a pass stands for all others outside its refutation's zone.
        let mut open = arena.all;
        let mut zone = 0;
        let mut is_pass_open = true;
        for (_, refutation) in refuted().filter(|(choice, zone)| zone & choice.point() == 0) {
            if is_pass_open || open & !refutation != 0 {
                open &= refutation;
                zone |= refutation;
            }
            is_pass_open = false;
        }
        if !is_pass_open {
            return Progress { open, is_pass_open, zone: self.covering(arena, open, zone) };
        }
        // A player who may not pass gains nothing by moves outside the refutations' zones either: the holder passes.
        let smallest = refuted().map(|(_, zone)| zone).min_by_key(|zone| zone.count_ones());
        let Some(seed) = smallest.filter(|_| !self.position.may_pass()) else {
            return Progress { open, is_pass_open, zone: arena.all };
        };
        zone = self.position.closed(arena, seed | stakes);
        while zone != std::mem::replace(&mut open, zone) {
            zone = self.covering(arena, open, zone);
        }
        Progress { open, is_pass_open, zone }
    }

    /// `None` if no move is left.
    pub fn numbers(&self, progress: &Progress) -> Option<Numbers> {
        let mut numbers = Numbers { proof: INFINITY, disproof: 0, best: 0, runner_up: INFINITY };
        let mut count = 0;
        for (place, choice) in self.choices.iter().enumerate().filter(|(_, choice)| progress.is_open(choice))
        {
            let proof = (choice.entry.disproof + choice.cost).min(INFINITY - 1);
            numbers.runner_up = numbers.runner_up.min(proof.max(numbers.proof));
            if proof < numbers.proof {
                numbers = Numbers { proof, best: place, ..numbers };
            }
            numbers.disproof = numbers.disproof.max(choice.entry.proof);
            count += 1;
        }
        // The moves' refutations have much in common, so their sum would count most of the work many times.
        (count > 0).then(|| Numbers { disproof: (numbers.disproof + count - 1).min(INFINITY - 1), ..numbers })
    }

    /// With what rules out the moves on these points, as far as they have been read.
    fn covering(&self, arena: &Arena, points: Bits, mut zone: Bits) -> Bits {
        for choice in self.choices.iter().filter(|choice| choice.point() & points != 0) {
            zone |= choice.refuted_in.unwrap_or(0);
        }
        each(self.suicides & points).fold(zone, |zone, index| self.position.with_suicide(arena, index, zone))
    }
}
