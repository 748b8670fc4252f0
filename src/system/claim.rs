//! The one way in which Hoshi writes a file: it claims the name, writes a draft, and renames that.
//!
//! A claim is a lock on the file itself, so it leaves nothing behind and ends with its process. A draft
//! is locked before it takes the name, so the claim passes to it without a gap. Where there is no file
//! to lock, the draft takes the name only if that is still free.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;
use tempfile::NamedTempFile;

use super::files::{self, beside, folder_of};

/// A file that is in the way is read whole, to see what it is.
const LARGEST_REPLACED: usize = 256 << 20;
const MOST_LINKS: usize = 40;
/// Another process holds a claim for moments while it writes, or else for as long as it runs.
const WAITS: usize = 500;
const WAIT: Duration = Duration::from_millis(10);

/// The sole right, among Hoshi's processes, to replace a file.
pub struct Claim {
    /// As it was given, which is how the user knows it.
    path: PathBuf,
    /// Where its links lead.
    target: PathBuf,
    /// `None` while there is no such file.
    held: Option<File>,
    /// Whether it waits for another process, when the file has to be claimed again.
    is_patient: bool,
}

/// A hidden file beside the one that it is to replace. Dropping it deletes it.
pub struct Draft(NamedTempFile);

/// What is to become of a file that is in the way.
#[derive(Clone, Copy, PartialEq)]
pub enum InTheWay {
    Replace,
    /// Replace it, after making a numbered copy.
    KeepCopy,
    /// Write nothing, and fail with [`ErrorKind::AlreadyExists`].
    Leave,
}

impl Claim {
    /// Fails with [`ErrorKind::WouldBlock`] if another process has it.
    pub fn try_take(path: &Path) -> io::Result<Claim> {
        let target = follow_links(path)?;
        loop {
            let held = match fs::metadata(&target) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Err(error) => return Err(error),
                Ok(found) if !found.is_file() => return Err(unwritable()),
                Ok(_) => Some(File::open(&target)?),
            };
            if let Some(file) = &held {
                lock(file)?;
            }
            let claim = Claim { path: path.into(), target: target.clone(), held, is_patient: false };
            // The last holder may have put a new file there in the meantime.
            if claim.is_current() {
                return Ok(claim);
            }
        }
    }

    /// Waits a few seconds for another process to let go.
    pub fn take(path: &Path) -> io::Result<Claim> {
        let mut waits = 0..WAITS;
        loop {
            match Claim::try_take(path) {
                Err(error) if error.kind() == ErrorKind::WouldBlock && waits.next().is_some() => {
                    thread::sleep(WAIT)
                }
                outcome => return outcome.map(|claim| Claim { is_patient: true, ..claim }),
            }
        }
    }

    /// Whether the name still leads to what was claimed. Other programs know nothing of claims.
    fn is_current(&self) -> bool {
        match &self.held {
            Some(file) => is_at(file, &self.target),
            None => !self.target.exists(),
        }
    }

    /// Whether `path` is a name of the claimed file.
    pub fn covers(&self, path: &Path) -> bool {
        self.held.as_ref().is_some_and(|file| path.is_file() && is_at(file, path))
    }

    /// What the file holds, which is nothing if there is none.
    pub fn contents(&self) -> io::Result<Vec<u8>> {
        let Some(mut file) = self.held.as_ref() else { return Ok(Vec::new()) };
        file.rewind()?;
        files::read_open(file, LARGEST_REPLACED)
    }

    /// Puts `bytes` in the file, which is whole at every moment. Returns the copy, if one was made.
    pub fn replace(
        &mut self,
        bytes: &[u8],
        judge: impl Fn(&[u8]) -> InTheWay,
    ) -> io::Result<Option<PathBuf>> {
        loop {
            if !self.is_current() {
                self.held = None;
                *self = if self.is_patient { Claim::take(&self.path)? } else { Claim::try_take(&self.path)? };
            }
            let old = self.contents()?;
            let fate = if old.is_empty() { InTheWay::Replace } else { judge(&old) };
            if fate == InTheWay::Leave {
                return Err(ErrorKind::AlreadyExists.into());
            }
            let mut draft = Draft::new(&self.target)?;
            draft.file().write_all(bytes)?;
            let copy = if fate == InTheWay::KeepCopy { Some(self.keep_copy(&old)?) } else { None };
            match self.commit(draft) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                outcome => return outcome.map(|()| copy),
            }
        }
    }

    /// Fails with [`ErrorKind::AlreadyExists`] if there was no file, and now there is one.
    pub fn commit(&mut self, Draft(draft): Draft) -> io::Result<()> {
        draft.as_file().sync_all()?;
        let renamed = match self.held {
            Some(_) => draft.persist(&self.target),
            None => draft.persist_noclobber(&self.target),
        };
        self.held = Some(renamed?);
        // Not every system can sync a folder.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Under the first number that is free, unless the last copy is the same.
    fn keep_copy(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let numbered = |number: usize| beside(&self.path, &number.to_string());
        loop {
            let taken = (1..).take_while(|&number| numbered(number).symlink_metadata().is_ok()).count();
            if taken > 0 && files::read(&numbered(taken), LARGEST_REPLACED).is_ok_and(|last| last == bytes) {
                return Ok(numbered(taken));
            }
            let path = numbered(taken + 1);
            let mut draft = Draft::new(&path)?;
            draft.resemble(&fs::metadata(&self.target)?)?;
            draft.file().write_all(bytes)?;
            let mut copy = Claim { path: path.clone(), target: path, held: None, is_patient: false };
            match copy.commit(draft) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
                Ok(()) => {
                    log::info!("{} is kept as {}", self.path.display(), copy.path.display());
                    return Ok(copy.path);
                }
            }
        }
    }
}

impl Draft {
    /// That this succeeds shows that `path` can be written.
    pub fn new(path: &Path) -> io::Result<Draft> {
        let target = follow_links(path)?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(unwritable());
        }
        let prefix = draft_prefix(&target);
        let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        loop {
            let draft = Draft(tempfile::Builder::new().prefix(&prefix).make_in(folder_of(&target), create)?);
            // Until it is locked, another process may take it for a leftover.
            if lock(draft.0.as_file()).is_ok() && is_at(draft.0.as_file(), draft.0.path()) {
                if let Some(old) = &old {
                    draft.resemble(old)?;
                }
                return Ok(draft);
            }
        }
    }

    /// That of the one draft of `path` which may outlast its process.
    #[cfg(any(feature = "fetch", feature = "page"))]
    pub fn lasting_name(path: &Path) -> PathBuf {
        let mut name = draft_prefix(path);
        name.push("part");
        path.with_file_name(name)
    }

    /// That draft, with what was last written to it, or a new one if another process is at it.
    #[cfg(feature = "fetch")]
    pub fn resume(path: &Path) -> io::Result<Draft> {
        let name = Draft::lasting_name(path);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&name)?;
        if lock(&file).is_err() || !is_at(&file, &name) {
            return Draft::new(path);
        }
        Ok(Draft(NamedTempFile::from_parts(file, tempfile::TempPath::try_from_path(name)?)))
    }

    /// Leaves it for [`Draft::resume`], if it is that draft and holds something.
    #[cfg(feature = "fetch")]
    pub fn put_aside(mut self, path: &Path) {
        let has_bytes = self.0.as_file().metadata().is_ok_and(|found| found.len() > 0);
        let is_lasting = is_at(self.0.as_file(), &Draft::lasting_name(path));
        self.0.disable_cleanup(has_bytes && is_lasting);
    }

    pub fn file(&mut self) -> &mut File {
        self.0.as_file_mut()
    }

    /// Takes another file's permissions and, where that is allowed, its owner.
    fn resemble(&self, other: &fs::Metadata) -> io::Result<()> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(self.0.as_file(), Some(other.uid()), Some(other.gid()));
        }
        self.0.as_file().set_permissions(other.permissions())
    }

    /// Deletes the drafts of `path` that killed processes have left, and none that is being written.
    #[cfg(feature = "fetch")]
    pub fn remove_leftovers(path: &Path) {
        let prefix = draft_prefix(path);
        for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(prefix.as_encoded_bytes())
                && let Ok(_held) = Claim::try_take(&entry.path())
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn draft_prefix(path: &Path) -> OsString {
    let mut prefix = OsString::from(".");
    prefix.push(path.file_name().unwrap_or_default());
    prefix.push(".");
    prefix
}

fn unwritable() -> io::Error {
    io::Error::other("it is not a regular file that may be written")
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::new(ErrorKind::WouldBlock, "another Hoshi is using it"))
        }
        // There the sole lock would keep other programs from reading, and a shared one still keeps claims out.
        Ok(()) if cfg!(windows) => file.unlock().and_then(|()| file.lock_shared()),
        // Some file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    matches!((open, Handle::from_path(path)), (Ok(open), Ok(named)) if open == named)
}

/// A link stays a link, even one whose target is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_keeps_others_out_across_its_writes_and_no_longer() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.sgf");
        let mut claim = Claim::try_take(&path).unwrap();
        for text in ["one", "two"] {
            claim.replace(text.as_bytes(), |_| InTheWay::Replace).unwrap();
            assert_eq!(Claim::try_take(&path).err().unwrap().kind(), ErrorKind::WouldBlock);
        }
        drop(claim);
        assert_eq!(Claim::try_take(&path).unwrap().contents().unwrap(), b"two");
    }

    #[test]
    fn writers_side_by_side_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.sgf");
        thread::scope(|scope| {
            for writer in 0..12 {
                let path = &path;
                scope.spawn(move || {
                    Claim::take(path).unwrap().replace(&[writer], |_| InTheWay::KeepCopy).unwrap()
                });
            }
        });
        let files = fs::read_dir(&folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
        let mut written: Vec<u8> = files.flatten().collect();
        written.sort();
        assert_eq!(written, Vec::from_iter(0..12));
    }
}
