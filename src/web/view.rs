//! Everything that the page shows of a game. `page/api.js` describes the same shapes.

use serde::{Deserialize, Serialize};

use crate::engine::{self, Engine};
use crate::go::{ByColor, Color, Count, Event, Game, Point, PointSet, Ruleset, Size, Tally, handicap};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Side {
    Black,
    White,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::BOTH[side as usize]
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        [Side::Black, Side::White][color as usize]
    }
}

pub fn index_of(size: Size, point: Point) -> usize {
    point.row() * size.lines() + point.column()
}

pub fn point_at(size: Size, index: usize) -> Option<Point> {
    size.point(index % size.lines(), index / size.lines())
}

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
    /// Present after two passes.
    pub scoring: Option<Scoring>,
    pub hint: Option<usize>,
    pub estimate: Option<Estimate>,
    /// What the player should know about how an imported record was read.
    pub warnings: Vec<String>,
    /// The network that chose the move or the hint in this reply.
    pub network: Option<String>,
}

#[derive(Serialize)]
pub struct LastMove {
    player: Side,
    point: Option<usize>,
}

#[derive(Serialize)]
pub struct Scoring {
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

fn by_point(size: Size, held: ByColor<PointSet>) -> Vec<Option<Side>> {
    size.points()
        .map(|point| Color::BOTH.into_iter().find(|&color| held[color].contains(point)).map(Side::from))
        .collect()
}

impl View {
    pub fn of(engine: &mut Engine) -> View {
        let count = (engine.game().passes().end_game() && engine.game().resigned.is_none())
            .then(|| (engine.count(), engine.unsure_stones()));
        let (sgf, game) = (engine.sgf(), engine.game());
        let (size, board) = (game.size(), game.board());
        let index = |point| index_of(size, point);
        View {
            sgf,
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
                .map(|(color, mv)| LastMove { player: color.into(), point: mv.point().map(index) }),
            resigned: game.resigned.map(Side::from),
            players: Color::BOTH.map(|color| engine.record().player(color)),
            scoring: count.map(|(count, unsure)| Scoring::new(game, &count, unsure)),
            hint: None,
            estimate: None,
            warnings: Vec::new(),
            network: None,
        }
    }
}

impl Scoring {
    fn new(game: &Game, count: &Count, unsure: PointSet) -> Scoring {
        let mut both = game.rules.by_territory_and_by_area();
        both.sort_by_key(|&rules| rules != game.rules);
        Scoring {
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
