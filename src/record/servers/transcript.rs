//! What is gathered from a server's file on its way to SGF.

use crate::go::{Color, Size, handicap};
use crate::record::error::{ReadError, Warning};
use crate::record::result::GameResult;
use crate::record::text::Text;
use crate::record::values::spell_point;

const MOST_WARNINGS: usize = 4;

pub struct Transcript {
    /// As SGF. The root is followed by one for each move.
    nodes: Vec<String>,
    /// The player of each move.
    movers: Vec<Color>,
    pub first_mover: Color,
    pub warnings: Vec<Warning>,
}

impl Transcript {
    pub fn new(size: &str) -> Transcript {
        let nodes = vec!["GM[1]FF[4]".into()];
        let mut transcript =
            Transcript { nodes, movers: Vec::new(), first_mover: Color::Black, warnings: Vec::new() };
        transcript.fact("SZ", size);
        transcript
    }

    pub fn to_sgf(&self) -> String {
        format!("(;{})", self.nodes.join(";"))
    }

    pub fn moves(&self) -> usize {
        self.movers.len()
    }

    pub fn to_move(&self) -> Color {
        self.movers.last().map_or(self.first_mover, |&last| !last)
    }

    pub fn warn(&mut self, text: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(Warning::Other(text));
        }
    }

    /// Adds a value to the node after so many moves, if there is such a node and anything to add.
    pub fn add(&mut self, moves: usize, name: &str, text: &str) {
        if let Some(node) = self.nodes.get_mut(moves).filter(|_| !text.trim().is_empty()) {
            node.extend([name, "[", Text::new(text.trim()).escaped(), "]"]);
        }
    }

    pub fn fact(&mut self, name: &str, text: &str) {
        self.add(0, name, text);
    }

    pub fn player(&mut self, color: Color, name: &str, rank: &str) {
        self.fact(&format!("P{}", color.letter()), name);
        self.fact(&format!("{}R", color.letter()), rank);
    }

    /// Words that are not understood go into the record as they are, which keeps them in its comment.
    pub fn result(&mut self, result: Option<GameResult>, words: &str) {
        self.fact("RE", &result.map_or(words.into(), |result| result.to_string()));
    }

    pub fn fixed_handicap(&mut self, size: &str, stones: &str) -> Result<(), ReadError> {
        let count =
            stones.parse().map_err(|_| malformed(format!("the handicap {stones:.20?} is not a number")))?;
        let Some(size) = size.parse().ok().and_then(|lines| Size::new(lines).ok()).filter(|_| count >= 2)
        else {
            return Ok(());
        };
        self.fact("HA", stones);
        self.first_mover = Color::White;
        let nowhere = || malformed(format!("the board has no star points for {count} stones"));
        for point in handicap::fixed(size, count).ok_or_else(nowhere)? {
            self.fact("AB", &spell_point(point));
        }
        Ok(())
    }

    /// With no column and row it is a pass.
    pub fn play(&mut self, color: Color, place: Option<[usize; 2]>) {
        self.nodes.push(format!("{}[{}]", color.letter(), place.map(spell).unwrap_or_default()));
        self.movers.push(color);
    }

    pub fn take_back(&mut self) {
        self.movers.pop();
        self.nodes.truncate(self.moves() + 1);
    }

    pub fn bad_move(&self, line: &str) -> ReadError {
        let start: String = line.chars().take(30).collect();
        malformed(format!("move {} ({start:?}) is not understood", self.moves() + 1))
    }

    pub fn expect_moves(&mut self, count: &str) {
        if let Some(count) = count.parse::<usize>().ok().filter(|&count| count > self.moves()) {
            self.warn(format!(
                "it has {} of the {count} moves that it announces, so it may be cut short",
                self.moves()
            ));
        }
    }
}

pub fn malformed(cause: impl Into<String>) -> ReadError {
    ReadError::Malformed(cause.into())
}

/// A place that no board has stays off every board.
pub fn spell(place: [usize; 2]) -> String {
    place.iter().map(|&line| char::from(b'a' + line.min(25) as u8)).collect()
}

/// `20170316` in any punctuation, as SGF spells it.
pub fn date(text: &str) -> String {
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    match numbers[..] {
        [day, ..] if day.len() == 8 => format!("{}-{}-{}", &day[..4], &day[4..6], &day[6..]),
        [year, month, day, ..] if year.len() == 4 => format!("{year}-{month:0>2}-{day:0>2}"),
        _ => String::new(),
    }
}
