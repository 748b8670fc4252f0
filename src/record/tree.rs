//! A record's nodes, with all of their variations.
//!
//! They lie in one list and name each other by index, so that no depth of nesting can overflow the stack.

use std::collections::HashMap;
use std::iter::successors;

use super::error::{ReadError, Warning};
use super::node::{Node, is_in_header};
use super::text::Text;
use super::values::{self, quoted};
use crate::go::{Board, ByColor, Color, Event, Game, HandicapSource, Komi, Move, Ruleset, Setup, Size};

const LONGEST_FACT: usize = 500;

/// Names a node of one [`GameTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

#[derive(Clone, Debug, Default)]
struct Entry {
    node: Node,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

/// What a game is played under, as far as its record says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub size: Size,
    pub rules: Option<Ruleset>,
    /// Whether the ko and suicide rules are spelled out, and do not just follow from a name.
    pub has_whole_rules: bool,
    pub komi: Option<Komi>,
    pub handicap: HandicapSource,
}

impl Terms {
    pub fn new(size: Size) -> Terms {
        Terms { size, rules: None, has_whole_rules: false, komi: None, handicap: HandicapSource::Silent }
    }

    /// The empty board.
    pub fn game(self) -> Game {
        let mut game = Game::new(self.size);
        game.rules = self.rules.unwrap_or(game.rules);
        game.chosen_komi = self.komi;
        game.handicap_source = self.handicap;
        game
    }
}

/// One game with its comments and variations. The first child of each node carries on the main line.
/// It is displayed as SGF.
#[derive(Clone, Debug)]
pub struct GameTree {
    entries: Vec<Entry>,
    /// The places of nodes that were removed.
    free: Vec<NodeId>,
    pub(crate) terms: Terms,
    /// The nodes whose move or setup cannot be made, each with its property as it was written.
    pub(super) off_board: HashMap<NodeId, (&'static str, Text)>,
    pub(crate) warnings: Vec<Warning>,
    /// What a report should say of how the terms and the result were arrived at.
    pub(crate) notes: Vec<String>,
}

impl GameTree {
    /// It never has a move.
    pub const ROOT: NodeId = NodeId(0);

    /// An empty board.
    pub fn new(size: Size) -> GameTree {
        GameTree {
            entries: vec![Entry::default()],
            free: Vec::new(),
            terms: Terms::new(size),
            off_board: HashMap::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// A record that only sets these stones up.
    pub(crate) fn of_position(board: &Board, to_move: Color) -> GameTree {
        let mut tree = GameTree::new(board.size());
        let setup = Setup {
            added: ByColor::from_fn(|color| board.stones(color)),
            to_move: Some(to_move),
            ..Setup::default()
        };
        let root = tree.node_mut(GameTree::ROOT);
        root.event = Some(Event::Setup(setup.into()));
        for (name, text) in [("GM", "1"), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &board.size().to_string())] {
            root.add(name, text);
        }
        tree
    }

    fn entry(&self, id: NodeId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    fn entry_mut(&mut self, id: NodeId) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }

    /// The node of this name.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.entry(id).node
    }

    /// The same, to change its properties.
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.entry_mut(id).node
    }

    /// The nodes that can follow this one, in the order of the file.
    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.entry(parent).first_child, |&child| self.next_sibling(child))
    }

    pub(super) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.entry(id).next_sibling
    }

    /// This node, its first child, and so on to the end.
    pub fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(first), |&id| self.entry(id).first_child)
    }

    /// From the root to the end of the game.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(GameTree::ROOT)
    }

    /// This node and all below it.
    pub(crate) fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        let mut open = vec![top];
        std::iter::from_fn(move || open.pop().inspect(|&id| open.extend(self.children(id))))
    }

    /// What the reader of the file had doubts about.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The start of a fact about the game, by SGF's name for it, such as `PB` or `DT`.
    pub fn fact(&self, name: &str) -> Option<String> {
        Some(self.whole_fact(name)?.chars().take(LONGEST_FACT).collect())
    }

    /// Old files have facts in later nodes than the root.
    pub(super) fn whole_fact(&self, name: &str) -> Option<String> {
        let values = self.main_line().flat_map(|id| self.node(id).texts(name));
        values.map(Text::one_line).find(|value| !value.is_empty())
    }

    /// A player's name.
    pub fn player(&self, color: Color) -> Option<String> {
        self.fact(&format!("P{}", color.letter()))
    }

    /// The result as SGF spells it, with any margin in points.
    pub fn result(&self) -> Option<String> {
        self.fact("RE")
    }

    pub(crate) fn set_result(&mut self, result: Option<&str>) {
        for id in self.main_line().skip(usize::from(result.is_some())).collect::<Vec<_>>() {
            self.node_mut(id).remove(&["RE"]);
        }
        if let Some(result) = result {
            self.node_mut(GameTree::ROOT).set("RE", result);
        }
    }

    /// Adds a last child.
    pub(crate) fn add_child(&mut self, parent: NodeId, node: Node) -> NodeId {
        let child = self.allocate(node);
        match self.entry_mut(parent).last_child.replace(child) {
            Some(sibling) => self.entry_mut(sibling).next_sibling = Some(child),
            None => self.entry_mut(parent).first_child = Some(child),
        }
        child
    }

    /// A new variation, in which the players take turns. Returns its nodes.
    pub(crate) fn add_line(&mut self, parent: NodeId, first: Color, line: &[Move]) -> Vec<NodeId> {
        let add = |last: &mut NodeId, (color, &mv)| {
            *last = self.add_child(*last, Event::Move(color, mv).into());
            Some(*last)
        };
        [first, !first].into_iter().cycle().zip(line).scan(parent, add).collect()
    }

    /// Puts a node in the place of the first child and all below that.
    pub(super) fn replace_first_child(&mut self, parent: NodeId, node: Node) -> NodeId {
        let Some(first) = self.entry(parent).first_child else { return self.add_child(parent, node) };
        self.retain_children(first, |_, _| false);
        self.off_board.remove(&first);
        *self.node_mut(first) = node;
        first
    }

    /// Has a child carry on the main line, and leaves the others in their order.
    #[cfg(feature = "page")]
    pub(super) fn make_first_child(&mut self, parent: NodeId, child: NodeId) {
        let others = self.children(parent).filter(|&other| other != child);
        let order: Vec<NodeId> = [child].into_iter().chain(others).collect();
        self.link_children(parent, &order);
    }

    fn link_children(&mut self, parent: NodeId, children: &[NodeId]) {
        for (index, &child) in children.iter().enumerate() {
            self.entry_mut(child).next_sibling = children.get(index + 1).copied();
        }
        self.entry_mut(parent).first_child = children.first().copied();
        self.entry_mut(parent).last_child = children.last().copied();
    }

    /// Removes the other children, with all that is below them.
    pub(crate) fn retain_children(&mut self, parent: NodeId, keep: impl Fn(&GameTree, NodeId) -> bool) {
        let (kept, gone): (Vec<_>, Vec<_>) = self.children(parent).partition(|&child| keep(self, child));
        if gone.is_empty() {
            return;
        }
        self.link_children(parent, &kept);
        let gone: Vec<NodeId> = gone.into_iter().flat_map(|child| self.subtree(child)).collect();
        for &id in &gone {
            self.off_board.remove(&id);
            *self.entry_mut(id) = Entry::default();
        }
        self.free.extend(gone);
    }

    /// Takes out an only child, and gives its children to its parent.
    fn skip_child(&mut self, parent: NodeId, child: NodeId) {
        let Entry { first_child, last_child, .. } = std::mem::take(self.entry_mut(child));
        self.entry_mut(parent).first_child = first_child;
        self.entry_mut(parent).last_child = last_child;
        self.free.push(child);
    }

    /// Drops the variations, and all properties but those about the whole game.
    pub(crate) fn keep_only_game(&mut self) {
        for id in self.main_line().collect::<Vec<_>>() {
            let first = self.children(id).next();
            self.retain_children(id, |_, child| Some(child) == first);
            self.node_mut(id).properties.retain(is_in_header);
        }
        self.drop_empty_nodes();
    }

    /// Those of the main line that have no sibling.
    pub(super) fn drop_empty_nodes(&mut self) {
        let mut parent = GameTree::ROOT;
        while let Some(child) = self.entry(parent).first_child {
            if self.node(child).is_empty()
                && self.next_sibling(child).is_none()
                && !self.off_board.contains_key(&child)
            {
                self.skip_child(parent, child);
            } else {
                parent = child;
            }
        }
    }

    fn allocate(&mut self, node: Node) -> NodeId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            NodeId(self.entries.len() as u32 - 1)
        });
        *self.node_mut(id) = node;
        id
    }

    /// Who moves in a node, even if that is off the board.
    pub(super) fn mover(&self, id: NodeId) -> Option<Color> {
        let off_board = || values::color(self.off_board.get(&id)?.0);
        self.node(id).mv().map(|(mover, _)| mover).or_else(off_board)
    }

    /// Whether a node changes nothing on the board.
    pub(super) fn is_mere_remark(&self, id: NodeId) -> bool {
        self.node(id).event.is_none() && !self.off_board.contains_key(&id)
    }

    /// Makes a node's move or setup in a game. Records may hold suicides and repetitions.
    pub(super) fn replay(&self, id: NodeId, game: &mut Game) -> Result<(), ReadError> {
        let number = |game: &Game| game.moves().count() + 1;
        if let Some((name, value)) = self.off_board.get(&id) {
            let value = quoted(value.escaped());
            return Err(ReadError::Malformed(match *name {
                "B" | "W" => format!("move {} {value} is off the board", number(game)),
                _ => format!("the setup {value} before move {} is off the board", number(game)),
            }));
        }
        let Some(event) = self.node(id).event() else { return Ok(()) };
        game.replay(event).map_err(|cause| ReadError::IllegalMove(number(game), cause))
    }
}
