//! A record's nodes with all of their properties and variations. It knows nothing of Go.
//!
//! Variations are kept flat, so that no depth of nesting can overflow the stack.

use std::fmt::{self, Write};

use super::brackets::strict_end;
use super::grammar::{MainLine, Token};
use super::text::mend;

/// The largest joseki dictionaries have a tenth as many.
pub const MAX_NODES: usize = 1_000_000;
const NODES_PER_LINE: usize = 12;

/// Properties as `NAME[value]`, with the name repeated for each value, and the values escaped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node(String);

/// Nodes in the order of the file, each with its distance from the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variation(pub Vec<(usize, Node)>);

/// A node of the main line, with the variations that stand in its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub node: Node,
    pub variations: Vec<Variation>,
}

/// The root comes first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree(pub Vec<Step>);

impl Node {
    pub fn add(&mut self, name: &str, escaped: &str) {
        self.0.extend([name, "[", escaped, "]"]);
    }

    /// Each value, still escaped, with its property's name.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let (name, after) = rest.split_once('[')?;
            let (value, after) = after.split_at(strict_end(after)?);
            rest = &after[1..];
            Some((name, value))
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.values().any(|value| value.0 == name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a> Extend<(&'a str, &'a str)> for Node {
    fn extend<T: IntoIterator<Item = (&'a str, &'a str)>>(&mut self, values: T) {
        for (name, value) in values {
            self.add(name, value);
        }
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Node {
    fn from_iter<T: IntoIterator<Item = (&'a str, &'a str)>>(values: T) -> Node {
        let mut node = Node::default();
        node.extend(values);
        node
    }
}

impl Tree {
    /// Gives nothing for more than [`MAX_NODES`].
    pub(super) fn read(mut tokens: MainLine) -> Option<Tree> {
        let add = |node: &mut Node, name: String, value: &str| {
            if !name.is_empty() {
                node.add(&name, &mend(value));
            }
        };
        // The depths at which the open parentheses stand.
        let mut steps = vec![Step::default()];
        let mut forks = Vec::new();
        while let Some(token) = tokens.next() {
            match token {
                Token::Open => forks.push(steps.len()),
                Token::Node if steps.len() == MAX_NODES => return None,
                Token::Node => steps.push(Step::default()),
                Token::Value(_, value) => add(&mut steps.last_mut()?.node, tokens.identifier(), value),
                _ => {}
            }
        }
        tokens.go_on_to_variations();
        let mut next_depth = forks.pop();
        let mut first_depth = usize::MAX;
        let mut nodes = steps.len();
        let mut is_in_node = false;
        while let Some((depth, token)) = next_depth.zip(tokens.next()) {
            if token == Token::Node || !is_in_node && matches!(token, Token::Value(..)) {
                if depth <= first_depth {
                    first_depth = depth;
                    steps[depth].variations.push(Variation::default());
                }
                steps[first_depth].variations.last_mut()?.0.push((depth - first_depth, Node::default()));
                next_depth = Some(depth + 1);
                is_in_node = true;
                nodes = Some(nodes + 1).filter(|&n| n <= MAX_NODES)?;
            }
            match token {
                Token::Open => forks.push(depth),
                Token::Close => (next_depth, is_in_node) = (forks.pop(), false),
                Token::Value(_, value) => {
                    add(
                        &mut steps[first_depth].variations.last_mut()?.0.last_mut()?.1,
                        tokens.identifier(),
                        value,
                    );
                }
                _ => {}
            }
        }
        Some(Tree(steps))
    }

    /// All nodes in the order of the file, with their depths.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (usize, &Node)> {
        let aside = self.0.iter().enumerate().rev().flat_map(|(first, step)| {
            step.variations
                .iter()
                .flat_map(|variation| &variation.0)
                .map(move |(depth, node)| (first + depth, node))
        });
        self.0.iter().map(|step| &step.node).enumerate().chain(aside)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut last = "";
        self.values().try_for_each(|(name, value)| {
            write!(f, "{}[{value}]", if std::mem::replace(&mut last, name) == name { "" } else { name })
        })
    }
}

/// As SGF.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A node needs parentheses if it has a sibling.
        let mut path = Vec::<usize>::new();
        let mut has_sibling = Vec::new();
        for (index, (depth, _)) in self.nodes().enumerate() {
            has_sibling.push(depth < path.len() || depth == 0);
            if let Some(&sibling) = path.get(depth) {
                has_sibling[sibling] = true;
            }
            path.truncate(depth);
            path.push(index);
        }
        let mut forks = Vec::new();
        for ((depth, node), opens) in self.nodes().zip(has_sibling) {
            while forks.pop_if(|fork| *fork >= depth).is_some() {
                f.write_char(')')?;
            }
            if depth > 0 && (opens || depth % NODES_PER_LINE == 1) {
                f.write_char('\n')?;
            }
            forks.extend(opens.then_some(depth));
            write!(f, "{};{node}", if opens { "(" } else { "" })?;
        }
        f.write_str(&")".repeat(forks.len()))
    }
}
