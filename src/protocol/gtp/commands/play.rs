//! Commands that make moves, take them back, or ask for them.

use super::reply::{Answer, Reply, done, say};
use crate::go::{Color, Move};
use crate::notation;
use crate::player::Turn;
use crate::protocol::gtp::analysis::{Dialect, Ending, Request};
use crate::protocol::gtp::args::Args;
use crate::protocol::gtp::session::Session;
use crate::protocol::gtp::turn::{self, announce, interruptible, take_turn};

fn play_all(session: &mut Session, moves: &[(Color, Move)]) -> Answer {
    session.engine.play(moves).map_err(|cause| format!("illegal move: {cause}"))?;
    done()
}

pub fn play(session: &mut Session, args: Args) -> Answer {
    play_all(session, &[args.last(Args::colored_move)?])
}

pub fn play_sequence(session: &mut Session, args: Args) -> Answer {
    play_all(session, &args.all(Args::colored_move)?)
}

pub fn is_legal(session: &mut Session, args: Args) -> Answer {
    let (color, mv) = args.last(Args::colored_move)?;
    say(u8::from(session.engine.check(color, mv).is_ok()))
}

pub fn all_legal(session: &mut Session, args: Args) -> Answer {
    let color = args.last(Args::color)?;
    let is_legal = |&point: &_| session.engine.check(color, Move::Play(point)).is_ok();
    say(notation::vertices(args.size(), args.size().points().filter(is_legal)))
}

pub fn undo(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    undo_several(session, args)
}

pub fn undo_several(session: &mut Session, args: Args) -> Answer {
    let count = if args.is_empty() { 1 } else { args.last(|args| args.count("number of moves"))? };
    if session.engine.undo(count as usize) { done() } else { Err("cannot undo".into()) }
}

pub fn genmove(session: &mut Session, args: Args) -> Answer {
    let turn = interruptible(session);
    say(take_turn(session, args.last(Args::color)?, turn).0)
}

pub fn search<const MAY_BE_CANCELLED: bool>(session: &mut Session, args: Args) -> Answer {
    let turn = interruptible(session);
    say(turn::search(session, args.last(Args::color)?, turn, MAY_BE_CANCELLED).0)
}

pub fn genmove_cleanup(session: &mut Session, args: Args) -> Answer {
    let turn = Turn { clean_up: true, ..interruptible(session) };
    say(take_turn(session, args.last(Args::color)?, turn).0)
}

pub fn reg_genmove(session: &mut Session, args: Args) -> Answer {
    let turn = Turn { as_advice: true, ..interruptible(session) };
    let (decision, report) = session.engine.decide(args.last(Args::color)?, turn);
    say(announce(args.size(), decision, &report))
}

pub fn game_over(session: &mut Session, _: Args) -> Answer {
    session.engine.stop_pondering();
    done()
}

pub fn stop(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    game_over(session, args)
}

pub fn clear_cache(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    session.engine.player.analyzer().forget();
    done()
}

fn stream(session: &Session, args: Args, dialect: Dialect, ending: Ending) -> Answer {
    Request::parse(args, dialect, ending, session).map(Reply::Stream)
}

pub fn lz_analyze(session: &mut Session, args: Args) -> Answer {
    stream(session, args, Dialect::Leela, Ending::AtInput)
}

pub fn kata_analyze(session: &mut Session, args: Args) -> Answer {
    stream(session, args, Dialect::Kata, Ending::AtInput)
}

pub fn lz_genmove_analyze(session: &mut Session, args: Args) -> Answer {
    stream(session, args, Dialect::Leela, Ending::Plays)
}

pub fn kata_genmove_analyze(session: &mut Session, args: Args) -> Answer {
    stream(session, args, Dialect::Kata, Ending::Plays)
}

pub fn search_analyze<const MAY_BE_CANCELLED: bool>(session: &mut Session, args: Args) -> Answer {
    stream(session, args, Dialect::Kata, Ending::Names { may_be_cancelled: MAY_BE_CANCELLED })
}
