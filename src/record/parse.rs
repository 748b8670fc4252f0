//! Builds one game's tree from its tokens, with one move or setup in each node.

use super::error::{MAX_NODES, ReadError, Warning};
use super::grammar::{Token, Tokens};
use super::node::{Markup, Node, Property, is_in_header};
use super::text::Text;
use super::tree::{GameTree, NodeId};
use super::values::{self, quoted};
use crate::go::{Color, Event, Move, Setup};

const MAX_VALUES: usize = 2 * MAX_NODES;
const MOST_WARNINGS: usize = 8;

/// A node as it is written, which may have a setup and a move.
#[derive(Default)]
struct Written {
    setup: Setup,
    mv: Option<(Color, Move)>,
    properties: Vec<Property>,
    off_board: Option<(&'static str, Text)>,
}

struct Parser<'a> {
    tree: &'a mut GameTree,
    /// The last node that was added, or `None` before the root.
    current: Option<NodeId>,
    /// `None` between a closing parenthesis and the next node.
    written: Option<Written>,
    /// For each open parenthesis, the node that its variation follows.
    forks: Vec<NodeId>,
    is_on_main_line: bool,
    is_abridged: bool,
    moves: usize,
    nodes: usize,
    values: usize,
}

/// Reads up to the game's last parenthesis. After an error the tree has what came before it.
pub fn parse(tokens: &mut Tokens, tree: &mut GameTree) -> Result<(), ReadError> {
    let mut parser = Parser {
        tree,
        current: None,
        written: Some(Written::default()),
        forks: Vec::new(),
        is_on_main_line: true,
        is_abridged: false,
        moves: 0,
        nodes: 0,
        values: 0,
    };
    let outcome = parser.run(tokens);
    parser.finish_node();
    outcome
}

/// Goes past a game that is not to be read.
pub fn skip(tokens: &mut Tokens) {
    let mut depth = 1;
    while depth > 0
        && let Some(token) = tokens.next()
    {
        depth += i64::from(token == Token::Open) - i64::from(token == Token::Close);
    }
}

impl Parser<'_> {
    fn run(&mut self, tokens: &mut Tokens) -> Result<(), ReadError> {
        let mut follows_text = false;
        let mut in_loose_text = false;
        while let Some(token) = tokens.next() {
            if token != Token::Open {
                in_loose_text =
                    token != Token::Node && (in_loose_text || follows_text && token == Token::Junk);
                follows_text = matches!(token, Token::Value(name, _) if name.may_hold_text());
            }
            let moves = self.moves;
            match token {
                Token::Node => self.start_node(),
                Token::Open => {
                    self.finish_node();
                    self.forks.extend(self.current);
                }
                Token::Close => {
                    self.finish_node();
                    self.is_on_main_line = false;
                    let Some(fork) = self.forks.pop() else { return Ok(()) };
                    self.current = Some(fork);
                }
                Token::Value(name, _) if in_loose_text && name.is_move() && self.is_on_main_line => {
                    let cause = format!("stray text after move {moves} holds what may be a move");
                    return Err(ReadError::Malformed(cause));
                }
                Token::Value(_, value) => self.add_value(&tokens.identifier(), value),
                Token::Junk if self.is_on_main_line => {
                    self.warn(Warning::Other(format!("stray text after move {moves} is passed over")));
                }
                Token::LooseMoves => {
                    return Err(ReadError::Malformed(format!(
                        "it closes after move {moves}, but more moves follow"
                    )));
                }
                Token::Cut if self.is_on_main_line => return Err(ReadError::CutShort(moves)),
                // A text that ends in a backslash and closes the file may as well have been cut there.
                Token::Mended if tokens.was_unclosed() => self.warn_of_cut(),
                Token::Cut | Token::Junk | Token::Mended => {}
            }
        }
        self.warn_of_cut();
        Ok(())
    }

    /// No number of other warnings crowds this one out.
    fn warn_of_cut(&mut self) {
        if !self.tree.warnings.contains(&Warning::CutShort) {
            self.tree.warnings.push(Warning::CutShort);
        }
    }

    fn warn(&mut self, warning: Warning) {
        if self.tree.warnings.len() < MOST_WARNINGS && !self.tree.warnings.contains(&warning) {
            self.tree.warnings.push(warning);
        }
    }

    fn start_node(&mut self) {
        self.finish_node();
        self.written = Some(Written::default());
    }

    fn add_value(&mut self, name: &str, value: &str) {
        let size = self.tree.terms.size;
        // Some files leave out the semicolons between moves.
        if matches!(name, "B" | "W") && self.written.as_ref().is_some_and(|written| written.mv.is_some()) {
            self.finish_node();
        }
        let written = self.written.get_or_insert_default();
        let played = ["B", "W", "AB", "AW", "AE"].into_iter().find(|&known| known == name);
        let color = values::color(name.trim_start_matches('A'));
        match (played, color) {
            (Some("B" | "W"), Some(color)) if values::mv(value, size).is_some() => {
                written.mv = values::mv(value, size).map(|mv| (color, mv));
                self.moves += usize::from(self.is_on_main_line);
            }
            (Some("AB" | "AW" | "AE"), _) if values::points(value, size).is_some() => {
                written.setup.put(color, values::points(value, size).unwrap_or_default());
            }
            (Some(name), _) => {
                written.off_board.get_or_insert((name, Text::as_written(value)));
                self.add_property(name, value);
            }
            (None, _) if name == "PL" => {
                written.setup.to_move = values::color(value);
                if written.setup.to_move.is_none() && !value.is_empty() {
                    self.warn(Warning::NotUnderstood("PL", quoted(value)));
                }
            }
            (None, _) if name.is_empty() => {}
            (None, _) => self.add_property(name, value),
        }
    }

    fn add_property(&mut self, name: &str, value: &str) {
        let size = self.tree.terms.size;
        let properties = &mut self.written.get_or_insert_default().properties;
        let markup = Markup::NAMED.iter().find(|row| row.0 == name).map(|row| row.1);
        let label = || {
            let (place, text) = value.split_once(':').filter(|_| name == "LB")?;
            Some(Property::Label(values::point(place, size)?, Text::as_written(text)))
        };
        let property = match (markup.zip(markup.and(values::points(value, size))), properties.last_mut()) {
            (Some((markup, points)), Some(Property::Markup(last, all))) if *last == markup => {
                return **all |= points;
            }
            (Some((markup, points)), _) => Property::Markup(markup, points.into()),
            (None, _) => label().unwrap_or_else(|| Property::Text(name.into(), Text::as_written(value))),
        };
        let is_kept = !self.is_abridged || is_in_header(&property) && self.values < MAX_VALUES;
        if is_kept {
            properties.push(property);
            self.values += 1;
        }
        if self.values > MAX_VALUES {
            self.abridge();
        }
    }

    /// From now on, and of what has been read, only the game is kept.
    fn abridge(&mut self) {
        if let Some(written) = &mut self.written {
            written.properties.retain(is_in_header);
        }
        self.tree.keep_only_game();
        self.tree.warnings.push(Warning::Abridged);
        self.is_abridged = true;
        self.current = self.current.and(self.tree.main_line().last());
        self.nodes = 0;
        self.values = 0;
    }

    /// A node's setup comes before its move, in whatever order they are written.
    fn finish_node(&mut self) {
        let Some(Written { setup, mv, properties, off_board }) = self.written.take() else { return };
        let setup = (setup != Setup::default()).then(|| Event::Setup(setup.into()));
        let mv = mv.map(|(color, mv)| Event::Move(color, mv));
        let has_two = mv.is_some() && (setup.is_some() || self.current.is_none());
        let id = if has_two && self.current.is_none() {
            self.add_node(Node { event: setup, properties });
            self.add_node(Node { event: mv, properties: Vec::new() })
        } else if has_two {
            self.add_node(Node { event: setup, properties: Vec::new() });
            self.add_node(Node { event: mv, properties })
        } else {
            self.add_node(Node { event: setup.or(mv), properties })
        };
        if let Some((id, (name, value))) = id.zip(off_board) {
            self.tree.off_board.insert(id, (name, value));
        }
        if self.nodes > MAX_NODES && !self.is_abridged {
            self.abridge();
        }
    }

    fn add_node(&mut self, node: Node) -> Option<NodeId> {
        let Some(parent) = self.current else {
            *self.tree.node_mut(GameTree::ROOT) = node;
            self.current = Some(GameTree::ROOT);
            return self.current;
        };
        if self.is_abridged && (!self.is_on_main_line || self.nodes > MAX_NODES) {
            return None;
        }
        if !self.is_abridged || !node.is_empty() {
            self.nodes += 1;
            self.current = Some(self.tree.add_child(parent, node));
        }
        self.current
    }
}
