//! Fights that self-play seldom reaches: sekis, nakade, bent fours, rings, large races, and large
//! groups short of liberties. They are drawn at random, and the teacher says which is which.

use std::ops::RangeInclusive;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::shapes::{blob, punch, rim, site};
use crate::go::{Board, ByColor, Color, Point, PointSet, Setup, Size};

pub struct FightSetup {
    size: Size,
    /// The stones at stake, and the walls around them.
    inner: ByColor<PointSet>,
    walls: ByColor<PointSet>,
    /// Everything inside the walls.
    arena: PointSet,
}

impl FightSetup {
    pub fn random(size: Size, rng: &mut impl Rng) -> FightSetup {
        let defender = random_color(rng);
        let board = PointSet::all(size);
        let large = rng.random_range(20..=20 + size.area() / 10).min(size.area() / 3);
        let lines = |range: RangeInclusive<usize>| -> PointSet {
            size.points().filter(|&point| range.contains(&size.line_of(point))).collect()
        };
        let edge = lines(1..=1);
        let middle = lines(size.lines() / 3..=size.lines());
        let (eye_len, room, least_stones) = match rng.random_range(0..100) {
            0..22 => (rng.random_range(4..=7), edge, 0),
            22..48 => (rng.random_range(3..=7), board, 0),
            48..55 => (rng.random_range(3..=7), board, large),
            55..64 => (rng.random_range(1..=2), board, large),
            // An eye that misses the edge makes its group a ring.
            64..74 => (rng.random_range(6..=large.max(6)), middle, 0),
            _ => {
                let len = rng.random_range(8..=(3 * large / 2).max(8));
                return FightSetup::race(blob(site(board, size, rng), len, board, size, rng), size, rng);
            }
        };
        FightSetup::siege(
            blob(site(room, size, rng), eye_len, room, size, rng),
            least_stones,
            defender,
            size,
            rng,
        )
    }

    /// A group with one eye space, in which the attacker may have stones.
    fn siege(
        eye: PointSet,
        least_stones: usize,
        defender: Color,
        size: Size,
        rng: &mut impl Rng,
    ) -> FightSetup {
        let room = PointSet::all(size) - eye;
        let mut body = blob(rim(eye, size), least_stones, room, size, rng);
        if rng.random_bool(0.3) {
            body = blob(body, body.len() + rng.random_range(1..=5), room, size, rng);
        }
        let arena = body | eye;
        let mut intruders = eye;
        let wall = rim(arena, size);
        match rng.random_range(0..10) {
            0 => intruders = PointSet::EMPTY,
            // The ends of a line, as in a seki or a bent four.
            1..5 => intruders = eye.iter().filter(|&point| contacts(point, eye) > 1).collect(),
            roll => punch(&mut intruders, eye, [1, 2, 2, 3, 4][roll - 5] + eye.len() / 12, rng),
        }
        punch(&mut body, wall.grown() - eye.grown(), [0, 0, 0, 1, 1, 2, 3][rng.random_range(0..7)], rng);
        if rng.random_bool(0.15) {
            punch(&mut body, arena - wall.grown() - eye.grown(), 1, rng);
        }
        let inner = ByColor::from_fn(|color| if color == defender { body } else { intruders });
        let walls = ByColor::from_fn(|color| if color == defender { PointSet::EMPTY } else { wall });
        FightSetup { size, inner, walls, arena }
    }

    /// Two groups side by side, each walled in by the other's colour.
    fn race(mut arena: PointSet, size: Size, rng: &mut impl Rng) -> FightSetup {
        let edge = arena & rim(arena, size).grown();
        let start = edge.iter().choose(rng).into_iter().collect();
        let mut black = blob(start, arena.len() / 2, arena, size, rng);
        let white = (arena - black).regions().max_by_key(PointSet::len).unwrap_or_default();
        black = arena - white;
        // A wall stone that touched both groups would rescue one of them.
        loop {
            let between = (black.grown() & white.grown() & PointSet::all(size)) - arena;
            if between.is_empty() {
                break;
            }
            black |= between;
            arena |= between;
        }
        let wall = rim(arena, size);
        let white_wall = wall & (black.grown() | (rim(black, size) - white.grown()));
        let walls =
            ByColor::from_fn(|color| if color == Color::White { white_wall } else { wall - white_wall });
        let whole = ByColor::from_fn(|color| if color == Color::Black { black } else { white });
        let mut inner = whole;
        let outside = [0, 0, 1, 2, 4, 6][rng.random_range(0..6)];
        let has_eyes = rng.random_bool(0.4);
        for color in Color::BOTH {
            let front = whole[!color].grown();
            let back = wall.grown();
            punch(&mut inner[color], front - back, [0, 1, 1, 2][rng.random_range(0..4)], rng);
            punch(&mut inner[color], back - front, outside + usize::from(rng.random_bool(0.3)), rng);
            let eyes = usize::from(has_eyes && rng.random_bool(0.8));
            punch(&mut inner[color], arena - front - back, eyes, rng);
        }
        FightSetup { size, inner, walls, arena }
    }

    pub fn stake(&self) -> usize {
        self.arena.len()
    }

    /// Puts the fight in the middle of a game, in place of what was there.
    pub fn on(&self, board: &Board, rng: &mut impl Rng) -> Option<Setup> {
        self.among(ByColor::from_fn(|color| board.stones(color)), rng)
    }

    /// Divides the rest of the board between two walls, as people draw problems.
    pub fn as_problem(&self, rng: &mut impl Rng) -> Option<Setup> {
        let size = self.size;
        let board = PointSet::all(self.size);
        let unwalled = Color::BOTH.into_iter().find(|&color| self.walls[color].is_empty());
        let black_land = match unwalled {
            Some(defender) => {
                let depth = rng.random_range(size.lines() / 4..=size.lines() / 2);
                let far_side = PointSet::rectangle(Point::at(0, 0), Point::at(size.lines() - 1, depth));
                let land = far_side - self.arena - self.walls[!defender];
                if defender == Color::Black { land } else { board - land }
            }
            None => {
                let steps = |point: Point, color| self.walls[color].iter().map(|p| p.distance(point)).min();
                size.points()
                    .filter(|&point| steps(point, Color::Black) < steps(point, Color::White))
                    .collect()
            }
        };
        let lands =
            ByColor::from_fn(|color| if color == Color::Black { black_land } else { board - black_land });
        let density = [0.0, 0.0, 0.1, 0.3][rng.random_range(0..4)];
        let stones = ByColor::from_fn(|color| {
            let scattered: PointSet = lands[color].iter().filter(|_| rng.random_bool(density)).collect();
            scattered | rim(lands[!color], size)
        });
        self.among(stones, rng)
    }

    /// Gives nothing if one of the fight's own chains would have no liberty.
    fn among(&self, others: ByColor<PointSet>, rng: &mut impl Rng) -> Option<Setup> {
        let board = PointSet::all(self.size);
        let own = ByColor::from_fn(|color| self.inner[color] | self.walls[color]);
        let taken = self.arena | own[Color::Black] | own[Color::White];
        let stones = ByColor::from_fn(|color| (others[color] - taken) | own[color]);
        let liberties = (board - stones[Color::Black] - stones[Color::White]).grown();
        let added = ByColor::from_fn(|color| (liberties & stones[color]).flood_into(stones[color]));
        let is_whole = Color::BOTH.into_iter().all(|color| (own[color] - added[color]).is_empty());
        let cleared = board - added[Color::Black] - added[Color::White];
        is_whole.then(|| Setup { added, cleared, to_move: Some(random_color(rng)) })
    }
}

fn contacts(point: Point, region: PointSet) -> usize {
    point.neighbors().into_iter().filter(|&other| region.contains(other)).count()
}

fn random_color(rng: &mut impl Rng) -> Color {
    Color::BOTH[rng.random_range(0..2)]
}
