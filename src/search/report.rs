//! What a search has found, from the viewpoint of the player to move.

use std::sync::Mutex;
use std::time::Duration;

use super::evaluator::Taste;
use super::node::Node;
use super::ownership::Ownership;
use super::playouts::PLAYOUTS_PER_VISIT;
use super::tree::Tree;
use crate::go::{Color, Move, PointMap};

const LONGEST_LINE: usize = 20;
/// How many standard errors a move's lower bound lies below its mean.
const CAUTION: f32 = 4.0;
/// A move needs this share of the favourite's visits to overtake it by its lower bound.
const CONTENDER_SHARE: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u32,
    /// Its share of the attention before any visit.
    pub prior: f32,
    pub win_rate: f32,
    /// A lower bound on the win rate.
    pub lower_bound: f32,
    pub lead: f32,
    /// The expected moves from this one on, with their visits.
    pub line: Vec<(Move, u32)>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub color: Color,
    /// The name of the network, if one was used.
    pub network: Option<String>,
    /// Every move at the root, best first. There is always one.
    pub candidates: Vec<Candidate>,
    pub visits: u32,
    /// Evaluations or playouts made in this search.
    pub work: u64,
    pub elapsed: Duration,
    pub win_rate: f32,
    pub lead: f32,
    pub lead_stdev: f32,
    /// From -1 for White's points to 1 for Black's.
    pub ownership: PointMap<f32>,
}

impl Report {
    pub(super) fn new(
        tree: &Tree,
        color: Color,
        taste: Taste,
        ownership: &[Mutex<Ownership>],
        visits_at_start: u32,
        elapsed: Duration,
    ) -> Report {
        let (visits, root) = (tree.root().visits(), tree.root().mean().for_opponent());
        let nodes = tree.root_children().nodes;
        let total_prior: f32 = nodes.iter().map(attention).sum();
        let candidate = |node: &Node| {
            let visits = node.visits();
            let value = if visits > 0 { node.mean() } else { root };
            Candidate {
                mv: node.offer().mv,
                visits,
                prior: attention(node) / total_prior.max(f32::MIN_POSITIVE),
                win_rate: value.win,
                lower_bound: (value.win - doubt(node)).max(0.0),
                lead: value.lead,
                line: line(tree, node),
            }
        };
        let mut candidates: Vec<Candidate> = nodes.iter().map(candidate).collect();
        let mut work = u64::from(visits - visits_at_start) + 1;
        match taste {
            Taste::Wins => work *= PLAYOUTS_PER_VISIT as u64,
            Taste::WinsAndPoints { .. } => candidates.swap(0, safest(nodes, color, taste)),
        }
        let ranked = usize::from(!matches!(taste, Taste::Wins));
        candidates[ranked..].sort_by(|a, b| b.visits.cmp(&a.visits).then(b.prior.total_cmp(&a.prior)));

        let (ownership, lead_stdev) = average(ownership);
        Report {
            color,
            network: None,
            candidates,
            visits,
            work,
            elapsed,
            win_rate: root.win,
            lead: root.lead,
            lead_stdev,
            ownership,
        }
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }
}

/// A network's probability as it is, and the playouts' imagined record as something like one.
fn attention(node: &Node) -> f32 {
    let offer = node.offer();
    if offer.prior_games > 0.0 {
        (offer.prior / (offer.prior_games - offer.prior)).powi(3)
    } else {
        offer.prior
    }
}

/// How far below its mean the win rate may well be. Few visits say little of their own variance.
fn doubt(node: &Node) -> f32 {
    let visits = node.visits().max(1) as f32;
    CAUTION * ((node.win_variance() + 0.25 / (visits * visits)) / visits).sqrt()
}

/// The index of the well-visited move whose utility has the best lower bound.
fn safest(nodes: &[Node], color: Color, taste: Taste) -> usize {
    let least_visits = CONTENDER_SHARE * nodes.iter().map(Node::visits).max().unwrap_or(0) as f32;
    let bound = |node: &Node| match node.visits() {
        0 => node.offer().prior - 100.0,
        visits if (visits as f32) < least_visits => f32::MIN,
        _ => taste.utility(color, node.mean()) - 2.0 * doubt(node),
    };
    (0..nodes.len()).max_by(|&a, &b| bound(&nodes[a]).total_cmp(&bound(&nodes[b]))).unwrap_or(0)
}

fn line(tree: &Tree, first: &Node) -> Vec<(Move, u32)> {
    let most_visited = |node: &&Node| {
        tree.children(node)?
            .nodes
            .iter()
            .rev()
            .max_by_key(|child| child.visits())
            .filter(|child| child.visits() > 0)
    };
    let nodes = std::iter::successors(Some(first), most_visited).take(LONGEST_LINE);
    nodes.map(|node| (node.offer().mv, node.visits())).collect()
}

fn average(per_thread: &[Mutex<Ownership>]) -> (PointMap<f32>, f32) {
    let mut total = Ownership::default();
    for part in per_thread.iter().filter_map(|part| part.lock().ok()) {
        total.sums.as_mut_slice().iter_mut().zip(part.sums.as_slice()).for_each(|(sum, added)| *sum += added);
        total.lead_stdev_sum += part.lead_stdev_sum;
        total.samples += part.samples;
    }
    let samples = total.samples.max(1.0);
    total.sums.as_mut_slice().iter_mut().for_each(|sum| *sum /= samples);
    (total.sums, total.lead_stdev_sum / samples)
}
