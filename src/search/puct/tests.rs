//! The search against networks whose every answer is known.

use std::collections::HashSet;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::ThreadPoolBuilder;

use super::node::NodeRef;
use super::*;
use crate::go::{Color, Game, Point, PointSet, Rules, Setup};
use crate::network::{Network, Position, Prediction, Uncertainty};
use crate::search::run::{Search, Threads};
use crate::search::{Limits, MoveCosts, MoveSet, Params, Report, Restriction};

const SIZE: usize = 7;
const A: Point = Point::at(1, 2);
const B: Point = Point::at(4, 1);

/// What a network says of a position: Black's chance and lead, and a move's prior before all are scaled.
#[derive(Clone, Copy)]
struct Script {
    value: fn(&Position) -> (f32, f32),
    prior: fn(&Position, Move) -> f32,
    /// The error that it expects in its own value.
    doubt: fn(&Position) -> Option<f32>,
}

const EVEN: Script = Script { value: |_| (0.5, 0.0), prior: |_, _| 1.0, doubt: |_| None };

impl Script {
    fn predict(self, position: &Position) -> Prediction {
        let (win_rate, lead) = (self.value)(position);
        let owner = |_| (lead + position.area_komi()) / position.board().size().area() as f32;
        let uncertainty = (self.doubt)(position).map(|value_error| Uncertainty {
            value_error,
            score_error: 0.0,
            variance_time: 0.0,
        });
        Prediction {
            uncertainty,
            lead: position.to_move().sign() * lead,
            ..Prediction::scripted(position, win_rate, owner, |mv| (self.prior)(position, mv))
        }
    }
}

struct Trial {
    game: Game,
    script: Script,
    limits: Limits,
    params: Params,
    seed: u64,
}

impl Trial {
    /// On a board that one stone makes lopsided.
    fn new(script: Script, visits: u64) -> Trial {
        let mut game = Game::new(Size::new(SIZE).unwrap());
        let mut setup = Setup::default();
        setup.put(Some(Color::White), PointSet::of(Point::at(6, 5)));
        game.set_up(setup).unwrap();
        Trial {
            game,
            script,
            limits: Limits { visits: Some(visits), ..Limits::default() },
            params: Params::default(),
            seed: 1,
        }
    }

    fn costing(mut self, costs: MoveCosts) -> Trial {
        self.limits.costs = Some(costs.into());
        self
    }

    fn run(&self) -> (Report, Graph) {
        let script = self.script;
        let network = Network::fake(move |position| script.predict(position));
        let graph = Graph::new(CachedNetwork::new(network, 0), 64 << 20);
        let pool = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let task = Task { game: &self.game, color: Color::Black, limits: &self.limits, params: self.params };
        let mut search = Search::new(graph);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let report = search.run(&task, None, Threads { pool: &pool, granted: &|| 0 }, &mut rng, None);
        (report, search.tree)
    }

    fn best(&self) -> Move {
        self.run().0.best().mv
    }
}

fn is_black(position: &Position, point: Point) -> bool {
    position.board().stones(Color::Black).contains(point)
}

fn first_move(position: &Position) -> Option<Move> {
    let stones = position.board().stones(Color::Black);
    stones.first().filter(|_| stones.len() == 1).map(Move::Play)
}

/// Black thinks of A and B at first, and after that nobody plays there.
fn a_or_b(position: &Position, mv: Move) -> f32 {
    let is_first = position.board().occupied().len() == 1 && position.to_move() == Color::Black;
    let is_a_or_b = [A, B].map(Move::Play).contains(&mv);
    if is_first == is_a_or_b && mv != Move::Pass { 1.0 } else { 1e-4 }
}

fn cost_at(point: Point, cost: f32) -> MoveCosts {
    let mut costs = MoveCosts { pass: 0.5, ..MoveCosts::default() };
    costs.points[point] = cost;
    costs
}

impl Graph {
    fn nodes(&self) -> Vec<NodeRef> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut next = vec![self.root.clone()];
        while let Some(node) = next.pop() {
            if seen.insert(Arc::as_ptr(&node)) {
                next.extend(node.read().edges.iter().filter_map(|edge| edge.child.get().cloned()));
                found.push(node);
            }
        }
        found
    }

    pub fn assert_consistent(&self) {
        for node in self.nodes() {
            let body = node.read();
            assert!(body.children().iter().all(|child| child.in_flight == 0));
            let below: u32 = body.children().iter().map(|child| child.stats.visits).sum();
            assert_eq!(body.own.visits + below, node.visits());
        }
    }
}

#[test]
fn points_still_count_when_the_game_is_decided() {
    let won = Script { value: |it| (1.0, if is_black(it, B) { 22.0 } else { 20.0 }), prior: a_or_b, ..EVEN };
    let lost =
        Script { value: |it| (0.0, if is_black(it, A) { -20.0 } else { -22.0 }), prior: a_or_b, ..EVEN };
    assert_eq!([won, lost].map(|script| Trial::new(script, 200).best()), [B, A].map(Move::Play));
}

#[test]
fn a_cost_decides_between_equals_and_gives_way_to_a_move_that_is_needed() {
    let equal = Script { prior: a_or_b, ..EVEN };
    let best = |script, costly| Trial::new(script, 200).costing(cost_at(costly, 0.06)).best();
    assert_eq!([best(equal, A), best(equal, B)], [B, A].map(Move::Play));
    let needs_a = Script { value: |it| if is_black(it, A) { (0.6, 1.0) } else { (0.4, -1.0) }, ..equal };
    assert_eq!(best(needs_a, A), Move::Play(A));
}

#[test]
fn a_premature_pass_is_shunned_and_a_free_one_is_preferred_to_costly_moves() {
    let likes_passing = Script { prior: |_, mv| if mv == Move::Pass { 500.0 } else { 1.0 }, ..EVEN };
    assert_eq!(Trial::new(likes_passing, 100).best(), Move::Pass);
    assert_ne!(Trial::new(likes_passing, 100).costing(cost_at(A, 0.0)).best(), Move::Pass);

    let mut all_settled = MoveCosts::default();
    all_settled.points.as_mut_slice().fill(0.06);
    for visits in [1, 100] {
        assert_eq!(
            Trial::new(Script { prior: a_or_b, ..EVEN }, visits).costing(all_settled.clone()).best(),
            Move::Pass
        );
    }
}

#[test]
fn a_known_count_decides_whether_to_end_the_game() {
    let best = |result| {
        Trial::new(EVEN, 100).costing(MoveCosts { result: Some(result), ..MoveCosts::default() }).best()
    };
    assert_eq!(best(0.5), Move::Pass);
    assert_ne!(best(-0.5), Move::Pass);
}

#[test]
fn a_long_search_finds_a_refutation_that_is_the_least_likely_reply() {
    let script = Script {
        value: |it| if it.board().stones(Color::White).contains(B) { (0.0, -20.0) } else { (0.5, 0.0) },
        prior: |_, mv| if mv == Move::Play(B) { 1e-6 } else { 1.0 },
        ..EVEN
    };
    let mut trial = Trial::new(script, 3000);
    let allowed = MoveSet { points: PointSet::of(A), pass: false };
    trial.limits.restrictions.push(Restriction { color: Color::Black, allowed, depth: 1 });
    trial.params.visits_per_new_move = 20.0;
    assert_eq!(trial.run().0.best().line[1].0, Move::Play(B));
}

#[test]
fn only_one_of_each_set_of_mirror_images_is_searched() {
    let size = Size::new(SIZE).unwrap();
    let report = Trial { game: Game::new(size), ..Trial::new(EVEN, 500) }.run().0;
    let searched: Vec<_> =
        report.candidates.iter().filter(|it| it.visits > 0 && it.mv != Move::Pass).collect();
    assert_eq!(searched.len(), 10);
    let images = searched.iter().flat_map(|candidate| report.with_images(size, candidate));
    assert_eq!(images.filter_map(|image| image.mv.point()).collect::<PointSet>(), PointSet::all(size));
}

#[test]
fn lines_that_transpose_share_a_node() {
    let prior =
        |_: &Position, mv: Move| if mv.point().is_some_and(|point| point.row() == 0) { 1.0 } else { 1e-6 };
    let graph = Trial::new(Script { prior, ..EVEN }, 3000).run().1;
    let nodes = graph.nodes();
    assert!(nodes.iter().map(|node| node.read().edges.len()).sum::<usize>() > nodes.len());
    graph.assert_consistent();
}

#[test]
fn a_move_that_was_tried_only_to_be_ruled_out_counts_for_less() {
    let script =
        Script { value: |it| if is_black(it, A) { (0.9, 0.0) } else { (0.1, 0.0) }, prior: a_or_b, ..EVEN };
    let win_rate = |value_weight_exponent| {
        let params = Params { value_weight_exponent, prunes_noise: false, cpuct: 10.0, ..Params::default() };
        Trial { params, ..Trial::new(script, 30) }.run().1.root.stats.load().means.win
    };
    assert!(win_rate(1.0) > win_rate(0.0) + 0.02);
}

#[test]
fn a_sure_evaluation_outweighs_a_doubtful_one() {
    let script = Script {
        value: |it| (if first_move(it).is_some() { 0.8 } else { 0.2 }, 0.0),
        doubt: |it| Some(if first_move(it).is_some() { 0.01 } else { 1.0 }),
        prior: a_or_b,
    };
    let win_rate = |uses_uncertainty| {
        let params = Params { uses_uncertainty, ..Params::default() };
        Trial { params, ..Trial::new(script, 2) }.run().0.win_rate
    };
    assert!((win_rate(false) - 0.5).abs() < 0.01 && win_rate(true) > 0.75);
}

#[test]
fn noise_pruning_discounts_a_bad_move_that_has_more_weight_than_its_prior_deserves() {
    let script = Script {
        value: |it| if is_black(it, B) { (0.1, 0.0) } else { (0.6, 0.0) },
        prior: |it, mv| a_or_b(it, mv) * if mv == Move::Play(B) { 0.001 } else { 1.0 },
        ..EVEN
    };
    let shortfall = |prunes_noise| {
        let params = Params { prunes_noise, visits_per_new_move: 5.0, ..Params::default() };
        let stats = Trial { params, ..Trial::new(script, 8) }.run().1.root.stats.load();
        stats.visits as f32 - stats.weight
    };
    assert!(shortfall(false).abs() < 1e-3 && shortfall(true) > 0.9, "{}", shortfall(true));
}

#[test]
fn the_end_of_a_forced_line_of_ten_counts_a_tenth() {
    let script = Script {
        value: |it| (f32::from(it.board().occupied().len() == 10), 0.0),
        prior: |it, mv| {
            f32::from(
                mv == Move::Play(Point::at(
                    it.board().occupied().len() % SIZE,
                    it.board().occupied().len() / SIZE * 2,
                )),
            )
        },
        ..EVEN
    };
    assert!((Trial::new(script, 10).run().0.win_rate - 0.1).abs() < 1e-4);
}

#[test]
fn a_finished_game_weighs_as_much_as_the_surest_evaluation() {
    let mut trial =
        Trial::new(Script { doubt: |_| Some(0.2), prior: |_, mv| f32::from(mv == Move::Pass), ..EVEN }, 4);
    trial.game.rules = Rules::TrompTaylor.into();
    trial.game.play(Color::White, Move::Pass).unwrap();
    trial.params.root_fpu_reduction = 2.0;
    let pass = trial.run().0.best().clone();
    assert_eq!((pass.mv, pass.visits, pass.details.weight), (Move::Pass, 3, 24.0));
}

#[test]
fn nodes_of_one_pool_learn_from_each_other_and_take_most_of_it_back_when_they_go() {
    let biases = bias::Biases::default();
    let [first, second, stranger] = [1, 1, 2].map(|key| biases.share(key, 0.8));
    for error in [0.3, -0.1] {
        first.report(error, 10.0);
    }
    assert!((second.bias() + 0.1).abs() < 1e-6);
    assert_eq!(stranger.bias(), 0.0);
    second.report(0.2, 2.0);
    drop(first);
    assert!((second.bias() - (0.2 * 2.0 - 0.1 * 2.0) / 4.0).abs() < 1e-6);
}

#[test]
fn a_parent_sees_what_other_lines_have_taught_its_child() {
    let script = Script {
        value: |it| ((it.board().hash() % 100) as f32 / 100.0, 0.0),
        prior: |_, mv| if mv.point().is_some_and(|point| point.row() == 0) { 1.0 } else { 1e-6 },
        ..EVEN
    };
    let mut behind = 0;
    for node in Trial::new(script, 2000).run().1.nodes() {
        for child in node.read().visited_children() {
            let live = child.node.unwrap().stats.load();
            behind += usize::from(child.stats.visits < live.visits);
            assert_eq!(child.stats.means.win, live.means.win);
        }
    }
    assert!(behind > 0);
}

#[test]
fn wide_root_noise_spreads_the_visits_by_chance() {
    let visits = |wide_root_noise, seed| {
        let params = Params { wide_root_noise, ..Params::default() };
        let report = Trial { params, seed, ..Trial::new(Script { prior: a_or_b, ..EVEN }, 200) }.run().0;
        report
            .candidates
            .iter()
            .map(|candidate| candidate.visits)
            .filter(|&visits| visits > 0)
            .collect::<Vec<_>>()
    };
    assert_eq!(visits(None, 1), visits(None, 2));
    assert_ne!(visits(Some(0.5), 1), visits(Some(0.5), 2));
    assert!(visits(Some(0.5), 1).len() > 2 * visits(None, 1).len());
}

#[test]
fn the_only_moves_that_are_allowed_share_the_whole_prior() {
    let unlikely = [Point::at(0, 0), Point::at(6, 0)];
    let mut trial = Trial::new(Script { prior: a_or_b, ..EVEN }, 21);
    let allowed = MoveSet { points: unlikely.into_iter().collect(), pass: false };
    trial.limits.restrictions.push(Restriction { color: Color::Black, allowed, depth: 1 });
    assert_eq!(
        trial.run().0.candidates.iter().map(|candidate| candidate.visits).collect::<Vec<_>>(),
        [10, 10]
    );
}

#[test]
fn an_advantage_is_the_root_players_unless_another_is_named() {
    let lead = |advantaged| {
        let params = Params { advantage: Some(1.5), advantaged, ..Params::default() };
        let script = Script { value: |it| (0.5, it.black_advantage()), ..EVEN };
        (Trial { params, ..Trial::new(script, 20) }.run().0.lead * 100.0).round()
    };
    assert_eq!([None, Some(Color::Black), Some(Color::White)].map(lead), [150.0, 150.0, -150.0]);
}

#[test]
fn a_player_who_may_make_no_move_makes_none() {
    let nothing = |color| Restriction { color, allowed: MoveSet::default(), depth: 2 };
    let mut trial = Trial::new(Script { value: |it| (0.5, it.recent_moves().count() as f32), ..EVEN }, 50);
    trial.limits.restrictions = vec![nothing(Color::Black)];
    let report = trial.run().0;
    assert_eq!((report.visits, report.best().visits, report.lead), (1, 0, 0.0));

    trial.limits.restrictions = vec![nothing(Color::White)];
    let report = trial.run().0;
    assert!(report.visits == 50 && report.candidates.iter().all(|candidate| candidate.line.len() == 1));
}

#[test]
fn the_built_in_networks_lead_has_the_tax_on_groups() {
    let mut game = crate::go::diagram::Diagram::parse(&".XO..OX.. ".repeat(9)).game(Color::Black);
    let network = Network::built_in(Default::default());
    game.rules = "chinese".parse().unwrap();
    let untaxed = network.evaluate(&game).lead;
    game.rules.tax = crate::go::Tax::Groups;
    assert_eq!((untaxed - network.evaluate(&game).lead).round(), 2.0);
}
