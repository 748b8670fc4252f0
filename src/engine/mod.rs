//! The state that every front end shares: one game, and the means to play, count and save it.
//!
//! This file changes the game. `think` chooses moves, `scoring` counts and `settings` adjusts. Every change goes
//! through [`Engine::changed`], which is what keeps the autosave file current.

mod autosave;
mod clock;
mod config;
mod ending;
mod estimate;
mod habits;
mod level;
mod networks;
mod opponent;
mod rank;
mod resignation;
mod scoring;
mod settings;
mod sheet;
#[cfg(feature = "page")]
mod sibling;
mod skill;
mod think;

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use clock::{Overtime, TimeControl};
pub use config::{Config, Evaluator, StartError};
#[cfg(feature = "page")]
pub use estimate::Estimate;
pub use level::Level;
pub use skill::Skill;
pub use think::{Decision, Turn};

use crate::analyzer::Analyzer;
use crate::go::{
    ByColor, Check, Claim, Color, Game, IllegalMove, KoRule, Komi, Move, PointSet, Ruleset, Setup, Size,
};
use crate::judge::Verdict;
use crate::network::Profile;
use crate::record::{self, Record, files};
use autosave::Autosave;
use clock::Clock;
use resignation::Despair;

/// The last position judged, by its size and hash.
type Judged = ((Size, u64), Verdict);

/// A Go player and the game that it is in. Hand it to a front end such as [`crate::gtp::run`].
pub struct Engine {
    config: Config,
    /// The komi that the user set, which outlives the game.
    komi: Option<Komi>,
    /// The rules of the next game.
    rules: Ruleset,
    /// The ko rule given at start-up, which also holds for records until a command sets rules.
    chosen_ko: Option<KoRule>,
    record: Record,
    /// The dead stones as the user has corrected them.
    marked_dead: Option<PointSet>,
    judged: Arc<Mutex<Option<Judged>>>,
    time_control: Option<TimeControl>,
    clocks: ByColor<Option<Clock>>,
    despair: Arc<Despair>,
    autosave: Option<Autosave>,
    /// Whether the last move on the board is the engine's own.
    awaits_reply: bool,
    /// The last file that `write_sgf` wrote.
    written: Vec<u8>,
    analyzer: Arc<Analyzer>,
    /// Whom a human-style network imitates.
    profile: Profile,
    rng: Xoshiro256PlusPlus,
}

impl Engine {
    /// Starts the threads, loads the network file if there is one, and resumes any saved game.
    pub fn new(config: Config) -> Result<Engine, StartError> {
        let mut engine = Engine::assemble(config.analyzer()?.into(), config);
        if let Some(path) = engine.config.autosave.clone() {
            let (autosave, resumed) = Autosave::open(&path, |bytes| engine.read_sgf(bytes, None));
            for text in resumed.iter().flat_map(|record| &record.warnings) {
                log::warn!("{}: {text}", path.display());
            }
            engine.record = resumed.unwrap_or(engine.record);
            engine.autosave = Some(autosave);
        }
        engine.load_network();
        Ok(engine)
    }

    fn assemble(analyzer: Arc<Analyzer>, config: Config) -> Engine {
        let mut engine = Engine {
            rng: Xoshiro256PlusPlus::seed_from_u64(config.seed_or_random()),
            rules: config.blank_game(Size::STANDARD).rules,
            chosen_ko: Some(config.ko).filter(|&ko| ko != Ruleset::from(config.rules).ko),
            config,
            komi: None,
            record: Game::new(Size::STANDARD).into(),
            marked_dead: None,
            judged: Arc::default(),
            time_control: None,
            clocks: ByColor::default(),
            despair: Arc::default(),
            autosave: None,
            awaits_reply: false,
            written: Vec::new(),
            analyzer,
            profile: Profile::default(),
        };
        engine.record.game = engine.blank_game(Size::STANDARD);
        engine
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn analyzer(&self) -> &Analyzer {
        &self.analyzer
    }

    pub(crate) fn game(&self) -> &Game {
        &self.record.game
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    fn blank_game(&self, size: Size) -> Game {
        let mut game = Game::new(size);
        game.rules = self.rules;
        game.chosen_komi = self.komi;
        game
    }

    /// Call after the game or its terms have changed.
    fn changed(&mut self) {
        self.record.result = None;
        self.save();
    }

    fn position_changed(&mut self) {
        self.marked_dead = None;
        self.awaits_reply = false;
        self.changed();
    }

    fn save(&mut self) {
        if let Some(mut autosave) = self.autosave.take() {
            autosave.save(&self.sgf(), self.game().events().is_empty());
            self.autosave = Some(autosave);
        }
    }

    fn replace_game(&mut self, record: Record) {
        self.autosave.iter_mut().for_each(Autosave::keep_saved_game);
        self.record = record;
        self.marked_dead = None;
        self.awaits_reply = false;
        self.clocks = ByColor::from_fn(|_| self.time_control.map(Clock::new));
        self.save();
        if self.time_control.is_some() {
            self.load_network();
        }
    }

    pub(crate) fn new_game(&mut self, size: Size) {
        self.replace_game(self.blank_game(size).into());
    }

    /// Starts a game from these stones, or refuses a position in which a chain has no liberty.
    pub(crate) fn set_position(&mut self, setup: Setup) -> Result<(), &'static str> {
        let mut game = self.blank_game(self.game().size());
        if setup != Setup::default() {
            game.set_up(setup).expect("a new game has room for a setup");
        }
        if game.board().heads().any(|head| game.board().liberties(head).count() == 0) {
            return Err("a chain has no liberty");
        }
        self.replace_game(game.into());
        Ok(())
    }

    fn read_sgf(&self, bytes: &[u8], before: Option<usize>) -> Result<Record, record::Error> {
        let mut record = record::read(bytes, before, |size| self.blank_game(size))?;
        record.game.rules = self.with_chosen_ko(record.game.rules);
        Ok(record)
    }

    /// Returns what the user should be told about how the record was read.
    pub(crate) fn load_sgf(
        &mut self,
        bytes: &[u8],
        before: Option<usize>,
    ) -> Result<Vec<String>, record::Error> {
        self.replace_game(self.read_sgf(bytes, before)?);
        Ok(self.record.warnings.clone())
    }

    /// The game with its result: the one that its file gave, or else the engine's own.
    pub(crate) fn record_with_result(&self) -> Record {
        let mut record = self.record.clone();
        if record.result.is_none() {
            record.result = self.outcome().map(|outcome| outcome.to_string());
        }
        record
    }

    pub(crate) fn sgf(&self) -> String {
        record::write(&self.record_with_result())
    }

    pub(crate) fn write_sgf(&mut self, path: &Path) -> io::Result<()> {
        let bytes = format!("{}\n", self.sgf()).into_bytes();
        files::replace(path, &bytes, |old| old == self.written || record::is_own(old))?;
        self.written = bytes;
        Ok(())
    }

    /// What the opponent's moves must pass. The engine's own are legal under any rules.
    pub(crate) fn referee(&self) -> Check {
        if self.config.lenient { Game::check_leniently } else { Game::check }
    }

    /// Plays all of the moves, or none.
    pub(crate) fn play(&mut self, moves: &[(Color, Move)]) -> Result<(), IllegalMove> {
        let check = self.referee();
        self.record.game.play_all(moves, check)?;
        self.position_changed();
        Ok(())
    }

    pub(crate) fn set_up(&mut self, setup: Setup) -> Result<(), IllegalMove> {
        self.record.game.set_up(setup)?;
        self.position_changed();
        Ok(())
    }

    pub(crate) fn place_handicap(&mut self, stones: PointSet, claim: fn(usize) -> Claim) {
        let game = &mut self.record.game;
        game.place_handicap(stones, claim);
        // A resumed game spells out its komi even if nobody chose it.
        game.chosen_komi = game.chosen_komi.filter(|&komi| komi != Komi::EVEN_GAME).or(self.komi);
        self.position_changed();
    }

    pub(crate) fn resign(&mut self, color: Color) {
        self.record.game.resigned = Some(color);
        self.awaits_reply = false;
        self.changed();
    }

    /// Returns false, having changed nothing, if there are fewer moves than that.
    #[must_use]
    pub(crate) fn undo(&mut self, moves: usize) -> bool {
        let undone = self.record.game.undo(moves);
        if undone {
            self.position_changed();
        }
        undone
    }
}
