//! What a node says to a reader: its move, its comment, and its marks on the board.

use super::text::{one_line, unescape};
use super::tree::Node;
use super::values::{self, spell_point};
use crate::go::{ByColor, Color, Move, Point, PointMap, PointSet, Size};

const TERRITORY: [&str; 2] = ["TB", "TW"];
const SYMBOLS: [(&str, &str); 4] = [("TR", "△"), ("SQ", "□"), ("CR", "○"), ("MA", "×")];
const LONGEST_LABEL: usize = 4;

impl Node {
    fn all(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.values().filter(move |value| value.0 == name).map(|value| value.1)
    }

    fn points(&self, name: &'static str, size: Size) -> PointSet {
        self.all(name).filter_map(|value| values::points(value, size)).fold(PointSet::EMPTY, |a, b| a | b)
    }

    pub fn mv(&self, size: Size) -> Option<(Color, Move)> {
        let (name, value) = self.values().find(|value| matches!(value.0, "B" | "W"))?;
        values::color(name).zip(values::mv(value, size))
    }

    pub fn result(&self) -> Option<String> {
        self.all("RE").map(one_line).find(|result| result != "?")
    }

    /// With the node's name before it.
    pub fn comment(&self) -> String {
        let texts: Vec<String> =
            ["N", "GC", "C"].into_iter().flat_map(|name| self.all(name)).map(unescape).collect();
        texts.join("\n\n").trim().to_owned()
    }

    pub fn labels(&self, size: Size) -> Vec<(Point, String)> {
        let mut labels = PointMap::<Option<&str>>::default();
        for (name, symbol) in SYMBOLS {
            for point in self.points(name, size).iter() {
                labels[point] = Some(symbol);
            }
        }
        for (place, text) in self.all("LB").filter_map(|value| value.split_once(':')) {
            if let Some(point) = values::mv(place, size).and_then(Move::point) {
                labels[point] = Some(text);
            }
        }
        let short = |text: &str| one_line(text).chars().take(LONGEST_LABEL).collect();
        size.points().filter_map(|point| Some((point, short(labels[point]?)))).collect()
    }

    /// The points that were counted for each player, if the node says.
    pub fn territory(&self, size: Size) -> Option<ByColor<PointSet>> {
        let is_marked = TERRITORY.iter().any(|name| self.has(name));
        is_marked.then(|| ByColor::from_fn(|color| self.points(TERRITORY[color as usize], size)))
    }

    pub fn set_territory(&mut self, territory: ByColor<PointSet>) {
        *self = self.values().filter(|value| !TERRITORY.contains(&value.0)).collect();
        for (name, color) in TERRITORY.into_iter().zip(Color::BOTH) {
            // An empty list still says that the game was counted.
            if territory[color].is_empty() {
                self.add(name, "");
            }
            for point in territory[color].iter() {
                self.add(name, &spell_point(point));
            }
        }
    }
}
