//! Changes to a record's lines that lose none of them.
//!
//! SGF takes the first child for the game, so a game that ends where variations go on has a *stop*: an empty first
//! child. And it has one result, so that of a variation stands in a property of its last node.

use super::cursor::Cursor;
use super::node::Node;
use super::result::GameResult;
use super::tree::{GameTree, NodeId};
use crate::go::Color;

const LINE_RESULT: &str = "HOSHIRESULT";

impl GameTree {
    pub(crate) fn is_stop(&self, id: NodeId) -> bool {
        self.is_bare_leaf(id) && self.is_mere_remark(id) && self.next_sibling(id).is_some()
    }

    fn is_bare_leaf(&self, id: NodeId) -> bool {
        self.node(id).properties.is_empty() && self.children(id).next().is_none()
    }

    /// The nodes that follow this one on its line.
    pub(crate) fn sequel(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.line_from(id).skip(1).filter(|&next| !self.is_stop(next))
    }
}

impl Cursor {
    pub(crate) fn is_on_main_line(&self) -> bool {
        self.on_main_line == self.path.len()
    }

    pub(crate) fn is_at_end_of_line(&self) -> bool {
        self.tree().sequel(self.here()).next().is_none()
    }

    /// A stop is no place to be.
    pub(crate) fn leave_stop(&mut self) {
        if self.tree().is_stop(self.here()) {
            self.back();
        }
    }

    /// Who makes the record's next move, or else whose turn it is.
    pub(crate) fn next_mover(&self) -> Color {
        let tree = self.tree();
        let next = tree.sequel(self.here()).find(|&id| !tree.is_mere_remark(id));
        next.and_then(|id| tree.mover(id)).unwrap_or(self.game().to_move())
    }

    /// How the line ended, if it ends here and has a result.
    pub(crate) fn ending(&self) -> Option<String> {
        let result = match self.is_on_main_line() {
            true => self.tree().result(),
            false => self.node().texts(LINE_RESULT).next().map(|text| text.one_line()),
        };
        result.filter(|result| result != "?" && self.is_at_end_of_line())
    }

    /// Call at the end of a line.
    pub(crate) fn set_ending(&mut self, result: Option<&str>) {
        self.node_mut().remove(&[LINE_RESULT]);
        if self.is_on_main_line() {
            self.tree_mut().set_result(result);
        } else if let Some(result) = result {
            self.node_mut().add(LINE_RESULT, result);
        }
        self.recall_resignation();
    }

    pub(crate) fn recall_resignation(&mut self) {
        self.set_resigned(self.ending().and_then(|result| GameResult::from_sgf(&result)?.resigned()));
    }

    /// Goes to a new sibling with the same move, below which nothing can become the main line.
    pub(crate) fn branch_off(&mut self) {
        let twin = Node { event: self.node().event.clone(), properties: Vec::new() };
        let [.., parent, _] = self.path[..] else { return self.stop_here() };
        let depth = self.path.len() - 1;
        self.path[depth] = self.tree_mut().add_child(parent, twin);
        self.on_main_line = self.on_main_line.min(depth);
        self.set_resigned(None);
    }

    /// Puts a stop before the children that are here, and those to come.
    fn stop_here(&mut self) {
        let here = self.here();
        let tree = self.tree_mut();
        if !tree.children(here).any(|child| tree.is_stop(child)) {
            let stop = tree.add_child(here, Node::default());
            tree.make_first_child(here, stop);
        }
    }

    /// Has the line end here. All that followed stays, as variations.
    pub(crate) fn end_line_here(&mut self) {
        if self.children().next().is_some() {
            self.stop_here();
        }
    }

    /// Gives the game's result to its last node, where it outlasts another line becoming the game.
    fn demote_result(&mut self) {
        let tree = self.tree_mut();
        if let Some((result, last)) = tree.result().zip(tree.main_line().last()) {
            tree.node_mut(last).set(LINE_RESULT, &result);
            tree.set_result(None);
        }
    }

    /// Makes the line that it is on the game, with that line's result. Call at the line's end.
    pub(crate) fn make_main_line(&mut self) {
        if self.is_on_main_line() {
            return;
        }
        let result = self.ending();
        self.demote_result();
        for depth in 1..self.path.len() {
            let [parent, child] = [depth - 1, depth].map(|depth| self.path[depth]);
            self.tree_mut().retain_children(parent, |tree, other| !tree.is_stop(other));
            self.tree_mut().make_first_child(parent, child);
        }
        self.on_main_line = self.path.len();
        self.set_ending(result.as_deref());
    }

    /// Takes back the game's last moves. Those that have remarks, a result or variations after them stay as a variation.
    #[must_use]
    pub(crate) fn take_back(&mut self, moves: usize) -> bool {
        let line = self.path.clone();
        if !self.undo(moves) {
            return false;
        }
        self.demote_result();
        for step in line[self.path.len() - 1..].windows(2).rev() {
            let tree = self.tree_mut();
            tree.retain_children(step[1], |tree, child| !tree.is_stop(child));
            tree.retain_children(step[0], |tree, child| child != step[1] || !tree.is_bare_leaf(child));
        }
        self.end_line_here();
        true
    }
}
