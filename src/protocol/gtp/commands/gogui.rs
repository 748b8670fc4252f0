//! GoGui's extensions, and the entries of its analyze window.

use super::reply::{Answer, done, say};
use super::scoring;
use crate::go::{Color, PointSet, Setup};
use crate::notation;
use crate::player::Turn;
use crate::protocol::gtp::args::Args;
use crate::protocol::gtp::session::LONGEST_LINE;
use crate::protocol::gtp::session::Session;
use crate::protocol::gtp::turn::interruptible;
use crate::search::Report;

const ANALYZE_COMMANDS: &str = "\
dboard/Territory map/hoshi-territory
gfx/Best moves/hoshi-best_moves
var/Main line/hoshi-main_line
string/Score table/hoshi-score
gfx/Dead stones and territory/hoshi-show_status
gfx/Toggle dead stones/hoshi-show_status %p
string/Solve life and death/hoshi-solve
string/Does this group live?/hoshi-solve %p
param/Settings/hoshi-settings";

const BEST_MOVES_SHOWN: usize = 8;

pub fn interrupt(_: &mut Session, args: Args) -> Answer {
    args.finish().and(done())
}

pub fn analyze_commands(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(ANALYZE_COMMANDS))
}

fn set_up(session: &mut Session, setup: Setup) -> Answer {
    session.engine.set_up(setup).map_err(|cause| format!("cannot set up: {cause}"))?;
    done()
}

pub fn setup(session: &mut Session, args: Args) -> Answer {
    let mut setup = Setup::default();
    for (color, point) in args.all(Args::stone)? {
        setup.put(Some(color), PointSet::of(point));
    }
    set_up(session, setup)
}

pub fn setup_player(session: &mut Session, args: Args) -> Answer {
    set_up(session, Setup { to_move: Some(args.last(Args::color)?), ..Setup::default() })
}

pub fn territory(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let ownership = &session.scorer().verdict(session.engine.game().board()).ownership;
    say(format!("\n{}", notation::grid(args.size(), |point| format!("{:5.2}", ownership[point]))))
}

fn think(session: &mut Session) -> Report {
    let turn = Turn { as_advice: true, ..interruptible(session) };
    session.engine.decide(session.engine.game().to_move(), turn).1
}

pub fn best_moves(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let report = think(session);
    let best = report.best();
    let vertex = |mv| args.size().vertex(mv);
    let mut lines = Vec::new();
    for candidate in
        report.candidates.iter().take(BEST_MOVES_SHOWN).filter(|c| c.visits > 0 && c.mv.point().is_some())
    {
        let color = if candidate.mv == best.mv { "#4caf7d" } else { "#a9d6be" };
        lines.push(format!(
            "COLOR {color} {0}\nLABEL {0} {1:.0}",
            vertex(candidate.mv),
            100.0 * candidate.win_rate
        ));
    }
    let color = report.color;
    let win_rate = 100.0 * best.win_rate;
    lines.push(format!(
        "TEXT {color} {}: win rate {win_rate:.0}%, lead {:+.1}, {} visits",
        vertex(best.mv),
        best.lead,
        report.visits
    ));
    say(lines.join("\n"))
}

pub fn main_line(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    say(notation::moves(args.size(), think(session).best().line.iter().take(LONGEST_LINE).map(|step| step.0)))
}

pub fn show_status(session: &mut Session, args: Args) -> Answer {
    if !args.is_empty() {
        scoring::toggle_dead(session, args)?;
    }
    let count = session.scorer().count(session.engine.game());
    let score = session.score().outcome;
    let game = session.engine.game();
    let list = |points: PointSet| notation::vertices(args.size(), points.iter());
    let [black, white] = Color::BOTH.map(|color| list(count.territory(color, game.rules)));
    say(format!("BLACK {black}\nWHITE {white}\nMARK {}\nTEXT {score}", list(count.dead)))
}
