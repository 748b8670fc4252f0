//! What a search has found, from the viewpoint of the player to move.

use std::sync::Mutex;
use std::time::Duration;

use super::evaluator::{Root, Taste};
use super::node::Node;
use super::playouts::PLAYOUTS_PER_VISIT;
use super::samples::{Outlook, Samples};
use super::tree::Tree;
use crate::go::{Color, Move};
use crate::network::Prediction;

const LONGEST_LINE: usize = 101;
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
    /// What the search steers by, and a lower bound on it.
    pub utility: f32,
    pub utility_bound: f32,
    /// See [`super::Detail`].
    pub outlook: Option<Box<Outlook>>,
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
    pub utility: f32,
    pub outlook: Outlook,
    /// What the network says without a search.
    pub instinct: Option<Box<Prediction>>,
}

impl Report {
    pub(super) fn new(
        tree: &Tree,
        &Root { game, color, .. }: &Root,
        taste: Taste,
        samples: &[Mutex<Samples>],
        visits_at_start: u32,
        elapsed: Duration,
    ) -> Report {
        let (visits, root) = (tree.root().visits(), tree.root().mean().for_opponent());
        let locked: Vec<_> = samples.iter().flat_map(Mutex::lock).collect();
        let samples: Vec<&Samples> = locked.iter().map(|samples| &**samples).collect();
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
                utility: taste.utility(color, value),
                utility_bound: taste.utility(color, value) - 2.0 * doubt(node),
                outlook: Samples::outlook(&samples, game.size(), Some(node.offer().mv)).map(Box::new),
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

        Report {
            color,
            network: None,
            candidates,
            visits,
            work,
            elapsed,
            win_rate: root.win,
            lead: root.lead,
            utility: taste.utility(color, root),
            outlook: Samples::outlook(&samples, game.size(), None).unwrap_or_default(),
            instinct: samples.iter().find_map(|samples| samples.instinct.clone()),
        }
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// A move's own outlook, or the root's if it has none.
    pub fn outlook_after<'a>(&'a self, candidate: &'a Candidate) -> &'a Outlook {
        candidate.outlook.as_deref().unwrap_or(&self.outlook)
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
