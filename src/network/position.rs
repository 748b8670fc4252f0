//! As much of a game as a network sees, in a form that is cheap to copy and play on.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::go::{
    Board, Color, Event, Game, IllegalMove, Move, Passes, PointSet, RuleState, Ruleset, Situation, Tax,
};

pub const MOVES_SEEN: usize = 5;
pub const BOARDS_SEEN: usize = 3;

#[derive(Clone)]
pub struct Position {
    /// A ring of the latest boards. They are large, and Windows gives us only a megabyte of stack.
    boards: Box<[Board]>,
    current: usize,
    state: State,
    earlier: Vec<Situation>,
    /// The whole game until White's first stone, which may show Black's to have been a handicap.
    opening: Option<Box<Game>>,
}

#[derive(Clone, Copy)]
struct State {
    to_move: Color,
    rule_state: RuleState,
    /// Latest first, and only as far back as the players alternated.
    recent: [Option<Move>; MOVES_SEEN],
    /// Only a suicide or a move on such a point can repeat a position.
    once_occupied: PointSet,
    black_advantage: f32,
}

impl Position {
    pub fn new(game: &Game, to_move: Color) -> Position {
        let mut recent = [None; MOVES_SEEN];
        let movers = [!to_move, to_move].into_iter().cycle();
        let alternating = game.recent_moves().zip(movers).take_while(|((color, _), mover)| color == mover);
        for (slot, ((_, mv), _)) in recent.iter_mut().zip(alternating) {
            *slot = Some(mv);
        }

        let mut once_occupied = PointSet::EMPTY;
        for event in game.events() {
            match event {
                Event::Move(_, mv) => once_occupied |= mv.point().into_iter().collect(),
                Event::Setup(setup) => once_occupied |= setup.added[Color::Black] | setup.added[Color::White],
            }
        }
        let state = State {
            to_move,
            rule_state: game.rule_state(to_move),
            recent,
            once_occupied,
            black_advantage: 0.0,
        };
        let earlier = game.situations().to_vec();

        let mut past = game.clone();
        let boards = (0..BOARDS_SEEN).map(|age| {
            past.rewind_to(game.events().len().saturating_sub(age));
            past.board().clone()
        });
        let opening = game.is_before_whites_first_stone().then(|| game.clone().into());
        Position { boards: boards.collect(), current: 0, state, earlier, opening }
    }

    /// Goes back to `root`, of which this position is a continuation.
    pub fn return_to(&mut self, root: &Position) {
        for (own, other) in self.boards.iter_mut().zip(&root.boards) {
            own.copy_from(other);
        }
        self.current = root.current;
        self.state = root.state;
        self.earlier.truncate(root.earlier.len());
        self.opening.clone_from(&root.opening);
    }

    /// Plays a legal move for the player whose turn it is.
    pub fn play(&mut self, mv: Move) {
        let state = &mut self.state;
        let next = (self.current + BOARDS_SEEN - 1) % BOARDS_SEEN;
        let [old, new] =
            self.boards.get_disjoint_mut([self.current, next]).expect("the ring has several boards");
        new.copy_from(old);
        new.play(state.to_move, mv);
        self.current = next;
        state.rule_state.play(state.to_move, mv);
        if let Some(game) = &mut self.opening {
            let before = game.points_for_white(state.to_move);
            game.apply(Event::Move(state.to_move, mv));
            state.rule_state.area_komi += (game.points_for_white(!state.to_move) - before) as f32;
            self.opening.take_if(|game| !game.is_before_whites_first_stone());
        }
        if let Some(point) = mv.point() {
            state.once_occupied.insert(point);
        }
        state.recent.rotate_right(1);
        state.recent[0] = Some(mv);
        state.to_move = !state.to_move;
        self.earlier.push((new.hash(), state.to_move));
    }

    /// Shows the position as one in the middle of a game, whatever passes led to it.
    pub fn forget_moves(&mut self) {
        self.state.recent = [None; MOVES_SEEN];
        self.state.rule_state.passes = Passes::default();
    }

    pub fn with_more_komi(&self, points: f32) -> Position {
        let mut position = self.clone();
        position.state.rule_state.area_komi += points;
        position
    }

    /// Tells the network that Black searches two to the power of this times as much as White.
    pub fn set_black_advantage(&mut self, doublings: f32) {
        self.state.black_advantage = doublings;
    }

    pub fn black_advantage(&self) -> f32 {
        self.state.black_advantage
    }

    pub fn board(&self) -> &Board {
        self.board_before(0)
    }

    pub fn board_before(&self, moves: usize) -> &Board {
        &self.boards[(self.current + moves) % BOARDS_SEEN]
    }

    pub fn to_move(&self) -> Color {
        self.state.to_move
    }

    pub fn rules(&self) -> Ruleset {
        self.state.rule_state.rules
    }

    /// See [`RuleState::area_komi`].
    pub fn area_komi(&self) -> f32 {
        self.state.rule_state.area_komi
    }

    pub fn is_button_open(&self) -> bool {
        self.state.rule_state.is_button_open
    }

    pub fn rule_state(&self) -> RuleState {
        self.state.rule_state
    }

    pub fn passes(&self) -> Passes {
        self.state.rule_state.passes
    }

    pub fn recent_moves(&self) -> impl Iterator<Item = Move> {
        self.state.recent.into_iter().flatten()
    }

    /// The points that the ko rule closes to the player to move.
    pub(super) fn banned(&self) -> PointSet {
        let board = self.board();
        let rules = self.rules();
        let empty = self.board().empty_points();
        let mut suspects = self.state.once_occupied & empty;
        if rules.allows_suicide {
            suspects |= empty.iter().filter(|&point| board.empty_neighbors(point) == 0).collect();
        }
        let verdict = |point| rules.check(board, &self.earlier, self.to_move(), point);
        let is_banned = |&point: &_| matches!(verdict(point), Err(IllegalMove::Ko | IllegalMove::Repetition));
        suspects.iter().filter(is_banned).collect()
    }

    /// The empty points but for those where a stone would be a forbidden suicide.
    pub(super) fn breathing_points(&self) -> PointSet {
        let board = self.board();
        let empty = self.board().empty_points();
        let verdict = |point| self.rules().check(board, &[], self.to_move(), point);
        let hemmed_in = (empty & board.occupied().grown()).iter();
        empty - hemmed_in.filter(|&point| verdict(point) == Err(IllegalMove::Suicide)).collect()
    }

    /// Equal for positions that differ only in the order of the moves that led to them.
    pub fn key(&self) -> u64 {
        let board = self.board();
        let RuleState { rules, area_komi, passes, is_button_open } = self.state.rule_state;
        let mut hasher = DefaultHasher::new();
        let seen = (rules.scoring, rules.compensation, rules.ko, rules.allows_suicide);
        (board.hash(), board.size(), self.to_move(), seen, area_komi.to_bits(), passes).hash(&mut hasher);
        if rules.tax != Tax::usual(rules.scoring) || is_button_open {
            (rules.tax, is_button_open).hash(&mut hasher);
        }
        for point in self.banned().iter() {
            point.hash(&mut hasher);
        }
        hasher.finish()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::{IndexedRandom, IteratorRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::go::{NAMED_RULES, RulesDialect, Size};
    use crate::network::FeatureReader;

    #[test]
    fn playing_on_gives_what_starting_afresh_gives() {
        let mut reader = FeatureReader::default();
        let mut bans = 0;
        for seed in 0..120 {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut game = Game::new(Size::new(rng.random_range(2..=5)).unwrap());
            let dialect = *[RulesDialect::User, RulesDialect::Kgs].choose(&mut rng).unwrap();
            game.rules = NAMED_RULES.choose(&mut rng).unwrap().meant_by(dialect);
            // Opening moves become a handicap only when White answers.
            for point in game.size().points().sample(&mut rng, seed as usize % 4) {
                game.play(Color::Black, Move::Play(point)).unwrap();
            }
            let mut played = Position::new(&game, game.to_move());
            for _ in 0..80 {
                let color = game.to_move();
                let fresh = Position::new(&game, game.to_move());
                let [a, b] = [&played, &fresh].map(|position| reader.read(position));
                assert_eq!(
                    (a.planes, a.globals, played.key()),
                    (b.planes, b.globals, fresh.key()),
                    "seed {seed}"
                );
                let legal =
                    game.size().points().filter(|&point| game.check(color, Move::Play(point)).is_ok());
                assert_eq!(a.legal, legal.collect(), "seed {seed}");
                bans += played.banned().len();

                let point = a.legal.iter().choose(&mut rng).filter(|_| rng.random_bool(0.9));
                let mv = point.map_or(Move::Pass, Move::Play);
                game.play(color, mv).unwrap();
                played.play(mv);
            }
        }
        assert!(bans > 500, "{bans}");
    }
}
