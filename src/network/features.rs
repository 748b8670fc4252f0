//! The inputs of KataGo's networks, from the viewpoint of the player to move.
//!
//! Planes and globals that stay zero belong to the phases after two passes, which Hoshi does not play.

use super::model::{GLOBALS, PLANES};
use super::position::{BOARDS_SEEN, MOVES_SEEN, Position};
use crate::go::{Board, Color, KoRule, LadderReader, Move, Point, PointSet, Scoring, Size, Tax, life};

mod plane {
    pub const ON_BOARD: usize = 0;
    pub const STONES: usize = 1;
    pub const ONE_LIBERTY: usize = 3;
    pub const KO_BAN: usize = 6;
    pub const RECENT_MOVES: usize = 9;
    pub const LADDERED: usize = 14;
    pub const LADDER_STARTS: usize = 17;
    pub const AREA: usize = 18;
}

mod global {
    pub const RECENT_PASSES: usize = 0;
    pub const KOMI: usize = 5;
    pub const SUPERKO: usize = 6;
    pub const SUICIDE: usize = 8;
    pub const TERRITORY: usize = 9;
    pub const SEKI_TAX: usize = 10;
    pub const GROUP_TAX: usize = 11;
    pub const PASS_ENDS_PHASE: usize = 14;
    pub const ADVANTAGE: usize = 15;
    pub const BUTTON: usize = 17;
    pub const KOMI_PARITY: usize = 18;
}

/// One of the eight ways to turn and mirror a board, numbered as KataGo numbers them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    /// Those that differ on this board. A rectangle can only be mirrored.
    pub fn of(size: Size) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().take(if size.is_square() { 8 } else { 4 })
    }

    /// Takes the lowest three bits.
    pub fn from_bits(bits: u8) -> Symmetry {
        Symmetry(bits % 8)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The column and row at which the network sees a point.
    pub fn apply(self, size: Size, point: Point) -> (usize, usize) {
        let mirror =
            |bit: u8, line: usize, lines: usize| if self.0 & bit != 0 { lines - 1 - line } else { line };
        let column = mirror(2, point.column(), size.width());
        let row = mirror(1, point.row(), size.height());
        if self.0 & 4 != 0 && size.is_square() { (row, column) } else { (column, row) }
    }

    pub fn image(self, size: Size, point: Point) -> Point {
        let (column, row) = self.apply(size, point);
        Point::at(column, row)
    }

    /// The same place, counted along the rows.
    pub(super) fn index(self, size: Size, point: Point) -> usize {
        let (column, row) = self.apply(size, point);
        row * size.width() + column
    }
}

pub struct Features {
    pub size: Size,
    pub planes: [PointSet; PLANES],
    pub globals: [f32; GLOBALS],
    pub legal: PointSet,
}

/// A board's hash, size and ko.
type LadderKey = (u64, Size, Option<(Color, Point)>);

#[derive(Clone, Copy, Default)]
struct Ladders {
    key: Option<LadderKey>,
    caught: PointSet,
}

/// Remembers ladders, because each board's are asked for again after the next two moves.
pub struct FeatureReader {
    /// See [`super::model::Model::assumes_suicide`].
    pub(super) assumes_suicide: bool,
    /// See [`super::model::Model::is_hoshis`].
    pub(super) knows_only_usual_rules: bool,
    reader: LadderReader,
    known: Vec<Ladders>,
}

impl Default for FeatureReader {
    fn default() -> Self {
        FeatureReader {
            assumes_suicide: false,
            knows_only_usual_rules: false,
            reader: LadderReader::default(),
            known: vec![Ladders::default(); 2048],
        }
    }
}

impl FeatureReader {
    pub fn read(&mut self, position: &Position) -> Features {
        let board = position.board();
        let color = position.to_move();
        let size = board.size();
        let banned = position.banned();
        let legal = position.breathing_points() - banned;

        let mut features =
            Features { size, planes: [PointSet::EMPTY; PLANES], globals: [0.0; GLOBALS], legal };
        features.planes[plane::ON_BOARD] = PointSet::all(size);
        features.planes[plane::KO_BAN] = banned;
        features.add_stones(board, color);
        features.add_rules(position, self);
        if position.black_advantage() != 0.0 {
            let own = color.sign() * position.black_advantage();
            features.globals[global::ADVANTAGE..][..2].copy_from_slice(&[1.0, own / 2.0]);
        }
        let moves_seen = features.add_history(position);

        features.planes[plane::LADDER_STARTS] = self.read_ladders(board, !color);
        for age in 0..BOARDS_SEEN {
            features.planes[plane::LADDERED + age] = self.caught(position.board_before(age.min(moves_seen)));
        }
        features
    }

    fn slot(&mut self, board: &Board) -> &mut Ladders {
        let index = board.hash() as usize % self.known.len();
        &mut self.known[index]
    }

    fn caught(&mut self, board: &Board) -> PointSet {
        if self.slot(board).key != Some((board.hash(), board.size(), board.ko())) {
            self.read_ladders(board, Color::Black);
        }
        self.slot(board).caught
    }

    /// Remembers the stones that a ladder catches, and returns the moves that catch `victim`'s.
    fn read_ladders(&mut self, board: &Board, victim: Color) -> PointSet {
        let mut caught = PointSet::EMPTY;
        let mut starts = PointSet::EMPTY;
        for head in board.heads() {
            let liberties = board.liberties(head);
            let mut is_caught = liberties.count() == 1 && self.reader.is_doomed(board, head);
            if liberties.count() == 2 {
                for atari in liberties.pair() {
                    if self.reader.atari_works(board, head, atari) {
                        is_caught = true;
                        if board.cell(head) == victim.into() {
                            starts.insert(atari);
                        }
                    }
                }
            }
            if is_caught {
                for stone in board.chain(head) {
                    caught.insert(stone);
                }
            }
        }
        *self.slot(board) = Ladders { key: Some((board.hash(), board.size(), board.ko())), caught };
        starts
    }
}

impl Features {
    fn add_stones(&mut self, board: &Board, color: Color) {
        self.planes[plane::STONES] = board.stones(color);
        self.planes[plane::STONES + 1] = board.stones(!color);
        for stone in board.occupied().iter() {
            if let liberties @ 1..=3 = board.liberties(stone).count() {
                self.planes[plane::ONE_LIBERTY + liberties - 1].insert(stone);
            }
        }
    }

    fn add_rules(&mut self, position: &Position, reader: &FeatureReader) {
        let color = position.to_move();
        let bound = self.size.area() as f32 + 20.0;
        let own_komi = (-color.sign() * position.area_komi()).clamp(-bound, bound);
        self.globals[global::KOMI] = own_komi / 20.0;
        self.globals[global::SUPERKO..][..2].copy_from_slice(&match position.rules().ko {
            KoRule::Simple => [0.0, 0.0],
            KoRule::Positional => [1.0, 0.5],
            KoRule::Situational => [1.0, -0.5],
        });
        self.globals[global::SUICIDE] = f32::from(position.rules().allows_suicide);
        let rules = position.rules();
        let tax = if reader.knows_only_usual_rules { Tax::usual(rules.scoring) } else { rules.tax };
        self.globals[global::SEKI_TAX] = f32::from(tax != Tax::Nothing);
        self.globals[global::GROUP_TAX] = f32::from(tax == Tax::Groups);
        self.globals[global::BUTTON] = f32::from(position.is_button_open() && !reader.knows_only_usual_rules);
        if rules.counts_territory() {
            self.globals[global::TERRITORY] = 1.0;
        } else {
            let board = position.board();
            let area = life::area(board, reader.assumes_suicide || rules.allows_suicide);
            let area = if tax == Tax::Nothing { area } else { life::without_seki(board, area).0 };
            self.planes[plane::AREA] = area[color];
            self.planes[plane::AREA + 1] = area[!color];
            // A triangle wave that rises through each komi at which a draw is possible.
            let phase = (own_komi - (self.size.area() % 2) as f32 + 0.5).rem_euclid(2.0);
            self.globals[global::KOMI_PARITY] = 0.5 - (phase - 1.0).abs();
        }
    }

    /// Returns the number of moves shown.
    fn add_history(&mut self, position: &Position) -> usize {
        // Networks learned that a second pass has every stone counted alive under area rules.
        // Where the players would remove dead stones instead, the first pass is kept from them.
        let rules = position.rules();
        let passes = position.passes();
        let pass_ends_game = passes.would_end_game(position.to_move());
        if pass_ends_game && !passes.end_game() && rules.scoring == Scoring::Area {
            return 0;
        }
        self.globals[global::PASS_ENDS_PHASE] = f32::from(pass_ends_game);
        let limit = if passes.end_game() { 1 } else { MOVES_SEEN };
        for (age, mv) in position.recent_moves().take(limit).enumerate() {
            match mv {
                Move::Play(point) => self.planes[plane::RECENT_MOVES + age].insert(point),
                Move::Pass => self.globals[global::RECENT_PASSES + age] = 1.0,
            }
        }
        position.recent_moves().take(limit).count()
    }
}
