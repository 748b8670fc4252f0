//! Runs the `.tst` scripts as gogui-regress does, with each evaluator.

use std::fs;
use std::path::PathBuf;

use regex_lite::Regex;

use crate::driver::{EVALUATORS, Hoshi, command};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/gtp-tests");

fn files(extensions: &[&str]) -> Vec<PathBuf> {
    let paths = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|own| extensions.iter().any(|wanted| own == *wanted)))
        .collect()
}

#[test]
fn scripts_give_their_expected_answers() {
    let (mut failures, mut checks) = (Vec::new(), 0);
    for (path, evaluator) in
        files(&["tst"]).iter().flat_map(|path| EVALUATORS.map(|evaluator| (path, evaluator)))
    {
        let mut hoshi = Hoshi::spawn(command(&format!("--evaluator {evaluator}")).current_dir(FOLDER));
        let mut answer = String::new();
        for (index, line) in fs::read_to_string(path).unwrap().lines().enumerate() {
            if let Some(expected) = line.strip_prefix("#? [").and_then(|rest| rest.strip_suffix(']')) {
                let pattern = expected.strip_prefix('!').unwrap_or(expected);
                if Regex::new(&format!("(?s)^(?:{pattern})$")).unwrap().is_match(&answer)
                    != (pattern == expected)
                {
                    failures.push(format!("{}:{} with {evaluator}: got {answer}", path.display(), index + 1));
                }
                checks += 1;
            } else if !line.is_empty() && !line.starts_with('#') {
                answer = hoshi.ask(line);
            }
        }
    }
    assert!(checks > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_command_is_exercised_here() {
    let text: String = files(&["tst", "rs"]).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let words: Vec<&str> = text.split([' ', '\n', ';', '"']).collect();
    for name in Hoshi::start("").ask("list_commands").lines() {
        assert!(words.contains(&name), "{name}");
    }
}
