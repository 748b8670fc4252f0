//! What the page can do to a game.

use serde::Deserialize;

use super::game::PageGame;
use super::host::Host;
use super::place::Place;
use super::points::{Side, index_of_move, point_at};
use super::view::{Advice, Estimate, View};
use crate::go::{Color, Game, IllegalMove, Move, PointSet, Size};
use crate::player::{Clocks, Decision, Level, Turn};
use crate::scoring;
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

pub fn import(host: &Host, bytes: &[u8]) -> Result<View, String> {
    let mut cursor = host.house.open(bytes, None).map_err(|cause| cause.to_string())?;
    let mut warnings: Vec<String> = cursor.tree().warnings().iter().map(ToString::to_string).collect();
    let notes = cursor.tree().notes(cursor.game());
    if cursor.saved(|| None).len() > MOST_RECORD_BYTES {
        cursor.keep_only_game();
        warnings.push("its comments and variations are too long for this page to keep".into());
    }
    let has_own_result = cursor.tree().result().is_some();
    let mut board = PageGame { host, cursor, is_live: true };
    board.recall_dead_stones();
    board.note_result();
    let view = View::of(host.scorer(), &board.cursor);
    Ok(View { warnings, notes, has_own_result: has_own_result && view.result.is_some(), ..view })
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
    pub fn apply(self, host: &Host, stop: Stop) -> Result<View, String> {
        let Step { sgf, place, dead, action } = self;
        let mut cursor = match &sgf {
            Some(sgf) => host.house.open(sgf.as_bytes(), None).map_err(|cause| cause.to_string())?,
            None => host.house.new_game(Size::STANDARD),
        };
        cursor.restate();
        place.clone().unwrap_or_default().go_to(&mut cursor)?;
        let mut board = PageGame { host, is_live: cursor.is_at_end_of_game(), cursor };
        if action.needs_end_of_game() && !board.is_live {
            return Err("That can only be done at the end of the game.".into());
        }
        board.recall_dead_stones();
        if action.is_move() && place.is_some() {
            board.spare_result();
        }
        let changes_count = match action {
            Action::Toggle { .. } | Action::Accept | Action::Mark { .. } => true,
            Action::Rules { .. } => board.territory().is_some(),
            _ => dead.is_some() && board.territory().is_some(),
        };
        if let Some(dead) = &dead {
            board.mark_dead(stones(board.game(), dead)?);
        }
        let Extras { hint, estimate, advice, network, networks } = board.act(action, stop)?;
        board.note_result();
        if changes_count && board.game().passes().end_game() {
            board.cursor.note_count(Some(&host.scorer().count(board.game())));
        }
        Ok(View { hint, estimate, advice, network, networks, ..View::of(host.scorer(), &board.cursor) })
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

impl PageGame<'_> {
    fn act(&mut self, action: Action, stop: Stop) -> Result<Extras, String> {
        let color = self.game().to_move();
        let size = self.game().size();
        let scorer = self.host.scorer();
        let turn = Turn { stop: Some(stop), ..Turn::default() };
        let mut extras = Extras::default();
        match action {
            Action::New { size, handicap, komi, rules } => self.start(size, handicap, komi, &rules)?,
            Action::Show => {}
            Action::Play { point } => self.play(Move::Play(point_at(size, point)?)).map_err(explain)?,
            Action::Pass => self.play(Move::Pass).map_err(explain)?,
            Action::Undo { player } => self.undo(player.map(Color::from))?,
            Action::Resign { player } => self.resign(player.into()),
            Action::Toggle { point } => self.mark_dead(scorer.toggled(self.game(), point_at(size, point)?)?),
            Action::Accept if self.game().passes().end_game() => {
                self.mark_dead(scorer.count(self.game()).dead)
            }
            Action::Accept => return Err("The game is not being counted.".into()),
            Action::Mark { dead } => self.cursor.mark_dead(stones(self.game(), &dead)?),
            Action::Rules { rules } => self.set_rules(&rules)?,
            Action::Think { level, teach } => {
                let mut player = self.host.player(level.parse()?);
                player.settings.teaches |= teach;
                if !self.is_live {
                    player.settings.resign_threshold = Some(0.0);
                }
                self.game().check(color, Move::Pass).map_err(explain)?;
                let (decision, report) = player.decide(self.game(), color, &Clocks::default(), turn);
                match decision {
                    Decision::Move(mv) => self.play(mv).map_err(explain)?,
                    Decision::Resign => self.resign(color),
                }
                extras.network = report.network;
            }
            Action::Hint | Action::Analyze => {
                let turn = Turn { as_advice: true, ..turn };
                let (_, report) =
                    self.host.player(Level::Medium).decide(self.game(), color, &Clocks::default(), turn);
                if let Action::Analyze = action {
                    extras.estimate = Some(Estimate::new(size, scoring::Estimate::new(self.game(), &report)));
                    extras.advice = Advice::all(size, &report);
                } else {
                    extras.hint = index_of_move(size, report.best().mv);
                }
                extras.network = report.network;
            }
            Action::Estimate => extras.estimate = Some(Estimate::new(size, scorer.estimate(self.game()))),
            Action::Networks { level } => {
                let player = self.host.player(level.parse()?);
                let clocks = Clocks::default();
                let networks = [
                    player.network_for_play(self.game(), color, &clocks),
                    player.network_for_advice(self.game(), &clocks),
                ];
                extras.networks =
                    Some(networks.map(|network| network.as_ref().map_or("playouts", |it| it.name()).into()));
            }
        }
        Ok(extras)
    }
}

fn stones(game: &Game, indices: &[usize]) -> Result<PointSet, String> {
    indices.iter().map(|&index| point_at(game.size(), index)).collect()
}

fn explain(refusal: IllegalMove) -> String {
    match refusal {
        IllegalMove::Occupied => "That point is taken.".into(),
        IllegalMove::Suicide => "That would be suicide: the stone would have no liberty.".into(),
        IllegalMove::Ko => "That is a ko: play elsewhere before you take back.".into(),
        IllegalMove::Repetition => "The ko rule forbids that: it would repeat an earlier position.".into(),
        IllegalMove::OffBoard | IllegalMove::GameTooLong => refusal.to_string(),
    }
}
