//! Reads a review's findings back from the record that it annotated.

use super::annotate::{FINDING, RECEIPT, SETTINGS};
use super::findings::{Finding, Keys};
use super::position_eval::Evals;
use crate::go::Game;
use crate::record::{GameTree, Text};

fn receipts(tree: &GameTree) -> impl Iterator<Item = String> {
    tree.main_line().flat_map(|id| tree.node(id).texts(RECEIPT).map(Text::plain))
}

/// Those that are about this game and its terms.
fn stored(tree: &GameTree, keys: &Keys) -> impl Iterator<Item = Finding> {
    let findings =
        receipts(tree).filter_map(|it| serde_json::from_str::<Finding>(it.strip_prefix(FINDING)?).ok());
    findings.filter(|finding| finding.applies(keys) && finding.eval(keys).is_ok())
}

/// What need not be searched again by a reviewer with these settings.
pub fn current(tree: &GameTree, game: &Game, settings: u32) -> Evals {
    if !receipts(tree).any(|receipt| receipt == format!("{SETTINGS}{settings:08x}")) {
        return Evals::new();
    }
    let keys = Keys::of(game);
    stored(tree, &keys).filter_map(|finding| Some((finding.position(), finding.eval(&keys).ok()?))).collect()
}

/// Whatever made them. Of two about one position, the later counts.
#[cfg(feature = "page")]
pub fn findings_in(tree: &GameTree, game: &Game) -> Vec<Finding> {
    let Some((evals, network)) = super::comments::evals_in(tree, game) else { return Vec::new() };
    let keys = Keys::of(game);
    let rough = evals.iter().map(|(&position, eval)| Finding::new(&keys, position, eval));
    rough.chain(stored(tree, &keys)).map(|finding| finding.by(&network)).collect()
}
