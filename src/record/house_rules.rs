//! The terms that a host of games brings to them, where a record does not say otherwise.

use super::cursor::Cursor;
use super::error::ReadError;
use super::read::read_first;
use super::tree::GameTree;
use crate::go::{Check, Game, KoRule, Komi, Ruleset, Size};

#[derive(Clone, Copy, Debug, Default)]
pub struct HouseRules {
    /// For a new game, and for a record that names none.
    pub rules: Ruleset,
    /// The same. Without one it follows the handicap.
    pub komi: Option<Komi>,
    /// In place of that of any rules.
    pub ko: Option<KoRule>,
    /// Whether the opponent may play on any empty point.
    pub is_lenient: bool,
}

impl HouseRules {
    pub fn with_ko(&self, rules: Ruleset) -> Ruleset {
        Ruleset { ko: self.ko.unwrap_or(rules.ko), ..rules }
    }

    /// What the opponent's moves must pass. Hoshi's own are legal under any rules.
    pub fn referee(&self) -> Check {
        if self.is_lenient { Game::check_leniently } else { Game::check }
    }

    pub fn new_game(&self, size: Size) -> Cursor {
        self.applied_to(Cursor::new(GameTree::new(size)))
    }

    /// The first game of a file, at its end or before the move of this number.
    pub fn open(&self, bytes: &[u8], before: Option<usize>) -> Result<Cursor, ReadError> {
        read_first(bytes, before).map(|cursor| self.applied_to(cursor))
    }

    /// The same at its end, for a game that goes on: rules that it spells out in full stay as they were.
    pub fn resume(&self, bytes: &[u8]) -> Result<Cursor, ReadError> {
        let cursor = read_first(bytes, None)?;
        let ko = self.ko.filter(|_| !cursor.tree().terms.has_whole_rules);
        Ok(HouseRules { ko, ..*self }.applied_to(cursor))
    }

    fn applied_to(&self, mut cursor: Cursor) -> Cursor {
        let terms = cursor.tree().terms;
        cursor.set_rules(self.with_ko(terms.rules.unwrap_or(self.rules)));
        cursor.set_komi(terms.komi.or(self.komi));
        cursor
    }
}
