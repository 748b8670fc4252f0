//! What an analysis command asks for.

use std::time::Duration;

use super::updates::{Dialect, Format};
use crate::go::{Color, Move, PointSet};
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::failure::Failure;
use crate::protocol::gtp::session::{Manners, Session};
use crate::protocol::katago::report::Extras;
use crate::search::{MoveSet, Restriction};

const MAX_RESTRICTIONS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    AtInput,
    /// With a move, which is made.
    Plays,
    /// With a move, which is only named. The next input may cancel the search.
    Names {
        may_be_cancelled: bool,
    },
}

pub struct Request {
    pub(super) format: Format,
    pub(super) ending: Ending,
    pub(super) color: Color,
    pub(super) interval: Option<Duration>,
    pub(super) restrictions: Vec<Restriction>,
}

impl Request {
    /// Reads `[color] [centiseconds] [key value...]`.
    pub fn parse(
        mut args: Args,
        dialect: Dialect,
        ending: Ending,
        session: &Session,
    ) -> Result<Request, Failure> {
        let color = args.color_or(session.engine.game().to_move());
        let Manners { viewer, longest_line, is_exhaustive, .. } = session.identity.manners;
        let format = Format {
            dialect,
            size: args.size(),
            viewer: viewer.unwrap_or(color),
            longest_line,
            is_exhaustive,
            min_moves: 0,
            max_moves: usize::MAX,
            extras: Extras::default(),
            has_root_info: false,
        };
        let mut request = Request { format, ending, color, interval: None, restrictions: Vec::new() };
        if args.peek().parse::<f64>().is_ok() {
            request.interval = interval(&mut args)?;
        }
        while !args.is_empty() {
            match args.word("key")? {
                "interval" => request.interval = interval(&mut args)?,
                "minmoves" => request.format.min_moves = args.count("minmoves")? as usize,
                "maxmoves" => request.format.max_moves = args.count("maxmoves")? as usize,
                key @ "ownership" => request.format.extras.ownership = args.parse(key)?,
                key @ "ownershipStdev" => request.format.extras.ownership_stdev = args.parse(key)?,
                key @ "movesOwnership" => request.format.extras.moves_ownership = args.parse(key)?,
                key @ "movesOwnershipStdev" => {
                    request.format.extras.moves_ownership_stdev = args.parse(key)?
                }
                key @ "pvVisits" => request.format.extras.pv_visits = args.parse(key)?,
                key @ "pvEdgeVisits" => request.format.extras.pv_edge_visits = args.parse(key)?,
                key @ "noResultValue" => request.format.extras.no_result = args.parse(key)?,
                key @ "rootInfo" => request.format.has_root_info = args.parse(key)?,
                key @ ("allow" | "avoid") => request.restrict(&mut args, key == "allow")?,
                key => return Err(invalid("key", key, "expected a color, an interval or an option")),
            }
        }
        Ok(request)
    }

    fn restrict(&mut self, args: &mut Args, allows: bool) -> Result<(), Failure> {
        let color = args.color()?;
        let mut listed = MoveSet::default();
        for item in args.word("vertices")?.split(',').filter(|item| !item.is_empty() && *item != "resign") {
            let vertex = |text| Args::new(text, args.size()).vertex();
            match item.split_once(':').map(|(from, to)| (vertex(from), vertex(to))) {
                Some((Ok(Move::Play(from)), Ok(Move::Play(to)))) => {
                    listed.points |= PointSet::rectangle(from, to)
                }
                _ => listed.insert(vertex(item)?),
            }
        }
        let depth = args.count("depth")? as usize;
        if self.restrictions.len() == MAX_RESTRICTIONS {
            return Err(format!("syntax error: more than {MAX_RESTRICTIONS} allow and avoid lists").into());
        }
        self.restrictions.push(Restriction {
            color,
            allowed: if allows { listed } else { listed.complement() },
            depth,
        });
        Ok(())
    }
}

fn interval(args: &mut Args) -> Result<Option<Duration>, Failure> {
    let word = args.word("interval")?;
    let interval =
        word.parse().ok().and_then(|hundredths: f64| Duration::try_from_secs_f64(hundredths / 100.0).ok());
    let interval = interval.ok_or_else(|| invalid("interval", word, "expected a number of centiseconds"))?;
    Ok((!interval.is_zero()).then(|| interval.clamp(Duration::from_millis(10), Duration::from_secs(86_400))))
}
