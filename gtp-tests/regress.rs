//! Runs the `.tst` scripts as gogui-regress does, with each evaluator.

use std::collections::BTreeMap;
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

/// The answers that are not the expected ones, by their lines.
fn wrong_answers(script: &str, evaluator: &str) -> BTreeMap<usize, String> {
    let mut hoshi = Hoshi::spawn(command(&format!("--evaluator {evaluator}")).current_dir(FOLDER));
    let mut wrong = BTreeMap::new();
    let mut answer = String::new();
    for (index, line) in script.lines().enumerate() {
        if let Some((expected, _)) = line.strip_prefix("#? [").and_then(|rest| rest.rsplit_once(']')) {
            let pattern = expected.strip_prefix('!').unwrap_or(expected);
            if Regex::new(&format!("(?s)^(?:{pattern})$")).unwrap().is_match(&answer) != (pattern == expected)
            {
                wrong.insert(index, format!("got {answer} with {evaluator}"));
            }
        } else if !line.is_empty() && !line.starts_with('#') {
            answer = hoshi.ask(line);
        }
    }
    wrong
}

/// A star marks a known failure, and has to go once every evaluator gives the answer.
#[test]
fn scripts_give_their_expected_answers() {
    let mut surprises = Vec::new();
    let mut checks = 0;
    for path in files(&["tst"]) {
        let script = fs::read_to_string(&path).unwrap();
        let wrong = EVALUATORS.map(|evaluator| wrong_answers(&script, evaluator));
        for (index, line) in script.lines().enumerate().filter(|(_, line)| line.starts_with("#? [")) {
            let failures: Vec<_> = wrong.iter().filter_map(|wrong| wrong.get(&index)).collect();
            if failures.is_empty() == line.ends_with("]*") {
                surprises.push(format!("{}:{}: {line} {failures:?}", path.display(), index + 1));
            }
            checks += 1;
        }
    }
    assert!(checks > 0 && surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn every_command_is_exercised_here() {
    let text: String = files(&["tst", "rs"]).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let words: Vec<&str> = text.split([' ', '\n', ';', '"']).collect();
    for name in Hoshi::start("").ask("list_commands").lines() {
        assert!(words.contains(&name), "{name}");
    }
}
