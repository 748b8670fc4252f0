//! From a file's bytes to its games, each tidied and checked.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::error::{MAX_BYTES, ReadError, Warning};
use super::grammar::Tokens;
use super::header::Header;
use super::node::Property;
use super::parse::{parse, skip};
use super::result::{GameResult, Margin};
use super::text::Text;
use super::tree::{GameTree, NodeId};
use super::{decode, servers};
use crate::go::{Color, Event, HandicapSource, Setup, handicap};

/// A komi from this on is that of an even game.
const FULL_KOMI: f64 = 5.0;

/// Reads each game of a file in SGF, GIB, NGF or UGF, in any charset. There is at least one, or an error.
///
/// A game that is read has a main line that can be played to its end.
pub fn read(bytes: &[u8]) -> impl Iterator<Item = Result<GameTree, ReadError>> + use<> {
    let games = match Collection::new(bytes) {
        Ok(collection) => collection.games().map(|game| game.tree).collect(),
        Err(cause) => vec![Err(cause)],
    };
    games.into_iter()
}

/// The first game of a file, with a cursor at its end or before the move of this number.
pub fn read_first(bytes: &[u8], before: Option<usize>) -> Result<Cursor, ReadError> {
    let collection = Collection::new(bytes)?;
    let mut tokens = Tokens::find(&collection.text).ok_or(ReadError::NoRecord)?;
    let (mut tree, fault) = collection.read_game(&mut tokens)?;
    if fault.is_none() && tokens.next_game().is_some() {
        tree.warnings.push(Warning::MoreGames);
    }
    checked(tree, fault, before)
}

/// A file as SGF text.
pub struct Collection<'a> {
    text: Cow<'a, str>,
    /// About a server's format.
    warnings: Vec<Warning>,
}

/// One game of a collection.
pub struct Entry<'a> {
    pub tree: Result<GameTree, ReadError>,
    /// Its part of the text.
    pub source: &'a str,
    pub is_last: bool,
}

impl Collection<'_> {
    pub fn new(bytes: &[u8]) -> Result<Collection<'_>, ReadError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let text = decode::decode(bytes);
        let collection = match servers::convert(&text).transpose()? {
            Some((sgf, warnings)) => Collection { text: sgf.into(), warnings },
            None => Collection { text, warnings: Vec::new() },
        };
        Tokens::find(&collection.text).and_then(|tokens| Header::new(&tokens)).ok_or(ReadError::NoRecord)?;
        Ok(collection)
    }

    /// Reads them one at a time.
    pub fn games(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut next = Tokens::find(&self.text);
        let mut start = 0;
        std::iter::from_fn(move || {
            let first = next.take()?;
            let mut tokens = first.clone();
            let tree = self.read_game(&mut tokens).and_then(|(tree, fault)| checked(tree, fault, None));
            if tree.is_err() {
                tokens = first;
                skip(&mut tokens);
            }
            // Text after the last game may only look like another.
            next = tokens.next_game().filter(|next| Header::new(next).is_some());
            let end = self.text.len() - tokens.bytes_left();
            let source = self.text[std::mem::replace(&mut start, end)..end].trim();
            Some(Entry { tree: tree.map(Cursor::into_tree), source, is_last: next.is_none() })
        })
    }

    /// The tree as far as it could be read, and what stopped the reading.
    fn read_game(&self, tokens: &mut Tokens) -> Result<(GameTree, Option<ReadError>), ReadError> {
        let (mut tree, is_komi_in_stones) = Header::new(tokens).ok_or(ReadError::NoRecord)?.empty_tree()?;
        tree.warnings.extend_from_slice(&self.warnings);
        let fault = parse(tokens, &mut tree).err();
        if tokens.ends_in_opening() {
            tree.warnings.push(Warning::CutShort);
        }
        tidy_opening(&mut tree)?;
        tidy_result(&mut tree, is_komi_in_stones);
        let root = tree.node_mut(GameTree::ROOT);
        if !root.has("CA") {
            root.properties.insert(0, Property::Text("CA".into(), Text::default()));
        }
        root.set("CA", "UTF-8");
        Ok((tree, fault))
    }
}

/// Plays the main line. A `fault` at its end does not matter to those who stop before it.
fn checked(tree: GameTree, fault: Option<ReadError>, before: Option<usize>) -> Result<Cursor, ReadError> {
    let mut cursor = Cursor::new(tree);
    cursor.check_root()?;
    let is_whole = cursor.run_to(before)?;
    if let Some(fault) = fault.filter(|_| is_whole) {
        return Err(fault);
    }
    let stones = cursor.game().handicap();
    let komi = cursor.tree().terms.komi.filter(|komi| stones > 0 && komi.points() >= FULL_KOMI);
    cursor.tree_mut().warnings.extend(komi.map(|komi| Warning::FullKomi(komi, stones)));
    Ok(cursor)
}

/// Moves a first setup into the root, and spells out what a handicap implies.
fn tidy_opening(tree: &mut GameTree) -> Result<(), ReadError> {
    let opening: Vec<NodeId> = tree.main_line().take_while(|&id| tree.node(id).mv().is_none()).collect();
    let first_mover = tree.main_line().find_map(|id| tree.node(id).mv()).map(|(mover, _)| mover);
    if let HandicapSource::Certain(count) = tree.terms.handicap {
        let mut game = tree.terms.game();
        for &id in &opening {
            if let Some(Event::Setup(setup)) = &mut tree.node_mut(id).event
                && !setup.added[Color::Black].is_empty()
            {
                setup.to_move.get_or_insert(Color::White);
            }
            tree.replay(id, &mut game)?;
        }
        // A handicap whose stones are not there when White starts is on the star points.
        if first_mover.unwrap_or(game.to_move()) == Color::White && game.board().occupied().is_empty() {
            let nowhere = format!("HA[{count}] names no stones, and the board has no star points for them");
            let stones = handicap::fixed(game.size(), count).ok_or(ReadError::Malformed(nowhere))?;
            for &id in &opening {
                tree.node_mut(id).event = None;
            }
            tree.node_mut(GameTree::ROOT).event =
                Some(Event::Setup(Setup::handicap(stones.into_iter().collect()).into()));
        }
    }
    let mut unbranched = opening.iter().take_while(|&&id| tree.next_sibling(id).is_none());
    if let Some(&first) = unbranched.find(|&&id| tree.node(id).event.is_some()) {
        tree.node_mut(GameTree::ROOT).event = tree.node_mut(first).event.take();
    }
    tree.drop_empty_nodes();
    Ok(())
}

/// Leaves a result that is valid SGF and in points. What could not be put so stays in the comment on the game.
fn tidy_result(tree: &mut GameTree, is_komi_in_stones: bool) {
    let Some(written) = tree.whole_fact("RE") else { return };
    let valid = GameResult::from_sgf(&written);
    let understood = valid.or_else(|| GameResult::from_words(&written)).unwrap_or(GameResult::Unknown);
    let komi = tree.terms.komi;
    let doubled = komi.and_then(|komi| understood.doubled(komi, is_komi_in_stones));
    if valid.is_some() && doubled.is_none() {
        return;
    }
    tree.set_result(Some(&doubled.unwrap_or(understood).to_string()));
    if let Some((doubled, komi)) = doubled.zip(komi) {
        tree.notes.push(format!("The record's {understood} is in stones, which is {doubled} in points."));
        tree.node_mut(GameTree::ROOT).set("KM", &komi.to_string());
    } else if matches!(understood, GameResult::Unknown | GameResult::Win(_, Margin::Unstated)) {
        let root = tree.node_mut(GameTree::ROOT);
        let lines: Vec<String> =
            root.texts("GC").map(Text::plain).chain([format!("Result: {written}")]).collect();
        root.set("GC", &lines.join("\n"));
    }
}
