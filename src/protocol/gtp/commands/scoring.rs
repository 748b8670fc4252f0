//! Commands that count the game.

use super::reply::{Answer, done, say};
use crate::notation;
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::session::Session;

pub fn final_score(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    say(session.score().outcome)
}

pub fn final_status_list(session: &mut Session, args: Args) -> Answer {
    let status = args.last(|args| args.word("status"))?;
    let count = session.scorer().count(session.engine.game());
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
    say(format!("\n{}", session.score().table(session.engine.game())))
}
