//! A board with its rules, komi and whole history. Superko and undo live here.

use std::sync::Arc;

use super::board::{Board, IllegalMove};
use super::color::{ByColor, Color};
use super::handicap;
use super::point::{Move, Point, Size};
use super::point_set::PointSet;
use super::rules::{KoRule, Komi, Rules};

/// The most moves and setups in one game. The longest real games have some 400.
const MAX_EVENTS: usize = 10_000;
/// Going back replays the events since the last snapshot, so these bound its time.
const EVENTS_PER_SNAPSHOT: usize = 64;

/// Stones put on the board or taken off it outside of play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub added: ByColor<PointSet>,
    pub cleared: PointSet,
    pub to_move: Option<Color>,
}

impl Setup {
    /// Gives points a colour, or empties them, whatever was said of them before.
    pub fn put(&mut self, color: Option<Color>, points: PointSet) {
        self.cleared -= points;
        Color::BOTH.into_iter().for_each(|color| self.added[color] -= points);
        *color.map_or(&mut self.cleared, |color| &mut self.added[color]) |= points;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Move(Color, Move),
    Setup(Box<Setup>),
}

impl Event {
    fn as_move(&self) -> Option<(Color, Move)> {
        match *self {
            Event::Move(color, mv) => Some((color, mv)),
            Event::Setup(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Rules,
    pub ko_rule: KoRule,
    /// Whether a chain of two stones or more may take its own last liberty. Only servers ask for it.
    pub allows_suicide: bool,
    /// The komi that somebody asked for. Without one it follows the handicap.
    pub chosen_komi: Option<Komi>,
    /// Who gave up in the current position. Any change of position withdraws it.
    pub resigned: Option<Color>,
    declared_handicap: usize,
    board: Board,
    to_move: Color,
    events: Vec<Event>,
    /// The board's hash and the player to move, at the start and after each event.
    situations: Vec<(u64, Color)>,
    /// The board at the start, and after every [`EVENTS_PER_SNAPSHOT`] events.
    snapshots: Vec<Arc<Board>>,
}

impl Game {
    pub fn new(size: Size) -> Game {
        let board = Board::new(size);
        Game {
            rules: Rules::default(),
            ko_rule: KoRule::default(),
            allows_suicide: false,
            chosen_komi: None,
            resigned: None,
            declared_handicap: 0,
            to_move: Color::Black,
            events: Vec::new(),
            situations: vec![(board.hash(), Color::Black)],
            snapshots: vec![Arc::new(board.clone())],
            board,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn situations(&self) -> &[(u64, Color)] {
        &self.situations
    }

    /// Who made each move.
    #[cfg(feature = "web")]
    pub fn movers(&self) -> impl DoubleEndedIterator<Item = Color> {
        self.events.iter().filter_map(Event::as_move).map(|(color, _)| color)
    }

    /// The moves since the last setup, latest first.
    pub fn recent_moves(&self) -> impl Iterator<Item = (Color, Move)> {
        self.events.iter().rev().map_while(Event::as_move)
    }

    pub fn last_move(&self) -> Option<(Color, Move)> {
        self.recent_moves().next()
    }

    /// How many passes in a row the game ends with.
    pub fn passes(&self) -> usize {
        self.recent_moves().take_while(|&(_, mv)| mv == Move::Pass).count()
    }

    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || self.passes() >= 2
    }

    pub fn komi(&self) -> Komi {
        let usual = if self.handicap() > 0 { Komi::HANDICAP_GAME } else { Komi::EVEN_GAME };
        self.chosen_komi.unwrap_or(usual)
    }

    /// The number of handicap stones. Undeclared opening moves by Black count only if they are
    /// exactly the fixed points, because scripts also type whole walls one colour at a time.
    pub fn handicap(&self) -> usize {
        if self.declared_handicap > 0 {
            return self.declared_handicap;
        }
        let mut opening = PointSet::EMPTY;
        for event in &self.events {
            match event {
                Event::Move(Color::Black, Move::Play(point)) => opening.insert(*point),
                _ => break,
            }
        }
        let fixed = handicap::fixed(self.size(), opening.len()).map(PointSet::from_iter);
        if fixed == Some(opening) { opening.len() } else { 0 }
    }

    /// Says how many of Black's first stones are a handicap. Fewer than two are none.
    pub fn declare_handicap(&mut self, stones: usize) {
        self.declared_handicap = if stones >= 2 { stones } else { 0 };
    }

    /// Starts the game again from these handicap stones, with White to move.
    pub fn place_handicap(&mut self, stones: PointSet) {
        let mut setup = Setup { to_move: Some(Color::White), ..Setup::default() };
        setup.added[Color::Black] = stones;
        self.rewind_to(0);
        self.apply(Event::Setup(Box::new(setup)));
        self.declare_handicap(stones.len());
    }

    /// What White gets beyond the area on the board, so that any rules can be counted by area.
    /// Under territory rules each stone that was ever put down has cost its owner a point.
    pub fn area_komi(&self) -> f32 {
        let stones_put_down =
            |color: Color| (self.board.stones(color).len() as u32 + self.board.captures(!color)) as f32;
        let extra = if self.rules.counts_territory() {
            stones_put_down(Color::Black) - stones_put_down(Color::White)
        } else {
            self.rules.handicap_points(self.handicap()) as f32
        };
        // Beyond this no board changes the winner, and sums of scores stay in range.
        self.komi().points().clamp(-2000.0, 2000.0) as f32 + extra
    }

    pub fn check(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check_room()?;
        let Move::Play(point) = mv else { return Ok(()) };
        match self.check_under(self.ko_rule, color, point) {
            Err(IllegalMove::Suicide) if self.allows_suicide && self.board.touches(point, color) => Ok(()),
            verdict => verdict,
        }
    }

    fn check_room(&self) -> Result<(), IllegalMove> {
        if self.events.len() < MAX_EVENTS { Ok(()) } else { Err(IllegalMove::GameTooLong) }
    }

    fn check_under(&self, rule: KoRule, color: Color, point: Point) -> Result<(), IllegalMove> {
        self.board.check(color, point)?;
        let after = self.board.hash_after(color, point);
        let repeats = match rule {
            KoRule::Situational => self.situations.contains(&(after, !color)),
            KoRule::Positional => self.situations.iter().any(|&(hash, _)| hash == after),
            KoRule::Simple => false,
        };
        if repeats { Err(IllegalMove::Repetition) } else { Ok(()) }
    }

    /// The points where `color` may play under every ko rule.
    pub fn fresh_points(&self, color: Color) -> PointSet {
        let is_fresh = |&point: &Point| self.check_under(KoRule::Positional, color, point).is_ok();
        self.board.empty_points().iter().filter(is_fresh).collect()
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check(color, mv)?;
        self.apply(Event::Move(color, mv));
        Ok(())
    }

    /// Plays all of the moves, or none.
    pub fn play_all(&mut self, moves: &[(Color, Move)]) -> Result<(), IllegalMove> {
        let (events, resigned) = (self.events.len(), self.resigned);
        moves.iter().try_for_each(|&(color, mv)| self.play(color, mv)).inspect_err(|_| {
            self.rewind_to(events);
            self.resigned = resigned;
        })
    }

    /// Plays a move from a record, where other rules may have allowed a suicide or a repetition.
    pub fn play_as_recorded(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check_room()?;
        if mv.point().is_some_and(|point| self.board.cell(point).color().is_some()) {
            return Err(IllegalMove::Occupied);
        }
        self.apply(Event::Move(color, mv));
        Ok(())
    }

    pub fn set_up(&mut self, setup: Setup) -> Result<(), IllegalMove> {
        self.check_room()?;
        self.apply(Event::Setup(Box::new(setup)));
        Ok(())
    }

    /// Takes back `count` moves with any setups after them, or nothing if there are too few.
    #[must_use]
    pub fn undo(&mut self, count: usize) -> bool {
        let Some(earlier) = count.checked_sub(1) else { return true };
        let moves = self.events.iter().enumerate().filter(|(_, event)| event.as_move().is_some());
        let first_undone = moves.rev().nth(earlier).map(|(index, _)| index);
        first_undone.map(|index| self.rewind_to(index)).is_some()
    }

    /// Keeps only the first `events` events.
    pub fn rewind_to(&mut self, events: usize) {
        self.events.truncate(events);
        let snapshot = self.events.len() / EVENTS_PER_SNAPSHOT;
        let since = self.events.split_off(snapshot * EVENTS_PER_SNAPSHOT);
        self.snapshots.truncate(snapshot + 1);
        self.situations.truncate(self.events.len() + 1);
        self.board = Board::clone(&self.snapshots[snapshot]);
        (self.to_move, self.resigned) = (self.situations[self.events.len()].1, None);
        since.into_iter().for_each(|event| self.apply(event));
    }

    fn apply(&mut self, event: Event) {
        match &event {
            &Event::Move(color, mv) => {
                self.board.play(color, mv);
                self.to_move = !color;
            }
            Event::Setup(setup) => {
                let stones = ByColor::from_fn(|color| {
                    (self.board.stones(color) - setup.cleared - setup.added[!color]) | setup.added[color]
                });
                if stones != ByColor::from_fn(|color| self.board.stones(color)) {
                    self.board = self.board.with_stones(stones);
                }
                self.to_move = setup.to_move.unwrap_or(self.to_move);
            }
        }
        self.resigned = None;
        self.events.push(event);
        self.situations.push((self.board.hash(), self.to_move));
        if self.events.len().is_multiple_of(EVENTS_PER_SNAPSHOT) {
            self.snapshots.push(Arc::new(self.board.clone()));
        }
    }
}
