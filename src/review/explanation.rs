//! Why a move was worse than another: both are searched, and `reasons` checks what the difference comes from.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::swing::Swing;
use crate::go::{Color, Event, Game, Move, PointSet};
use crate::search::Report;

pub const LONGEST_LINE: usize = 8;

/// The best move, and what should follow it. Further on, a line is the network's first thought and no more.
pub fn searched_line(report: &Report) -> Vec<Move> {
    let line = &report.best().line;
    let searched = line.iter().skip(1).take_while(|step| step.1 > 1).count();
    line.iter().take((searched + 2).min(LONGEST_LINE)).map(|step| step.0).collect()
}

/// What went wrong. A kind is named only if its own check passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// The player's stones were left in atari, or put there.
    Atari,
    /// The opponent's stones could have been taken, at once or by one atari after another.
    Capture,
    /// The move runs from a ladder that works, or starts one that does not.
    Ladder,
    /// The player's group dies, and could have lived.
    Died,
    /// The opponent's group lives, and could have been killed.
    Kill,
    /// The opponent's stones could have been cut apart.
    Cut,
    /// The player's stones are cut apart.
    Connection,
    /// The opponent gets into ground that could have been closed.
    Border,
    /// The move is in ground that was settled.
    Needless,
    /// The player passed too early.
    Pass,
    /// The player's stones come under attack.
    Weakness,
    /// The opponent's stones could have been attacked.
    Attack,
    /// The better move is in another part of the board.
    LargerPoint,
    /// No check passed, and the lesson only says where the points went.
    Other,
}

impl Kind {
    /// Whether it says more than that points were lost.
    pub(super) fn is_exact(self) -> bool {
        !matches!(self, Kind::LargerPoint | Kind::Other)
    }

    /// As a heading.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Kind::Atari => "Stones left in atari",
            Kind::Capture => "A capture missed",
            Kind::Ladder => "A ladder that fails",
            Kind::Died => "A group that died",
            Kind::Kill => "A group that could have been killed",
            Kind::Cut => "A cut missed",
            Kind::Connection => "A connection missed",
            Kind::Border => "A border left open",
            Kind::Needless => "A needless move",
            Kind::Pass => "A pass too early",
            Kind::Weakness => "A weak group left open to attack",
            Kind::Attack => "An attack missed",
            Kind::LargerPoint => "A larger point elsewhere",
            Kind::Other => "Points given away",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub played: Move,
    /// What the two searches make of the loss. They know nothing of the review's own figure.
    pub loss: f32,
    pub kind: Kind,
    /// Those that change hands, if they are the reason.
    pub stones: PointSet,
    /// Where the points went.
    pub area: PointSet,
    /// The opponent's best answer, and what should follow it.
    pub punishment: Vec<Move>,
    /// Whether what becomes of the stones was read out.
    pub is_proved: bool,
}

impl Explanation {
    /// One that claims nothing, for a move that has not been looked into.
    pub fn plain(played: Move, loss: f32) -> Explanation {
        Explanation {
            played,
            loss,
            kind: Kind::Other,
            stones: PointSet::EMPTY,
            area: PointSet::EMPTY,
            punishment: Vec::new(),
            is_proved: false,
        }
    }
}

/// Two moves in one position, with what searches have found after each.
pub struct Comparison<'a> {
    pub before: &'a Game,
    pub mover: Color,
    pub played: Move,
    pub better: Move,
    /// The games after the better move, and after the one that was played.
    pub after: [Game; 2],
    pub swing: Swing,
    pub loss: f32,
    pub punishment: Vec<Move>,
}

impl Comparison<'_> {
    /// `search` is for the opponent.
    pub fn new(
        before: &Game,
        mover: Color,
        [better, played]: [Move; 2],
        search: impl FnMut(&Game) -> Report,
    ) -> Comparison<'_> {
        let after = [better, played].map(|mv| {
            let mut game = before.clone();
            game.apply(Event::Move(mover, mv));
            game
        });
        let [good, bad] = after.each_ref().map(search);
        Comparison {
            before,
            mover,
            played,
            better,
            swing: Swing::new(mover, good.ownership(), bad.ownership()),
            loss: (10.0 * (bad.best().lead - good.best().lead)).round() / 10.0,
            punishment: if after[1].is_over() { Vec::new() } else { searched_line(&bad) },
            after,
        }
    }
}
