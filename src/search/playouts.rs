//! Values leaves by playouts, and steers by RAVE: until a move has many visits of its own, it is
//! judged by the playouts in which the same player made it later (Gelly and Silver, 2011).

use std::iter::zip;
use std::sync::Mutex;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::evaluator::{Evaluator, Expansion, Root, Taste};
use super::node::{Amaf, Node, Offer, Value};
use super::samples::{Sample, Samples};
use super::tree::Children;
use crate::go::{ByColor, Color, Move, Passes, Point, PointMap, Standing, life};
use crate::playout::{PlayoutBoard, Priors, play_out};

/// More than one playout a visit halves the time spent in the tree, and threads' traffic on it.
pub const PLAYOUTS_PER_VISIT: usize = 2;
const VISITS_BEFORE_EXPANSION: u32 = 3;
/// The number of a move's own playouts that weighs as much as any amount of RAVE.
const RAVE_EQUIVALENCE: f32 = 3000.0;
/// The share of a result that depends on the margin. It keeps play sensible in decided games.
const MARGIN_SHARE: f32 = 0.04;
const OWNERSHIP_INTERVAL: usize = 16;

pub struct Playouts {
    root: PlayoutBoard,
    root_standing: Standing,
    leaf: PlayoutBoard,
    standing: Standing,
    /// The moves from the root to the leaf.
    line: Vec<Move>,
    board: PlayoutBoard,
    priors: Priors,
    /// For each player and point, the last visit's games in which that player took it first.
    first_plays: ByColor<PointMap<u64>>,
    /// All of the last visit's games, for each player.
    games: ByColor<u64>,
    evaluations: usize,
    rng: Xoshiro256PlusPlus,
}

impl Playouts {
    pub fn new(root: &Root, rng: Xoshiro256PlusPlus) -> Playouts {
        let board = PlayoutBoard::new(root.game, root.color);
        let mut standing = root.game.standing(root.color);
        if standing.passes.end_game() {
            standing.passes = Passes::default();
        }
        let (line, priors, first_plays, games, evaluations) = Default::default();
        let (root, leaf) = (board.clone(), board.clone());
        Playouts {
            root,
            root_standing: standing,
            leaf,
            standing,
            line,
            board,
            priors,
            first_plays,
            games,
            evaluations,
            rng,
        }
    }

    fn playout(&mut self, samples: Option<(&Mutex<Samples>, f32)>) -> Value {
        self.board.copy_from(&self.leaf);
        let mut first_player = PointMap::<Option<Color>>::default();
        let area = play_out(&mut self.board, &mut self.rng, |color, point| {
            first_player[point] = first_player[point].or(Some(color));
        });
        let Value { win, lead } = Value::exact(life::black_lead(&area) - self.standing.area_komi);
        let margin = 0.5 + 0.5 * (2.0 * lead / self.board.board().size().area() as f32).clamp(-1.0, 1.0);
        let value = Value { win: win + MARGIN_SHARE * (margin - win), lead };

        let game = ByColor::from_fn(|color| Amaf::game(value.seen_by(color).win));
        for color in Color::BOTH {
            self.games[color] += game[color];
            let (sums, firsts) =
                (self.first_plays[color].used_mut(self.leaf.board().size()), first_player.as_slice());
            zip(sums, firsts).for_each(|(sum, &first)| *sum += game[color] * u64::from(first == Some(color)));
        }
        if let Some((samples, other_lead)) = samples
            && let Ok(mut samples) = samples.lock()
        {
            let (size, mut ownership) = (self.leaf.board().size(), PointMap::default());
            for color in Color::BOTH {
                area[color].iter().for_each(|point| ownership[point] = color.sign());
            }
            // Two draws from a normal distribution lie 1.13 deviations apart on average.
            let lead_stdev = (lead - other_lead).abs() / 1.13;
            let sample =
                Sample { size, ownership: &ownership, sign: 1.0, lead_stdev, surplus: 0.0, no_result: 0.0 };
            samples.add(self.line.first().copied(), &sample);
        }
        value
    }
}

impl Evaluator for Playouts {
    fn set_root(&mut self, root: &Root, seed: u64) {
        let priors = std::mem::take(&mut self.priors);
        *self = Playouts { priors, ..Playouts::new(root, SeedableRng::seed_from_u64(seed)) };
    }

    fn taste(&self, _: Value) -> Taste {
        Taste::Wins
    }

    fn visits_before_expansion(&self) -> u32 {
        VISITS_BEFORE_EXPANSION
    }

    fn return_to_root(&mut self) {
        self.leaf.copy_from(&self.root);
        self.standing = self.root_standing;
        self.line.clear();
    }

    fn select(&self, _: &Node, children: Children, _: Taste) -> usize {
        let mut best = (f32::MIN, 0);
        for (index, (node, amaf)) in zip(children.nodes, children.amaf).enumerate() {
            let (offer, (rave_wins, rave_games)) = (node.offer(), amaf.read());
            let wins = offer.prior + node.wins() * PLAYOUTS_PER_VISIT as f32;
            let games =
                offer.prior_games + (node.visits() + node.in_flight()) as f32 * PLAYOUTS_PER_VISIT as f32;
            let own_weight = 1.0 + rave_games * RAVE_EQUIVALENCE.recip();
            let urgency = (rave_wins + wins * own_weight) / (rave_games + games * own_weight);
            if urgency > best.0 {
                best = (urgency, index);
            }
        }
        best.1
    }

    fn play(&mut self, mv: Move) {
        self.standing.play(self.leaf.to_move(), mv);
        self.leaf.play(mv);
        self.line.push(mv);
    }

    fn is_game_over(&self) -> bool {
        self.standing.passes.end_game()
    }

    fn evaluate(&mut self, expansion: Option<Expansion>, samples: &Mutex<Samples>) -> Option<Value> {
        if let Some(Expansion { allowed, offers, .. }) = expansion {
            self.priors.rate(&self.leaf, |mv, wins, losses| {
                if allowed.contains(mv) {
                    offers.push(Offer { mv, prior: wins, prior_games: wins + losses });
                }
            });
        }
        let size = self.leaf.board().size();
        Color::BOTH.into_iter().for_each(|color| self.first_plays[color].used_mut(size).fill(0));
        self.games = ByColor::default();
        if self.is_game_over() && !self.standing.rules.removes_dead_stones() {
            let area = life::counted_as_it_stands(self.leaf.board());
            return Some(Value::exact(life::black_lead(&area) - self.standing.area_komi));
        }
        let is_sampled = self.evaluations < 64 || self.evaluations.is_multiple_of(OWNERSHIP_INTERVAL);
        self.evaluations += 1;
        let (mut mean, mut last) = (Value::default(), Value::default());
        for turn in 0..PLAYOUTS_PER_VISIT {
            last = self.playout((is_sampled && turn == 1).then_some((samples, last.lead)));
            mean.win += last.win / PLAYOUTS_PER_VISIT as f32;
            mean.lead += last.lead / PLAYOUTS_PER_VISIT as f32;
        }
        Some(mean)
    }

    fn learn(&mut self, path: &[Children]) {
        let mut color = self.leaf.to_move();
        for (children, mv) in zip(path, &self.line).rev() {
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
