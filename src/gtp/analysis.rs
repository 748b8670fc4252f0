//! Live analysis in the dialects of Leela Zero and KataGo: the request, and the stream of updates.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::args::{Args, invalid, parse_color};
use super::{Failure, Session, commands, notation};
use crate::engine::{Stop, Turn};
use crate::go::{Color, Move, PointSet, Size};
use crate::search::{Candidate, Limits, MoveSet, Progress, Report, Restriction};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);
const MAX_RESTRICTIONS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Leela,
    Kata,
}

pub struct Request {
    format: Format,
    /// Whether the search ends with a move, rather than at the next input.
    plays: bool,
    color: Color,
    interval: Option<Duration>,
    restrictions: Vec<Restriction>,
}

struct Format {
    dialect: Dialect,
    size: Size,
    min_moves: usize,
    max_moves: usize,
    ownership: bool,
    line_visits: bool,
    root_info: bool,
}

impl Request {
    /// Reads `[color] [centiseconds] [key value...]`.
    pub fn parse(mut args: Args, dialect: Dialect, plays: bool, to_move: Color) -> Result<Request, Failure> {
        let color = if parse_color(args.peek()).is_some() { args.color()? } else { to_move };
        let (size, max_moves) = (args.size(), usize::MAX);
        let format = Format {
            dialect,
            size,
            min_moves: 0,
            max_moves,
            ownership: false,
            line_visits: false,
            root_info: false,
        };
        let mut request = Request { format, plays, color, interval: None, restrictions: Vec::new() };
        if args.peek().parse::<f64>().is_ok() {
            request.interval = interval(&mut args)?;
        }
        while !args.is_empty() {
            match args.word("key")? {
                "interval" => request.interval = interval(&mut args)?,
                "minmoves" => request.format.min_moves = args.count("minmoves")? as usize,
                "maxmoves" => request.format.max_moves = args.count("maxmoves")? as usize,
                "ownership" => request.format.ownership = args.parse("ownership")?,
                "pvVisits" => request.format.line_visits = args.parse("pvVisits")?,
                "rootInfo" => request.format.root_info = args.parse("rootInfo")?,
                // Clients do without these when they do not come.
                key @ ("movesOwnership" | "ownershipStdev" | "movesOwnershipStdev" | "pvEdgeVisits") => {
                    args.parse::<bool>(key)?;
                }
                key @ ("allow" | "avoid") => request.restrict(&mut args, key == "allow")?,
                key => return Err(invalid("key", key, "expected a color, an interval or an option")),
            }
        }
        Ok(request)
    }

    fn restrict(&mut self, args: &mut Args, allows: bool) -> Result<(), Failure> {
        let (color, mut listed) = (args.color()?, MoveSet::default());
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

/// Writes the body of the reply.
pub fn stream(
    session: &mut Session,
    request: Request,
    has_input: Stop,
    output: &mut impl Write,
) -> io::Result<()> {
    let Request { format, plays, color, interval, restrictions } = request;
    let is_broken = Arc::new(AtomicBool::new(false));
    let mut outcome = Ok(());
    let mut send = |report: &Report| {
        if outcome.is_ok() {
            outcome = output.write_all(format.update(report).as_bytes()).and_then(|()| output.flush());
            is_broken.store(outcome.is_err(), Relaxed);
        }
    };
    let (broken, stop) = (is_broken.clone(), if plays { session.interrupt.clone() } else { has_input });
    let stop: Stop = Arc::new(move || stop() || broken.load(Relaxed));

    if plays {
        let progress = interval.map(|interval| Progress { interval, report: &mut send });
        let turn = Turn { stop: Some(stop), restrictions, progress, ..Turn::default() };
        let (decision, report) = commands::take_turn(session, color, turn);
        send(&report);
        return outcome.and_then(|()| writeln!(output, "play {decision}"));
    }
    let limits = Limits { stop: Some(stop), restrictions, ..Limits::default() };
    if !limits.is_stopped() {
        let progress = Progress { interval: interval.unwrap_or(DEFAULT_INTERVAL), report: &mut send };
        session.engine.analyze(color, &limits, Some(progress));
    }
    while !limits.is_stopped() {
        thread::sleep(Duration::from_millis(5));
    }
    outcome
}

impl Format {
    /// One line. Clients split it at single spaces, and take all that follows `pv` as moves.
    fn update(&self, report: &Report) -> String {
        let visited = report.candidates.iter().filter(|candidate| candidate.visits > 0).count();
        let shown = report.candidates.iter().take(visited.max(self.min_moves).min(self.max_moves).max(1));
        let mut parts: Vec<String> =
            shown.enumerate().map(|(order, candidate)| self.info(report, candidate, order)).collect();
        if self.root_info && self.dialect == Dialect::Kata {
            let Report { visits, win_rate, lead, lead_stdev, .. } = *report;
            parts.push(format!("rootInfo visits {visits} winrate {win_rate:.6} {}", score(lead, lead_stdev)));
        }
        if self.ownership && self.dialect == Dialect::Kata {
            let mut text = String::from("ownership");
            for point in self.size.points() {
                let _ = write!(text, " {:.3}", report.ownership[point] * report.color.sign());
            }
            parts.push(text);
        }
        parts.join(" ") + "\n"
    }

    fn info(&self, report: &Report, candidate: &Candidate, order: usize) -> String {
        let Candidate { mv, visits, win_rate, prior, lower_bound, lead, ref line } = *candidate;
        let figures = match self.dialect {
            Dialect::Leela => {
                let [win_rate, prior, lower_bound] =
                    [win_rate, prior, lower_bound].map(|share| (share * 1e4).round() as u32);
                format!("winrate {win_rate} prior {prior} lcb {lower_bound}")
            }
            Dialect::Kata => format!(
                "winrate {win_rate:.6} {} prior {prior:.6} lcb {lower_bound:.6}",
                score(lead, report.lead_stdev)
            ),
        };
        let (first, moves) =
            (notation::vertex(self.size, mv), notation::moves(self.size, line.iter().map(|step| step.0)));
        let mut text = format!("info move {first} visits {visits} {figures} order {order} pv {moves}");
        if self.line_visits && self.dialect == Dialect::Kata {
            text += " pvVisits";
            text.extend(line.iter().map(|(_, visits)| format!(" {visits}")));
        }
        text
    }
}

fn score(lead: f32, stdev: f32) -> String {
    format!("scoreMean {lead:.2} scoreStdev {stdev:.2} scoreLead {lead:.2}")
}
