//! Commands that load and save games.

use std::path::{Path, PathBuf};

use super::reply::{Answer, done, say};
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::failure::Failure;
use crate::protocol::gtp::session::Session;
use crate::record;
use crate::system::files;

const QUOTES: [char; 2] = ['"', '\''];

/// Whether the comment looks like the rest of a file's name, as in `game#1.sgf` or `game #1.sgf`.
fn is_cut_by_comment(args: &Args) -> bool {
    let name = args.rest().to_lowercase();
    let comment = args.comment.to_lowercase();
    let is_set_off = comment.trim_start().starts_with("# ");
    let is_unfinished = !name.contains(".sgf") && comment.contains(".sgf");
    comment.starts_with('#') || is_unfinished && !(is_set_off && matches!(name.as_str(), "" | "-"))
}

/// Splits the arguments into a path and what follows it. Without quotes the path is all of them,
/// but where `number_may_follow`, a last word that is a number is left over, unless a file has the
/// whole as its name.
fn split_path(args: Args, number_may_follow: bool) -> Result<(PathBuf, String), Failure> {
    let text = args.rest();
    let whole = format!("{}{}", args.rest(), args.comment);
    let quoted = QUOTES.iter().find_map(|&quote| {
        text.strip_prefix(quote)?.rsplit_once(quote).or_else(|| whole.strip_prefix(quote)?.split_once(quote))
    });
    if let Some((path, rest)) = quoted {
        return Ok((path.into(), rest.split('#').next().unwrap_or_default().into()));
    }
    if is_cut_by_comment(&args) {
        return Err(invalid("file", &whole, "# starts a comment, so put a name that has one in quotes"));
    }
    { args }.word("file")?;
    let is_split = |(path, last): &(&str, &str)| {
        let exists = |path: &str| Path::new(path).exists();
        number_may_follow && !exists(text) && (last.parse::<i64>().is_ok() || exists(path))
    };
    let (path, rest) = text.rsplit_once(' ').filter(is_split).unwrap_or((text, ""));
    Ok((path.trim_ascii().into(), rest.into()))
}

pub fn loadsgf(session: &mut Session, args: Args) -> Answer {
    let (path, rest) = split_path(args, true)?;
    let args = Args::new(&rest, args.size());
    let before =
        if args.is_empty() { None } else { Some(args.last(|args| args.count("move number"))? as usize) };
    if before == Some(0) {
        return Err(invalid("move number", "0", "the first move is 1"));
    }
    let refusal = |cause: String| format!("cannot load file: {}: {cause}", files::shown(&path));
    let bytes = files::read(&path, record::MAX_BYTES).map_err(|cause| refusal(cause.to_string()))?;
    for warning in session.engine.load_sgf(&bytes, before).map_err(|cause| refusal(cause.to_string()))? {
        log::warn!("{}: {warning}", files::shown(&path));
    }
    done()
}

pub fn printsgf(session: &mut Session, args: Args) -> Answer {
    if matches!(args.rest(), "" | "-") && !is_cut_by_comment(&args) {
        return say(session.engine.sgf());
    }
    let (path, rest) = split_path(args, false)?;
    Args::new(&rest, args.size()).finish()?;
    session
        .engine
        .write_sgf(&path)
        .map_err(|cause| format!("cannot write file: {}: {cause}", files::shown(&path)))?;
    done()
}
