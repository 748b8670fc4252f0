//! As much of a game as a network sees, in a form that is cheap to copy and play on.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::go::{Board, Color, Event, Game, KoRule, Move, PointSet, Rules};

pub const MOVES_SEEN: usize = 5;
pub const BOARDS_SEEN: usize = 3;

#[derive(Clone)]
pub struct Position {
    /// A ring of the latest boards.
    boards: [Board; BOARDS_SEEN],
    current: usize,
    state: State,
    /// What the ko rule compares, for every position so far.
    earlier: Vec<u64>,
}

#[derive(Clone, Copy)]
struct State {
    to_move: Color,
    rules: Rules,
    ko_rule: KoRule,
    allows_suicide: bool,
    area_komi: f32,
    /// Latest first, and only as far back as the players alternated.
    recent: [Option<Move>; MOVES_SEEN],
    passes: usize,
    /// Only a move on such a point can repeat a position.
    once_occupied: PointSet,
}

impl Position {
    pub fn new(game: &Game, to_move: Color) -> Position {
        let mut recent = [None; MOVES_SEEN];
        let movers = [!to_move, to_move].into_iter().cycle();
        let alternating = game.recent_moves().zip(movers).take_while(|((color, _), mover)| color == mover);
        recent.iter_mut().zip(alternating).for_each(|(slot, ((_, mv), _))| *slot = Some(mv));

        let mut once_occupied = PointSet::EMPTY;
        for event in game.events() {
            match event {
                Event::Move(_, mv) => mv.point().into_iter().for_each(|point| once_occupied.insert(point)),
                Event::Setup(setup) => once_occupied |= setup.added[Color::Black] | setup.added[Color::White],
            }
        }
        let Game { rules, ko_rule, allows_suicide, .. } = *game;
        let (area_komi, passes) = (game.area_komi(), game.passes());
        let state =
            State { to_move, rules, ko_rule, allows_suicide, area_komi, recent, passes, once_occupied };
        let earlier = game.situations().iter().map(|&(hash, color)| state.situation(hash, color)).collect();

        let mut past = game.clone();
        let boards = std::array::from_fn(|age| {
            past.rewind_to(game.events().len().saturating_sub(age));
            past.board().clone()
        });
        Position { boards, current: 0, state, earlier }
    }

    /// Goes back to `root`, of which this position is a continuation.
    pub fn return_to(&mut self, root: &Position) {
        self.boards.iter_mut().zip(&root.boards).for_each(|(own, other)| own.copy_from(other));
        (self.current, self.state) = (root.current, root.state);
        self.earlier.truncate(root.earlier.len());
    }

    /// Plays a legal move for the player whose turn it is.
    pub fn play(&mut self, mv: Move) {
        let (state, next) = (&mut self.state, (self.current + BOARDS_SEEN - 1) % BOARDS_SEEN);
        let [old, new] =
            self.boards.get_disjoint_mut([self.current, next]).expect("the ring has several boards");
        new.copy_from(old);
        new.play(state.to_move, mv);
        self.current = next;
        state.passes = if mv == Move::Pass { state.passes + 1 } else { 0 };
        if let Move::Play(point) = mv {
            state.once_occupied.insert(point);
            if state.rules.counts_territory() {
                state.area_komi += state.to_move.sign();
            }
        }
        state.recent.rotate_right(1);
        state.recent[0] = Some(mv);
        state.to_move = !state.to_move;
        self.earlier.push(state.situation(new.hash(), state.to_move));
    }

    /// Shows the position as one in the middle of a game, whatever passes led to it.
    pub fn forget_moves(&mut self) {
        self.state.recent = [None; MOVES_SEEN];
        self.state.passes = 0;
    }

    pub fn with_more_komi(&self, points: f32) -> Position {
        let mut position = self.clone();
        position.state.area_komi += points;
        position
    }

    pub fn board(&self) -> &Board {
        self.board_before(0)
    }

    pub(super) fn board_before(&self, moves: usize) -> &Board {
        &self.boards[(self.current + moves) % BOARDS_SEEN]
    }

    pub fn to_move(&self) -> Color {
        self.state.to_move
    }

    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    pub(super) fn ko_rule(&self) -> KoRule {
        self.state.ko_rule
    }

    pub(super) fn allows_suicide(&self) -> bool {
        self.state.allows_suicide
    }

    /// See [`Game::area_komi`].
    pub fn area_komi(&self) -> f32 {
        self.state.area_komi
    }

    pub fn passes(&self) -> usize {
        self.state.passes
    }

    pub(super) fn recent_moves(&self) -> impl Iterator<Item = Move> {
        self.state.recent.into_iter().flatten()
    }

    /// The points that the ko rule closes to the player to move.
    pub(super) fn banned(&self) -> PointSet {
        let (board, color) = (self.board(), self.to_move());
        let mut banned: PointSet = board.ko().filter(|ko| ko.0 == color).map(|ko| ko.1).into_iter().collect();
        if self.state.ko_rule != KoRule::Simple {
            let repeats =
                |point| self.earlier.contains(&self.state.situation(board.hash_after(color, point), !color));
            let candidates = (self.state.once_occupied - board.occupied()).iter();
            banned |= candidates.filter(|&point| board.is_legal(color, point) && repeats(point)).collect();
        }
        banned
    }

    /// Equal for positions that differ only in the order of the moves that led to them.
    pub fn key(&self) -> u64 {
        let State { to_move, rules, ko_rule, allows_suicide, area_komi, passes, .. } = self.state;
        let mut hasher = DefaultHasher::new();
        (
            self.board().hash(),
            self.board().size(),
            to_move,
            rules,
            ko_rule,
            allows_suicide,
            area_komi.to_bits(),
            passes,
        )
            .hash(&mut hasher);
        self.banned().iter().for_each(|point| point.hash(&mut hasher));
        hasher.finish()
    }
}

impl State {
    fn situation(&self, hash: u64, to_move: Color) -> u64 {
        if self.ko_rule == KoRule::Situational && to_move == Color::White { !hash } else { hash }
    }
}
