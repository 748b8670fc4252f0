//! The servers' own formats, which are known by their content and turned into SGF.

mod gib;
mod ngf;
mod ugf;

use super::Error;
use super::text::escape;
use super::tree::{MAX_NODES, Node, Step, Tree};
use super::values::spell_point;
use crate::go::{Color, Size, handicap};

/// The SGF, with warnings, if the text is in one of these formats.
pub fn convert(text: &str) -> Option<Result<(String, Vec<String>), Error>> {
    if text.trim_start().starts_with('(') {
        return None;
    }
    let lines = text.trim_start().split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim);
    let lines: Vec<&str> = lines.take(MAX_NODES).collect();
    let draft = gib::read(&lines).or_else(|| ugf::read(&lines)).or_else(|| ngf::read(&lines))?;
    Some(draft.map(|draft| (Tree(draft.steps).to_string(), draft.warnings)).map_err(Error))
}

struct Draft {
    steps: Vec<Step>,
    warnings: Vec<String>,
}

impl Draft {
    fn new(size: &str) -> Draft {
        let root = [("GM", "1"), ("FF", "4"), ("SZ", &*escape(size))].into_iter().collect();
        Draft { steps: vec![Step { node: root, variations: Vec::new() }], warnings: Vec::new() }
    }

    fn fact(&mut self, name: &str, text: &str) {
        if !text.trim().is_empty() {
            self.steps[0].node.add(name, &escape(text.trim()));
        }
    }

    fn player(&mut self, color: Color, name: &str, rank: &str) {
        self.fact(&format!("P{}", color.letter()), name);
        self.fact(&format!("{}R", color.letter()), rank);
    }

    fn fixed_handicap(&mut self, size: &str, stones: &str) -> Result<(), String> {
        let count = stones.parse().map_err(|_| format!("the handicap {stones:.20?} is not a number"))?;
        let Some(size) = size.parse().ok().and_then(|lines| Size::new(lines).ok()).filter(|_| count >= 2)
        else {
            return Ok(());
        };
        self.fact("HA", stones);
        let points = handicap::fixed(size, count)
            .ok_or_else(|| format!("the board has no star points for {count} stones"))?;
        for point in points {
            self.fact("AB", &spell_point(point));
        }
        Ok(())
    }

    /// With no column and row it is a pass.
    fn play(&mut self, color: Color, place: Option<[usize; 2]>) {
        let mut node = Node::default();
        node.add(&color.letter().to_string(), &place.map(spell).unwrap_or_default());
        self.steps.push(Step { node, variations: Vec::new() });
    }

    fn bad_move(&self, line: &str) -> String {
        format!(
            "move {} ({:?}) is not understood",
            self.steps.len(),
            line.chars().take(30).collect::<String>()
        )
    }

    fn expect_moves(&mut self, count: &str) {
        if let Some(count) = count.parse::<usize>().ok().filter(|&count| count >= self.steps.len()) {
            self.warnings
                .push(format!("it has {} of the {count} moves that it announces", self.steps.len() - 1));
        }
    }
}

/// A place that no board has stays off every board.
fn spell(place: [usize; 2]) -> String {
    place.iter().map(|&line| char::from(b'a' + line.min(25) as u8)).collect()
}

/// `20170316` in any punctuation, as SGF spells it.
fn date(text: &str) -> String {
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    match numbers[..] {
        [day, ..] if day.len() == 8 => format!("{}-{}-{}", &day[..4], &day[4..6], &day[6..]),
        [year, month, day, ..] if year.len() == 4 => format!("{year}-{month:0>2}-{day:0>2}"),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests;
