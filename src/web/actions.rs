//! What the page can do to a game.

use serde::Deserialize;

use super::view::{Estimate, Side, View, index_of, movers, point_at};
use crate::engine::{Decision, Engine, Level, Turn};
use crate::go::{Claim, Color, IllegalMove, Komi, Move, Point, PointSet, Ruleset, Sender, Size, handicap};
use crate::search::Stop;

/// The page stores its game, and sends it with every step.
const MOST_RECORD_BYTES: usize = 400 << 10;

/// A game, and one thing to do to it. Points are numbered in reading order.
#[derive(Deserialize)]
pub struct Step {
    sgf: Option<String>,
    /// The dead stones, once the players are counting.
    dead: Option<Vec<usize>>,
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Action {
    New {
        size: usize,
        handicap: usize,
        komi: f64,
        rules: String,
    },
    Show,
    Play {
        point: usize,
    },
    Pass,
    /// Back to before `player`'s last move, or by one move if there is no player.
    Undo {
        player: Option<Side>,
    },
    Resign {
        player: Side,
    },
    Toggle {
        point: usize,
    },
    Rules {
        rules: String,
    },
    Think {
        level: String,
    },
    Hint,
    Estimate,
}

pub fn import(mut engine: Engine, bytes: &[u8]) -> Result<View, String> {
    let mut warnings = engine.load_sgf(bytes, None).map_err(|cause| cause.to_string())?;
    if engine.sgf().len() > MOST_RECORD_BYTES {
        engine.strip_record();
        warnings.push("its comments and variations are too long for this page to keep".into());
    }
    Ok(View { warnings, ..View::of(&mut engine) })
}

impl Step {
    pub fn needs_search(&self) -> bool {
        matches!(self.action, Action::Think { .. } | Action::Hint | Action::Estimate)
    }

    /// The error is a sentence for the player.
    pub fn apply(self, mut engine: Engine, stop: Stop) -> Result<View, String> {
        if let Some(sgf) = &self.sgf {
            engine.load_sgf(sgf.as_bytes(), None).map_err(|cause| cause.to_string())?;
        }
        if let Some(dead) = &self.dead {
            engine
                .mark_dead(dead.iter().map(|&index| point(&engine, index)).collect::<Result<PointSet, _>>()?);
        }
        let (color, turn) = (engine.game().to_move(), Turn { stop: Some(stop), ..Turn::default() });
        match self.action {
            Action::New { size, handicap, komi, rules } => start(&mut engine, size, handicap, komi, &rules)?,
            Action::Show => {}
            Action::Play { point: index } => {
                let mv = Move::Play(point(&engine, index)?);
                engine.play(&[(color, mv)]).map_err(explain)?;
            }
            Action::Pass => engine.play(&[(color, Move::Pass)]).map_err(explain)?,
            Action::Undo { player } => undo(&mut engine, player.map(Color::from))?,
            Action::Resign { player } => engine.resign(player.into()),
            Action::Toggle { point: index } => engine.toggle_dead(point(&engine, index)?)?,
            Action::Rules { rules } => set_rules(&mut engine, &rules)?,
            Action::Think { level } => {
                engine.prefer_level(level.parse()?);
                engine.game().check(color, Move::Pass).map_err(explain)?;
                let (_, report) = engine.take_turn(color, turn);
                return Ok(View { network: report.network, ..View::of(&mut engine) });
            }
            Action::Hint => return Ok(hint(engine, turn)),
            Action::Estimate => return Ok(estimate(engine)),
        }
        Ok(View::of(&mut engine))
    }
}

fn point(engine: &Engine, index: usize) -> Result<Point, String> {
    point_at(engine.game().size(), index).ok_or_else(|| format!("point {index} is off the board"))
}

fn explain(refusal: IllegalMove) -> String {
    match refusal {
        IllegalMove::Occupied => "That point is taken.".into(),
        IllegalMove::Suicide => "That would be suicide: the stone would have no liberty.".into(),
        IllegalMove::Ko => "That is a ko: play elsewhere before you take back.".into(),
        IllegalMove::Repetition => "The ko rule forbids that: it would repeat an earlier position.".into(),
        IllegalMove::GameTooLong => refusal.to_string(),
    }
}

fn set_rules(engine: &mut Engine, name: &str) -> Result<(), String> {
    Ruleset::named(name, Sender::User).map(|rules| engine.set_rules(engine.with_chosen_ko(rules)))
}

fn start(engine: &mut Engine, lines: usize, stones: usize, komi: f64, rules: &str) -> Result<(), String> {
    let size = Size::new(lines).map_err(|cause| cause.to_string())?;
    engine.new_game(size);
    set_rules(engine, rules)?;
    engine.set_komi(Komi::new(komi).ok_or("komi must be a number")?);
    if stones > 0 {
        let stones = handicap::fixed(size, stones).ok_or("this board has no place for that handicap")?;
        engine.place_handicap(stones.into_iter().collect(), Claim::Certain);
    }
    Ok(())
}

/// At the end of a game, undoing takes back only what it takes to play on.
fn undo(engine: &mut Engine, player: Option<Color>) -> Result<(), String> {
    if engine.game().resigned.is_some() {
        engine.withdraw_resignation();
        if player.is_none_or(|player| player == engine.game().to_move()) {
            return Ok(());
        }
    }
    let earlier = movers(engine.game()).rev().position(|mover| player.is_none_or(|player| player == mover));
    if earlier.is_some_and(|earlier| engine.undo(earlier + 1)) {
        Ok(())
    } else {
        Err("There is no move to take back.".into())
    }
}

fn hint(mut engine: Engine, turn: Turn) -> View {
    engine.prefer_level(Level::Medium);
    let (decision, report) = engine.decide(engine.game().to_move(), Turn { as_advice: true, ..turn });
    let hint = match decision {
        Decision::Move(Move::Play(point)) => Some(index_of(engine.game().size(), point)),
        Decision::Move(Move::Pass) | Decision::Resign => None,
    };
    View { hint, network: report.network, ..View::of(&mut engine) }
}

fn estimate(mut engine: Engine) -> View {
    View { estimate: Some(Estimate::new(engine.game().size(), engine.estimate())), ..View::of(&mut engine) }
}
