//! The game that a query describes.

use serde_json::Value;

use super::fields::{Complaint, Fields, complain, location, player};
use super::settings::Settings;
use crate::go::{Claim, Color, Game, IllegalMove, Komi, Move, PointSet, Setup, Size};
use crate::katago_rules::{self, plain};
use crate::notation;

const PAIRS: &str = r#"an array of pairs such as ["B","C4"]"#;

fn size(fields: &mut Fields) -> Result<Size, Complaint> {
    let wanted = format!("an integer from {} to {}", Size::MIN, Size::MAX);
    let mut side = |field| {
        Size::new(fields.required(field, &wanted)?).or_else(|_| complain(field, format!("Must be {wanted}")))
    };
    match (side("boardXSize")?, side("boardYSize")?) {
        (width, height) if width == height => Ok(width),
        (width, height) => complain(
            "boardYSize",
            format!("The board is rectangular ({width}x{height}); Hoshi plays only on square ones"),
        ),
    }
}

fn empty_board(fields: &mut Fields, warnings: &mut Vec<Complaint>) -> Result<Game, Complaint> {
    let mut game = Game::new(size(fields)?);
    let rules = plain(&fields.required("rules", r#"a name such as "chinese", or an object"#)?);
    let inexact;
    (game.rules, inexact) = katago_rules::nearest(&rules)
        .or_else(|cause| complain("rules", format!("Could not parse rules: {cause}")))?;
    warnings.extend(inexact.map(|text| ("rules".into(), format!("{text}; the nearest rules are used"))));
    let field = "whiteHandicapBonus";
    if let Some(bonus) = fields.optional::<Value>(field, "0, N or N-1")? {
        game.rules = katago_rules::with_field(game.rules, field, &plain(&bonus))
            .or_else(|cause| complain(field, cause))?;
    }
    let wanted = "an integer or half-integer from -400 to 400";
    let komi: f64 =
        fields.optional("komi", wanted)?.unwrap_or(if game.rules.counts_territory() { 6.5 } else { 7.5 });
    game.chosen_komi = Komi::new(komi);
    if komi.abs() <= 400.0 && (2.0 * komi).fract() == 0.0 {
        Ok(game)
    } else {
        complain("komi", format!("Must be {wanted}"))
    }
}

pub fn read(
    fields: &mut Fields,
    settings: &Settings,
    warnings: &mut Vec<Complaint>,
) -> Result<Game, Complaint> {
    let mut game = empty_board(fields, warnings)?;
    let size = game.size();
    let read = |field: &str, pairs: Vec<(String, String)>| -> Result<Vec<(Color, Move)>, Complaint> {
        pairs
            .iter()
            .map(|(color, place)| Ok((player(field, color)?, location(field, size, place)?)))
            .collect()
    };
    let mut setup = Setup::default();
    for (color, mv) in read("initialStones", fields.optional("initialStones", PAIRS)?.unwrap_or_default())? {
        let Move::Play(point) = mv else { return complain("initialStones", "A stone cannot be a pass") };
        setup.put(Some(color), PointSet::of(point));
    }
    let moves = read("moves", fields.required("moves", PAIRS)?)?;

    let handicap = handicap(&setup, if settings.sees_handicap_in_moves { &moves } else { &[] });
    game.claimed_handicap = Claim::Certain(handicap);
    let first = fields
        .optional::<String>("initialPlayer", r#""B" or "W""#)?
        .map(|text| player("initialPlayer", &text));
    setup.to_move =
        first.transpose()?.or(moves.first().map(|mv| mv.0)).or((handicap > 0).then_some(Color::White));
    game.set_up(setup).expect("a new game has room for a setup");
    for (turn, &(color, mv)) in moves.iter().enumerate() {
        let spelled = || notation::vertex(size, mv);
        game.play_all(&[(color, mv)], check)
            .or_else(|cause| complain("moves", format!("Illegal move {turn}: {} ({cause})", spelled())))?;
    }
    Ok(game)
}

/// Black's stones, with its moves before White's first if White then makes only one.
fn handicap(setup: &Setup, moves: &[(Color, Move)]) -> usize {
    let stones = || moves.iter().filter(|mv| mv.1 != Move::Pass).map(|mv| mv.0);
    let opening = stones().take_while(|&color| color == Color::Black).count();
    let is_answered_once = stones().skip(opening).take(2).filter(|&color| color == Color::White).count() < 2;
    let count = setup.added[Color::Black].len() + if is_answered_once { opening } else { 0 };
    if setup.added[Color::White].is_empty() && count >= 2 { count } else { 0 }
}

/// A client's game may have had other rules, but none allow a lone stone without a liberty.
fn check(game: &Game, color: Color, mv: Move) -> Result<(), IllegalMove> {
    let is_lone_suicide = |point| {
        game.board().check(color, point) == Err(IllegalMove::Suicide) && !game.board().touches(point, color)
    };
    if mv.point().is_some_and(is_lone_suicide) {
        Err(IllegalMove::Suicide)
    } else {
        game.check_leniently(color, mv)
    }
}
