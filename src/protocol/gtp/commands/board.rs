//! Commands that start a game or show the board.

use super::reply::{Answer, done, say};
use crate::go::{Color, Game, HandicapSource, Point, PointSet, Setup, Size, handicap};
use crate::notation;
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::failure::Failure;
use crate::protocol::gtp::session::Session;

pub fn boardsize(session: &mut Session, mut args: Args) -> Answer {
    let first = args.word("size")?;
    let (width, height) = match first.split_once(':') {
        Some(sides) => sides,
        None if args.is_empty() => (first, first),
        None => (first, args.word("height")?),
    };
    args.finish()?;
    let [width, height] = [width, height].map(|word| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number
            .then(|| word.parse().unwrap_or(0))
            .ok_or_else(|| invalid("size", word, "expected a whole number"))
    });
    session.engine.new_game(Size::rectangle(width?, height?).or(Err("unacceptable size"))?);
    done()
}

pub fn query_boardsize(_: &mut Session, args: Args) -> Answer {
    args.finish().and(say(args.size()))
}

pub fn clear_board(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    session.engine.new_game(args.size());
    done()
}

fn require_empty(game: &Game) -> Result<(), Failure> {
    if game.board().occupied().is_empty() { Ok(()) } else { Err("board not empty".into()) }
}

fn place_handicap(
    session: &mut Session,
    args: Args,
    choose: fn(Size, usize) -> Option<Vec<Point>>,
) -> Answer {
    let count: i64 = args.last(|args| args.parse("number of stones"))?;
    require_empty(session.engine.game())?;
    let stones = usize::try_from(count)
        .ok()
        .and_then(|count| choose(args.size(), count))
        .ok_or("invalid number of stones")?;
    session.engine.place_handicap(stones.iter().copied().collect(), HandicapSource::Certain);
    say(notation::vertices(args.size(), stones))
}

pub fn fixed_handicap(session: &mut Session, args: Args) -> Answer {
    place_handicap(session, args, handicap::fixed)
}

pub fn place_free_handicap(session: &mut Session, args: Args) -> Answer {
    place_handicap(session, args, handicap::free)
}

pub fn set_free_handicap(session: &mut Session, args: Args) -> Answer {
    let listed = args.all(Args::vertex)?;
    require_empty(session.engine.game())?;
    let stones: PointSet = listed.iter().filter_map(|mv| mv.point()).collect();
    if stones.len() != listed.len() || !(2..args.size().area()).contains(&stones.len()) {
        return Err("bad vertex list".into());
    }
    session.engine.place_handicap(stones, HandicapSource::Likely);
    done()
}

pub fn set_position(session: &mut Session, args: Args) -> Answer {
    let mut setup = Setup::default();
    let mut taken = PointSet::EMPTY;
    for (color, point) in args.all(Args::stone)? {
        if taken.contains(point) {
            return Err(format!(
                "cannot set up: {} is named twice",
                notation::vertices(args.size(), [point])
            )
            .into());
        }
        taken.insert(point);
        setup.added[color].insert(point);
    }
    session.engine.set_position(setup).map_err(|cause| format!("cannot set up: {cause}"))?;
    done()
}

pub fn list_stones(session: &mut Session, args: Args) -> Answer {
    let stones = session.engine.game().board().stones(args.last(Args::color)?);
    say(notation::vertices(args.size(), stones.iter()))
}

pub fn captures(session: &mut Session, args: Args) -> Answer {
    say(session.engine.game().board().captures(args.last(Args::color)?))
}

pub fn showboard(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let game = session.engine.game();
    let size = args.size();
    let board = notation::drawing(game, |_| None);
    let [black, white] = Color::BOTH.map(|color| game.board().captures(color));
    let last = game.last_move().map(|(color, mv)| format!("Last move: {color} {}. ", size.vertex(mv)));
    let state =
        if game.is_over() { "The game is over".into() } else { format!("{} to move", game.to_move()) };
    say(format!(
        "\n{board}\nCaptures: Black (X) {black}, White (O) {white}\n{}{state}.",
        last.unwrap_or_default()
    ))
}
