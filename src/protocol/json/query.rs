//! A request to analyse some turns of a game.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Map, Value};

use super::fields::{Complaint, Fields, complain, location, player};
use super::game;
use super::settings::Settings;
use crate::go::{Game, Size};
use crate::notation::katago_rules::plain;
use crate::protocol::katago::report::Extras;
use crate::search::{MoveSet, Restriction};

const MAX_RESTRICTIONS: usize = 1000;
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
    pub extras: Extras,
    pub wants_policy: bool,
    /// When the first report during a search is due, and how often the others.
    pub reports: Option<(Duration, Duration)>,
}

impl Query {
    pub fn parse(
        id: String,
        mut fields: Fields,
        usual: &Settings,
        warnings: &mut Vec<Complaint>,
    ) -> Result<Query, Complaint> {
        let settings = settings(&mut fields, usual, warnings)?;
        let game = game::read(&mut fields, &settings)?;
        let pv_visits = fields.flag("includePVVisits")?;
        let query = Query {
            id,
            turns: turns(&mut fields, game.events().len() - 1)?,
            restrictions: restrictions(&mut fields, game.size())?,
            extras: Extras {
                ownership: fields.flag("includeOwnership")?,
                ownership_stdev: fields.flag("includeOwnershipStdev")?,
                moves_ownership: fields.flag("includeMovesOwnership")?,
                moves_ownership_stdev: fields.flag("includeMovesOwnershipStdev")?,
                pv_visits,
                pv_edge_visits: pv_visits,
                no_result: fields.flag("includeNoResultValue")?,
            },
            wants_policy: fields.flag("includePolicy")?,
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
    let field = "overrideSettings";
    let mut settings = usual.clone();
    let mut unused = Vec::new();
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
        let color = player(field, &color)?;
        let mut listed = MoveSet::default();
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
    let first = seconds("firstReportDuringSearchAfter")?;
    let interval = seconds("reportDuringSearchEvery")?;
    Ok(first.or(interval).map(|first| (first, interval.unwrap_or(Duration::from_secs(1_000_000)))))
}
