mod charsets;
mod reading;
mod saving;
mod terms;

use super::read::read_first;
use super::values::spell_point;
use super::*;
use crate::go::Color;

fn load(bytes: impl AsRef<[u8]>) -> Cursor {
    read_first(bytes.as_ref(), None).unwrap()
}

fn write(record: &Cursor) -> String {
    record.saved(|| None)
}

fn warnings(record: &Cursor) -> Vec<String> {
    record.tree().warnings().iter().map(Warning::to_string).collect()
}

/// Black's stones, White's stones and the player to move.
fn position(record: &Cursor) -> String {
    let stones =
        |color| record.game().board().stones(color).iter().map(spell_point).collect::<Vec<_>>().join(",");
    format!("{} {} {}", stones(Color::Black), stones(Color::White), record.game().to_move().letter())
}
