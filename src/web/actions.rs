//! What the page can do to a game.

use serde::Deserialize;

use super::points::{Side, index_of_move, point_at};
use super::view::{Advice, Estimate, View, movers};
use super::visit::{Place, Visit};
use crate::engine::{self, Decision, Engine, Level, Turn};
use crate::go::{Claim, Color, IllegalMove, Komi, Move, PointSet, Ruleset, Sender, Size, handicap};
use crate::search::Stop;

/// The page stores its game, and sends it with every step.
const MOST_RECORD_BYTES: usize = 400 << 10;

/// A game, and one thing to do to it.
#[derive(Deserialize)]
pub struct Step {
    sgf: Option<String>,
    /// Where in the record. A step that names a place never plays on over a result.
    place: Option<Place>,
    /// The dead stones, in place of those that the record or the judge gives.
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
        #[serde(default)]
        teach: bool,
    },
    /// Writes the count into the record.
    Accept,
    /// Writes these dead stones into the record, and leaves its result.
    Mark {
        dead: Vec<usize>,
    },
    Hint,
    Estimate,
    /// The best moves, with the territory that their search expects.
    Analyze,
    Networks {
        level: String,
    },
}

pub fn import(mut engine: Engine, bytes: &[u8]) -> Result<View, String> {
    let mut warnings = engine.load_sgf(bytes, None).map_err(|cause| cause.to_string())?;
    if engine.sgf().len() > MOST_RECORD_BYTES {
        engine.strip_record();
        warnings.push("its comments and variations are too long for this page to keep".into());
    }
    let has_own_result = engine.record().result.is_some();
    let mut visit = Visit::new(engine, Place::default())?;
    visit.note_changes();
    let view = View::of(&visit);
    Ok(View { warnings, has_own_result: has_own_result && view.result.is_some(), ..view })
}

impl Action {
    fn is_move(&self) -> bool {
        matches!(self, Action::Play { .. } | Action::Pass | Action::Think { .. })
    }

    fn needs_end_of_game(&self) -> bool {
        use Action::{Accept, New, Resign, Rules, Undo};
        matches!(self, New { .. } | Undo { .. } | Resign { .. } | Rules { .. } | Accept)
    }
}

impl Step {
    pub fn needs_search(&self) -> bool {
        matches!(self.action, Action::Think { .. } | Action::Hint | Action::Estimate | Action::Analyze)
    }

    #[cfg(feature = "site")]
    pub fn names_networks(&self) -> bool {
        matches!(self.action, Action::Networks { .. })
    }

    /// The error is a sentence for the player.
    pub fn apply(self, mut engine: Engine, stop: Stop) -> Result<View, String> {
        let Step { sgf, place, dead, action } = self;
        if let Some(sgf) = &sgf {
            engine.load_sgf(sgf.as_bytes(), None).map_err(|cause| cause.to_string())?;
        }
        let mut visit = Visit::new(engine, place.clone().unwrap_or_default())?;
        if action.needs_end_of_game() && !visit.is_at_end_of_game() {
            return Err("That can only be done at the end of the game.".into());
        }
        if action.is_move() && place.is_some() {
            visit.spare_result()?;
        }
        let changes_count = match action {
            Action::Toggle { .. } | Action::Accept | Action::Mark { .. } => true,
            Action::Rules { .. } => visit.territory().is_some(),
            _ => dead.is_some() && visit.territory().is_some(),
        };
        if let Some(dead) = &dead {
            visit.engine.mark_dead(stones(&visit.engine, dead)?);
        }
        let is_move = action.is_move();
        let extras = act(&mut visit.engine, action, Turn { stop: Some(stop), ..Turn::default() })?;
        if is_move {
            visit.note_move();
        }
        visit.note_changes();
        if changes_count {
            visit.note_count();
        }
        let Extras { hint, estimate, advice, network, networks } = extras;
        Ok(View { hint, estimate, advice, network, networks, ..View::of(&visit) })
    }
}

/// The fields of a [`View`] that only some actions fill.
#[derive(Default)]
struct Extras {
    hint: Option<usize>,
    estimate: Option<Estimate>,
    advice: Vec<Advice>,
    network: Option<String>,
    networks: Option<[String; 2]>,
}

fn act(engine: &mut Engine, action: Action, turn: Turn) -> Result<Extras, String> {
    let color = engine.game().to_move();
    let size = engine.game().size();
    let mut extras = Extras::default();
    match action {
        Action::New { size, handicap, komi, rules } => start(engine, size, handicap, komi, &rules)?,
        Action::Show => {}
        Action::Play { point } => {
            engine.play(&[(color, Move::Play(point_at(size, point)?))]).map_err(explain)?
        }
        Action::Pass => engine.play(&[(color, Move::Pass)]).map_err(explain)?,
        Action::Undo { player } => undo(engine, player.map(Color::from))?,
        Action::Resign { player } => engine.resign(player.into()),
        Action::Toggle { point } => engine.toggle_dead(point_at(size, point)?)?,
        Action::Accept if engine.game().passes().end_game() => engine.mark_dead(engine.count().dead),
        Action::Accept => return Err("The game is not being counted.".into()),
        Action::Mark { dead } => {
            engine.recall_dead(stones(engine, &dead)? & engine.game().board().occupied())
        }
        Action::Rules { rules } => set_rules(engine, &rules)?,
        Action::Think { level, teach } => {
            engine.prefer_level(&level)?;
            engine.set_teaching(teach || engine.config().teach);
            engine.game().check(color, Move::Pass).map_err(explain)?;
            extras.network = engine.take_turn(color, turn).1.network;
        }
        Action::Hint | Action::Analyze => {
            engine.prefer_level(&Level::Medium.to_string())?;
            let (decision, report) = engine.decide(color, Turn { as_advice: true, ..turn });
            if let Action::Analyze = action {
                extras.estimate = Some(Estimate::new(size, engine::Estimate::new(engine.game(), &report)));
                extras.advice = Advice::all(size, &report);
            } else if let Decision::Move(mv) = decision {
                extras.hint = index_of_move(size, mv);
            }
            extras.network = report.network;
        }
        Action::Estimate => extras.estimate = Some(Estimate::new(size, engine.estimate())),
        Action::Networks { level } => {
            engine.prefer_level(&level)?;
            extras.networks = Some(engine.network_names());
        }
    }
    Ok(extras)
}

fn stones(engine: &Engine, indices: &[usize]) -> Result<PointSet, String> {
    indices.iter().map(|&index| point_at(engine.game().size(), index)).collect()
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
    if let Some(loser) = engine.game().resigned {
        engine.withdraw_resignation();
        let has_moved = |player| movers(engine.game()).any(|mover| mover == player);
        // Otherwise the opponent, who is to move, would only resign again.
        if player
            .is_none_or(|player| player == loser || player == engine.game().to_move() || !has_moved(player))
        {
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
