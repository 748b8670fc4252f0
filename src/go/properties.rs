//! Random games against a naive board that recomputes everything by flood fill.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Board, ByColor, Color, Game, IllegalMove, KoRule, Move, Point, Ruleset, Size};

#[derive(Clone, Default)]
struct Naive {
    stones: BTreeMap<Point, Color>,
    captures: ByColor<u32>,
    last_move: Option<(Color, Move)>,
}

impl Naive {
    fn chain_and_liberties(&self, size: Size, start: Point) -> (BTreeSet<Point>, BTreeSet<Point>) {
        let mut chain = BTreeSet::from([start]);
        let mut liberties = BTreeSet::new();
        let mut todo = vec![start];
        while let Some(stone) = todo.pop() {
            for point in size.points().filter(|p| p.distance(stone) == 1) {
                match self.stones.get(&point) {
                    None => drop(liberties.insert(point)),
                    Some(&color) if color == self.stones[&start] && chain.insert(point) => todo.push(point),
                    Some(_) => {}
                }
            }
        }
        (chain, liberties)
    }
}

fn naive_play(
    history: &[Naive],
    size: Size,
    Ruleset { ko: rule, allows_suicide, .. }: Ruleset,
    color: Color,
    mv: Move,
) -> Result<Naive, IllegalMove> {
    let now = history.last().unwrap();
    let mut next = Naive { last_move: Some((color, mv)), ..now.clone() };
    let Move::Play(point) = mv else { return Ok(next) };
    if next.stones.insert(point, color).is_some() {
        return Err(IllegalMove::Occupied);
    }
    for neighbor in point.neighbors() {
        if next.stones.get(&neighbor) == Some(&!color) {
            let (chain, liberties) = next.chain_and_liberties(size, neighbor);
            if liberties.is_empty() {
                next.captures[color] += chain.len() as u32;
                next.stones.retain(|stone, _| !chain.contains(stone));
            }
        }
    }
    let (chain, liberties) = next.chain_and_liberties(size, point);
    if liberties.is_empty() {
        next.captures[!color] += chain.len() as u32;
        next.stones.retain(|stone, _| !chain.contains(stone));
    }
    let to_move = |state: &Naive| state.last_move.map_or(Color::Black, |(mover, _)| !mover);
    let mut same = history.iter().filter(|earlier| earlier.stones == next.stones);
    if liberties.is_empty() && (chain.len() == 1 || !allows_suicide) {
        Err(IllegalMove::Suicide)
    } else if next.captures[color] > now.captures[color]
        && history.len() >= 2
        && history[history.len() - 2].stones == next.stones
    {
        Err(IllegalMove::Ko)
    } else if same
        .any(|earlier| rule == KoRule::Positional || rule == KoRule::Situational && to_move(earlier) != color)
    {
        Err(IllegalMove::Repetition)
    } else {
        Ok(next)
    }
}

fn assert_same(board: &Board, naive: &Naive) {
    let size = board.size();
    for point in size.points() {
        assert_eq!(board.cell(point).color(), naive.stones.get(&point).copied());
    }
    for head in board.heads() {
        let (chain, liberties) = naive.chain_and_liberties(size, head);
        assert_eq!(board.chain(head).collect::<BTreeSet<_>>(), chain);
        assert_eq!(board.chain_size(head), chain.len());
        assert_eq!(board.liberties(head).count(), liberties.len());
        match liberties.len() {
            1 => assert!(liberties.contains(&board.liberties(head).single())),
            2 => assert_eq!(BTreeSet::from(board.liberties(head).pair()), liberties),
            _ => {}
        }
    }
    assert_eq!(ByColor::from_fn(|color| board.captures(color)), naive.captures);
    assert_eq!(board.hash(), board.with_stones(ByColor::from_fn(|color| board.stones(color))).hash());
}

#[test]
fn random_games_match_the_naive_board() {
    let mut refusals = Vec::new();
    for seed in 0..72 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let size = ["2", "3", "4", "5", "7", "9", "3", "25", "2:7", "6:3"][seed as usize % 10]
            .parse::<Size>()
            .unwrap();
        let mut game = Game::new(size);
        game.rules.ko = [KoRule::Situational, KoRule::Positional, KoRule::Simple][seed as usize % 3];
        game.rules.allows_suicide = seed >= 48;
        let mut history = vec![Naive::default()];
        for _ in 0..if size.lines() == 25 { 100 } else { 600 } {
            let color = if rng.random_ratio(1, 10) { !game.to_move() } else { game.to_move() };
            let point = Point::at(rng.random_range(0..size.width()), rng.random_range(0..size.height()));
            let mv = if rng.random_ratio(1, 30) { Move::Pass } else { Move::Play(point) };
            let before = game.board().clone();
            let expected = naive_play(&history, size, game.rules, color, mv);
            assert_eq!(game.play(color, mv).err(), expected.as_ref().err().copied(), "seed {seed}");
            if expected.is_ok() && mv != Move::Pass && before.is_legal(color, point) {
                assert_eq!(before.hash_after(color, point), game.board().hash());
                assert_eq!(
                    before.liberties_after::<3>(color, point),
                    game.board().liberties(point).count().min(3)
                );
            }
            match expected {
                Ok(next) => history.push(next),
                Err(refusal) => refusals.push(refusal),
            }
            if rng.random_ratio(1, 20) {
                assert_eq!(game.undo(1), history.len() > 1);
                history.truncate((history.len() - 1).max(1));
            }
            assert_same(game.board(), history.last().unwrap());
        }
    }
    for kind in [IllegalMove::Occupied, IllegalMove::Suicide, IllegalMove::Ko, IllegalMove::Repetition] {
        assert!(refusals.contains(&kind), "no game met {kind:?}");
    }
}

/// The published counts of legal positions, by John Tromp.
#[test]
fn play_reaches_every_legal_position_of_tiny_boards() {
    for (lines, positions) in [(2, 57), (3, 12_675)] {
        let mut todo = vec![Board::new(Size::new(lines).unwrap())];
        let mut seen = BTreeSet::from([0]);
        while let Some(board) = todo.pop() {
            for (color, point) in
                Color::BOTH.into_iter().flat_map(|c| board.size().points().map(move |p| (c, p)))
            {
                if board.is_legal(color, point) && seen.insert(board.hash_after(color, point)) {
                    let mut next = board.clone();
                    next.play(color, Move::Play(point));
                    next.play(!color, Move::Pass);
                    todo.push(next);
                }
            }
        }
        assert_eq!(seen.len(), positions);
    }
}
