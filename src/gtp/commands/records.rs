//! Commands that load and save games.

use super::{Answer, Args, Session, done, say};
use crate::engine::files;
use crate::gtp::args::invalid;

pub fn loadsgf(session: &mut Session, mut args: Args) -> Answer {
    let path = args.path(true)?;
    let before =
        if args.is_empty() { None } else { Some(args.last(|args| args.count("move number"))? as usize) };
    if before == Some(0) {
        return Err(invalid("move number", "0", "the first move is 1"));
    }
    let refusal = |cause: String| format!("cannot load file: {}: {cause}", path.display());
    let bytes = files::read(&path).map_err(|cause| refusal(cause.to_string()))?;
    session.engine.load_sgf(&bytes, before).map_err(|cause| refusal(cause.to_string()))?;
    done()
}

pub fn printsgf(session: &mut Session, mut args: Args) -> Answer {
    if matches!(args.rest(), "" | "-") {
        return say(session.engine.sgf());
    }
    let path = args.path(false)?;
    args.finish()?;
    session
        .engine
        .write_sgf(&path)
        .map_err(|cause| format!("cannot write file: {}: {cause}", path.display()))?;
    done()
}
