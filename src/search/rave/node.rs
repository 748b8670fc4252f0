//! One move in the tree, with statistics that any thread may add to.
//!
//! Statistics are relaxed atomics: no update is lost, though a reader may see a sum that is one
//! visit ahead of its count. A thread claims a leaf by compare-and-swap, fills in the children,
//! and publishes their place with one `Release` store.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI64, AtomicU16, AtomicU32, AtomicU64};

use crate::go::Move;
use crate::search::value::Value;

const LEAF: u64 = 0;
const CLAIMED: u64 = 1;
/// Sums are fixed-point, because adding floats atomically takes a loop.
const WIN_UNIT: f32 = (1 << 24) as f32;
const LEAD_UNIT: f32 = (1 << 12) as f32;

/// A move, with the record that is imagined for it before it has one.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub mv: Move,
    pub wins: f32,
    pub games: f32,
}

/// Where a node's children lie in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub first: u32,
    pub count: u32,
}

/// Sums are from the viewpoint of the player who made the move.
#[derive(Default)]
pub struct Node {
    children: AtomicU64,
    win_sum: AtomicU64,
    win_square_sum: AtomicU64,
    lead_sum: AtomicI64,
    visits: AtomicU32,
    prior_wins: AtomicU32,
    prior_games: AtomicU32,
    mv: AtomicU16,
    /// Threads now below this node. Each counts as a loss, which sends the others elsewhere.
    in_flight: AtomicU16,
}

const _: () = assert!(size_of::<Node>() == 48);

impl Node {
    /// Makes this an unvisited leaf.
    pub fn reset(&self, offer: Offer) {
        self.take_over(&Node::default());
        self.mv.store(offer.mv.to_bits(), Relaxed);
        self.prior_wins.store(offer.wins.to_bits(), Relaxed);
        self.prior_games.store(offer.games.to_bits(), Relaxed);
    }

    /// Copies another node's statistics and children. No search may be running.
    pub fn take_over(&self, other: &Node) {
        self.children.store(other.children.load(Relaxed), Relaxed);
        self.win_sum.store(other.win_sum.load(Relaxed), Relaxed);
        self.win_square_sum.store(other.win_square_sum.load(Relaxed), Relaxed);
        self.lead_sum.store(other.lead_sum.load(Relaxed), Relaxed);
        self.visits.store(other.visits(), Relaxed);
    }

    pub fn offer(&self) -> Offer {
        let [wins, games] =
            [&self.prior_wins, &self.prior_games].map(|bits| f32::from_bits(bits.load(Relaxed)));
        Offer { mv: Move::from_bits(self.mv.load(Relaxed)), wins, games }
    }

    pub fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    pub fn in_flight(&self) -> u32 {
        self.in_flight.load(Relaxed).into()
    }

    pub fn wins(&self) -> f32 {
        self.win_sum.load(Relaxed) as i64 as f32 / WIN_UNIT
    }

    /// The mean for the player who made the move.
    pub fn mean(&self) -> Value {
        let share = (self.visits().max(1) as f32).recip();
        Value {
            win: (self.wins() * share).min(1.0),
            lead: self.lead_sum.load(Relaxed) as f32 / LEAD_UNIT * share,
        }
    }

    pub fn win_variance(&self) -> f32 {
        let mean_square = self.win_square_sum.load(Relaxed) as f32 / WIN_UNIT / self.visits().max(1) as f32;
        (mean_square - self.mean().win.powi(2)).max(0.0)
    }

    pub fn enter(&self) {
        self.in_flight.fetch_add(1, Relaxed);
    }

    pub fn leave(&self) {
        self.in_flight.fetch_sub(1, Relaxed);
    }

    pub fn record(&self, value: Value) {
        self.win_sum.fetch_add((value.win * WIN_UNIT) as u64, Relaxed);
        self.win_square_sum.fetch_add((value.win * value.win * WIN_UNIT) as u64, Relaxed);
        self.lead_sum.fetch_add((value.lead * LEAD_UNIT) as i64, Relaxed);
        self.visits.fetch_add(1, Relaxed);
    }

    pub fn span(&self) -> Option<Span> {
        let link = self.children.load(Acquire);
        (link > CLAIMED).then_some(Span { first: link as u32, count: (link >> 32) as u32 })
    }

    /// Whether the caller is the one thread that may expand this leaf. It must then publish.
    pub fn claim(&self) -> bool {
        self.children.compare_exchange(LEAF, CLAIMED, Relaxed, Relaxed).is_ok()
    }

    pub fn publish(&self, span: Option<Span>) {
        self.children
            .store(span.map_or(LEAF, |span| u64::from(span.count) << 32 | u64::from(span.first)), Release);
    }
}

/// How a move did in playouts that made it at any later time ("all moves as first").
///
/// These are kept apart from the nodes because every playout changes most of them, and threads
/// would otherwise fight over all the siblings' cache lines.
#[derive(Default)]
pub struct Amaf(AtomicU64);

impl Amaf {
    const WIN_UNIT: f32 = 128.0;
    const MOST_GAMES: u32 = 1 << 23;

    /// Some games and their wins, ready to be added to others.
    pub fn game(win: f32) -> u64 {
        1 << 32 | (win * Amaf::WIN_UNIT + 0.5) as u64
    }

    pub fn add(&self, games: u64) {
        if ((self.0.load(Relaxed) >> 32) as u32) < Amaf::MOST_GAMES {
            self.0.fetch_add(games, Relaxed);
        }
    }

    /// Wins and games.
    pub fn read(&self) -> (f32, f32) {
        let both = self.0.load(Relaxed);
        (both as i32 as f32 / Amaf::WIN_UNIT, (both >> 32) as i32 as f32)
    }

    pub fn take_over(&self, other: &Amaf) {
        self.0.store(other.0.load(Relaxed), Relaxed);
    }
}
