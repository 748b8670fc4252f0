//! An explanation in plain sentences. They say nothing that its kind's check has not shown.

use super::explanation::{Explanation, Kind};
use crate::go::{Board, Color, Move, Point, PointSet, Size};
use crate::notation;

/// More stones than these are a group that is killed, and not just captured.
const MOST_CAPTURED: usize = 4;

pub struct Wording<'a> {
    /// Before the move.
    pub board: &'a Board,
    pub mover: Color,
    pub better: Move,
    pub loss: f32,
    pub explanation: &'a Explanation,
}

/// As in `in the upper left`.
fn place(size: Size, area: PointSet) -> &'static str {
    const PLACES: [[&str; 3]; 3] = [
        ["in the upper left", "on the upper side", "in the upper right"],
        ["on the left side", "in the centre", "on the right side"],
        ["in the lower left", "on the lower side", "in the lower right"],
    ];
    let third = |line: fn(Point) -> usize, lines: usize| {
        let middle = area.iter().map(line).sum::<usize>() as f32 / area.len() as f32 + 0.5;
        (3.0 * middle / lines as f32) as usize
    };
    PLACES[third(Point::row, size.height())][third(Point::column, size.width())]
}

impl Wording<'_> {
    fn name(&self, mv: Move) -> String {
        mv.point().map_or("Passing".into(), |_| self.board.size().vertex(mv))
    }

    fn reply(&self) -> Option<Point> {
        self.explanation.punishment.first()?.point()
    }

    fn is_one_stone(&self) -> bool {
        self.explanation.stones.len() == 1
    }

    fn is_own(&self) -> bool {
        self.explanation.stones.overlaps(self.board.stones(self.mover))
    }

    /// Whether the move that was played pulls stones out of atari.
    fn runs(&self) -> bool {
        self.explanation.played.point().is_some_and(|point| self.board.is_last_liberty(point, self.mover))
    }

    /// What comes of the move that was played. It does not give the better one away.
    pub fn consequence(&self) -> String {
        let Explanation { played, kind, stones, area, is_proved, .. } = *self.explanation;
        let played = self.name(played);
        let foe = !self.mover;
        let group = notation::stones(self.board, stones);
        let own_group = group.replacen(&format!("{foe}'s"), "the", 1);
        let [them, are] = if self.is_one_stone() { ["it", "is"] } else { ["them", "are"] };
        let reply = self.reply().map_or(String::new(), |point| self.name(Move::Play(point)));
        let is_reply_near =
            |points: PointSet| self.reply().is_some_and(|it| points.grown().grown().contains(it));
        let size = self.board.size();
        let is_reply_there = !area.is_empty()
            && self.reply().is_some_and(|it| place(size, PointSet::of(it)) == place(size, area));
        let points = format!("about {:.0} points", self.loss.max(2.0));
        let lost = match area.len() {
            0 => points.clone(),
            _ if !stones.is_empty() => format!("{points}, mainly around {group}"),
            _ => format!("{points}, mainly {}", place(size, area)),
        };
        let can = if is_proved { "can" } else { "can probably" };
        match kind {
            Kind::Atari => {
                format!("After {played}, {group} {are} in atari, and {foe} takes {them} at {reply}.")
            }
            Kind::Capture => format!("{played} misses the chance to capture {group}."),
            Kind::Ladder if self.runs() => {
                format!(
                    "{played} runs out of atari, but {foe} plays {reply} and catches the stones with one atari after another."
                )
            }
            Kind::Ladder => {
                format!("{played} starts a ladder that does not work: {foe} runs at {reply} and gets away.")
            }
            Kind::Died if is_reply_near(stones | area) => {
                let verb = if stones.len() > MOST_CAPTURED { "kill" } else { "capture" };
                format!("After {played}, {foe} {can} {verb} {group}, starting with {reply}.")
            }
            Kind::Died => {
                format!("After {played}, {group} {are} {}dead.", if is_proved { "" } else { "probably " })
            }
            Kind::Kill if is_reply_near(stones | area) => {
                format!("After {played}, {foe} {can} save {own_group} with {reply}.")
            }
            Kind::Kill => {
                format!("After {played}, {group} {are} {}safe.", if is_proved { "" } else { "probably " })
            }
            Kind::Cut => format!("{played} misses a cut, and loses {lost}."),
            Kind::Connection => {
                format!("After {played}, {foe} cuts at {reply}, and {} loses {lost}.", self.mover)
            }
            Kind::Border => {
                format!(
                    "After {played}, a border is still open: {foe} gets in at {reply}, which costs {points}."
                )
            }
            Kind::Needless => format!(
                "{played} changes nothing, as that part of the board was settled, and so loses {lost}."
            ),
            Kind::Pass => format!("It was too early to pass: that loses {lost}."),
            Kind::Weakness => {
                format!("After {played}, {foe} attacks {group} with {reply}, which costs {points}.")
            }
            Kind::Attack => format!("{played} misses the chance to attack {group}, which costs {points}."),
            Kind::LargerPoint | Kind::Other if is_reply_near(area) && is_reply_there => {
                format!("{played} loses {lost}, where {foe} plays {reply}.")
            }
            Kind::LargerPoint | Kind::Other => format!("{played} loses {lost}."),
        }
    }

    /// What the better move does, without the full stop.
    pub fn remedy(&self) -> String {
        let Explanation { kind, stones, is_proved, .. } = *self.explanation;
        let better = self.name(self.better);
        let them = if self.is_one_stone() { "it" } else { "them" };
        let is_at_reply = self.better.point().is_some() && self.better.point() == self.reply();
        let takes = self.better.point().is_some_and(|point| self.board.is_last_liberty(point, !self.mover));
        let probably = if is_proved { "" } else { "probably " };
        let effect = match kind {
            _ if self.better == Move::Pass => "was better".into(),
            Kind::Atari => format!("keeps {them} alive"),
            Kind::Died => format!("{probably}keeps {them} alive"),
            Kind::Capture if takes => format!("takes {them}"),
            Kind::Capture => format!("puts {them} in atari, with no escape"),
            Kind::Kill if stones.len() > MOST_CAPTURED => format!("{probably}kills {them}"),
            Kind::Kill => format!("{probably}captures {them}"),
            Kind::Cut => format!("cuts {}'s stones apart", !self.mover),
            Kind::Connection if is_at_reply => "connects".into(),
            Kind::Border => format!("keeps {} out", !self.mover),
            Kind::Weakness if self.is_own() => format!("leaves {them} safer"),
            Kind::Attack => format!("puts {them} under pressure"),
            Kind::LargerPoint => "was the larger point".into(),
            Kind::Needless | Kind::Pass => "was still worth playing".into(),
            _ => "was better".into(),
        };
        if is_at_reply && kind.is_exact() && !effect.starts_with("was ") {
            format!("Playing {better} first {effect}")
        } else {
            format!("{better} {effect}")
        }
    }
}
