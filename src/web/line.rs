//! What the page shows of the line that it is on: its nodes, the ways off it, and the record's remarks.

use serde::Serialize;

use super::points::{Side, index_of, index_of_move};
use super::visit::{Place, Visit};

/// More than a board has points.
const MOST_BRANCHES: usize = 700;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    #[serde(flatten)]
    place: Place,
    /// Who moves in each node, from the root to the end of the line.
    movers: Vec<Option<Side>>,
    /// The node of each move of the game itself.
    game_moves: Vec<usize>,
    /// The other nodes that could stand in this one's place.
    instead: Vec<Branch>,
    /// The nodes that can follow, if there is a choice.
    next: Vec<Branch>,
    comment: String,
    labels: Vec<(usize, String)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Branch {
    place: Place,
    player: Option<Side>,
    point: Option<usize>,
}

impl Line {
    pub fn of(visit: &Visit) -> Line {
        let Visit { outline, forks, line, at, .. } = visit;
        let size = visit.engine.game().size();
        let node = &outline[line[*at]];
        let branches = |depth: usize| -> Vec<Branch> {
            let Some(parent) = depth.checked_sub(1) else { return Vec::new() };
            let others = outline.children(line[parent]).enumerate().filter(|&(_, child)| child != line[*at]);
            let branch = |(sibling, child): (usize, usize)| {
                let forks = forks.iter().copied().filter(|fork| fork.0 < depth).chain([(depth, sibling)]);
                let (player, mv) = outline[child].mv(size).unzip();
                Branch {
                    place: Place { forks: forks.collect(), at: Some(depth) },
                    player: player.map(Side::from),
                    point: mv.and_then(|mv| index_of_move(size, mv)),
                }
            };
            others.take(MOST_BRANCHES).map(branch).collect()
        };
        let game = outline.line(&[]).unwrap_or_default();
        Line {
            place: Place { forks: forks.clone(), at: Some(*at) },
            movers: line.iter().map(|&node| Some(outline[node].mv(size)?.0.into())).collect(),
            game_moves: game.into_iter().filter(|&node| outline[node].mv(size).is_some()).collect(),
            instead: branches(*at),
            next: Some(branches(at + 1)).filter(|next| next.len() > 1).unwrap_or_default(),
            comment: node.comment(),
            labels: node
                .labels(size)
                .into_iter()
                .map(|(point, text)| (index_of(size, point), text))
                .collect(),
        }
    }
}
