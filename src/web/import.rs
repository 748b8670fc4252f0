//! Opens a file for the page.

use super::game::PageGame;
use super::host::Host;
use super::view::{Choice, View};
use crate::go::Color;
use crate::record::{Collection, GameTree, Warning};

/// The page sends its game with every step.
pub const MOST_RECORD_BYTES: usize = 16 << 20;

/// The first game that can be read, with a list of them all if there are several.
pub fn import(host: &Host, bytes: &[u8]) -> Result<View, String> {
    let collection = Collection::new(bytes).map_err(|cause| cause.to_string())?;
    let mut games = Vec::new();
    let mut first = None;
    for entry in collection.games() {
        first = first.or(entry.tree.is_ok().then_some(entry.source));
        let title = entry.tree.map_or_else(|cause| format!("Unreadable: {cause}"), |tree| title(&tree));
        games.push(Choice { title, sgf: entry.source.into() });
    }
    if games.len() < 2 {
        return view(host, bytes);
    }
    let mut view = view(host, first.map_or(bytes, str::as_bytes))?;
    view.warnings.push(Warning::MoreGames.to_string());
    Ok(View { games, ..view })
}

fn title(tree: &GameTree) -> String {
    let players = Color::BOTH.map(|color| tree.player(color).unwrap_or(color.to_string())).join(" against ");
    let moves = tree.main_line().filter(|&id| tree.node(id).mv().is_some()).count();
    let length = format!("{moves} move{}", if moves == 1 { "" } else { "s" });
    let parts = [tree.fact("GN"), Some(players), tree.fact("DT"), Some(length), tree.result()];
    parts.into_iter().flatten().map(|part| format!("{part:.80}")).collect::<Vec<_>>().join(" · ")
}

fn view(host: &Host, record: &[u8]) -> Result<View, String> {
    let mut board = PageGame::open(host, record)?;
    let warnings = board.cursor.tree().warnings().iter().map(Warning::to_string).collect();
    let notes = board.cursor.tree().notes(board.game());
    board.restate();
    board.recall();
    let view = View::of(host.scorer(), &board.cursor);
    if view.sgf.len() > MOST_RECORD_BYTES {
        return Err(format!(
            "it is larger than the page's limit of {} MB for a game",
            MOST_RECORD_BYTES >> 20
        ));
    }
    Ok(View { warnings, notes, has_own_result: view.result.is_some(), ..view })
}
