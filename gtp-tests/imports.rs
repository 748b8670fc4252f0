//! Imports run one way, between modules and between the files of one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// The code of each module below `folder`, without its comments and its tests.
fn sources(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [module.clone(), vec![name.clone()]].concat();
        if path.is_dir() {
            sources(&path, &child, found);
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && !["tests", "properties", "diagram", "fake", "lib", "main"].contains(&&*name)
        {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines: Vec<&str> = code.lines().filter(|line| !line.trim().starts_with("//")).collect();
            found.insert(if name == "mod" { module.clone() } else { child }, lines.join("\n"));
        }
    }
}

/// Which files each file names, in a `use` or in a path.
fn imports() -> Graph {
    let mut code = BTreeMap::new();
    sources(&PathBuf::from("src"), &Module::new(), &mut code);
    let path = Regex::new(r"[^\w:]((?:\w+::)+)(\w+|\*|\{[^;]*?\})").unwrap();
    let mut graph = Graph::new();
    for (module, text) in &code {
        for found in path.captures_iter(text) {
            for item in found[2].trim_matches(['{', '}']).split(',').filter(|item| !item.trim().is_empty()) {
                let mut target = module.clone();
                for step in format!("{}{}", &found[1], item.trim()).split("::") {
                    match step {
                        "crate" => target.clear(),
                        "super" => drop(target.pop()),
                        _ => target.push(step.into()),
                    }
                }
                while !code.contains_key(&target) && target.pop().is_some() {}
                if target != *module && !target.is_empty() {
                    graph.entry(module.clone()).or_default().insert(target);
                }
            }
        }
    }
    graph
}

/// The nodes from which a path leads back to themselves.
fn on_circles(graph: &Graph) -> Vec<String> {
    let returns = |start: &Module| {
        let mut seen = BTreeSet::new();
        let mut open = vec![start];
        while let Some(node) = open.pop() {
            open.extend(graph.get(node).into_iter().flatten().filter(|&next| seen.insert(next)));
        }
        seen.contains(start)
    };
    graph.keys().filter(|node| returns(node)).map(|node| node.join("::")).collect()
}

#[test]
fn no_files_import_each_other() {
    let files = imports();
    assert!(files[&vec!["go".into(), "game".into()]].contains(&vec!["go".into(), "board".into()]));
    assert_eq!(on_circles(&files), [""; 0]);
}

#[test]
fn no_modules_import_each_other() {
    let mut modules = Graph::new();
    for (file, targets) in imports() {
        let others = targets.iter().filter(|target| target[0] != file[0]);
        modules.entry(file[..1].to_vec()).or_default().extend(others.map(|target| target[..1].to_vec()));
    }
    assert_eq!(on_circles(&modules), [""; 0]);
}
