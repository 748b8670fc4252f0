//! Everything that the page shows of a game. `page/api.js` describes the same shapes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::line::Line;
use super::points::{Side, index_of, index_of_move};
use super::visit::Visit;
use crate::engine;
use crate::go::{ByColor, Color, Count, Event, Game, PointSet, Ruleset, Size, Tally, handicap};
use crate::search::{Candidate, Report};

const MOST_ADVICE: usize = 5;

/// Who made each move.
pub fn movers(game: &Game) -> impl DoubleEndedIterator<Item = Color> {
    game.events().iter().filter_map(Event::as_move).map(|(color, _)| color)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub sgf: String,
    pub size: usize,
    pub komi: f64,
    pub rules: String,
    pub handicap: usize,
    pub stars: Vec<usize>,
    pub stones: Vec<Option<Side>>,
    pub to_move: Side,
    /// The number of moves by Black and by White.
    pub moves: [usize; 2],
    pub captures: [u32; 2],
    pub last_move: Option<LastMove>,
    pub resigned: Option<Side>,
    /// The names that an imported record gives.
    pub players: [Option<String>; 2],
    /// Its ranks, date and the like, by SGF's names.
    pub facts: BTreeMap<&'static str, String>,
    /// The record's, wherever in it the view is.
    pub result: Option<String>,
    /// Whether an imported record came with that result.
    pub has_own_result: bool,
    pub line: Line,
    /// Present after two passes.
    pub scoring: Option<Scoring>,
    pub hint: Option<usize>,
    pub estimate: Option<Estimate>,
    /// The best moves first.
    pub advice: Vec<Advice>,
    /// What the player should know about how an imported record was read.
    pub warnings: Vec<String>,
    /// The network that chose the move or the hint in this reply.
    pub network: Option<String>,
    /// Those for play and for advice, if asked for.
    pub networks: Option<[String; 2]>,
}

#[derive(Serialize)]
pub struct LastMove {
    player: Side,
    point: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scoring {
    /// Whether so much is still open that the count is a guess.
    is_estimate: bool,
    dead: Vec<usize>,
    /// One stone of each chain that the judge could not settle.
    unsure: Vec<usize>,
    territory: Vec<Option<Side>>,
    /// The count in force, then the other kind.
    tables: [Table; 2],
}

#[derive(Serialize)]
struct Table {
    name: &'static str,
    rows: Vec<(&'static str, [f64; 2])>,
    result: String,
}

/// From Black's viewpoint.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Estimate {
    win_rate: f32,
    lead: f64,
    ownership: Vec<f32>,
}

#[derive(Serialize)]
pub struct Advice {
    point: Option<usize>,
    /// For the player to move.
    lead: f32,
}

fn by_point(size: Size, held: ByColor<PointSet>) -> Vec<Option<Side>> {
    size.points()
        .map(|point| Color::BOTH.into_iter().find(|&color| held[color].contains(point)).map(Side::from))
        .collect()
}

impl View {
    pub fn of(visit: &Visit) -> View {
        let engine = &visit.engine;
        let game = visit.engine.game();
        let size = game.size();
        let board = game.board();
        let index = |point| index_of(size, point);
        View {
            sgf: visit.outline.sgf(),
            size: size.lines(),
            komi: game.komi().points(),
            rules: game.rules.nearest().to_string(),
            handicap: game.handicap(),
            stars: handicap::star_points(size).into_iter().map(index).collect(),
            stones: by_point(size, ByColor::from_fn(|color| board.stones(color))),
            to_move: game.to_move().into(),
            moves: Color::BOTH.map(|color| movers(game).filter(|&mover| mover == color).count()),
            captures: Color::BOTH.map(|color| board.captures(color)),
            last_move: game
                .last_move()
                .map(|(color, mv)| LastMove { player: color.into(), point: index_of_move(size, mv) }),
            resigned: game.resigned.map(Side::from),
            players: Color::BOTH.map(|color| engine.record().player(color)),
            facts: engine.record().bare().info.into_iter().collect(),
            result: visit.outline[0].result(),
            has_own_result: false,
            line: Line::of(visit),
            scoring: (game.passes().end_game() && game.resigned.is_none()).then(|| Scoring::new(engine)),
            hint: None,
            estimate: None,
            warnings: Vec::new(),
            advice: Vec::new(),
            network: None,
            networks: None,
        }
    }
}

impl Scoring {
    fn new(engine: &engine::Engine) -> Scoring {
        let game = engine.game();
        let count = &engine.count();
        let unsure = engine.unsure_stones();
        let mut both = game.rules.by_territory_and_by_area();
        both.sort_by_key(|&rules| rules != game.rules);
        Scoring {
            is_estimate: engine.is_in_mid_game(),
            dead: count.dead.iter().map(|point| index_of(game.size(), point)).collect(),
            unsure: Color::BOTH
                .iter()
                .flat_map(|&color| (unsure & game.board().stones(color)).regions())
                .filter_map(|chain| Some(index_of(game.size(), chain.first()?)))
                .collect(),
            territory: by_point(game.size(), ByColor::from_fn(|color| count.territory(color, game.rules))),
            tables: both.map(|rules| Table::new(game, count, rules)),
        }
    }
}

impl Table {
    fn new(game: &Game, count: &Count, rules: Ruleset) -> Table {
        let tallies = Color::BOTH.map(|color| count.tally(game, color, rules));
        let row = |label, figure: fn(&Tally) -> f64| (label, tallies.each_ref().map(figure));
        let mut rows = vec![row("Territory", |tally| tally.territory as f64)];
        if rules.counts_territory() {
            rows.extend([
                row("Captures", |tally| tally.captures as f64),
                row("Dead stones", |tally| tally.dead_stones as f64),
            ]);
        } else {
            rows.push(row("Living stones", |tally| tally.living_stones as f64));
            rows.extend(
                (game.handicap() > 0).then(|| row("Handicap points", |tally| tally.handicap_points as f64)),
            );
        }
        rows.extend([row("Komi", |tally| tally.komi), row("Total", Tally::total)]);
        let name = if rules.counts_territory() { "Territory" } else { "Area" };
        Table { name, rows, result: count.outcome(game, rules).to_string() }
    }
}

impl Estimate {
    pub fn new(size: Size, engine::Estimate { win_rate, lead, ownership }: engine::Estimate) -> Estimate {
        Estimate { win_rate, lead, ownership: size.points().map(|point| ownership[point]).collect() }
    }
}

impl Advice {
    pub fn all(size: Size, report: &Report) -> Vec<Advice> {
        let advice =
            |candidate: &Candidate| Advice { point: index_of_move(size, candidate.mv), lead: candidate.lead };
        // A single visit is the network's first thought and no more.
        let searched = report.candidates.iter().skip(1).filter(|candidate| candidate.visits > 1);
        [report.best()].into_iter().chain(searched).take(MOST_ADVICE).map(advice).collect()
    }
}
