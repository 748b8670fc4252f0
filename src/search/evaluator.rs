//! The seam between the search and whatever values its leaves.

use std::sync::Mutex;

use super::limits::{MoveSet, Style};
use super::node::{Node, Offer, Value};
use super::samples::Samples;
use super::tree::Children;
use crate::go::{Color, Game, Move};
use crate::network::Crew;

pub struct Root<'a> {
    pub game: &'a Game,
    pub color: Color,
    pub style: Style,
}

/// Asks an evaluator for a leaf's children.
pub struct Expansion<'a> {
    pub allowed: MoveSet,
    /// The root needs every sensible move, where deeper nodes make do with the likely ones.
    pub is_root: bool,
    pub offers: &'a mut Vec<Offer>,
}

/// How a search weighs the score against winning, and how it picks its move.
#[derive(Clone, Copy, Debug)]
pub enum Taste {
    /// By win rate alone, and the most visited move is the best.
    Wins,
    /// Points count most near `center`, Black's expected lead, so that they still matter in a game
    /// that is far ahead or behind. The best move is the one with the best lower bound.
    WinsAndPoints { center: f32, scale: f32 },
}

impl Taste {
    /// From about -1 to 1, for a value that is `color`'s.
    pub fn utility(self, color: Color, value: Value) -> f32 {
        let squash = |x: f32| x / (x * x + 2.5).sqrt();
        let points = match self {
            Taste::Wins => 0.0,
            Taste::WinsAndPoints { center, scale } => {
                0.3 * squash((value.lead - center * color.sign()) / scale)
                    + 0.1 * squash(value.lead / (2.5 * scale))
            }
        };
        2.0 * value.win - 1.0 + points
    }
}

/// One thread's evaluator. It follows each descent on a board of its own.
pub trait Evaluator: Send {
    fn set_root(&mut self, root: &Root, seed: u64);

    /// The taste for a search whose root has this value.
    fn taste(&self, root: Value) -> Taste;

    /// How many visits a leaf has before it gets children. With none, evaluating a leaf a second
    /// time would add nothing, so threads do not.
    fn visits_before_expansion(&self) -> u32;

    fn return_to_root(&mut self);

    /// The index of the child to visit next.
    fn select(&self, parent: &Node, children: Children, taste: Taste) -> usize;

    fn play(&mut self, mv: Move);

    /// Whether the moves from the root have ended the game. One that was over there goes on.
    fn is_game_over(&self) -> bool;

    /// Values the position reached. After two passes the expansion is `None`. The work may be put
    /// off until [`Evaluator::catch_up`], which gives no value yet.
    fn evaluate(&mut self, expansion: Option<Expansion>, samples: &Mutex<Samples>) -> Option<Value>;

    /// How many leaves it likes to put off.
    fn batch(&self) -> usize {
        1
    }

    /// Values the leaves that were put off, and delivers them in their order.
    fn catch_up(&mut self, _: Crew, _: &Mutex<Samples>, _deliver: &mut dyn FnMut(Value, &[Offer])) {}

    /// Sees the children of each node on the way to the leaf that was just evaluated.
    fn learn(&mut self, _path: &[Children]) {}
}
