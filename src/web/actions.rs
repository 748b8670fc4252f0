//! What the page can do to a game.

use serde::Deserialize;

use super::game::PageGame;
use super::host::Host;
use super::lessons::{self, Lesson, Summary};
use super::networks;
use super::place::Place;
use super::problems;
use super::view::{Advice, Estimate, Extras, Rung, View};
use crate::go::{Color, IllegalMove, Move, Size};
use crate::notation::indices::{Side, index_of_move, indices_of, moves_at, point_at, points_at};
use crate::player::{Clocks, Decision, Level, Turn};
use crate::review::Digest;
use crate::scoring;
use crate::search::Stop;
use crate::solver::Question;

/// A game, and one thing to do to it.
#[derive(Deserialize)]
pub struct Step {
    sgf: Option<String>,
    /// Where in the record. A step that names a place never plays on over a result.
    place: Option<Place>,
    /// The dead stones, in place of those that the record or the judge gives.
    dead: Option<Vec<usize>>,
    /// The name of the network to search with, in place of the best that is here.
    weights: Option<String>,
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Action {
    New {
        size: usize,
        /// If it differs from the width.
        height: Option<usize>,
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
    /// The networks that there are to choose from.
    Offers,
    Levels,
    /// Where the borders are still open.
    Borders,
    /// Makes the variation the game.
    Promote,
    /// Takes out a result of a count, which nobody had accepted.
    Unaccept,
    /// Leaves only the position of the problem that the record poses.
    Pose,
    /// See [`Question`].
    #[serde(rename_all = "camelCase")]
    Solve {
        to_move: Option<Side>,
        target: Vec<usize>,
        is_real_game: bool,
        moves_tried: usize,
    },
    /// The problems for beginners.
    Shapes,
    /// Says why a move would be a blunder. No point is a pass.
    Warn {
        point: Option<usize>,
    },
    /// Says why a try at a lesson's question is wrong, and does not play it.
    Judge {
        player: Side,
        point: Option<usize>,
        better: Option<usize>,
        loss: f32,
    },
    /// What keeps happening in these games.
    Summarize {
        digests: Vec<Digest>,
    },
}

impl Action {
    fn is_move(&self) -> bool {
        matches!(self, Action::Play { .. } | Action::Pass | Action::Think { .. })
    }

    fn needs_end_of_line(&self) -> bool {
        matches!(self, Action::Undo { .. } | Action::Resign { .. } | Action::Accept | Action::Unaccept)
    }
}

impl Step {
    pub fn needs_search(&self) -> bool {
        matches!(
            self.action,
            Action::Think { .. }
                | Action::Hint
                | Action::Estimate
                | Action::Analyze
                | Action::Solve { .. }
                | Action::Warn { .. }
                | Action::Judge { .. }
        )
    }

    #[cfg(feature = "site")]
    pub fn names_networks(&self) -> bool {
        matches!(self.action, Action::Networks { .. } | Action::Offers)
    }

    /// The error is a sentence for the player.
    pub fn apply(self, host: &Host, stop: Stop) -> Result<View, String> {
        let uses_network = self.needs_search() || matches!(self.action, Action::Networks { .. });
        let Step { sgf, place, dead, weights, action } = self;
        let chosen = weights.filter(|_| uses_network).map(|name| host.choosing(&name)).transpose()?;
        let host = chosen.as_ref().unwrap_or(host);
        let mut board = match (&action, sgf) {
            (Action::New { size, height, handicap, komi, rules }, _) => {
                let size =
                    Size::rectangle(*size, height.unwrap_or(*size)).map_err(|cause| cause.to_string())?;
                PageGame::start(host, size, *handicap, *komi, rules)?
            }
            (_, Some(sgf)) => PageGame::open(host, sgf.as_bytes())?,
            (_, None) => PageGame { host, cursor: host.house.new_game(Size::STANDARD) },
        };
        board.restate();
        if let Action::Rules { rules } = &action {
            board.set_rules(rules)?;
        }
        place.clone().unwrap_or_default().go_to(&mut board.cursor)?;
        if action.needs_end_of_line() && !board.cursor.is_at_end_of_line() {
            return Err("That can only be done at the end of the game, or of a variation.".into());
        }
        board.recall();
        if action.is_move() && board.cursor.ending().is_some() {
            match place {
                Some(_) => board.cursor.branch_off(),
                None => board.cursor.set_ending(None),
            }
        }
        let dead = dead.filter(|_| !matches!(action, Action::New { .. }));
        let changes_marks = matches!(action, Action::Toggle { .. } | Action::Accept | Action::Mark { .. })
            || dead.is_some() && board.territory().is_some();
        if let Some(dead) = &dead {
            board.cursor.mark_dead(points_at(board.game().size(), dead)?);
        }
        let extras = board.act(action, stop)?;
        if changes_marks {
            board.note_marks();
        }
        Ok(View { extras, ..View::of(host.scorer(), &board.cursor) })
    }
}

impl PageGame<'_> {
    fn act(&mut self, action: Action, stop: Stop) -> Result<Extras, String> {
        let color = self.cursor.next_mover();
        let size = self.game().size();
        let scorer = self.host.scorer();
        let is_counting = self.game().passes().end_game();
        let turn = Turn { stop: Some(stop.clone()), ..Turn::default() };
        let mut extras = Extras::default();
        match action {
            Action::New { .. } | Action::Rules { .. } | Action::Show => {}
            Action::Play { point } => self.play(Move::Play(point_at(size, point)?)).map_err(explain)?,
            Action::Pass => self.play(Move::Pass).map_err(explain)?,
            Action::Undo { player } => self.undo(player.map(Color::from))?,
            Action::Resign { player } => self.resign(player.into()),
            Action::Toggle { point } => {
                self.cursor.mark_dead(scorer.toggled(self.game(), point_at(size, point)?)?)
            }
            Action::Accept if is_counting => {
                self.cursor.set_resigned(None);
                self.conclude();
            }
            Action::Accept => return Err("The game is not being counted.".into()),
            Action::Unaccept if is_counting && self.game().resigned.is_none() => self.cursor.set_ending(None),
            Action::Unaccept => {}
            Action::Mark { dead } => self.cursor.mark_dead(points_at(size, &dead)?),
            Action::Promote => self.promote()?,
            Action::Borders => extras.gaps = indices_of(size, scorer.open_borders(self.game())),
            Action::Shapes => extras.shapes = problems::shapes(),
            Action::Pose => {
                let (cursor, posed) = problems::pose(self.cursor.tree())?;
                self.cursor = cursor;
                extras.posed = Some(posed);
            }
            Action::Solve { to_move, target, is_real_game, moves_tried } => {
                let target = points_at(size, &target)?;
                let question =
                    Question { to_move: to_move.map(Color::from), target, is_real_game, moves_tried };
                extras.solutions = problems::solve(self.host, self.game(), &question, stop)?;
            }
            Action::Warn { point } => {
                let mv = moves_at(size, &[point])?[0];
                let blunder = lessons::reviewer(self.host, size, stop).blunder(self.game(), color, mv);
                extras.flaw = blunder.map(|lesson| Lesson::new(size, &lesson));
            }
            Action::Judge { player, point, better, loss } => {
                let moves = moves_at(size, &[point, better])?;
                for &mv in &moves {
                    self.game().check(player.into(), mv).map_err(explain)?;
                }
                let reviewer = lessons::reviewer(self.host, size, stop);
                let flaw = reviewer.judge_try(self.game(), player.into(), moves[0], moves[1], loss);
                extras.flaw = flaw.map(|lesson| Lesson::new(size, &lesson));
            }
            Action::Summarize { digests } => extras.summary = Some(Summary::new(digests)?),
            Action::Offers => extras.offers = networks::offers(self.host),
            Action::Levels => extras.levels = Rung::all(),
            Action::Think { level, teach } => {
                let mut player = self.host.player(level.parse()?);
                player.settings.teaches |= teach;
                if !self.is_at_end_of_game() || self.cursor.ending().is_some() {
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
            Action::Estimate => {
                extras.estimate = Some(Estimate::new(size, scorer.estimate(self.game(), color)))
            }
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

fn explain(refusal: IllegalMove) -> String {
    match refusal {
        IllegalMove::Occupied => "That point is taken.".into(),
        IllegalMove::Suicide => "That would be suicide: the stone would have no liberty.".into(),
        IllegalMove::Ko => "That is a ko: play elsewhere before you take back.".into(),
        IllegalMove::Repetition => "The ko rule forbids that: it would repeat an earlier position.".into(),
        IllegalMove::OffBoard | IllegalMove::GameTooLong => refusal.to_string(),
    }
}
