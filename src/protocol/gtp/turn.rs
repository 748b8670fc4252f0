//! Asking the engine for a move, as both plain and analysing commands do.

use log::{Level, info, log_enabled};

use super::session::{LONGEST_LINE, Session};
use crate::go::{Color, Size};
use crate::notation;
use crate::player::{Decision, Turn};
use crate::search::Report;

/// Has the engine move, and returns its decision as GTP spells it.
pub fn take_turn(session: &mut Session, color: Color, turn: Turn) -> (String, Report) {
    let (decision, report) = session.engine.take_turn(color, turn);
    (announce(session.engine.game().size(), decision, &report), report)
}

/// Logs a decision, and spells it.
pub fn announce(size: Size, decision: Decision, report: &Report) -> String {
    let spelled = match decision {
        Decision::Move(mv) => size.vertex(mv),
        Decision::Resign => "resign".into(),
    };
    if log_enabled!(Level::Info) {
        let Report { color, visits, elapsed, .. } = report;
        let best = report.best();
        let win_rate = 100.0 * best.win_rate;
        let lead = best.lead;
        let line = notation::moves(size, best.line.iter().take(LONGEST_LINE).map(|step| step.0));
        let by = report.network.as_ref().map_or("playouts".into(), |name| format!("network {name}"));
        info!(
            "{color} {spelled}: {visits} visits, {:.2} s, win rate {win_rate:.1}%, lead {lead:+.1}, {by}, best line {line}",
            elapsed.as_secs_f32()
        );
    }
    spelled
}

/// Searches as for a move, and does not make it. One that `may_be_cancelled` ends at the next input.
pub fn search(
    session: &mut Session,
    color: Color,
    mut turn: Turn,
    may_be_cancelled: bool,
) -> (String, Report) {
    if may_be_cancelled {
        turn.stop = Some(session.has_input.clone());
    }
    let (decision, report) = session.engine.suggest(color, turn);
    let is_cancelled = may_be_cancelled && (session.has_input)();
    (
        if is_cancelled {
            "cancelled".into()
        } else {
            announce(session.engine.game().size(), decision, &report)
        },
        report,
    )
}

pub fn interruptible(session: &Session) -> Turn<'static> {
    Turn { stop: Some(session.interrupt.clone()), ..Turn::default() }
}
