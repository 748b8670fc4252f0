//! One thread's visits: descend to a leaf, play it out, and carry the result back up.

use std::iter::zip;
use std::sync::Mutex;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::arena::{Arena, Children};
use super::node::{Amaf, Node, Offer};
use super::samples::Samples;
use crate::go::{ByColor, Color, Move, Passes, Point, PointMap, RuleState, life};
use crate::playout::{PlayoutBoard, Priors, play_out};
use crate::search::task::Task;
use crate::search::tree::MAX_DEPTH;
use crate::search::value::Value;
use crate::system::lock;

/// More than one playout a visit halves the time spent in the tree, and threads' traffic on it.
pub const PLAYOUTS_PER_VISIT: usize = 2;
const VISITS_BEFORE_EXPANSION: u32 = 3;
const OWNERSHIP_INTERVAL: usize = 16;
/// Playouts let invasions live that no player would, so a move's cost weighs more with them.
const WINS_PER_COST: f32 = 4.0;
const ONLY_A_PASS: Offer = Offer { mv: Move::Pass, wins: 1.0, games: 2.0 };

pub struct Worker {
    root: PlayoutBoard,
    root_rule_state: RuleState,
    leaf: PlayoutBoard,
    rule_state: RuleState,
    /// The moves from the root to the leaf.
    line: Vec<Move>,
    board: PlayoutBoard,
    priors: Priors,
    offers: Vec<Offer>,
    /// For each player and point, the last visit's games in which that player took it first.
    first_plays: ByColor<PointMap<u64>>,
    /// All of the last visit's games, for each player.
    games: ByColor<u64>,
    evaluations: usize,
    margin_share: f32,
    rng: Xoshiro256PlusPlus,
}

/// The way down from the root: each node with its siblings.
pub type Path<'a> = Vec<(&'a Node, Children<'a>)>;

impl Worker {
    pub fn new(task: &Task, seed: u64) -> Worker {
        let board = PlayoutBoard::new(task.game, task.color);
        let mut rule_state = task.game.rule_state(task.color);
        if rule_state.passes.end_game() {
            rule_state.passes = Passes::default();
        }
        Worker {
            root: board.clone(),
            root_rule_state: rule_state,
            leaf: board.clone(),
            rule_state,
            line: Vec::new(),
            board,
            priors: Priors::default(),
            offers: Vec::new(),
            first_plays: ByColor::default(),
            games: ByColor::default(),
            evaluations: 0,
            margin_share: task.params.margin_share,
            rng: SeedableRng::seed_from_u64(seed),
        }
    }

    pub fn open_root(&mut self, arena: &mut Arena, task: &Task) {
        self.rate_moves(task);
        if let Some(costs) = task.limits.costs.as_ref().filter(|costs| costs.pass == 0.0) {
            // A pass is as good a guess as there are few points that it costs nothing to play on.
            let is_free = |offer: &&Offer| costs.of(offer.mv) == 0.0;
            let share = (self.offers.iter().filter(is_free).count() as f32).recip();
            for pass in self.offers.iter_mut().filter(|offer| offer.mv == Move::Pass) {
                pass.wins += 0.9 * share * (pass.games - pass.wins);
            }
        }
        if let Some(result) = task.result_of_passing() {
            let passes = self.offers.iter_mut().filter(|offer| offer.mv == Move::Pass);
            for pass in passes {
                pass.wins = pass.games * result.seen_by(task.color).win;
            }
        }
        arena.expand_root(&self.offers);
        arena.root().record(self.evaluate(task, &arena.samples).seen_by(!task.color));
    }

    pub fn visit<'a>(&mut self, arena: &'a Arena, task: &Task, path: &mut Path<'a>) {
        let (leaf, is_final) = self.descend(arena, task, path);
        if !is_final && leaf.visits() >= VISITS_BEFORE_EXPANSION && leaf.claim() {
            self.rate_moves(task);
            arena.expand(leaf, &self.offers);
        }
        let value = self.evaluate(task, &arena.samples);
        arena.root().record(value.seen_by(!task.color));
        for ((node, _), mover) in zip(&*path, [task.color, !task.color].into_iter().cycle()) {
            node.record(value.seen_by(mover));
            node.leave();
        }
        self.learn(path);
    }

    /// Returns the leaf, and whether the line must end there.
    fn descend<'a>(&mut self, arena: &'a Arena, task: &Task, path: &mut Path<'a>) -> (&'a Node, bool) {
        self.leaf.copy_from(&self.root);
        self.rule_state = self.root_rule_state;
        self.line.clear();
        path.clear();
        let mut children = arena.root_children();
        let equivalence = task.params.rave_equivalence;
        loop {
            let node = match task.limits.costs.as_ref().filter(|_| path.is_empty()) {
                Some(costs) => select(children, equivalence, |mv| WINS_PER_COST * costs.of(mv)),
                None => select(children, equivalence, |_| 0.0),
            };
            node.enter();
            path.push((node, children));
            let mv = node.offer().mv;
            self.rule_state.play(self.leaf.to_move(), mv);
            self.leaf.play(mv);
            self.line.push(mv);
            let is_final = self.rule_state.passes.end_game() || path.len() >= MAX_DEPTH;
            match arena.children(node) {
                Some(next) if !is_final => children = next,
                _ => return (node, is_final),
            }
        }
    }

    fn rate_moves(&mut self, task: &Task) {
        let allowed = task.allowed(self.line.len());
        self.offers.clear();
        self.priors.rate(&self.leaf, |mv, wins, losses| {
            if allowed.contains(mv) {
                self.offers.push(Offer { mv, wins, games: wins + losses });
            }
        });
        if self.offers.is_empty() {
            self.offers.push(ONLY_A_PASS);
        }
    }

    fn playout(&mut self, samples: Option<(&Mutex<Samples>, f32)>) -> Value {
        self.board.copy_from(&self.leaf);
        let mut first_player = PointMap::<Option<Color>>::default();
        let area = play_out(&mut self.board, &mut self.rng, |color, point| {
            first_player[point] = first_player[point].or(Some(color));
        });
        let Value { win, lead } = Value::exact(self.rule_state.black_lead(self.board.board(), &area));
        let margin = 0.5 + 0.5 * (2.0 * lead / self.board.board().size().area() as f32).clamp(-1.0, 1.0);
        let value = Value { win: win + self.margin_share * (margin - win), lead };

        let game = ByColor::from_fn(|color| Amaf::game(value.seen_by(color).win));
        for color in Color::BOTH {
            self.games[color] += game[color];
            let sums = self.first_plays[color].used_mut(self.leaf.board().size());
            let firsts = first_player.as_slice();
            for (sum, &first) in zip(sums, firsts) {
                *sum += game[color] * u64::from(first == Some(color));
            }
        }
        if let Some((samples, other_lead)) = samples {
            // Two draws from a normal distribution lie 1.13 deviations apart on average.
            lock(samples).add(self.line.first().copied(), &area, (lead - other_lead).abs() / 1.13);
        }
        value
    }

    fn evaluate(&mut self, task: &Task, samples: &Mutex<Samples>) -> Value {
        let size = self.leaf.board().size();
        for color in Color::BOTH {
            self.first_plays[color].used_mut(size).fill(0);
        }
        self.games = ByColor::default();
        if let Some(result) = task.result_of_passing().filter(|_| self.line == [Move::Pass]) {
            return result;
        }
        if self.rule_state.passes.end_game() && !self.rule_state.rules.removes_dead_stones() {
            let area = life::counted_as_it_stands(self.leaf.board());
            return Value::exact(self.rule_state.black_lead(self.leaf.board(), &area));
        }
        let is_sampled = self.evaluations < 64 || self.evaluations.is_multiple_of(OWNERSHIP_INTERVAL);
        self.evaluations += 1;
        let mut mean = Value::default();
        let mut last = Value::default();
        for turn in 0..PLAYOUTS_PER_VISIT {
            last = self.playout((is_sampled && turn == 1).then_some((samples, last.lead)));
            mean.win += last.win / PLAYOUTS_PER_VISIT as f32;
            mean.lead += last.lead / PLAYOUTS_PER_VISIT as f32;
        }
        mean
    }

    fn learn(&mut self, path: &Path) {
        let mut color = self.leaf.to_move();
        for ((_, children), mv) in zip(path, &self.line).rev() {
            color = !color;
            if let Some(point) = mv.point() {
                self.first_plays[color][point] = self.games[color];
                self.first_plays[!color][point] = 0;
            }
            for (node, amaf) in zip(children.nodes, children.amaf) {
                let games = self.first_plays[color][node.offer().mv.point().unwrap_or(Point::NONE)];
                if games != 0 {
                    amaf.add(games);
                }
            }
        }
    }
}

fn select<'a>(children: Children<'a>, rave_equivalence: f32, cost: impl Fn(Move) -> f32) -> &'a Node {
    let mut best = (f32::MIN, 0);
    let rave_decay = rave_equivalence.recip();
    for (index, (node, amaf)) in zip(children.nodes, children.amaf).enumerate() {
        let offer = node.offer();
        let (rave_wins, rave_games) = amaf.read();
        let wins = offer.wins + node.wins() * PLAYOUTS_PER_VISIT as f32;
        let games = offer.games + (node.visits() + node.in_flight()) as f32 * PLAYOUTS_PER_VISIT as f32;
        let own_weight = 1.0 + rave_games * rave_decay;
        let score = (rave_wins + wins * own_weight) / (rave_games + games * own_weight) - cost(offer.mv);
        if score > best.0 {
            best = (score, index);
        }
    }
    &children.nodes[best.1]
}
