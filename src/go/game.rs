//! A board with its rules, komi and whole history. Undo lives here.

use std::sync::Arc;

use super::board::{Board, IllegalMove};
use super::color::{ByColor, Color};
use super::komi::Komi;
use super::opening::{self, Claim};
use super::point::{Move, Point, Size};
use super::point_set::PointSet;
use super::rule_names::Rules;
use super::rules::{KoRule, Ruleset, Situation};
use super::standing::{Passes, Standing};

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
        for color in Color::BOTH {
            self.added[color] -= points;
        }
        *color.map_or(&mut self.cleared, |color| &mut self.added[color]) |= points;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Move(Color, Move),
    Setup(Box<Setup>),
}

impl Event {
    pub fn as_move(&self) -> Option<(Color, Move)> {
        match *self {
            Event::Move(color, mv) => Some((color, mv)),
            Event::Setup(_) => None,
        }
    }
}

/// [`Game::check`] or [`Game::check_leniently`].
pub type Check = fn(&Game, Color, Move) -> Result<(), IllegalMove>;

#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Ruleset,
    /// The komi that somebody asked for. Without one it follows the handicap.
    pub chosen_komi: Option<Komi>,
    pub claimed_handicap: Claim,
    /// Who gave up in the current position. Any change of position withdraws it.
    pub resigned: Option<Color>,
    board: Board,
    to_move: Color,
    events: Vec<Event>,
    /// At the start, and after each event.
    situations: Vec<Situation>,
    /// The board at the start, and after every [`EVENTS_PER_SNAPSHOT`] events.
    snapshots: Vec<Arc<Board>>,
}

impl Game {
    pub fn new(size: Size) -> Game {
        let board = Board::new(size);
        Game {
            rules: Rules::default().into(),
            chosen_komi: None,
            resigned: None,
            claimed_handicap: Claim::Silent,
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

    pub fn situations(&self) -> &[Situation] {
        &self.situations
    }

    /// The moves since the last setup, latest first.
    pub fn recent_moves(&self) -> impl Iterator<Item = (Color, Move)> {
        self.events.iter().rev().map_while(Event::as_move)
    }

    pub fn last_move(&self) -> Option<(Color, Move)> {
        self.recent_moves().next()
    }

    pub fn passes(&self) -> Passes {
        let passes = self.recent_moves().take_while(|&(_, mv)| mv == Move::Pass);
        passes.fold(Passes::default(), |passes, (color, mv)| passes.after(color, mv))
    }

    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || self.passes().end_game()
    }

    pub fn komi(&self) -> Komi {
        self.komi_with(self.handicap())
    }

    fn komi_with(&self, handicap: usize) -> Komi {
        let is_even = handicap == 0 && self.claimed_handicap == Claim::Silent;
        self.chosen_komi.unwrap_or(if is_even { Komi::EVEN_GAME } else { Komi::HANDICAP_GAME })
    }

    pub fn handicap(&self) -> usize {
        self.handicap_facing(Color::Black)
    }

    /// The handicap as `mover` should reckon with it: White's first move can make Black's one.
    pub fn handicap_facing(&self, mover: Color) -> usize {
        opening::handicap(self.size(), self.claimed_handicap, &self.events, mover == Color::White)
    }

    /// Starts the game again from these handicap stones, with White to move.
    pub fn place_handicap(&mut self, stones: PointSet, claim: fn(usize) -> Claim) {
        let mut setup = Setup { to_move: Some(Color::White), ..Setup::default() };
        setup.added[Color::Black] = stones;
        self.rewind_to(0);
        self.apply(Event::Setup(Box::new(setup)));
        self.claimed_handicap = claim(stones.len());
    }

    /// Komi and the compensation for the handicap, as `mover` should reckon with them.
    pub fn points_for_white(&self, mover: Color) -> f64 {
        let handicap = self.handicap_facing(mover);
        self.komi_with(handicap).points() + self.rules.handicap_points(handicap) as f64
    }

    pub fn standing(&self, mover: Color) -> Standing {
        let stones_put_down =
            |color: Color| (self.board.stones(color).len() as u32 + self.board.captures(!color)) as f32;
        let shifts = Color::BOTH.map(|color| self.rules.komi_shift(color) * stones_put_down(color));
        // Beyond this no board changes the winner, and sums of scores stay in range.
        let area_komi = self.points_for_white(mover).clamp(-2000.0, 2000.0) as f32 + shifts[0] + shifts[1];
        Standing { rules: self.rules, area_komi, passes: self.passes() }
    }

    pub fn check(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check_room()?;
        mv.point().map_or(Ok(()), |point| self.rules.check(&self.board, &self.situations, color, point))
    }

    /// For records and boards whose own rules may have allowed a suicide or a repetition.
    pub fn check_leniently(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check_room()?;
        let is_occupied = |&point: &Point| self.board.check(color, point) == Err(IllegalMove::Occupied);
        mv.point().filter(is_occupied).map_or(Ok(()), |_| Err(IllegalMove::Occupied))
    }

    fn check_room(&self) -> Result<(), IllegalMove> {
        if self.events.len() < MAX_EVENTS { Ok(()) } else { Err(IllegalMove::GameTooLong) }
    }

    /// The points where `color` may play under any rules.
    pub fn fresh_points(&self, color: Color) -> PointSet {
        let strictest = Ruleset { ko: KoRule::Positional, allows_suicide: false, ..self.rules };
        let is_fresh = |&point: &Point| strictest.check(&self.board, &self.situations, color, point).is_ok();
        self.board.empty_points().iter().filter(is_fresh).collect()
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.play_all(&[(color, mv)], Game::check)
    }

    /// Plays all of the moves, or none.
    pub fn play_all(&mut self, moves: &[(Color, Move)], check: Check) -> Result<(), IllegalMove> {
        let events = self.events.len();
        let resigned = self.resigned;
        for &(color, mv) in moves {
            if let Err(refusal) = check(self, color, mv) {
                self.rewind_to(events);
                self.resigned = resigned;
                return Err(refusal);
            }
            self.apply(Event::Move(color, mv));
        }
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

    /// The game as it stood after so many events, with the komi that it turned out to have.
    pub fn up_to(&self, events: usize) -> Game {
        let mut earlier = self.clone();
        earlier.rewind_to(events);
        earlier.chosen_komi = Some(self.komi());
        earlier
    }

    /// Keeps only the first `events` events.
    pub fn rewind_to(&mut self, events: usize) {
        self.events.truncate(events);
        let snapshot = self.events.len() / EVENTS_PER_SNAPSHOT;
        let since = self.events.split_off(snapshot * EVENTS_PER_SNAPSHOT);
        self.snapshots.truncate(snapshot + 1);
        self.situations.truncate(self.events.len() + 1);
        self.board = Board::clone(&self.snapshots[snapshot]);
        self.to_move = self.situations[self.events.len()].1;
        self.resigned = None;
        for event in since {
            self.apply(event);
        }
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
