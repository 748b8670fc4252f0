//! A record as Hoshi saves it: FF[4] in UTF-8, with the terms spelled out in the root.

use super::cursor::Cursor;
use super::error::Warning;
use super::name::{FACTS, WHOLE_RULES};
use super::node::{Node, is_in_header};
use super::read::read_first;
use super::terms::{self, spell_rules};
use super::tree::GameTree;
use crate::go::{Count, Game, HandicapSource, Komi, Ruleset};
use crate::notation::katago_rules;

const OPENING: &str = "(;GM[1]FF[4]CA[UTF-8]AP[Hoshi:";

impl GameTree {
    /// Writes the header anew, with the terms that `game`, its main line, turned out to have.
    fn restate(&mut self, game: &Game) {
        let mut header = Node::default();
        for (name, text) in
            [("GM", "1"), ("FF", "4"), ("CA", "UTF-8"), ("AP", concat!("Hoshi:", env!("CARGO_PKG_VERSION")))]
        {
            header.add(name, text);
        }
        header.add("SZ", &game.size().to_string());
        header.add("KM", &game.komi().to_string());
        add_rules(&mut header, game.rules);
        if game.handicap() > 0 {
            header.add("HA", &game.handicap().to_string());
            self.terms.handicap = HandicapSource::Certain(game.handicap());
        }
        for name in FACTS {
            if let Some(text) = self.whole_fact(name) {
                header.add(name, &text);
            }
        }
        for id in self.main_line().collect::<Vec<_>>() {
            self.node_mut(id).properties.retain(|property| !is_in_header(property));
        }
        self.node_mut(GameTree::ROOT).properties.splice(..0, header.properties);
        self.drop_empty_nodes();
        self.terms.komi = Some(game.komi());
        self.terms.rules = Some(game.rules);
    }

    /// Puts this komi in the place of the record's, which may be wrong.
    pub fn override_komi(&mut self, komi: Komi) {
        let recorded = self.terms.komi.replace(komi).map(|recorded| recorded.to_string());
        self.note_override("Komi", &komi.to_string(), recorded);
        self.warnings.retain(|it| !matches!(it, Warning::FullKomi(..) | Warning::NotUnderstood("KM", _)));
        self.node_mut(GameTree::ROOT).set("KM", &komi.to_string());
    }

    /// Puts these rules in the place of the record's.
    pub fn override_rules(&mut self, rules: Ruleset) {
        let recorded = self.terms.rules.replace(rules).map(Ruleset::name);
        self.note_override("Rules", &rules.name(), recorded);
        self.warnings.retain(|it| !matches!(it, Warning::NotUnderstood("RU", _)));
        let root = self.node_mut(GameTree::ROOT);
        root.remove(&["RU", WHOLE_RULES]);
        add_rules(root, rules);
    }

    fn note_override(&mut self, term: &str, given: &str, recorded: Option<String>) {
        match recorded {
            Some(recorded) if recorded == given => {}
            Some(recorded) => {
                self.notes.push(format!("{term}: {given} as given, in place of the record's {recorded}."))
            }
            None => self.notes.push(format!("{term}: {given} as given; the record names none.")),
        }
    }

    /// Which of `komi` and `rules` the record does not name.
    pub(crate) fn assumed(&self) -> Vec<&'static str> {
        let terms = [("komi", self.terms.komi.is_none()), ("rules", self.terms.rules.is_none())];
        terms.into_iter().filter(|term| term.1).map(|term| term.0).collect()
    }

    /// What a verdict on `game`, its main line, rests on that is not plainly in the record.
    pub fn notes(&self, game: &Game) -> Vec<String> {
        let mut notes = self.notes.clone();
        if self.terms.komi.is_none() {
            notes.push(format!("The record names no komi, so {} is assumed.", game.komi()));
        }
        if self.terms.rules.is_none() {
            notes.push(format!("The record names no rules, so {} rules are assumed.", game.rules.name()));
        }
        notes
    }
}

fn add_rules(root: &mut Node, rules: Ruleset) {
    let name = spell_rules(rules);
    root.add("RU", &name);
    if terms::rules(&name).is_none_or(|named| named != rules) {
        root.add(WHOLE_RULES, &katago_rules::to_short_form(rules));
    }
}

impl Cursor {
    /// Writes the header anew. Call at the end of the game.
    #[cfg(feature = "page")]
    pub(crate) fn restate(&mut self) {
        let game = self.game().clone();
        self.tree_mut().restate(&game);
        self.follow_main_line();
        self.adopt_terms();
    }

    /// The game up to here as SGF, with its marked stones and all that its file said of those moves.
    /// `result` is for a record that has none.
    pub(crate) fn saved(&self, result: impl FnOnce() -> Option<String>) -> String {
        let mut copy = self.clone();
        // With no move to stand beside, a variation would become the game.
        copy.drop_future();
        if let Some(dead) = self.game().marked_dead {
            copy.note_count(Some(&Count::new(self.game(), dead)));
        }
        let mut tree = copy.into_tree();
        if tree.result().is_none() {
            tree.set_result(result().as_deref());
        }
        tree.restate(self.game());
        tree.to_string()
    }
}

/// Whether these bytes are as some release of Hoshi wrote them, and hold only a game.
pub fn is_own(bytes: &[u8]) -> bool {
    fn after_version(text: &str) -> Option<&str> {
        let (version, rest) = text.strip_prefix(OPENING)?.split_once(']')?;
        version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then_some(rest.trim_end())
    }
    let Some(written) = str::from_utf8(bytes).ok().and_then(after_version) else { return false };
    read_first(bytes, None).is_ok_and(|mut cursor| {
        cursor.keep_only_game();
        after_version(&cursor.saved(|| None)) == Some(written)
    })
}
