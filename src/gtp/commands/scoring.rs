//! Commands that count the game.

use super::{Answer, Args, Session, done, say};
use crate::gtp::args::invalid;
use crate::notation;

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
    say(format!("\n{}", session.engine.score_sheet()))
}
