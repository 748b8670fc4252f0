//! A record with an engine at one of its nodes. What the engine does there goes back into the record.

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::go::{ByColor, Color, Move, PointSet};
use crate::record::outline::{Fork, Outline};
use crate::record::{move_node, tree_of};

/// A view repeats them for each branch that it offers.
const MOST_FORKS: usize = 500;

/// A line of a record, and a node on it. The default is the end of the game.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub forks: Vec<Fork>,
    /// The root is 0. Without a number, the last node.
    pub at: Option<usize>,
}

pub struct Visit {
    pub engine: Engine,
    pub outline: Outline,
    /// None lies beyond `at`, so stepping back out of a variation returns to the game.
    pub forks: Vec<Fork>,
    pub line: Vec<usize>,
    pub at: usize,
    /// Whether the engine holds the whole record, and not just the nodes up to `at`.
    has_whole_record: bool,
}

impl Visit {
    /// `engine` holds the record.
    pub fn new(engine: Engine, Place { mut forks, at }: Place) -> Result<Visit, String> {
        let outline = Outline::from(tree_of(engine.record()));
        forks.retain(|&(depth, sibling)| sibling > 0 && at.is_none_or(|at| depth <= at));
        if forks.len() > MOST_FORKS {
            return Err(format!("The page follows variations up to {MOST_FORKS} deep."));
        }
        let line = outline.line(&forks).ok_or("The record has no such variation.")?;
        let at = at.unwrap_or(usize::MAX).min(line.len() - 1);
        let mut visit = Visit { engine, outline, forks, line, at, has_whole_record: true };
        if !visit.is_at_end_of_game() {
            visit.leave_record()?;
        }
        visit.recall_dead_stones();
        Ok(visit)
    }

    pub fn is_at_end_of_game(&self) -> bool {
        self.forks.is_empty() && self.at + 1 == self.line.len()
    }

    fn leave_record(&mut self) -> Result<(), String> {
        let sgf = self.outline.sgf_of(&self.line[..=self.at]);
        self.engine.load_sgf(sgf.as_bytes(), None).map_err(|cause| format!("In this variation, {cause}."))?;
        self.engine.never_resign();
        self.has_whole_record = false;
        Ok(())
    }

    /// Has the next move start a variation, if it would otherwise undo the record's result.
    pub fn spare_result(&mut self) -> Result<(), String> {
        if !self.is_at_end_of_game() || self.outline[0].result().is_none() {
            return Ok(());
        }
        self.leave_record()?;
        // A first child would be the game, so the variation repeats the last node.
        if self.at > 0 {
            let is_play = |value: &(&str, &str)| ["B", "W", "AB", "AW", "AE", "PL"].contains(&value.0);
            let twin = self.outline[self.line[self.at]].values().filter(is_play).collect();
            self.at -= 1;
            let sibling = self.outline.add_child(self.line[self.at], twin);
            self.descend(sibling);
        }
        Ok(())
    }

    fn descend(&mut self, sibling: usize) {
        self.at += 1;
        self.forks.extend((sibling > 0).then_some((self.at, sibling)));
        self.line = self.outline.line(&self.forks).expect("the child is there");
    }

    /// Call after the engine has made a move. One that the record has there is followed.
    pub fn note_move(&mut self) {
        let parent = self.line[self.at];
        let size = self.engine.game().size();
        let played: Option<(Color, Move)> = self.engine.game().last_move();
        let Some(played) = played.filter(|_| !self.has_whole_record) else { return };
        let known =
            self.outline.children(parent).position(|child| self.outline[child].mv(size) == Some(played));
        let sibling = known.unwrap_or_else(|| self.outline.add_child(parent, move_node(played.0, played.1)));
        self.descend(sibling);
        self.recall_dead_stones();
    }

    /// Takes in what else has changed. That can only be at the end of the game.
    pub fn note_changes(&mut self) {
        if self.has_whole_record {
            self.outline = tree_of(&self.engine.record_with_result()).into();
            self.line = self.outline.line(&[]).expect("there is a main line");
            self.at = self.line.len() - 1;
        }
    }

    /// The territory that the record gives, at the last pass or in a node after it.
    pub fn territory(&self) -> Option<ByColor<PointSet>> {
        let size = self.engine.game().size();
        let nodes = self.line[..=self.at].iter().rev().map(|&node| &self.outline[node]);
        let since_move = nodes.clone().take_while(|node| node.mv(size).is_none()).count();
        let marked = nodes.take(since_move + 1).find_map(|node| node.territory(size));
        marked.filter(|_| self.engine.game().passes().end_game())
    }

    fn recall_dead_stones(&mut self) {
        if let Some(territory) = self.territory() {
            let dead = |color: Color| territory[!color] & self.engine.game().board().stones(color);
            self.engine.recall_dead(dead(Color::Black) | dead(Color::White));
        }
    }

    /// Writes the engine's count into the record. A dead stone counts as its captor's territory.
    pub fn note_count(&mut self) {
        if self.engine.game().passes().end_game() {
            let count = self.engine.count();
            let game = self.engine.game();
            let held = |color| count.territory(color, game.rules) | count.dead & game.board().stones(!color);
            self.outline[self.line[self.at]].set_territory(ByColor::from_fn(held));
        }
    }
}
