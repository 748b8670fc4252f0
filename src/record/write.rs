//! Writes a record as FF[4] in UTF-8: the game as it stands, with all that its file said of those moves.

use std::iter::zip;

use super::Record;
use super::header::{INFO, TERMS};
use super::terms::spell_rules;
use super::text::escape;
use super::tree::{Node, Step, Tree};
use super::values::spell_point;
use crate::go::{Color, Event, Move};

pub const OPENING: &str = "(;GM[1]FF[4]CA[UTF-8]AP[Hoshi:";
/// These and the header's are written from the game, and not as the file had them.
const REWRITTEN: [&str; 9] = ["FF", "CA", "AP", "B", "W", "AB", "AW", "AE", "PL"];

pub fn write(record: &Record) -> String {
    spell(&tree_of(record))
}

pub(super) fn spell(tree: &Tree) -> String {
    format!("{OPENING}{}]\n{}", env!("CARGO_PKG_VERSION"), &tree.to_string()["(;".len()..])
}

/// All that is written, but for the opening.
pub fn tree_of(record: &Record) -> Tree {
    let events = record.game.events();
    let source = &record.source;
    let mut line = vec![Step { node: root(record), variations: Vec::new() }];
    let mut written = usize::from(matches!(events, [Event::Setup(_), ..]));
    let mut write_up_to = |line: &mut Vec<Step>, end: usize| {
        line.extend(
            events[written.min(end)..end]
                .iter()
                .map(|event| Step { node: node(event), variations: Vec::new() }),
        );
        written = written.max(end);
    };
    let still_played = zip(events, &source.events).take_while(|(now, then)| now == then).count();
    let ends = source.ends.iter().map(|&end| Some(end).filter(|&end| end <= still_played)).chain([None]);
    for (index, (step, end)) in zip(&source.tree.0, ends).enumerate() {
        let is_remark = |(name, _): &(&str, &str)| {
            ![&INFO[..], &TERMS, &REWRITTEN].iter().any(|list| list.contains(name))
        };
        let (remarks, first): (Node, _) = (step.node.values().filter(is_remark).collect(), line.len());
        write_up_to(&mut line, end.unwrap_or(events.len()));
        if index == 0 {
            line[0].node.extend(remarks.values());
        } else if end.is_some() {
            if line.len() == first && !(remarks.is_empty() && step.variations.is_empty()) {
                line.push(Step::default());
            }
            if let Some(last) = line.last_mut() {
                last.node.extend(remarks.values());
            }
        }
        // With no move to stand beside, a variation would become the game.
        if let Some(beside) = line.get_mut(first) {
            beside.variations.clone_from(&step.variations);
        }
        if end.is_none() {
            break;
        }
    }
    write_up_to(&mut line, events.len());
    Tree(line)
}

fn root(Record { game, info, result, .. }: &Record) -> Node {
    let terms =
        [("SZ", game.size().to_string()), ("KM", game.komi().to_string()), ("RU", spell_rules(game.rules))];
    let handicap = (game.handicap() > 0).then(|| ("HA", game.handicap().to_string()));
    let mut root = Node::default();
    for (name, text) in
        terms.into_iter().chain(handicap).chain(info.clone()).chain(result.clone().map(|text| ("RE", text)))
    {
        root.add(name, &escape(&text));
    }
    if let [setup @ Event::Setup(_), ..] = game.events() {
        root.extend(node(setup).values());
    }
    root
}

pub fn move_node(color: Color, mv: Move) -> Node {
    [(&*color.letter().to_string(), &*mv.point().map(spell_point).unwrap_or_default())].into_iter().collect()
}

fn node(event: &Event) -> Node {
    let setup = match event {
        &Event::Move(color, mv) => return move_node(color, mv),
        Event::Setup(setup) => setup,
    };
    let mut node = Node::default();
    for (name, points) in
        [("AB", setup.added[Color::Black]), ("AW", setup.added[Color::White]), ("AE", setup.cleared)]
    {
        for point in points.iter() {
            node.add(name, &spell_point(point));
        }
    }
    if let Some(color) = setup.to_move {
        node.add("PL", &color.letter().to_string());
    }
    node
}
