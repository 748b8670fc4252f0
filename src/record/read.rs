//! Turns the properties of a main line into a game.

use super::grammar::{MainLine, Token};
use super::header::Header;
use super::tree::{MAX_NODES, Tree};
use super::values::{self, quoted};
use super::{Error, MAX_BYTES, Record, Source, decode, servers};
use crate::go::{Claim, Color, Game, IllegalMove, Move, PointSet, Setup, Size, handicap};

const MOST_WARNINGS: usize = 8;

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
    let converted = servers::convert(&text).transpose()?;
    let (text, mut warnings) = converted.map_or((text, Vec::new()), |(sgf, warnings)| (sgf.into(), warnings));
    let found = MainLine::find(&text).and_then(|line| Some((Header::new(line.clone())?, line)));
    let (header, line) = found.ok_or_else(|| Error("it holds no SGF game record".into()))?;
    let game = header.game(new_game, &mut warnings)?;
    let mut replay = Replay {
        game,
        node_setup: Setup::default(),
        node_move: None,
        moves: 0,
        ends: Vec::new(),
        before,
        warnings,
    };
    let is_whole = replay.run(line.clone())?;

    let Replay { mut game, mut warnings, mut ends, .. } = replay;
    ends.extend(is_whole.then_some(game.events().len()));
    let source = Tree::read(line).map(|tree| Source { tree, ends, events: game.events().to_vec() });
    if source.is_none() {
        warnings.push(format!("it has more than {MAX_NODES} nodes, so only its game is kept"));
    }
    let result = header.text("RE").filter(|_| is_whole);
    game.resigned = result.as_deref().and_then(values::resigned);
    Ok(Record { game, info: header.info(), result, warnings, source: source.unwrap_or_default().into() })
}

struct Replay {
    game: Game,
    /// A node's setup comes before its move, in whatever order they are written.
    node_setup: Setup,
    node_move: Option<(Color, Move)>,
    moves: usize,
    /// See [`Source::ends`].
    ends: Vec<usize>,
    before: Option<usize>,
    warnings: Vec<String>,
}

impl Replay {
    /// Returns whether it got to the end of the line.
    fn run(&mut self, line: MainLine) -> Result<bool, Error> {
        let mut follows_text = false;
        let mut in_loose_text = false;
        for token in line.filter(|&token| token != Token::Open) {
            in_loose_text = token != Token::Node && (in_loose_text || follows_text && token == Token::Junk);
            follows_text = matches!(token, Token::Value(name, _) if name.may_hold_text());
            match token {
                Token::Value(name, _) if in_loose_text && name.is_move() => {
                    let moves = self.next_number() - 1;
                    return Err(Error(format!("stray text after move {moves} holds what may be a move")));
                }
                Token::Node => {
                    self.finish_node()?;
                    self.ends.extend((self.ends.len() < MAX_NODES).then_some(self.game.events().len()));
                }
                Token::Value(name, value) => match name.as_str() {
                    "B" | "W" if self.before == Some(self.next_number()) => {
                        let mover = values::color(name.as_str());
                        self.finish_node()?;
                        self.place_implied_handicap(mover)?;
                        self.node_setup.to_move = mover.filter(|&mover| mover != self.game.to_move());
                        return self.finish_node().map(|()| false);
                    }
                    "B" => self.add_move(Color::Black, value)?,
                    "W" => self.add_move(Color::White, value)?,
                    "AB" => self.add_setup(Some(Color::Black), value)?,
                    "AW" => self.add_setup(Some(Color::White), value)?,
                    "AE" => self.add_setup(None, value)?,
                    "PL" => {
                        self.node_setup.to_move = values::color(value);
                        if self.node_setup.to_move.is_none() && !value.is_empty() {
                            self.warn(|| format!("PL{} is not understood, and is left out", quoted(value)));
                        }
                    }
                    _ => {}
                },
                Token::Mended | Token::Open | Token::Close => {}
                Token::Junk => {
                    let moves = self.next_number() - 1;
                    self.warn(|| format!("stray text after move {moves} is passed over"));
                }
                Token::LooseMoves => {
                    let moves = self.next_number() - 1;
                    return Err(Error(format!("it closes after move {moves}, but more moves follow")));
                }
                Token::Cut => {
                    return Err(Error(format!("it is cut short after move {}", self.next_number() - 1)));
                }
            }
        }
        self.finish_node()?;
        self.place_implied_handicap(Some(self.game.to_move())).map(|()| true)
    }

    fn warn(&mut self, message: impl FnOnce() -> String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(message());
            self.warnings.dedup();
        }
    }

    /// A handicap whose stones are not there when White starts is on the star points.
    fn place_implied_handicap(&mut self, first_mover: Option<Color>) -> Result<(), Error> {
        let Claim::Certain(count) = self.game.claimed_handicap else { return Ok(()) };
        if self.moves == 0 && first_mover == Some(Color::White) && self.game.board().occupied().is_empty() {
            let nowhere =
                || Error(format!("HA[{count}] names no stones, and the board has no star points for them"));
            let stones = handicap::fixed(self.game.size(), count).ok_or_else(nowhere)?;
            self.game.place_handicap(PointSet::from_iter(stones), Claim::Certain);
        }
        Ok(())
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
            self.place_implied_handicap(Some(color))?;
            self.game.play_all(&[(color, mv)], Game::check_leniently).map_err(|cause| self.refusal(cause))?;
            self.moves += 1;
        }
        Ok(())
    }

    fn refusal(&self, cause: IllegalMove) -> Error {
        Error(format!("move {} cannot be played: {cause}", self.moves + 1))
    }
}
