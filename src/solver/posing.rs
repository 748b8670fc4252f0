//! The problem that a record poses.

use super::question::{Question, Unsolvable};
use crate::go::{Color, Event, Game, PointSet};
use crate::record::{Cursor, GameTree, Markup, Node, Property};

/// The position and the question after so many `moves` of a record's main line, as in a real game.
///
/// Without a number, a record that sets up stones of both colours is a diagram, and its moves are its answer. Any other
/// is a game, and is asked about at its end.
pub fn pose(tree: &GameTree, moves: Option<usize>) -> Result<(Game, Question), Unsolvable> {
    let mut cursor = Cursor::new(tree.clone());
    let mut marked = marks(cursor.node());
    let next_move = |cursor: &Cursor| cursor.children().next().and_then(Node::mv);
    let is_set_up = |game: &Game| {
        game.last_move().is_none() && Color::BOTH.iter().all(|&color| !game.board().stones(color).is_empty())
    };
    let mut played = 0;
    while !(next_move(&cursor).is_some() && moves.map_or(is_set_up(cursor.game()), |moves| moves == played))
        && cursor.forward(0).map_err(|cause| Unsolvable::Unreadable(cause.to_string()))?
    {
        if cursor.node().mv().is_some() {
            played += 1;
            marked = PointSet::EMPTY;
        }
        marked |= marks(cursor.node());
    }
    if moves.is_some_and(|moves| moves > played) {
        return Err(Unsolvable::TooFewMoves(played));
    }

    let game = cursor.game();
    let is_turn_known = game.events().iter().any(|event| match event {
        Event::Setup(setup) => setup.to_move.is_some(),
        Event::Move(..) => true,
    });
    let by_next_move = next_move(&cursor).map(|(color, _)| color);
    let to_move = if played == 0 && is_turn_known {
        Some(game.to_move())
    } else {
        by_next_move.or(is_turn_known.then(|| game.to_move()))
    };
    // Marks on stones of both colours say something else than what is at stake.
    let is_of_one_color = Color::BOTH.iter().any(|&color| !game.board().stones(color).overlaps(marked));
    let target = if is_of_one_color { marked & game.board().occupied() } else { PointSet::EMPTY };
    let question = Question { to_move, target, is_real_game: played > 0, ..Question::default() };
    Ok((game.clone(), question))
}

/// Without a mark on the node's own move, which only shows where it was made.
fn marks(node: &Node) -> PointSet {
    let marked = node.properties.iter().filter_map(|property| match property {
        Property::Markup(Markup::Territory(_), _) => None,
        Property::Markup(_, points) => Some(**points),
        _ => None,
    });
    marked.fold(PointSet::EMPTY, |all, points| all | points)
        - node.mv().and_then(|(_, mv)| mv.point()).into_iter().collect()
}

/// Whether the stones came by a game's alternating moves. Editors also send a diagram as moves, but in any order.
pub(crate) fn is_real_game(game: &Game) -> bool {
    let turns =
        game.moves().zip(game.moves().skip(1)).filter(|(earlier, later)| earlier.0 != later.0).count();
    4 * turns > 3 * game.board().occupied().len()
}

/// The moves that a diagram's own record gives as right: the first line that a comment calls so, or else its main line.
#[cfg(feature = "page")]
pub(crate) fn recorded_answer(tree: &GameTree) -> Vec<crate::go::Move> {
    let mut path = Vec::new();
    let mut unseen = vec![(0, GameTree::ROOT)];
    let is_right = |node: &Node| ["Correct", "RIGHT"].iter().any(|word| node.comment().contains(word));
    while let Some((depth, id)) = unseen.pop() {
        path.truncate(depth);
        path.push(id);
        if tree.node(id).mv().is_some() && is_right(tree.node(id)) {
            return path.iter().filter_map(|&id| Some(tree.node(id).mv()?.1)).collect();
        }
        let children: Vec<_> = tree.children(id).map(|child| (depth + 1, child)).collect();
        unseen.extend(children.into_iter().rev());
    }
    tree.main_line().filter_map(|id| Some(tree.node(id).mv()?.1)).collect()
}
