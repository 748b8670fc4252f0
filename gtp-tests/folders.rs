//! Folders of records, and commands that are run in them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::driver::command;

/// Black's third move, in the corner of the first line, is much the worst.
pub const GAME: &str =
    "(;SZ[9]KM[7]RU[Chinese]PB[Ann]C[ours];B[ee];W[eg];B[fg];W[ff]C[cut];B[aa](;W[fh];B[ef];W[gg])(;W[ef]))";

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub fn command_in(folder: &TempDir, options: &str) -> Command {
    let visits = if options.split(' ').any(|word| word == "score") { "" } else { "--visits 8" };
    let mut command = command(&format!("{visits} {options}"));
    command.current_dir(folder);
    command
}

/// Whether it succeeded, its stdout and its stderr.
pub fn run(folder: &TempDir, options: &str) -> (bool, String, String) {
    let output = command_in(folder, options).output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

pub fn lines_of(folder: &TempDir, options: &str) -> Vec<Value> {
    run(folder, options).1.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
