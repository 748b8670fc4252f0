//! Reading and writing game files without hanging, without leaving half a file, and without
//! destroying what somebody else put there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::MAX_BYTES;

/// Refuses pipes and devices, which may never open or never end.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    let limit = MAX_BYTES >> 20;
    if !metadata.is_file() {
        return Err(io::Error::other(format!(
            "it is not a regular file within the size limit of {limit} MB"
        )));
    }
    if metadata.len() > MAX_BYTES as u64 {
        return Err(io::Error::other(format!("it is larger than the size limit of {limit} MB")));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(metadata.len() as usize)?;
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file so that it is whole at every moment. What it held is first kept as a numbered
/// copy, unless `is_expendable` says that those bytes may go. Returns the copy.
pub fn replace(
    path: &Path,
    bytes: &[u8],
    is_expendable: impl FnOnce(&[u8]) -> bool,
) -> io::Result<Option<PathBuf>> {
    let mut copy = None;
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error),
        Ok(old) if !old.is_file() || old.permissions().readonly() => {
            return Err(io::Error::other("it is not a regular file that may be written"));
        }
        Ok(_) => {
            let old = read(path)?;
            if !old.is_empty() && !is_expendable(&old) {
                copy = Some(keep(path, &old)?);
            }
        }
    }
    // A link stays a link.
    write(&fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()), bytes).and(Ok(copy))
}

fn keep(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let numbered = |number: usize| beside(path, &number.to_string());
    let taken = (1..).take_while(|&number| numbered(number).symlink_metadata().is_ok()).count();
    if taken > 0 && read(&numbered(taken)).is_ok_and(|last| last == bytes) {
        return Ok(numbered(taken));
    }
    let copy = numbered(taken + 1);
    write(&copy, bytes)?;
    log::info!("{} is kept as {}", path.display(), copy.display());
    fs::set_permissions(&copy, fs::metadata(path)?.permissions()).and(Ok(copy))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// `game.sgf` with the tag `1` is `game.1.sgf`.
pub fn beside(path: &Path, tag: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{tag}.sgf"));
    path.with_file_name(name)
}
