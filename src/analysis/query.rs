//! A request to analyse some turns of a game.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Map, Value};

use super::fields::{Complaint, Fields, complain, location, player};
use super::settings::Settings;
use crate::go::{Claim, Color, Game, IllegalMove, Komi, Move, PointSet, Setup, Size};
use crate::katago_rules::{self, plain};
use crate::notation;
use crate::search::{MoveSet, Restriction};

const MAX_RESTRICTIONS: usize = 1000;
const PAIRS: &str = r#"an array of pairs such as ["B","C4"]"#;
/// These settings may also be fields of a query.
const SETTINGS: [&str; 4] = ["maxVisits", "analysisPVLen", "rootPolicyTemperature", "rootFpuReductionMax"];

pub struct Query {
    pub id: String,
    /// Its first event is the setup.
    pub game: Game,
    /// With their priorities.
    pub turns: BTreeMap<usize, i64>,
    pub settings: Settings,
    pub restrictions: Vec<Restriction>,
    pub wants: Wants,
    /// When the first report during a search is due, and how often the others.
    pub reports: Option<(Duration, Duration)>,
}

/// The optional parts of a reply.
pub struct Wants {
    pub ownership: [bool; 2],
    /// Like `ownership`, the map and its deviation.
    pub moves_ownership: [bool; 2],
    pub policy: bool,
    pub line_visits: bool,
    pub no_result: bool,
}

impl Query {
    pub fn parse(
        id: String,
        mut fields: Fields,
        usual: &Settings,
        warnings: &mut Vec<Complaint>,
    ) -> Result<Query, Complaint> {
        let settings = settings(&mut fields, usual, warnings)?;
        let game = game(&mut fields, &settings, warnings)?;
        let query = Query {
            id,
            turns: turns(&mut fields, game.events().len() - 1)?,
            restrictions: restrictions(&mut fields, game.size())?,
            wants: Wants {
                ownership: [fields.flag("includeOwnership")?, fields.flag("includeOwnershipStdev")?],
                moves_ownership: [
                    fields.flag("includeMovesOwnership")?,
                    fields.flag("includeMovesOwnershipStdev")?,
                ],
                policy: fields.flag("includePolicy")?,
                line_visits: fields.flag("includePVVisits")?,
                no_result: fields.flag("includeNoResultValue")?,
            },
            reports: reports(&mut fields)?,
            game,
            settings,
        };
        let unused = fields.0.into_iter().filter(|_| query.settings.warns_of_fields).take(20);
        warnings.extend(unused.map(|(field, _)| (field, "Unexpected or unused field".into())));
        Ok(query)
    }
}

fn settings(
    fields: &mut Fields,
    usual: &Settings,
    warnings: &mut Vec<Complaint>,
) -> Result<Settings, Complaint> {
    let (field, mut settings, mut unused) = ("overrideSettings", usual.clone(), Vec::new());
    for (key, value) in fields.optional::<Map<String, Value>>(field, "an object")?.unwrap_or_default() {
        if !settings
            .set(&key, &plain(&value))
            .or_else(|cause| complain(field, format!("Could not set settings: {cause}")))?
        {
            unused.push(key);
        }
    }
    warnings.extend(
        (!unused.is_empty())
            .then(|| (field.into(), format!("These have no effect in Hoshi: {}", unused.join(",")))),
    );
    for field in SETTINGS {
        if let Some(value) = fields.0.remove(field) {
            settings.set(field, &value.to_string()).or_else(|cause| complain(field, cause))?;
        }
    }
    Ok(settings)
}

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

fn game(fields: &mut Fields, settings: &Settings, warnings: &mut Vec<Complaint>) -> Result<Game, Complaint> {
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

fn turns(fields: &mut Fields, moves: usize) -> Result<BTreeMap<usize, i64>, Complaint> {
    let turns: Option<Vec<usize>> = fields.optional("analyzeTurns", "an array of turn numbers")?;
    let priority: Option<i64> = fields.optional("priority", "an integer")?;
    let priorities: Option<Vec<i64>> = fields.optional("priorities", "an array of integers")?;
    if priorities.is_some() && priority.is_some() {
        return complain("priority", "Cannot specify both priority and priorities");
    }
    if priorities.as_ref().is_some_and(|priorities| Some(priorities.len()) != turns.as_ref().map(Vec::len)) {
        return complain("priorities", "Must be as long as analyzeTurns");
    }
    let turns = turns.unwrap_or(vec![moves]);
    if let Some(turn) = turns.iter().find(|&&turn| turn > moves) {
        return complain("analyzeTurns", format!("Invalid turn number: {turn}"));
    }
    Ok(turns
        .into_iter()
        .zip(priorities.into_iter().flatten().chain(std::iter::repeat(priority.unwrap_or(0))))
        .collect())
}

fn restrictions(fields: &mut Fields, size: Size) -> Result<Vec<Restriction>, Complaint> {
    if fields.0.contains_key("allowMoves") && fields.0.contains_key("avoidMoves") {
        return complain("allowMoves", "Cannot specify both allowMoves and avoidMoves");
    }
    let field = if fields.0.contains_key("allowMoves") { "allowMoves" } else { "avoidMoves" };
    let wanted =
        format!("a list of up to {MAX_RESTRICTIONS} objects with a player, moves, and a positive untilDepth");
    let lists: Vec<Map<String, Value>> = fields.optional(field, &wanted)?.unwrap_or_default();
    let mut restrictions = Vec::<Restriction>::new();
    for mut list in lists.into_iter().map(Fields) {
        let parts = (
            list.required::<String>("player", ""),
            list.required::<Vec<String>>("moves", ""),
            list.required("untilDepth", ""),
        );
        let ((Ok(color), Ok(moves), Ok(depth @ 1..)), ..MAX_RESTRICTIONS) = (parts, restrictions.len())
        else {
            return complain(field, format!("Must be {wanted}"));
        };
        let (color, mut listed) = (player(field, &color)?, MoveSet::default());
        if field == "allowMoves" && restrictions.iter().any(|earlier| earlier.color == color) {
            return complain(field, "Cannot specify allowMoves more than once for the same player");
        }
        moves.iter().try_for_each(|text| location(field, size, text).map(|mv| listed.insert(mv)))?;
        restrictions.push(Restriction {
            color,
            allowed: if field == "allowMoves" { listed } else { listed.complement() },
            depth,
        });
    }
    Ok(restrictions)
}

fn reports(fields: &mut Fields) -> Result<Option<(Duration, Duration)>, Complaint> {
    let wanted = "a number of seconds from 0.001 to 1000000";
    let mut seconds = |field| match fields.optional::<f64>(field, wanted)? {
        Some(seconds) if !(0.001..=1e6).contains(&seconds) => complain(field, format!("Must be {wanted}")),
        seconds => Ok(seconds.map(Duration::from_secs_f64)),
    };
    let (first, interval) = (seconds("firstReportDuringSearchAfter")?, seconds("reportDuringSearchEvery")?);
    Ok(first.or(interval).map(|first| (first, interval.unwrap_or(Duration::from_secs(1_000_000)))))
}
