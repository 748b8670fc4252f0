//! One node of a record, with its properties parsed.

use super::name::{FACTS, FORMAT, TERMS};
use super::text::Text;
use crate::go::{ByColor, Color, Event, Move, Point, PointSet};

/// It says that the node's territory is what the players agreed on in Hoshi, and no program's guess.
const AGREED: &str = "HOSHIMARKS";

/// What a record can draw on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// `TB` or `TW`. On a stone of the other colour it says that the stone is dead.
    Territory(Color),
    /// `TR`
    Triangle,
    /// `SQ`
    Square,
    /// `CR`
    Circle,
    /// `MA`
    Cross,
}

impl Markup {
    pub(super) const NAMED: [(&str, Markup); 6] = [
        ("TB", Markup::Territory(Color::Black)),
        ("TW", Markup::Territory(Color::White)),
        ("TR", Markup::Triangle),
        ("SQ", Markup::Square),
        ("CR", Markup::Circle),
        ("MA", Markup::Cross),
    ];

    #[cfg(feature = "page")]
    fn symbol(self) -> Option<&'static str> {
        match self {
            Markup::Territory(_) => None,
            Markup::Triangle => Some("△"),
            Markup::Square => Some("□"),
            Markup::Circle => Some("○"),
            Markup::Cross => Some("×"),
        }
    }
}

/// What a node says beside its move or setup.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// The points that have some markup.
    Markup(Markup, Box<PointSet>),
    /// One value of `LB`.
    Label(Point, Text),
    /// One value of any other property, known or not, with its name in capitals.
    Text(Box<str>, Text),
}

impl Property {
    pub(crate) fn is_named(&self, names: &[&str]) -> bool {
        matches!(self, Property::Text(name, _) if names.contains(&&**name))
    }
}

/// Whether it is about the whole game or its file.
pub fn is_in_header(property: &Property) -> bool {
    [&FORMAT[..], &TERMS, &FACTS].iter().any(|names| property.is_named(names))
}

/// At most one move or setup, and what is said of the position after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub(super) event: Option<Event>,
    /// In the order of the file.
    pub properties: Vec<Property>,
}

impl From<Event> for Node {
    fn from(event: Event) -> Node {
        Node { event: Some(event), properties: Vec::new() }
    }
}

impl Node {
    /// Its move or setup.
    pub fn event(&self) -> Option<&Event> {
        self.event.as_ref()
    }

    /// Its move, and who makes it.
    pub fn mv(&self) -> Option<(Color, Move)> {
        self.event.as_ref()?.as_move()
    }

    /// The values of the property with this name.
    pub fn texts(&self, name: &str) -> impl Iterator<Item = &Text> {
        self.properties.iter().filter_map(move |property| match property {
            Property::Text(own, text) if **own == *name => Some(text),
            _ => None,
        })
    }

    /// Adds plain text as a value of the property with this name, which must be in capitals.
    pub fn add(&mut self, name: &str, text: &str) {
        self.properties.push(Property::Text(name.into(), Text::new(text)));
    }

    /// Its name and its comments, as plain text.
    pub fn comment(&self) -> String {
        let texts: Vec<String> =
            ["N", "GC", "C"].iter().flat_map(|name| self.texts(name)).map(Text::plain).collect();
        texts.join("\n\n").trim().to_owned()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.texts(name).next().is_some()
    }

    pub(crate) fn remove(&mut self, names: &[&str]) {
        self.properties.retain(|property| !property.is_named(names));
    }

    /// Gives a property this one value, where it stood.
    pub(crate) fn set(&mut self, name: &str, text: &str) {
        let place = self.properties.iter().position(|property| property.is_named(&[name]));
        self.remove(&[name]);
        self.properties
            .insert(place.unwrap_or(self.properties.len()), Property::Text(name.into(), Text::new(text)));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.event.is_none() && self.properties.is_empty()
    }

    /// What is written or drawn on each point. A label hides a symbol.
    #[cfg(feature = "page")]
    pub(crate) fn labels(&self) -> std::collections::BTreeMap<Point, String> {
        let mut labels = std::collections::BTreeMap::new();
        for property in &self.properties {
            match property {
                Property::Markup(markup, points) => {
                    let Some(symbol) = markup.symbol() else { continue };
                    for point in points.iter() {
                        labels.entry(point).or_insert(symbol.into());
                    }
                }
                Property::Label(point, text) => drop(labels.insert(*point, text.one_line())),
                Property::Text(..) => {}
            }
        }
        labels
    }

    /// The points that were counted for each player, if the node says.
    pub(crate) fn territory(&self) -> Option<ByColor<PointSet>> {
        let mut territory: Option<ByColor<PointSet>> = None;
        for property in &self.properties {
            if let Property::Markup(Markup::Territory(color), points) = property {
                territory.get_or_insert_default()[*color] |= **points;
            }
        }
        territory
    }

    /// The same, if the players agreed on it in Hoshi.
    pub(super) fn agreed_territory(&self) -> Option<ByColor<PointSet>> {
        self.territory().filter(|_| self.has(AGREED))
    }

    pub(super) fn set_agreed_territory(&mut self, territory: Option<ByColor<PointSet>>) {
        self.properties.retain(|property| !matches!(property, Property::Markup(Markup::Territory(_), _)));
        self.remove(&[AGREED]);
        if let Some(territory) = territory {
            // An empty list still says that the game was counted.
            for color in Color::BOTH {
                self.properties.push(Property::Markup(Markup::Territory(color), territory[color].into()));
            }
            self.add(AGREED, "");
        }
    }
}
