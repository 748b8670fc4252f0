//! Spells a tree as SGF.

use std::fmt::{self, Write};

use super::node::{Markup, Node, Property, is_in_header};
use super::tree::{GameTree, NodeId};
use super::values::spell_point;
use crate::go::{Color, Event, PointSet};

const NODES_PER_LINE: usize = 12;

enum Step {
    /// A node, its depth, and whether it starts a variation.
    Node(NodeId, usize, bool),
    Close,
}

impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut steps = vec![Step::Node(GameTree::ROOT, 0, true)];
        while let Some(step) = steps.pop() {
            let Step::Node(id, depth, opens) = step else {
                f.write_char(')')?;
                continue;
            };
            if depth > 0 && (opens || depth % NODES_PER_LINE == 1) {
                f.write_char('\n')?;
            }
            f.write_str(if opens { "(;" } else { ";" })?;
            write_node(f, self.node(id), depth == 0)?;
            if opens {
                steps.extend(self.next_sibling(id).map(|sibling| Step::Node(sibling, depth, true)));
                steps.push(Step::Close);
            }
            let first = self.children(id).next();
            steps.extend(first.map(|child| Step::Node(child, depth + 1, self.next_sibling(child).is_some())));
        }
        Ok(())
    }
}

/// Writes a name once for all of its values in a row.
struct Properties<'a, 'f> {
    output: &'a mut fmt::Formatter<'f>,
    last_name: &'a str,
}

impl<'a> Properties<'a, '_> {
    fn value(&mut self, name: &'a str, value: &str) -> fmt::Result {
        let is_repeated = std::mem::replace(&mut self.last_name, name) == name;
        write!(self.output, "{}[{value}]", if is_repeated { "" } else { name })
    }

    fn points(&mut self, name: &'a str, points: PointSet) -> fmt::Result {
        points.iter().try_for_each(|point| self.value(name, &spell_point(point)))
    }

    fn event(&mut self, event: &Event) -> fmt::Result {
        let letter = |color: Color| ["B", "W"][color as usize];
        match event {
            &Event::Move(color, mv) => {
                self.value(letter(color), &mv.point().map(spell_point).unwrap_or_default())
            }
            Event::Setup(setup) => {
                self.points("AB", setup.added[Color::Black])?;
                self.points("AW", setup.added[Color::White])?;
                self.points("AE", setup.cleared)?;
                setup.to_move.map_or(Ok(()), |color| self.value("PL", letter(color)))
            }
        }
    }

    fn property(&mut self, property: &'a Property) -> fmt::Result {
        match property {
            Property::Markup(markup, points) => {
                let name = Markup::NAMED.iter().find(|row| row.1 == *markup).map_or("", |row| row.0);
                if points.is_empty() { self.value(name, "") } else { self.points(name, **points) }
            }
            Property::Label(point, text) => {
                self.value("LB", &format!("{}:{}", spell_point(*point), text.escaped()))
            }
            Property::Text(name, text) => self.value(name, text.escaped()),
        }
    }
}

/// In the root, the setup follows the facts about the game, and a line break follows the application.
fn write_node(output: &mut fmt::Formatter, node: &Node, is_root: bool) -> fmt::Result {
    let mut written = Properties { output, last_name: "" };
    let is_fact = |property: &&Property| is_root && is_in_header(property);
    let (facts, remarks) = node.properties.split_at(node.properties.iter().take_while(is_fact).count());
    for fact in facts {
        written.property(fact)?;
        if matches!(fact, Property::Text(name, text) if **name == *"AP" && text.escaped().starts_with("Hoshi:"))
        {
            written.output.write_char('\n')?;
        }
    }
    if let Some(event) = node.event() {
        written.event(event)?;
    }
    remarks.iter().try_for_each(|remark| written.property(remark))
}
