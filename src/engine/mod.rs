//! The game in progress, its clocks and its file. What to play is the `Player`'s to say.
//!
//! Every change goes through `Engine::changed`, which is what keeps the autosave file current.

mod autosave;

use std::io;
use std::path::Path;

use web_time::Instant;

use crate::analyzer::StartError;
use crate::config::Config;
use crate::go::{
    Color, Game, HandicapSource, IllegalMove, Komi, Move, Point, PointSet, Ruleset, Setup, Size,
};
use crate::player::{Clocks, Decision, Player, TimeControl, Turn};
use crate::record::{self, Cursor, HouseRules, ReadError, Warning};
use crate::search::{Limits, Progress, Report, Stop};
use crate::system::{Claim, InTheWay};
use autosave::Autosave;

/// A Go player and the game that it is in. Hand it to [`crate::gtp::run`].
pub struct Engine {
    pub(crate) player: Player,
    /// The terms that outlive a game.
    house: HouseRules,
    cursor: Cursor,
    pub(crate) clocks: Clocks,
    /// Whether the last move on the board is the engine's own.
    awaits_reply: bool,
    /// The player whose move was last searched for, and left to the controller to make.
    suggested_for: Option<Color>,
    autosave: Option<Autosave>,
    /// The last file that `write_sgf` wrote.
    written: Vec<u8>,
}

impl Engine {
    /// Starts the threads, loads the network file if there is one, and resumes any saved game.
    pub fn new(config: Config) -> Result<Engine, StartError> {
        let player = config.player()?;
        let house = config.house_rules();
        let (autosave, resumed) = config.autosave.and_then(|path| Autosave::open(&path, &house)).unzip();
        let mut cursor = resumed.flatten().unwrap_or_else(|| house.new_game(config.size));
        // The marks are the game's from now on, and last until its position changes.
        cursor.note_count(None);
        let engine = Engine {
            player,
            house,
            cursor,
            clocks: Clocks::default(),
            awaits_reply: false,
            suggested_for: None,
            autosave,
            written: Vec::new(),
        };
        if !engine.player.analyzer().networks.preload() {
            engine.load_network();
        }
        Ok(engine)
    }

    pub(crate) fn game(&self) -> &Game {
        self.cursor.game()
    }

    /// Loads the network for the next move now, so that no clock is charged for it.
    fn load_network(&self) {
        if self.player.analyzer().networks.may_use_fetched {
            self.player.network_for_play(self.game(), self.game().to_move(), &self.clocks);
        }
    }

    /// Call after the game or its terms have changed.
    fn changed(&mut self) {
        self.cursor.withdraw_result();
        self.save();
    }

    fn position_changed(&mut self) {
        self.suggested_for = None;
        self.awaits_reply = false;
        self.changed();
    }

    fn save(&mut self) {
        if let Some(mut autosave) = self.autosave.take() {
            autosave.save(self.file(), self.game().events().is_empty());
            self.autosave = Some(autosave);
        }
    }

    fn replace_game(&mut self, mut cursor: Cursor) {
        if let Some(autosave) = &mut self.autosave {
            autosave.keep_saved_game();
        }
        cursor.note_count(None);
        self.cursor = cursor;
        self.awaits_reply = false;
        self.clocks = self.clocks.reset();
        self.save();
        if self.clocks.is_timed() {
            self.load_network();
        }
    }

    pub(crate) fn new_game(&mut self, size: Size) {
        self.replace_game(self.house.new_game(size));
    }

    /// Starts a game from these stones, or refuses a position in which a chain has no liberty.
    pub(crate) fn set_position(&mut self, setup: Setup) -> Result<(), &'static str> {
        let mut cursor = self.house.new_game(self.game().size());
        if setup != Setup::default() {
            cursor.set_up(setup).expect("a new game has room for a setup");
        }
        let board = cursor.game().board();
        if board.heads().any(|head| board.liberties(head).count() == 0) {
            return Err("a chain has no liberty");
        }
        self.replace_game(cursor);
        Ok(())
    }

    /// Returns what the user should be told about how the record was read.
    pub(crate) fn load_sgf(&mut self, bytes: &[u8], before: Option<usize>) -> Result<&[Warning], ReadError> {
        self.replace_game(self.house.open(bytes, before)?);
        Ok(self.cursor.tree().warnings())
    }

    /// With the result that its file gave, or else the engine's own.
    pub(crate) fn sgf(&self) -> String {
        self.cursor.saved(|| self.player.scorer().outcome(self.game()).map(|outcome| outcome.to_string()))
    }

    fn file(&self) -> Vec<u8> {
        format!("{}\n", self.sgf()).into_bytes()
    }

    pub(crate) fn write_sgf(&mut self, path: &Path) -> io::Result<()> {
        let bytes = self.file();
        let is_blank = self.game().events().is_empty();
        if let Some(autosave) = self.autosave.as_mut().filter(|autosave| autosave.is_at(path)) {
            return autosave.write(bytes, is_blank);
        }
        let is_expendable = |old: &[u8]| old == self.written || record::is_own(old);
        Claim::take(path)?
            .replace(&bytes, |old| if is_expendable(old) { InTheWay::Replace } else { InTheWay::KeepCopy })?;
        self.written = bytes;
        Ok(())
    }

    /// Whether the opponent may make this move.
    pub(crate) fn check(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.house.referee()(self.game(), color, mv)
    }

    /// Plays all of the moves, or none.
    pub(crate) fn play(&mut self, moves: &[(Color, Move)]) -> Result<(), IllegalMove> {
        self.cursor.play_on(moves, self.house.referee())?;
        let is_own = self.suggested_for.is_some_and(|own| matches!(moves, &[(color, _)] if color == own));
        self.position_changed();
        self.awaits_reply = is_own;
        Ok(())
    }

    pub(crate) fn set_up(&mut self, setup: Setup) -> Result<(), IllegalMove> {
        self.cursor.set_up(setup)?;
        self.position_changed();
        Ok(())
    }

    pub(crate) fn place_handicap(&mut self, stones: PointSet, source: fn(usize) -> HandicapSource) {
        self.cursor.place_handicap(stones, source(stones.len()));
        // A resumed game spells out its komi even if nobody chose it.
        self.cursor
            .set_komi(self.game().chosen_komi.filter(|&komi| komi != Komi::EVEN_GAME).or(self.house.komi));
        self.position_changed();
    }

    /// Returns false, having changed nothing, if there are fewer moves than that.
    #[must_use]
    pub(crate) fn undo(&mut self, moves: usize) -> bool {
        let undone = self.cursor.undo(moves);
        if undone {
            self.position_changed();
        }
        undone
    }

    /// Flips the chain at `stone` between dead and alive, until the position changes.
    pub(crate) fn toggle_dead(&mut self, stone: Point) -> Result<(), &'static str> {
        self.cursor.mark_dead(self.player.scorer().toggled(self.game(), stone)?);
        self.changed();
        Ok(())
    }

    pub(crate) fn set_komi(&mut self, komi: Komi) {
        self.house.komi = Some(komi);
        self.cursor.set_komi(Some(komi));
        self.changed();
    }

    /// Replaces all of the rules, a ko rule that was chosen at start-up included.
    pub(crate) fn set_rules(&mut self, rules: Ruleset) {
        self.house.rules = rules;
        self.house.ko = None;
        self.cursor.set_rules(rules);
        self.changed();
    }

    pub(crate) fn set_time_control(&mut self, control: TimeControl) {
        self.clocks = Clocks::new(Some(control));
        self.load_network();
    }

    /// Asks the player, and carries nothing out.
    pub(crate) fn decide(&mut self, color: Color, turn: Turn) -> (Decision, Report) {
        self.player.decide(self.cursor.game(), color, &self.clocks, turn)
    }

    /// The same for a controller that will then make the move, after which the player may ponder.
    pub(crate) fn suggest(&mut self, color: Color, turn: Turn) -> (Decision, Report) {
        self.suggested_for = Some(color);
        self.awaits_reply = false;
        self.decide(color, turn)
    }

    /// Asks the player, carries the decision out, and charges the time to the clock.
    pub(crate) fn take_turn(&mut self, color: Color, turn: Turn) -> (Decision, Report) {
        let started = Instant::now();
        let before = self.game().clone();
        let (decision, report) = self.decide(color, turn);
        match decision {
            Decision::Move(mv) => self.awaits_reply = self.play(&[(color, mv)]).is_ok(),
            Decision::Resign => {
                self.cursor.set_resigned(Some(color));
                self.position_changed();
            }
        }
        self.player.settings.charge(&mut self.clocks, &before, color, started.elapsed());
        (decision, report)
    }

    pub(crate) fn analyze(&mut self, color: Color, limits: &Limits, progress: Option<Progress>) -> Report {
        self.player.analyze(self.cursor.game(), color, &self.clocks, limits, progress)
    }

    /// Lets the player think on the opponent's time, if it has just moved.
    pub(crate) fn ponder(&mut self, stop: Stop) {
        if self.awaits_reply {
            self.player.ponder(self.cursor.game(), &self.clocks, stop);
        }
    }

    pub(crate) fn stop_pondering(&mut self) {
        self.awaits_reply = false;
    }
}
