//! Everything that the page shows of a game. `page/api.js` describes the same shapes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::lessons::{Lesson, Summary};
use super::line::Line;
use super::networks::Offer;
use super::problems::{Posed, Shape, Solution};
use crate::go::{ByColor, Color, Count, Game, PointSet, Ruleset, Size, handicap};
use crate::notation::indices::{Side, index_of, index_of_move};
use crate::player::Level;
use crate::record::{Cursor, FACTS};
use crate::scoring::{self, ROWS, Scorer};
use crate::search::{Candidate, Report};

const MOST_ADVICE: usize = 5;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub sgf: String,
    /// The number of columns.
    pub size: usize,
    pub height: usize,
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
    /// That of the line, at its end.
    pub ending: Option<String>,
    /// Whether an imported record came with that result.
    pub has_own_result: bool,
    pub line: Line,
    /// Present after two passes.
    pub scoring: Option<Scoring>,
    /// What the player should know about how an imported record was read.
    pub warnings: Vec<String>,
    /// Sentences on what was assumed in reading it.
    pub notes: Vec<String>,
    /// All the games of an imported file that has several.
    pub games: Vec<Choice>,
    #[serde(flatten)]
    pub extras: Extras,
}

/// The fields that only some actions fill.
#[derive(Default, Serialize)]
pub struct Extras {
    pub hint: Option<usize>,
    pub estimate: Option<Estimate>,
    /// The best moves first.
    pub advice: Vec<Advice>,
    /// The points where a border is open.
    pub gaps: Vec<usize>,
    /// The weakest first.
    pub levels: Vec<Rung>,
    /// The network that chose the move or the hint in this reply.
    pub network: Option<String>,
    /// Those for play and for advice, if asked for.
    pub networks: Option<[String; 2]>,
    pub offers: Vec<Offer>,
    pub solutions: Vec<Solution>,
    pub posed: Option<Posed>,
    pub shapes: Vec<Shape>,
    /// What is wrong with a move that was judged, if anything is.
    pub flaw: Option<Lesson>,
    pub summary: Option<Summary>,
}

#[derive(Serialize)]
pub struct Choice {
    pub title: String,
    pub sgf: String,
}

/// A level, and the rank that it amounts to: 0 is 1 dan, and full strength has none.
#[derive(Serialize)]
pub struct Rung {
    name: String,
    kyu: Option<i8>,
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
    pub fn of(scorer: &Scorer, cursor: &Cursor) -> View {
        let tree = cursor.tree();
        let game = cursor.game();
        let size = game.size();
        let board = game.board();
        let index = |point| index_of(size, point);
        View {
            sgf: tree.to_string(),
            size: size.width(),
            height: size.height(),
            komi: game.komi().points(),
            rules: game.rules.name(),
            handicap: game.handicap(),
            stars: handicap::star_points(size).into_iter().map(index).collect(),
            stones: by_point(size, ByColor::from_fn(|color| board.stones(color))),
            to_move: cursor.next_mover().into(),
            moves: Color::BOTH.map(|color| game.moves().filter(|&(mover, _)| mover == color).count()),
            captures: Color::BOTH.map(|color| board.captures(color)),
            last_move: game
                .last_move()
                .map(|(color, mv)| LastMove { player: color.into(), point: index_of_move(size, mv) }),
            resigned: game.resigned.map(Side::from),
            players: Color::BOTH.map(|color| tree.player(color)),
            facts: FACTS
                .into_iter()
                .filter(|&name| name != "RE")
                .filter_map(|name| Some((name, tree.fact(name)?)))
                .collect(),
            result: tree.result().filter(|result| result != "?"),
            ending: cursor.ending(),
            has_own_result: false,
            line: Line::of(cursor),
            scoring: (game.passes().end_game() && game.resigned.is_none())
                .then(|| Scoring::new(scorer, game)),
            warnings: Vec::new(),
            notes: Vec::new(),
            games: Vec::new(),
            extras: Extras::default(),
        }
    }
}

impl Scoring {
    fn new(scorer: &Scorer, game: &Game) -> Scoring {
        let scoring::Score { ref count, unsure, .. } = scorer.score(game);
        let mut both = game.rules.by_territory_and_by_area();
        both.sort_by_key(|&rules| rules != game.rules);
        Scoring {
            is_estimate: scorer.is_in_mid_game(game),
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
        let mut shown: Vec<_> = ROWS.iter().filter(|row| (row.applies)(game, rules)).collect();
        // Komi stands just above the total.
        shown.sort_by_key(|row| ["komi", "total"].iter().position(|&key| key == row.key));
        let rows = shown.iter().map(|row| (row.label, tallies.each_ref().map(row.figure))).collect();
        let name = if rules.counts_territory() { "Territory" } else { "Area" };
        Table { name, rows, result: count.outcome(game, rules).to_string() }
    }
}

impl Estimate {
    pub fn new(size: Size, scoring::Estimate { win_rate, lead, ownership }: scoring::Estimate) -> Estimate {
        Estimate { win_rate, lead, ownership: size.points().map(|point| ownership[point]).collect() }
    }
}

impl Rung {
    pub fn all() -> Vec<Rung> {
        let rung =
            |level: Level| Rung { name: level.to_string(), kyu: level.strength().rank().map(|rank| rank.0) };
        let mut rungs: Vec<Rung> = Level::all().map(rung).collect();
        rungs.sort_by_key(|rung| std::cmp::Reverse(rung.kyu));
        rungs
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
