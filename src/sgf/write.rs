//! Writes a record as FF[4] in UTF-8, with no empty line.

use super::Record;
use super::grammar::escape;
use super::terms::spell_rules;
use super::values::spell_point;
use crate::go::{Color, Event, PointSet, Setup};

pub const OPENING: &str = "(;GM[1]FF[4]CA[UTF-8]AP[Hoshi:";
const NODES_PER_LINE: usize = 12;

pub fn write(Record { game, info, result, .. }: &Record) -> String {
    let mut text = format!("{OPENING}{}]\n", env!("CARGO_PKG_VERSION"));
    text += &format!("SZ[{}]KM[{}]RU[{}]", game.size(), game.komi(), spell_rules(game.rules));
    if game.handicap() > 0 {
        text += &format!("HA[{}]", game.handicap());
    }
    let facts =
        info.iter().map(|(name, value)| (*name, value)).chain(result.iter().map(|result| ("RE", result)));
    text.extend(facts.map(|(name, value)| format!("{name}[{}]", escape(value))));

    let mut events = game.events();
    if let [Event::Setup(setup), rest @ ..] = events {
        text += &setup_properties(setup);
        events = rest;
    }
    for line in events.chunks(NODES_PER_LINE) {
        text.push('\n');
        text.extend(line.iter().map(|event| match event {
            Event::Move(color, mv) => {
                format!(";{}[{}]", color.letter(), mv.point().map(spell_point).unwrap_or_default())
            }
            Event::Setup(setup) => format!(";{}", setup_properties(setup)),
        }));
    }
    text + ")"
}

fn setup_properties(setup: &Setup) -> String {
    let list = |name: &str, points: PointSet| {
        let values: String = points.iter().map(|point| format!("[{}]", spell_point(point))).collect();
        if values.is_empty() { values } else { format!("{name}{values}") }
    };
    let player = setup.to_move.map(|color| format!("PL[{}]", color.letter())).unwrap_or_default();
    [
        list("AB", setup.added[Color::Black]),
        list("AW", setup.added[Color::White]),
        list("AE", setup.cleared),
        player,
    ]
    .concat()
}
