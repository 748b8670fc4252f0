//! What the page shows of the line that it is on: its nodes, the ways off it, and the record's remarks.

use serde::Serialize;

use super::place::Place;
use crate::notation::indices::{Side, index_of, index_of_move};
use crate::record::{Cursor, NodeId};

const LONGEST_LABEL: usize = 4;
/// More than a board has points.
const MOST_BRANCHES: usize = 700;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    #[serde(flatten)]
    place: Place,
    /// Who moves in each node, from the root to the end of the line.
    movers: Vec<Option<Side>>,
    /// And where, with nothing for a pass.
    points: Vec<Option<usize>>,
    /// Whether the record has any other line.
    has_variations: bool,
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
    pub fn of(cursor: &Cursor) -> Line {
        let tree = cursor.tree();
        let size = cursor.game().size();
        let place = Place::of(cursor);
        let at = cursor.path().len() - 1;
        let here = cursor.path()[at];
        let line: Vec<NodeId> = cursor.path().iter().copied().chain(tree.sequel(here)).collect();
        let branches = |depth: usize| -> Vec<Branch> {
            let Some(parent) = depth.checked_sub(1) else { return Vec::new() };
            let others = tree
                .children(line[parent])
                .enumerate()
                .filter(|&(_, child)| child != here && !tree.is_stop(child));
            let branch = |(sibling, child): (usize, NodeId)| {
                let forks =
                    place.forks.iter().copied().filter(|fork| fork.0 < depth).chain([(depth, sibling)]);
                let (player, mv) = tree.node(child).mv().unzip();
                Branch {
                    place: Place { forks: forks.collect(), at: Some(depth) },
                    player: player.map(Side::from),
                    point: mv.and_then(|mv| index_of_move(size, mv)),
                }
            };
            others.take(MOST_BRANCHES).map(branch).collect()
        };
        let game_moves = tree.main_line().enumerate().filter(|&(_, id)| tree.node(id).mv().is_some());
        let label =
            |(point, text): (_, String)| (index_of(size, point), text.chars().take(LONGEST_LABEL).collect());
        Line {
            movers: line.iter().map(|&id| Some(tree.node(id).mv()?.0.into())).collect(),
            points: line.iter().map(|&id| index_of_move(size, tree.node(id).mv()?.1)).collect(),
            has_variations: tree.main_line().any(|id| tree.children(id).nth(1).is_some()),
            game_moves: game_moves.map(|(depth, _)| depth).collect(),
            instead: branches(at),
            next: if cursor.children().nth(1).is_some() { branches(at + 1) } else { Vec::new() },
            comment: cursor.node().comment(),
            labels: cursor.node().labels().into_iter().map(label).collect(),
            place,
        }
    }
}
