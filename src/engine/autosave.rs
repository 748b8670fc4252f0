//! Keeps the current game in a file, and the games before it in numbered files beside it.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use log::warn;

use crate::record::{self, Cursor, HouseRules, Warning};
use crate::system::files::{beside, shown};
use crate::system::{Claim, InTheWay};

/// So many engines can be given one file.
const MOST_FILES: usize = 100;

pub struct Autosave {
    /// The file that was asked for.
    wanted: PathBuf,
    /// The one in use, and which of the files for `wanted` that is.
    claim: Claim,
    number: usize,
    /// Whether the file holds any move or stone.
    holds_game: bool,
    /// The bytes that the next save may replace. Anything else in the file is copied first.
    expendable: Vec<u8>,
    is_failing: bool,
}

/// `game.sgf`, `game.new.sgf`, `game.new2.sgf` and so on.
fn numbered(wanted: &Path, number: usize) -> PathBuf {
    match number {
        0 => wanted.into(),
        1 => beside(wanted, "new"),
        _ => beside(wanted, &format!("new{number}")),
    }
}

/// Tries the files from number `first` on, and says which it takes if that is not the wanted one.
fn first_usable<T>(
    wanted: &Path,
    first: usize,
    open: impl Fn(&Path) -> Result<T, Box<dyn Error>>,
) -> Option<(usize, T)> {
    let mut is_worth_saying = true;
    for number in first..MOST_FILES {
        let path = numbered(wanted, number);
        match open(&path) {
            Ok(opened) => {
                let level = if number == 0 { log::Level::Info } else { log::Level::Warn };
                log::log!(level, "autosave: games go to {}", shown(&path));
                return Some((number, opened));
            }
            Err(cause) if std::mem::take(&mut is_worth_saying) => {
                warn!("autosave: cannot load file {}: {cause}; it is left as it is", shown(&path));
            }
            Err(_) => {}
        }
    }
    warn!("autosave: games will not be saved");
    None
}

impl Autosave {
    /// Returns the game to resume, if any. A file that cannot be read, or that another engine has, is left
    /// alone, and the game goes to one beside it.
    pub fn open(wanted: &Path, house: &HouseRules) -> Option<(Autosave, Option<Cursor>)> {
        let resume = |path: &Path| {
            let claim = Claim::try_take(path)?;
            let bytes = claim.contents()?;
            let resumed = (!bytes.is_empty()).then(|| house.resume(&bytes)).transpose()?;
            Ok((claim, bytes, resumed))
        };
        let (number, (claim, bytes, resumed)) = first_usable(wanted, 0, resume)?;
        // Comments and variations go with the moves that are taken back.
        let is_own = record::is_own(&bytes);
        for warning in resumed.iter().flat_map(|cursor| cursor.tree().warnings()) {
            // Its komi is the one that was played with.
            if !(is_own && matches!(warning, Warning::FullKomi(..))) {
                warn!("{}: {warning}", shown(&numbered(wanted, number)));
            }
        }
        let autosave = Autosave {
            wanted: wanted.into(),
            claim,
            number,
            holds_game: resumed.as_ref().is_some_and(|cursor| !cursor.game().events().is_empty()),
            expendable: if is_own { bytes } else { Vec::new() },
            is_failing: false,
        };
        Some((autosave, resumed))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.claim.covers(path)
    }

    /// Call before another game takes the place of the saved one.
    pub fn keep_saved_game(&mut self) {
        if self.holds_game {
            self.expendable.clear();
        }
    }

    /// A failure is reported once, and the next change tries again.
    pub fn save(&mut self, bytes: Vec<u8>, is_blank: bool) {
        let outcome = self.write(bytes, is_blank);
        if let Err(cause) = &outcome
            && !self.is_failing
        {
            warn!("autosave: cannot write {}: {cause}", shown(&numbered(&self.wanted, self.number)));
        }
        self.is_failing = outcome.is_err();
    }

    pub fn write(&mut self, bytes: Vec<u8>, is_blank: bool) -> io::Result<()> {
        loop {
            let judge = |old: &[u8]| {
                if old == self.expendable || old == bytes { InTheWay::Replace } else { InTheWay::KeepCopy }
            };
            match self.claim.replace(&bytes, judge) {
                // Neither found a file at its start, and the other has written first.
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => {
                    warn!("autosave: cannot write {}: {cause}", shown(&numbered(&self.wanted, self.number)));
                    let next = first_usable(&self.wanted, self.number + 1, |path| Ok(Claim::try_take(path)?));
                    (self.number, self.claim) = next.ok_or(cause)?;
                    self.expendable.clear();
                }
                outcome => break outcome.map(drop)?,
            }
        }
        self.holds_game = !is_blank;
        self.expendable = bytes;
        Ok(())
    }
}
