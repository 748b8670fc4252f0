//! Commands that count the game.

use super::{Answer, Args, Session, done, say};
use crate::go::{Color, Tally};
use crate::gtp::args::invalid;
use crate::gtp::notation;

pub fn final_score(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    say(session.engine.score())
}

pub fn final_status_list(session: &mut Session, args: Args) -> Answer {
    let status = args.last(|args| args.word("status"))?;
    let count = session.engine.count();
    let board = session.engine.game().board();
    let stones = match status.to_ascii_lowercase().as_str() {
        "alive" => board.occupied() - count.dead - count.seki,
        "dead" => count.dead,
        "seki" => count.seki - count.dead,
        _ => return Err(invalid("status", status, "expected alive, dead or seki")),
    };
    say(notation::chains(board, stones))
}

pub fn toggle_dead(session: &mut Session, args: Args) -> Answer {
    let stone = args.last(Args::point)?;
    session.engine.toggle_dead(stone).map_err(|cause| format!("cannot toggle: {cause}"))?;
    done()
}

pub fn table(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let engine = &mut session.engine;
    let (count, score, unsure) = (engine.count(), engine.score(), engine.unsure_stones());
    let (is_estimate, game) = (engine.is_score_estimated(), engine.game());
    let both = game.rules.by_territory_and_by_area();
    let tallies = both.map(|rules| Color::BOTH.map(|color| count.tally(game, color, rules))).concat();
    let row = |label: &str, figure: fn(&Tally) -> f64| {
        let cells: String = tallies.iter().map(|tally| format!(" {:>9}", figure(tally))).collect();
        format!("{label:<15}{cells}")
    };
    let [territory, area] = both.map(|rules| format!("({})", rules.nearest()));
    let [by_territory, by_area] = both.map(|rules| count.outcome(game, rules));
    let mut lines = vec![
        format!("\n{:<15}{:>20}{:>20}", "", "Territory", "Area"),
        format!("{:<15}{territory:>20}{area:>20}", ""),
        format!("{:<15}{1:>10}{2:>10}{1:>10}{2:>10}", "", Color::Black, Color::White),
        row("Territory", |tally| tally.territory as f64),
        row("Captures", |tally| tally.captures as f64),
        row("Dead stones", |tally| tally.dead_stones as f64),
        row("Living stones", |tally| tally.living_stones as f64),
        row("Komi", |tally| tally.komi),
        row("Handicap points", |tally| tally.handicap_points as f64),
        row("Total", |tally| (tally.total() * 1e6).round() / 1e6),
        format!("{:<15}{by_territory:>20}{by_area:>20}", "Result"),
        format!("In force: {}, {score}", game.rules.nearest()),
    ];
    if is_estimate {
        lines.push(
            "The game is not over, so that is a search's estimate, and the table a rougher one.".into(),
        );
    }
    lines
        .extend(notation::chains(game.board(), unsure).lines().map(|chain| format!("Unsure about: {chain}")));
    say(lines.join("\n"))
}
