//! A board with its rules, komi and whole history. Undo lives here.

use std::sync::Arc;

use super::board::{Board, IllegalMove};
use super::color::{ByColor, Color};
use super::event::{Event, Setup};
use super::komi::Komi;
use super::opening::{self, HandicapSource};
use super::point::{Move, Point, Size};
use super::point_set::PointSet;
use super::rule_names::Rules;
use super::rule_state::{Passes, RuleState};
use super::rules::{KoRule, Ruleset, Situation};

/// The most moves and setups in one game, after its first position. The longest real games have some 400.
const MAX_EVENTS: usize = 10_000;
/// Going back replays the events since the last snapshot, so these bound its time.
const EVENTS_PER_SNAPSHOT: usize = 64;

/// [`Game::check`] or [`Game::check_leniently`].
pub type Check = fn(&Game, Color, Move) -> Result<(), IllegalMove>;

/// A board with its rules, komi and whole history.
///
/// ```
/// use hoshi::{Color, Game, IllegalMove, Size};
///
/// let size = Size::new(9)?;
/// let mut game = Game::new(size);
/// for vertex in ["A2", "E5", "B1"] {
///     game.play(game.to_move(), size.parse_vertex(vertex)?)?;
/// }
/// assert_eq!(game.board().stones(Color::Black).len(), 2);
/// assert_eq!(game.check(Color::White, size.parse_vertex("A1")?), Err(IllegalMove::Suicide));
/// // All but that point and the three stones, and the pass.
/// assert_eq!(game.legal_moves(Color::White).count(), 81 - 4 + 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// What is legal, and how the game is counted.
    pub rules: Ruleset,
    /// The komi that somebody asked for. Without one it follows the handicap.
    pub chosen_komi: Option<Komi>,
    pub(crate) handicap_source: HandicapSource,
    /// Who gave up in the current position. Any change of position withdraws it.
    pub resigned: Option<Color>,
    /// The dead stones, if the players have said which they are. Any change of position withdraws that too.
    pub marked_dead: Option<PointSet>,
    board: Board,
    to_move: Color,
    events: Vec<Event>,
    /// At the start, and after each event.
    situations: Vec<Situation>,
    /// The board at the start, and after every [`EVENTS_PER_SNAPSHOT`] events.
    snapshots: Vec<Arc<Board>>,
}

impl Game {
    /// An empty board with the default rules, and Black to move.
    pub fn new(size: Size) -> Game {
        let board = Board::new(size);
        Game {
            rules: Rules::default().into(),
            chosen_komi: None,
            resigned: None,
            marked_dead: None,
            handicap_source: HandicapSource::Silent,
            to_move: Color::Black,
            events: Vec::new(),
            situations: vec![(board.hash(), Color::Black)],
            snapshots: vec![Arc::new(board.clone())],
            board,
        }
    }

    /// The position now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whose turn it is. Either player may move all the same, as in GTP.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Every move and set-up so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn situations(&self) -> &[Situation] {
        &self.situations
    }

    /// The moves since the last setup, latest first.
    pub(crate) fn recent_moves(&self) -> impl Iterator<Item = (Color, Move)> {
        self.events.iter().rev().map_while(Event::as_move)
    }

    /// Every move, the first one first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Color, Move)> {
        self.events.iter().filter_map(Event::as_move)
    }

    /// The last event, if it was a move.
    pub fn last_move(&self) -> Option<(Color, Move)> {
        self.recent_moves().next()
    }

    pub(crate) fn passes(&self) -> Passes {
        let after_button = self.events.len() - self.button_event().map_or(0, |index| index + 1);
        let passes = self.recent_moves().take(after_button).take_while(|&(_, mv)| mv == Move::Pass);
        passes.fold(Passes::default(), |passes, (color, mv)| passes.after(color, mv))
    }

    /// The first pass, if that takes a button.
    fn button_event(&self) -> Option<usize> {
        let is_pass = |event: &Event| matches!(event, Event::Move(_, Move::Pass));
        (self.rules.button() > 0.0).then(|| self.events.iter().position(is_pass))?
    }

    /// Who has taken the button.
    pub(crate) fn button_holder(&self) -> Option<Color> {
        Some(self.events[self.button_event()?].as_move()?.0)
    }

    /// Whether somebody has resigned, or both have passed.
    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || self.passes().end_game()
    }

    /// The chosen komi, or else the usual one for the handicap.
    pub fn komi(&self) -> Komi {
        self.komi_with(self.handicap())
    }

    fn komi_with(&self, handicap: usize) -> Komi {
        let is_even = handicap == 0 && self.handicap_source == HandicapSource::Silent;
        self.chosen_komi.unwrap_or(if is_even { Komi::EVEN_GAME } else { Komi::HANDICAP_GAME })
    }

    /// The number of handicap stones, however they were put down.
    pub fn handicap(&self) -> usize {
        self.handicap_facing(Color::Black)
    }

    /// The handicap as `mover` should reckon with it: White's first move can make Black's one.
    pub(crate) fn handicap_facing(&self, mover: Color) -> usize {
        opening::handicap(self.size(), self.handicap_source, &self.events, mover == Color::White)
    }

    pub(crate) fn is_before_whites_first_stone(&self) -> bool {
        self.board.stones(Color::White).is_empty() && self.board.captures(Color::Black) == 0
    }

    /// How many of the first events put down handicap stones as if they were moves.
    pub(crate) fn handicap_events(&self) -> usize {
        opening::handicap_events(self.handicap(), &self.events)
    }

    /// Starts the game again from these handicap stones, with White to move.
    pub(crate) fn place_handicap(&mut self, stones: PointSet, source: HandicapSource) {
        self.rewind_to(0);
        self.apply(Event::Setup(Setup::handicap(stones).into()));
        self.handicap_source = source;
    }

    /// Komi and the compensation for the handicap, as `mover` should reckon with them.
    pub(crate) fn points_for_white(&self, mover: Color) -> f64 {
        let handicap = self.handicap_facing(mover);
        self.komi_with(handicap).points() + self.rules.handicap_points(handicap) as f64
    }

    pub(crate) fn rule_state(&self, mover: Color) -> RuleState {
        let stones_put_down =
            |color: Color| (self.board.stones(color).len() as u32 + self.board.captures(!color)) as f32;
        let shifts = Color::BOTH.map(|color| self.rules.komi_shift(color) * stones_put_down(color));
        // Beyond this no board changes the winner, and sums of scores stay in range.
        let area_komi = self.points_for_white(mover).clamp(-2000.0, 2000.0) as f32 + shifts[0] + shifts[1];
        let holder = self.button_holder();
        RuleState {
            rules: self.rules,
            area_komi: area_komi - holder.map_or(0.0, |holder| holder.sign() * self.rules.button()),
            passes: self.passes(),
            is_button_open: self.rules.button() > 0.0 && holder.is_none(),
        }
    }

    /// Says why a move is illegal, if it is.
    pub fn check(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check_room()?;
        self.check_bounds(mv)?;
        mv.point().map_or(Ok(()), |point| self.rules.check(&self.board, &self.situations, color, point))
    }

    /// For records and boards whose own rules may have allowed a suicide or a repetition.
    pub(crate) fn check_leniently(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check_room()?;
        self.check_bounds(mv)?;
        let is_occupied = |&point: &Point| self.board.check(color, point) == Err(IllegalMove::Occupied);
        mv.point().filter(is_occupied).map_or(Ok(()), |_| Err(IllegalMove::Occupied))
    }

    /// The points where `color` may play, in reading order, and then the pass.
    pub fn legal_moves(&self, color: Color) -> impl Iterator<Item = Move> {
        let moves = self.size().points().map(Move::Play).chain([Move::Pass]);
        moves.filter(move |&mv| self.check(color, mv).is_ok())
    }

    /// A point may have come from a larger board.
    fn check_bounds(&self, mv: Move) -> Result<(), IllegalMove> {
        let is_off = mv.point().is_some_and(|point| self.size().point(point.column(), point.row()).is_none());
        if is_off { Err(IllegalMove::OffBoard) } else { Ok(()) }
    }

    fn check_room(&self) -> Result<(), IllegalMove> {
        let first_setup = usize::from(matches!(self.events.first(), Some(Event::Setup(_))));
        if self.events.len() < MAX_EVENTS + first_setup { Ok(()) } else { Err(IllegalMove::GameTooLong) }
    }

    /// The points where `color` may play under any rules.
    pub(crate) fn fresh_points(&self, color: Color) -> PointSet {
        let strictest = Ruleset { ko: KoRule::Positional, allows_suicide: false, ..self.rules };
        let is_fresh = |&point: &Point| strictest.check(&self.board, &self.situations, color, point).is_ok();
        self.board.empty_points().iter().filter(is_fresh).collect()
    }

    /// Plays a legal move. An illegal one changes nothing.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.play_all(&[(color, mv)], Game::check)
    }

    /// Plays all of the moves, or none.
    pub(crate) fn play_all(&mut self, moves: &[(Color, Move)], check: Check) -> Result<(), IllegalMove> {
        let events = self.events.len();
        let resigned = self.resigned;
        let marked_dead = self.marked_dead;
        for &(color, mv) in moves {
            if let Err(refusal) = check(self, color, mv) {
                self.rewind_to(events);
                self.resigned = resigned;
                self.marked_dead = marked_dead;
                return Err(refusal);
            }
            self.apply(Event::Move(color, mv));
        }
        Ok(())
    }

    /// Adds and removes stones outside play. Nothing is captured, even if it has no liberty.
    pub fn set_up(&mut self, setup: Setup) -> Result<(), IllegalMove> {
        self.check_room()?;
        let added = setup.added[Color::Black] | setup.added[Color::White];
        if !(added - PointSet::all(self.size())).is_empty() {
            return Err(IllegalMove::OffBoard);
        }
        self.apply(Event::Setup(Box::new(setup)));
        Ok(())
    }

    /// Makes a record's move or setup, which its own rules may have allowed.
    pub(crate) fn replay(&mut self, event: &Event) -> Result<(), IllegalMove> {
        match event {
            &Event::Move(color, mv) => self.play_all(&[(color, mv)], Game::check_leniently),
            Event::Setup(setup) => self.set_up(Setup::clone(setup)),
        }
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
    pub(crate) fn up_to(&self, events: usize) -> Game {
        let mut earlier = self.clone();
        earlier.rewind_to(events);
        earlier.chosen_komi = Some(self.komi());
        earlier
    }

    /// A game with these terms, in which the stones of `board` have just been set up.
    pub(crate) fn with_board(&self, board: &Board) -> Game {
        let mut game = Game::new(board.size());
        game.rules = self.rules;
        game.chosen_komi = self.chosen_komi;
        let added = ByColor::from_fn(|color| board.stones(color));
        game.apply(Event::Setup(Setup { added, ..Setup::default() }.into()));
        game
    }

    /// Keeps only the first `events` events.
    pub(crate) fn rewind_to(&mut self, events: usize) {
        self.events.truncate(events);
        let snapshot = self.events.len() / EVENTS_PER_SNAPSHOT;
        let since = self.events.split_off(snapshot * EVENTS_PER_SNAPSHOT);
        self.snapshots.truncate(snapshot + 1);
        self.situations.truncate(self.events.len() + 1);
        self.board = Board::clone(&self.snapshots[snapshot]);
        self.to_move = self.situations[self.events.len()].1;
        self.resigned = None;
        self.marked_dead = None;
        for event in since {
            self.apply(event);
        }
    }

    /// Checks nothing.
    pub(crate) fn apply(&mut self, event: Event) {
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
        self.marked_dead = None;
        self.events.push(event);
        self.situations.push((self.board.hash(), self.to_move));
        if self.events.len().is_multiple_of(EVENTS_PER_SNAPSHOT) {
            self.snapshots.push(Arc::new(self.board.clone()));
        }
    }
}
