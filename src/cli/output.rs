//! Which file a review or a solution goes to, and what becomes of one that is there.
//!
//! It is signed with two checksums: of the way from its folder to its game's file, and of its own text.
//! The first gives each game one lasting name, and the second shows that nobody has touched it since.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf, is_separator};

use super::games::{Batch, GameFile, is_stream};
use crate::go::{Event, Size};
use crate::record::{self, Cursor, GameTree, Property};
use crate::review::RECEIPT;
use crate::system::files::{self, beside, folder_of, shown};
use crate::system::{Claim, Draft, InTheWay};

const SOURCE: &str = "source:";
const SUM: &str = "sum:";
/// What the sum is while it is being worked out.
const NO_SUM: &str = "00000000";
/// The source of a file of problems, which come from many games.
const PROBLEMS: &str = "problems";

pub enum Output<'a> {
    BesideGame,
    Folder(&'a Path),
    File(&'a Path),
    Stdout,
}

impl Output<'_> {
    pub fn new(given: Option<&Path>, is_for_one_file: bool) -> Result<Output<'_>, String> {
        let Some(path) = given else { return Ok(Output::BesideGame) };
        let is_named_as_file =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
        if is_stream(path) {
            Ok(Output::Stdout)
        } else if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            Ok(Output::Folder(path))
        } else if is_for_one_file {
            Ok(Output::File(path))
        } else if path.exists() || is_named_as_file {
            Err("for several games, --output must be a folder".into())
        } else {
            Ok(Output::Folder(path))
        }
    }

    fn locate(&self, game: &GameFile, kind: &str) -> Option<SignedFile> {
        let name = if is_stream(&game.path) { Path::new("stdin") } else { &game.path };
        let usual = beside(name, kind);
        let path = match self {
            Output::Stdout => return None,
            Output::BesideGame => Some(usual).filter(|_| !is_stream(&game.path))?,
            Output::Folder(folder) => {
                folder.join(&game.subfolder).join(usual.file_name().unwrap_or_default())
            }
            Output::File(path) => path.to_path_buf(),
        };
        let source = checksum(way_to(&game.path, folder_of(&path)).as_os_str().as_encoded_bytes());
        let own =
            path.with_file_name(beside(name, &format!("{source}.{kind}")).file_name().unwrap_or_default());
        let names = match self {
            Output::File(_) => vec![path],
            _ if own.exists() => vec![own],
            _ => vec![path, own],
        };
        Some(SignedFile { names, source })
    }

    /// What was last written for this game.
    pub fn earlier(&self, game: &GameFile, kind: &str) -> Earlier {
        let Some(SignedFile { names, source }) = self.locate(game, kind) else { return Earlier(Vec::new()) };
        let bytes = names[0].is_file().then(|| files::read(&names[0], record::MAX_BYTES).ok()).flatten();
        let own = bytes.filter(|bytes| signature(&String::from_utf8_lossy(bytes), SOURCE) == Some(&source));
        Earlier(own.map_or(Vec::new(), |bytes| record::read(&bytes).map(Result::ok).collect()))
    }

    /// Refuses, before any time is spent, a place where it could not go. `kind` is `review` or `solution`. There
    /// is no file for stdout, and none beside stdin.
    pub fn prepare(&self, game: &GameFile, kind: &str) -> Result<Option<SignedFile>, String> {
        let refusal = |path: &Path, cause: String| {
            format!("cannot write {}: {cause}; choose another place with --output", shown(path))
        };
        if let Output::Folder(folder) = self {
            fs::create_dir_all(folder.join(&game.subfolder))
                .map_err(|cause| refusal(folder, cause.to_string()))?;
        }
        let Some(file) = self.locate(game, kind) else { return Ok(None) };
        let path = &file.names[0];
        if path.is_file() && same_file::is_same_file(path, &game.path).unwrap_or(false) {
            return Err(format!("the {kind} would replace the game itself; choose another --output"));
        }
        check_room(path).map_err(|cause| refusal(path, cause))?;
        Ok(Some(file))
    }
}

fn check_room(path: &Path) -> Result<(), String> {
    if !folder_of(path).is_dir() {
        return Err("there is no such folder".into());
    }
    Draft::new(path).map(drop).map_err(|cause| cause.to_string())
}

/// The games of a file that Hoshi wrote before.
pub struct Earlier(Vec<Option<GameTree>>);

impl Earlier {
    /// From 1.
    pub fn game(&self, number: usize) -> Option<&GameTree> {
        self.0.get(number - 1)?.as_ref()
    }
}

pub struct SignedFile {
    /// Any but the last gives way to that of another game.
    names: Vec<PathBuf>,
    source: String,
}

impl SignedFile {
    /// The one file for the problems of all games.
    pub fn for_problems(path: &Path, batch: &Batch) -> Result<SignedFile, String> {
        if is_stream(path) {
            return Err("--problems needs the name of a file".into());
        }
        if path.is_file() && batch.reads(path) && !holds_problems(path) {
            return Err("the problems would replace a game; choose another file for --problems".into());
        }
        check_room(path).map_err(|cause| format!("cannot write {}: {cause}", shown(path)))?;
        Ok(SignedFile { names: vec![path.into()], source: PROBLEMS.into() })
    }

    /// A game of an earlier file, fit to go into a new one.
    pub fn unsigned(tree: &GameTree) -> GameTree {
        let mut tree = tree.clone();
        let is_signature = |text: String| text.starts_with(SOURCE) || text.starts_with(SUM);
        tree.node_mut(GameTree::ROOT).properties.retain(|property| {
            !matches!(property, Property::Text(name, text) if **name == *RECEIPT && is_signature(text.plain()))
        });
        tree
    }

    /// Call for one game of the text that is to be written.
    pub fn sign(&self, tree: &mut GameTree) {
        tree.node_mut(GameTree::ROOT).add(RECEIPT, &format!("{SOURCE}{}", self.source));
        tree.node_mut(GameTree::ROOT).add(RECEIPT, &format!("{SUM}{NO_SUM}"));
    }

    /// Returns where it went, and the copy of what was there.
    pub fn write(&self, unsummed: &str) -> Result<(&Path, Option<PathBuf>), String> {
        let text = with_sum(unsummed, NO_SUM, &checksum(unsummed.as_bytes()));
        let mut names = self.names.iter();
        loop {
            let path = names.next().expect("the last name is never left");
            let judge = |old: &[u8]| self.judge(old, &text, names.len() > 0);
            match Claim::take(path).and_then(|mut claim| claim.replace(text.as_bytes(), judge)) {
                Ok(copy) => return Ok((path, copy)),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists && names.len() > 0 => {}
                Err(cause) => return Err(format!("cannot write {}: {cause}", shown(path))),
            }
        }
    }

    fn judge(&self, old: &[u8], new: &str, may_give_way: bool) -> InTheWay {
        let text = String::from_utf8_lossy(old);
        let is_same_game = || games(old) == games(new.as_bytes());
        let is_untouched = |sum| checksum(with_sum(&text, sum, NO_SUM).as_bytes()) == sum;
        let is_for_another = match signature(&text, SOURCE) {
            Some(source) => source != self.source,
            None => text.contains(&format!("{RECEIPT}[")) && !is_same_game(),
        };
        if is_for_another {
            if may_give_way { InTheWay::Leave } else { InTheWay::KeepCopy }
        } else if signature(&text, SUM).is_some_and(is_untouched)
            && (self.source == PROBLEMS || is_same_game())
        {
            InTheWay::Replace
        } else {
            InTheWay::KeepCopy
        }
    }
}

/// Whether `--problems` wrote it.
pub fn holds_problems(path: &Path) -> bool {
    let bytes = path.is_file().then(|| files::read(path, record::MAX_BYTES).ok()).flatten();
    bytes.is_some_and(|bytes| signature(&String::from_utf8_lossy(&bytes), SOURCE) == Some(PROBLEMS))
}

fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

fn signature<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (value, _) = text.split_once(&format!("[{key}"))?.1.split_once(']')?;
    (value.len() == NO_SUM.len()).then_some(value)
}

fn with_sum(text: &str, old: &str, new: &str) -> String {
    text.replacen(&format!("[{SUM}{old}]"), &format!("[{SUM}{new}]"), 1)
}

/// The board and the moves of each game in a file.
fn games(file: &[u8]) -> Vec<Option<(Size, Vec<Event>)>> {
    let played = |tree| {
        let mut cursor = Cursor::new(tree);
        cursor.to_end().ok()?;
        Some((cursor.game().size(), cursor.game().events().to_vec()))
    };
    record::read(file).map(|tree| played(tree.ok()?)).collect()
}

/// From a folder to a file. It stays the same when both are moved together.
fn way_to(file: &Path, folder: &Path) -> PathBuf {
    let [from, to] = [folder, folder_of(file)].map(|path| path.canonicalize().unwrap_or(path.into()));
    let shared = from.components().zip(to.components()).take_while(|(from, to)| from == to).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect::<PathBuf>().join(file.file_name().unwrap_or_default())
}
