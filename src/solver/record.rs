//! A solution as a record for problem viewers.
//!
//! They look for different signs, so a right line ends with the words `Correct` and `RIGHT`, and a wrong move has `WV`,
//! `BM` and a triangle.

use super::solution::{Solution, Variation};
use crate::go::{Event, Game, PointSet};
use crate::record::{GameTree, Markup, NodeId, Property};

impl Solution {
    /// The position of `game` with the target marked, the right lines, and then the wrong ones.
    pub fn to_record(&self, game: &Game) -> GameTree {
        let board = game.board();
        let mut tree = GameTree::of_position(board, self.to_move);
        let root = tree.node_mut(GameTree::ROOT);
        root.properties.push(Property::Markup(Markup::Square, self.target.into()));
        let [answer, certainty] = self.sentences(board);
        let question = format!("{} to play.", self.to_move);
        root.add("C", &if self.moves.is_empty() { format!("{answer} {certainty}") } else { question });

        let best_try = self.variations.is_empty().then(|| Variation {
            moves: self.line.clone(),
            is_right: false,
            ends_in_ko: false,
        });
        for (rank, variation) in self.variations.iter().chain(&best_try).enumerate() {
            let nodes = self.add_line(&mut tree, variation);
            let Some((&first, &last)) = nodes.first().zip(nodes.last()) else { continue };
            if !variation.is_right {
                let node = tree.node_mut(first);
                node.add("WV", "");
                node.add("BM", "1");
                let point: PointSet = variation.moves[0].point().into_iter().collect();
                node.properties.push(Property::Markup(Markup::Triangle, point.into()));
                let comment = match variation.ends_in_ko {
                    _ if self.moves.is_empty() => "This fails too.",
                    true => "Wrong: this leads to a ko.",
                    false => "Wrong.",
                };
                tree.node_mut(last).add("C", comment);
            } else if rank == 0 {
                tree.node_mut(first).add("TE", "1");
                tree.node_mut(last).add("C", &format!("Correct (RIGHT). {answer} {certainty}"));
            } else {
                tree.node_mut(last).add("C", "Correct (RIGHT).");
            }
        }
        tree
    }

    fn add_line(&self, tree: &mut GameTree, variation: &Variation) -> Vec<NodeId> {
        let mut parent = GameTree::ROOT;
        let movers = [self.to_move, !self.to_move].into_iter().cycle();
        let step = |(color, &mv)| {
            let known = tree.children(parent).find(|&child| tree.node(child).mv() == Some((color, mv)));
            parent = known.unwrap_or_else(|| tree.add_child(parent, Event::Move(color, mv).into()));
            parent
        };
        movers.zip(&variation.moves).map(step).collect()
    }
}
