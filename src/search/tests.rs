use rayon::ThreadPoolBuilder;

use super::*;
use crate::go::diagram::Diagram;
use crate::go::{Komi, Point, PointSet, Rules, Size};
use crate::network::Kernel;

const ROOMY: usize = 64 << 20;

/// One searcher with playouts, and one with the built-in network.
fn searchers(threads: usize, memory: usize) -> [Searcher; 2] {
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    [None, Some(Network::built_in(Kernel::default()))]
        .map(|network| Searcher::new(pool.clone(), network, Params::default(), memory, 1))
}

fn visits(visits: u64) -> Limits {
    Limits { visits: Some(visits), ..Limits::default() }
}

fn empty(lines: usize) -> Game {
    Game::new(Size::new(lines).unwrap())
}

#[test]
fn visits_add_up_after_a_parallel_search_even_in_a_full_tree() {
    for mut searcher in [ROOMY, 1].into_iter().flat_map(|memory| searchers(4, memory)) {
        let report = searcher.search(&empty(7), Color::Black, &visits(2000), None);
        assert_eq!(report.visits, 2000);
        assert_eq!(report.candidates.iter().map(|candidate| candidate.visits).sum::<u32>(), 1999);
        assert!(report.best().line.len() >= 3);
        match &searcher.method {
            Method::Playouts(search) => search.tree.assert_consistent(),
            Method::Network(search) => search.tree.assert_consistent(),
        }
    }
}

#[test]
fn one_thread_and_a_seed_repeat_exactly() {
    let run = || {
        searchers(1, ROOMY)
            .map(|mut s| format!("{:?}", s.search(&empty(9), Color::Black, &visits(300), None).candidates))
    };
    assert_eq!(run(), run());
}

#[test]
fn the_tree_is_kept_after_moves_and_dropped_when_komi_changes() {
    for mut searcher in searchers(1, ROOMY) {
        // In a symmetric position, the visits of mirror images would be dropped.
        let mut game = opening();
        let line = searcher.search(&game, Color::White, &visits(600), None).best().line.clone();
        for step in &line[..2] {
            game.play(game.to_move(), step.0).unwrap();
        }
        assert_eq!(searcher.search(&game, Color::White, &visits(10), None).visits, line[1].1 + 10);
        game.chosen_komi = Komi::new(0.5);
        assert_eq!(searcher.search(&game, Color::White, &visits(10), None).visits, 10);
    }
}

#[test]
fn it_finds_the_vital_point() {
    let diagram = Diagram::parse(".a.OX..  OOOOX..  XXXXX..  .......  .......  .......  .......");
    let mut game = diagram.game(Color::Black);
    game.rules = Rules::Chinese.into();
    game.chosen_komi = Komi::new(40.5);
    for mut searcher in searchers(1, ROOMY) {
        assert_eq!(
            searcher.search(&game, Color::Black, &visits(500), None).best().mv,
            Move::Play(diagram.point('a'))
        );
    }
}

#[test]
fn komi_decides_the_win_rate_and_the_lead() {
    for mut searcher in searchers(1, ROOMY) {
        for komi in [60.0, -60.0] {
            let mut game = empty(9);
            game.chosen_komi = Komi::new(komi);
            let report = searcher.search(&game, Color::Black, &visits(1000), None);
            assert!((report.win_rate - f32::from(komi < 0.0)).abs() < 0.15, "{}", report.win_rate);
            assert!((report.lead + komi as f32 - 6.0).abs() < 15.0, "{}", report.lead);
        }
    }
}

#[test]
fn restrictions_hold_to_their_depth() {
    let corner = Point::at(0, 0);
    let allowed = MoveSet { points: PointSet::of(corner), pass: false };
    let limits =
        Limits { restrictions: vec![Restriction { color: Color::White, allowed, depth: 2 }], ..visits(1000) };
    for mut searcher in searchers(1, ROOMY) {
        let line = searcher.search(&empty(7), Color::Black, &limits, None).best().line.clone();
        assert_eq!(line[1].0, Move::Play(corner));
        assert!(matches!(line[3].0, Move::Play(point) if point != corner));
    }
}

#[test]
fn a_single_evaluation_is_enough_for_a_sensible_move() {
    for mut searcher in searchers(2, ROOMY) {
        let point = searcher.search(&empty(19), Color::Black, &visits(1), None).best().mv.point().unwrap();
        assert!(Size::STANDARD.line_of(point) >= 3);
    }
}

fn opening() -> Game {
    let mut game = empty(9);
    for (column, row) in [(4, 4), (2, 3), (3, 6)] {
        game.play(game.to_move(), Move::Play(Point::at(column, row))).unwrap();
    }
    game
}

fn repeatable(visits: u64) -> Limits {
    let params = Some(Params { randomizes: false, ..Params::default() });
    Limits {
        options: SearchOptions { params, wants_move_ownership: true, ..Default::default() },
        ..Limits::visits(visits)
    }
}

#[test]
fn ownership_is_the_same_from_the_cache_as_from_the_network() {
    let [_, mut searcher] = searchers(1, ROOMY);
    let mut ownership = |visits, seed| {
        searcher.restart(seed);
        let report = searcher.search(&opening(), Color::White, &repeatable(visits), None);
        [report.ownership_stats.clone(), *report.best().ownership_stats.clone().unwrap()]
    };
    let fresh = ownership(60, 1);
    ownership(300, 2);
    assert_eq!(format!("{fresh:?}"), format!("{:?}", ownership(60, 3)));
    assert!(fresh[0].stdev.as_slice().iter().sum::<f32>() > 0.05 * 81.0);
}

#[test]
fn ownership_describes_a_tree_that_was_kept() {
    let [_, mut searcher] = searchers(1, ROOMY);
    let game = opening();
    let [first, second] =
        [300, 1].map(|visits| searcher.search(&game, Color::White, &repeatable(visits), None));
    for point in game.size().points() {
        assert!((first.ownership()[point] - second.ownership()[point]).abs() < 0.02);
        assert!((first.ownership_stats.stdev[point] - second.ownership_stats.stdev[point]).abs() < 0.02);
    }
    assert_eq!(second.visits, 301);
}

#[test]
fn a_tree_is_not_kept_for_other_parameters() {
    let [_, mut searcher] = searchers(1, ROOMY);
    searcher.search(&opening(), Color::White, &repeatable(30), None);
    assert_eq!(searcher.search(&opening(), Color::White, &visits(10), None).visits, 10);
}

#[test]
fn parameters_at_either_end_of_their_ranges_give_finite_figures() {
    let [_, mut searcher] = searchers(1, ROOMY);
    for values in [
        ["0", "1e-8", "1e-4", "0.001", "0.01", "0.2", "1", "10"],
        ["1e5", "1000", "100", "12", "10", "5", "2", "1"],
    ] {
        let mut params = Params::default();
        for name in Params::NAMES {
            values.iter().any(|value| params.set(name, value).is_ok());
        }
        let options = SearchOptions { params: Some(params), ..SearchOptions::default() };
        let report = searcher.search(&opening(), Color::White, &Limits { options, ..visits(100) }, None);
        let figures = format!("{report:?}");
        assert!(report.visits == 100 && !figures.contains("NaN") && !figures.contains("inf"), "{params:?}");
    }
}
