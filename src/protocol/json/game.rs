//! The game that a query describes.

use serde_json::Value;

use super::fields::{Complaint, Fields, complain, location, player};
use super::settings::Settings;
use crate::go::{
    Board, ByColor, Color, Game, HandicapSource, IllegalMove, Komi, Move, Point, PointSet, Setup, Size,
};
use crate::notation::katago_rules::{self, plain};

const PAIRS: &str = r#"an array of pairs such as ["B","C4"]"#;

fn size(fields: &mut Fields) -> Result<Size, Complaint> {
    let wanted = format!("an integer from {} to {}", Size::MIN, Size::MAX);
    let mut side = |field| match fields.required(field, &wanted)? {
        lines @ Size::MIN..=Size::MAX => Ok(lines),
        _ => complain(field, format!("Must be {wanted}")),
    };
    Size::rectangle(side("boardXSize")?, side("boardYSize")?)
        .or_else(|cause| complain("boardXSize", cause.to_string()))
}

fn empty_board(fields: &mut Fields) -> Result<Game, Complaint> {
    let mut game = Game::new(size(fields)?);
    let rules = plain(&fields.required("rules", r#"a name such as "chinese", or an object"#)?);
    let described = katago_rules::parse(&rules)
        .or_else(|cause| complain("rules", format!("Could not parse rules: {cause}")))?;
    game.rules = described.rules;
    let field = "whiteHandicapBonus";
    if let Some(bonus) = fields.optional::<Value>(field, "0, N or N-1")? {
        game.rules = katago_rules::with_field(game.rules, field, &plain(&bonus))
            .or_else(|cause| complain(field, cause))?;
    }
    let wanted = "an integer or half-integer from -400 to 400";
    let komi: f64 = fields
        .optional("komi", wanted)?
        .or(described.komi)
        .unwrap_or(if game.rules.counts_territory() { 6.5 } else { 7.5 });
    game.chosen_komi = Komi::new(komi);
    if komi.abs() <= 400.0 && (2.0 * komi).fract() == 0.0 {
        Ok(game)
    } else {
        complain("komi", format!("Must be {wanted}"))
    }
}

pub fn read(fields: &mut Fields, settings: &Settings) -> Result<Game, Complaint> {
    let mut game = empty_board(fields)?;
    let size = game.size();
    let read = |field: &str, pairs: Vec<(String, String)>| -> Result<Vec<(Color, Move)>, Complaint> {
        pairs
            .iter()
            .map(|(color, place)| Ok((player(field, color)?, location(field, size, place)?)))
            .collect()
    };
    let stones = read("initialStones", fields.optional("initialStones", PAIRS)?.unwrap_or_default())?;
    let board = set_up(size, &stones)?;
    let mut setup = Setup { added: ByColor::from_fn(|color| board.stones(color)), ..Setup::default() };
    if game.rules.counts_territory() {
        let prisoners = f64::from(board.captures(Color::White)) - f64::from(board.captures(Color::Black));
        game.chosen_komi = Komi::new(game.komi().points() + prisoners);
    }
    let moves = read("moves", fields.required("moves", PAIRS)?)?;

    let black_stones = setup.added[Color::Black].len();
    game.handicap_source = match setup.added[Color::White].is_empty() {
        false => HandicapSource::Certain(0),
        true if settings.sees_handicap_in_moves => HandicapSource::Likely(black_stones),
        true => HandicapSource::Certain(if black_stones >= 2 { black_stones } else { 0 }),
    };
    let first = fields
        .optional::<String>("initialPlayer", r#""B" or "W""#)?
        .map(|text| player("initialPlayer", &text));
    setup.to_move =
        first.transpose()?.or(moves.first().map(|mv| mv.0)).or((game.handicap() > 0).then_some(Color::White));
    game.set_up(setup).expect("a new game has room for a setup");
    for (turn, &(color, mv)) in moves.iter().enumerate() {
        let spelled = || size.vertex(mv);
        game.play_all(&[(color, mv)], check)
            .or_else(|cause| complain("moves", format!("Illegal move {turn}: {} ({cause})", spelled())))?;
    }
    // Each turn is analysed with the handicap of the whole game.
    game.handicap_source = HandicapSource::Certain(game.handicap());
    Ok(game)
}

/// As in KataGo the stones are played in turn, so what is left without a liberty is taken prisoner.
fn set_up(size: Size, stones: &[(Color, Move)]) -> Result<Board, Complaint> {
    let mut board = Board::new(size);
    for &(color, mv) in stones {
        let Move::Play(point) = mv else { return complain("initialStones", "A stone cannot be a pass") };
        if board.cell(point).color() == Some(!color) {
            board = board.with_stones(ByColor::from_fn(|color| board.stones(color) - PointSet::of(point)));
        }
        // There is no ko in a setup.
        board.play(color, Move::Pass);
        if board.cell(point).color().is_none() && !is_lone_suicide(&board, color, point) {
            board.play(color, mv);
        }
    }
    Ok(board)
}

fn is_lone_suicide(board: &Board, color: Color, point: Point) -> bool {
    board.check(color, point) == Err(IllegalMove::Suicide) && !board.touches(point, color)
}

/// A client's game may have had other rules, but none allow a lone stone without a liberty.
fn check(game: &Game, color: Color, mv: Move) -> Result<(), IllegalMove> {
    if mv.point().is_some_and(|point| is_lone_suicide(game.board(), color, point)) {
        Err(IllegalMove::Suicide)
    } else {
        game.check_leniently(color, mv)
    }
}
