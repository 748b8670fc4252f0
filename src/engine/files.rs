//! Reading and writing game files without hanging and without leaving half a file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process;

use crate::sgf::MAX_BYTES;

/// Refuses pipes and devices, which may never open or never end.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (metadata, limit) = (fs::metadata(path)?, MAX_BYTES >> 20);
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

/// Writes beside the file and then renames, so that it is whole at every moment.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is not a regular file that may be written"));
    }
    let mut draft = path.clone().into_os_string();
    draft.push(format!(".{}.tmp", process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        if let Some(old) = &existing {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_data()?;
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// `game.sgf` with the tag `1` is `game.1.sgf`.
pub fn beside(path: &Path, tag: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{tag}.sgf"));
    path.with_file_name(name)
}
