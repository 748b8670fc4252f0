use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::fight::FightSetup;
use super::*;
use crate::go::{Color, Game, PointSet};

#[test]
fn fights_are_legal_positions_and_show_the_rare_shapes() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut large_in_atari = 0;
    let mut rings = 0;
    let mut shared_liberties = 0;
    for lines in [7, 9, 13, 19, 25].repeat(100) {
        let mut game = Game::new(Size::new(lines).unwrap());
        let Some(setup) = FightSetup::random(game.size(), &mut rng).as_problem(&mut rng) else { continue };
        game.set_up(setup).unwrap();
        let board = game.board();
        let all = PointSet::all(game.size());
        let edge: PointSet = all.iter().filter(|&point| game.size().line_of(point) == 1).collect();
        let mut last_two = [PointSet::EMPTY; 2];
        for color in Color::BOTH {
            for chain in board.stones(color).regions() {
                let liberties = chain.grown() & board.empty_points();
                assert!(!liberties.is_empty());
                large_in_atari += usize::from(chain.len() >= 20 && liberties.len() == 1);
                let is_enclosed =
                    |inside: PointSet| !inside.overlaps(edge) && inside.overlaps(board.stones(!color));
                rings += usize::from(liberties.len() < 6 && (all - chain).regions().any(is_enclosed));
                if liberties.len() == 2 {
                    last_two[color as usize] = liberties;
                }
            }
        }
        shared_liberties += usize::from(!last_two[0].is_empty() && last_two[0] == last_two[1]);
    }
    assert!(
        [large_in_atari, rings, shared_liberties].iter().all(|&count| count >= 10),
        "{large_in_atari} {rings} {shared_liberties}"
    );
}

#[test]
fn a_seed_gives_the_same_labels_and_fights_need_room() {
    let weights = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/src/network/built_in.bin.gz").into());

    let labels = |seed, lines| {
        let settings = AnalyzerSettings {
            weights: Clone::clone(&weights),
            seed: Some(seed),
            ..AnalyzerSettings::default()
        };
        let job = Job {
            size: crate::go::Size::new(lines).unwrap(),
            positions: 5,
            fights: true,
            hints: true,
            expert: None,
        };
        let mut output = Vec::new();
        label(&settings, &job, &mut output).map(|()| output).map_err(|cause| cause.to_string())
    };
    assert!(labels(1, 7) == labels(1, 7) && labels(1, 7) != labels(2, 7));
    assert!(labels(1, 6).unwrap_err().contains("7 lines"));
}
