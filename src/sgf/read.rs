//! Turns the properties of a main line into a game.

use super::grammar::{MainLine, Token, unescape};
use super::values::{self, quoted};
use super::{Error, MAX_BYTES, Record, decode};
use crate::go::{Color, Game, IllegalMove, Move, Setup, Size};

/// The facts about a game that are kept for writing it again.
const INFO: [&str; 9] = ["PB", "BR", "PW", "WR", "DT", "EV", "RO", "PC", "GN"];
const TERMS: [&str; 6] = ["GM", "SZ", "KM", "HA", "RU", "RE"];
const LONGEST_INFO: usize = 500;

/// Reads the main line, up to but not including move number `before` if there is one.
/// `new_game` supplies the rules and komi for a record that names none.
pub fn read(
    bytes: &[u8],
    before: Option<usize>,
    new_game: impl FnOnce(Size) -> Game,
) -> Result<Record, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error(format!("it is larger than the limit of {} MB", MAX_BYTES >> 20)));
    }
    let text = decode::decode(bytes);
    let line = MainLine::find(&text).ok_or_else(|| Error("it holds no SGF game record".into()))?;
    let header = Header::new(line.clone());
    let mut replay = Replay {
        game: header.game(new_game)?,
        node_setup: Setup::default(),
        node_move: None,
        moves: 0,
        before,
    };
    let is_whole = replay.run(line)?;

    let mut game = replay.game;
    let result = header.text("RE").filter(|_| is_whole);
    game.resigned = result.as_deref().and_then(values::resigned);
    Ok(Record {
        game,
        info: INFO.iter().filter_map(|&name| Some((name, header.text(name)?))).collect(),
        result,
    })
}

/// The first value of each property that describes the whole game. They may stand in any node.
struct Header<'a> {
    values: Vec<(&'static str, &'a str)>,
    /// The last one named, because Fox puts its own name after another.
    application: &'a str,
}

impl<'a> Header<'a> {
    fn new(line: MainLine<'a>) -> Header<'a> {
        let mut header = Header { values: Vec::new(), application: "" };
        for token in line {
            let Token::Value(name, value) = token else { continue };
            if name.as_str() == "AP" {
                header.application = value;
            } else if let Some(&name) = TERMS.iter().chain(&INFO).find(|&&known| known == name.as_str())
                && header.get(name).is_none()
                && !value.trim().is_empty()
            {
                header.values.push((name, value));
            }
        }
        header
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.values.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    fn text(&self, name: &str) -> Option<String> {
        Some(unescape(self.get(name)?).chars().take(LONGEST_INFO).collect())
    }

    fn game(&self, new_game: impl FnOnce(Size) -> Game) -> Result<Game, Error> {
        if let Some(kind) =
            self.get("GM").filter(|kind| !["1", "go"].contains(&kind.trim().to_lowercase().as_str()))
        {
            return Err(Error(format!("it records another game than Go (GM{})", quoted(kind))));
        }
        let size = self.get("SZ").map_or(Ok(Size::STANDARD), values::size).map_err(Error)?;
        let mut game = new_game(size);
        game.rules = self.get("RU").and_then(values::rules).unwrap_or(game.rules);
        game.chosen_komi =
            self.get("KM").and_then(|value| values::komi(value, self.application)).or(game.chosen_komi);
        let handicap = self.get("HA").and_then(|value| value.trim().parse().ok());
        game.declare_handicap(handicap.filter(|&stones| stones < size.area()).unwrap_or(0));
        Ok(game)
    }
}

struct Replay {
    game: Game,
    /// A node's setup comes before its move, in whatever order they are written.
    node_setup: Setup,
    node_move: Option<(Color, Move)>,
    moves: usize,
    before: Option<usize>,
}

impl Replay {
    /// Returns whether it got to the end of the line.
    fn run(&mut self, line: MainLine) -> Result<bool, Error> {
        for token in line {
            match token {
                Token::Node => self.finish_node()?,
                Token::Value(name, value) => match name.as_str() {
                    "B" | "W" if self.before == Some(self.next_number()) => {
                        let mover = values::color(name.as_str());
                        self.finish_node()?;
                        self.node_setup.to_move = mover.filter(|&mover| mover != self.game.to_move());
                        return self.finish_node().map(|()| false);
                    }
                    "B" => self.add_move(Color::Black, value)?,
                    "W" => self.add_move(Color::White, value)?,
                    "AB" => self.add_setup(Some(Color::Black), value)?,
                    "AW" => self.add_setup(Some(Color::White), value)?,
                    "AE" => self.add_setup(None, value)?,
                    "PL" => self.node_setup.to_move = values::color(value),
                    _ => {}
                },
                Token::Junk => {}
                Token::Cut => {
                    return Err(Error(format!("it is cut short after move {}", self.next_number() - 1)));
                }
            }
        }
        self.finish_node().map(|()| true)
    }

    fn next_number(&self) -> usize {
        self.moves + usize::from(self.node_move.is_some()) + 1
    }

    fn add_move(&mut self, color: Color, value: &str) -> Result<(), Error> {
        let off_board = || Error(format!("move {} {} is off the board", self.next_number(), quoted(value)));
        let mv = values::mv(value, self.game.size()).ok_or_else(off_board)?;
        // Some files leave out the semicolons between moves.
        if self.node_move.is_some() {
            self.finish_node()?;
        }
        self.node_move = Some((color, mv));
        Ok(())
    }

    fn add_setup(&mut self, color: Option<Color>, value: &str) -> Result<(), Error> {
        let off_board =
            || Error(format!("the setup {} before move {} is off the board", quoted(value), self.moves + 1));
        let points = values::points(value, self.game.size()).ok_or_else(off_board)?;
        self.node_setup.put(color, points);
        Ok(())
    }

    fn finish_node(&mut self) -> Result<(), Error> {
        if self.node_setup != Setup::default() {
            let mut setup = std::mem::take(&mut self.node_setup);
            let is_handicap =
                self.moves == 0 && self.game.handicap() > 0 && !setup.added[Color::Black].is_empty();
            setup.to_move = setup.to_move.or(is_handicap.then_some(Color::White));
            self.game.set_up(setup).map_err(|cause| self.refusal(cause))?;
        }
        if let Some((color, mv)) = self.node_move.take() {
            self.game.play_as_recorded(color, mv).map_err(|cause| self.refusal(cause))?;
            self.moves += 1;
        }
        Ok(())
    }

    fn refusal(&self, cause: IllegalMove) -> Error {
        Error(format!("move {} cannot be played: {cause}", self.moves + 1))
    }
}
