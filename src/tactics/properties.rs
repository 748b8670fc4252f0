//! The prover against an exhaustive search, which knows nothing of zones, eyes or proof numbers.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::arena::{Arena, each};
use super::*;
use crate::go::{Board, ByColor, Color, Move, Point, PointSet, Size, life};
use crate::search::Limits;

/// Random stones in a corner or on a side, with White's wall around them. Sometimes Black has a part of the wall.
fn random_fight(rng: &mut impl Rng) -> Option<(Board, Fight)> {
    let size = Size::new(7).unwrap();
    let left = rng.random_range(0..2);
    let (columns, rows) = [(4, 3), (5, 2), (5, 3), (4, 4)][rng.random_range(0..4)];
    let region = PointSet::rectangle(Point::at(left, 0), Point::at(left + columns - 1, rows - 1));
    let mut stones = ByColor::<PointSet>::default();
    if rng.random_ratio(1, 5) {
        stones[Color::Black] = PointSet::rectangle(Point::at(left + columns, 0), Point::at(6, 0));
    }
    stones[Color::White] = (region.grown() & PointSet::all(size)) - region - stones[Color::Black];
    let inner = region - stones[Color::White].grown();
    let rim = rng.random_range(0.6..0.95);
    for point in region.iter() {
        let [black, white] = if inner.contains(point) { [0.2, 0.35] } else { [rim, 0.05] };
        match rng.random::<f32>() {
            draw if draw < black => stones[Color::Black].insert(point),
            draw if draw < black + white => stones[Color::White].insert(point),
            _ => {}
        }
    }
    let board = Board::new(size).with_stones(stones);
    let own = stones[Color::Black] & region;
    let is_chain = rng.random();
    let target =
        if is_chain { board.chain(own.iter().choose(rng)?).collect::<PointSet>() & region } else { own };
    let reversals = if is_chain { rng.random_range(0..=REVERSALS) } else { 0 };
    let fight = Fight {
        target,
        defender: Color::Black,
        region,
        claimed: ByColor::default(),
        ample_liberties: None,
        reversals,
    };
    let is_legal = board.heads().all(|head| board.liberties(head).count() > 0);
    (is_legal && !own.is_empty() && fight.empty_points(&board) <= 6).then_some((board, fight))
}

/// The winner, if the target is captured, joined to its ground, or pass-alive on the whole board.
fn plain_verdict(arena: &Arena, position: &Position) -> Option<Color> {
    let defender = position.defender;
    let is_joined = arena.flood(position.target, position.stones[defender]).0 & arena.ground[defender] != 0;
    let has_eyes = || {
        // Ground cannot be captured, which two eyes far away say to Benson's test.
        let board = arena.board_with(position.stones);
        let far = PointSet::all(board.size()) - arena.points(arena.all) - board.occupied();
        let mut stones = ByColor::from_fn(|color| board.stones(color));
        stones[Color::White] |= far - [Point::at(0, 6), Point::at(6, 6)].into_iter().collect();
        life::pass_alive(&board.with_stones(stones), defender, false).overlaps(arena.points(position.target))
    };
    match position.target {
        0 => Some(!defender),
        _ => (is_joined || position.goal == Goal::Life && has_eyes()).then_some(defender),
    }
}

/// Lists every position that can be reached, and works backwards from the ends. `None` if they are too many.
fn exhaustive(arena: &Arena, root: Position) -> Option<Color> {
    let mut positions = vec![root];
    let mut places = HashMap::from([(root.key(), 0)]);
    let mut successors: Vec<Vec<usize>> = Vec::new();
    let mut winners = Vec::new();
    while let Some(&position) = positions.get(successors.len()) {
        winners.push(plain_verdict(arena, &position));
        let points = each(position.empty(arena)).filter(|&index| !position.is_banned(index));
        let moves =
            points.filter_map(|index| Some(position.play(arena, index)?.next)).chain([position.passed()]);
        let place = |next: Position| {
            *places.entry(next.key()).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        successors.push(if winners[successors.len()].is_some() {
            Vec::new()
        } else {
            moves.map(place).collect()
        });
        if positions.len() > 6000 {
            return None;
        }
    }
    // Within one target's fight, what cannot be forced is the holder's. Later targets are settled first.
    for reversals in 0..=root.reversals {
        let layer: Vec<usize> =
            (0..positions.len()).rev().filter(|&place| positions[place].reversals == reversals).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &place in &layer {
                let striver = !positions[place].holder();
                let mut results = successors[place].iter().map(|&next| winners[next] == Some(striver));
                let is_forced = if positions[place].mover == striver {
                    results.any(|wins| wins)
                } else {
                    results.all(|wins| wins)
                };
                if is_forced && winners[place].is_none() {
                    winners[place] = Some(striver);
                    has_changed = true;
                }
            }
        }
        for place in layer {
            winners[place].get_or_insert(positions[place].holder());
        }
    }
    winners[0]
}

#[test]
fn the_prover_agrees_with_an_exhaustive_search() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let effort = Effort { positions: 300_000, limits: &Limits::default() };
    let [mut fights, mut kos, mut sekis] = [0; 3];
    while fights < 150 {
        let Some((board, fight)) = random_fight(&mut rng) else { continue };
        // A table without memory has to forget.
        let (mut prover, start) = fight.prover(&board, rng.random_range(0..2) << 24).unwrap();
        let start = Position { mover: Color::BOTH[rng.random_range(0..2)], ..start };
        let [with_threat, against_threat] = Color::BOTH
            .map(|holder| Position { threats: ByColor::from_fn(|color| u8::from(color == holder)), ..start });
        let questions =
            [start, with_threat, against_threat, Position { goal: Goal::Life, reversals: 0, ..start }];
        let answers = questions.map(|position| prover.wins(&position, effort));
        let is_ko = answers[1] != answers[2];
        let is_seki = answers[0] != answers[3] && start.reversals == 0;
        // Most fights are plain, and fewer of those will do.
        if !is_ko && !is_seki && !rng.random_ratio(1, 20) {
            continue;
        }
        let winners: Option<Vec<Color>> =
            questions.iter().map(|&position| exhaustive(&prover.arena, position)).collect();
        let Some(winners) = winners else { continue };
        let picture = crate::notation::grid(board.size(), |point| match board.cell(point).color() {
            Some(_) if fight.target.contains(point) => "x".into(),
            color => color.map_or(".", |color| ["X", "O"][color as usize]).into(),
        });
        let expected: Vec<_> = winners.iter().map(|&winner| Some(winner == start.mover)).collect();
        assert_eq!(answers.to_vec(), expected, "{start:?}\n{picture}");
        kos += usize::from(is_ko);
        sekis += usize::from(is_seki);
        fights += 1;
    }
    assert!(kos >= 10 && sekis >= 10, "{kos} kos, {sekis} sekis");
}

#[test]
fn moves_in_an_arena_are_those_of_the_board() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut board = Board::new(Size::new(5).unwrap());
    let all = PointSet::all(board.size());
    let fight = Fight {
        target: PointSet::EMPTY,
        defender: Color::Black,
        region: all,
        claimed: ByColor::default(),
        ample_liberties: None,
        reversals: 0,
    };
    let (prover, mut position) = fight.prover(&board, 0).unwrap();
    let arena = &prover.arena;
    for _ in 0..5000 {
        let options = Options::new(arena, &position);
        let legal: PointSet =
            board.empty_points().iter().filter(|&point| board.is_legal(position.mover, point)).collect();
        let played = options.choices.iter().filter(|choice| choice.index != PASS);
        assert_eq!(played.map(|choice| arena.point(choice.index)).collect::<PointSet>(), legal);
        let choice = options.choices.iter().filter(|choice| choice.index != PASS).choose(&mut rng);
        board.play(position.mover, choice.map_or(Move::Pass, |choice| Move::Play(arena.point(choice.index))));
        position = choice.map_or(position.passed(), |choice| choice.played.next);
        assert_eq!(
            ByColor::from_fn(|color| arena.points(position.stones[color])),
            ByColor::from_fn(|color| board.stones(color))
        );
    }
}
