//! What `run` fuzzes. This is a module of the library, so that it reaches the parsers.

use std::io::{self, BufReader, Read};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use crate::config::Config;
use crate::engine::Engine;
use crate::go::{Color, Game, Size};
use crate::network::{Generator, Kernel, Network, Position, Symmetry};
use crate::protocol::katago::config::ConfigFiles;
use crate::protocol::{gtp, json};
use crate::record::{self, HouseRules};
use crate::web::host::Host;
use crate::web::request::Route;

/// It says whether it took the input.
type Target = fn(&[u8]) -> bool;

/// The formats of records share their reader, and differ in their seeds.
const TARGETS: [(&str, Target); 9] = [
    ("gtp", commands),
    ("sgf", game_record),
    ("gib", game_record),
    ("ngf", game_record),
    ("ugf", game_record),
    ("json", queries),
    ("config", config_file),
    ("request", request),
    ("network", network),
];

fn config() -> Config {
    let time = Some(Duration::from_millis(2));
    Config { time, visits: Some(3), threads: 1, memory_mb: 1, seed: Some(1), ..Config::default() }
}

/// Every reply must be whole.
fn commands(script: &[u8]) -> bool {
    // A script may neither leave its folder nor ask for a long thought.
    if script.contains(&b'/') || script.windows(4).any(|word| word.eq_ignore_ascii_case(b"maxt")) {
        return false;
    }
    let mut engine = Engine::new(config()).unwrap();
    let mut output = Vec::new();
    engine.new_game(Size::new(3).unwrap());
    gtp::run(engine, gtp::Identity::default(), io::Cursor::new(script.to_vec()), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])), "{output}");
    output.split_terminator("\n\n").all(|reply| reply.starts_with('='))
}

/// What was read must be saved as the same game.
fn game_record(file: &[u8]) -> bool {
    let house = HouseRules::default();
    for tree in record::read(file).flatten() {
        let written = tree.to_string();
        assert!(record::read(written.as_bytes()).all(|again| again.is_ok()), "{written}");
    }
    let Ok(first) = house.open(file, None) else { return false };
    let saved = first.saved(|| None);
    let second = house.open(saved.as_bytes(), None).unwrap_or_else(|cause| panic!("{cause}: {saved}"));
    let [first, second] = [first.game(), second.game()];
    assert!(
        first.events() == second.events() && first.komi() == second.komi() && first.rules == second.rules,
        "{saved}"
    );
    true
}

/// The end of an input, which lets short searches finish before it ends the long ones.
struct Pause;

impl Read for Pause {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        thread::sleep(Duration::from_millis(5));
        Ok(0)
    }
}

/// Every line that comes back must be JSON.
fn queries(lines: &[u8]) -> bool {
    let options = json::Options {
        quits_without_waiting: true,
        time: config().time,
        visits: config().visits,
        ..json::Options::default()
    };
    let mut output = Vec::new();
    json::run(config().analyzer_settings(), &options, || {}, BufReader::new(lines.chain(Pause)), &mut output)
        .unwrap();
    let parse = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    str::from_utf8(&output).unwrap().lines().map(parse).filter(|reply| reply.get("error").is_some()).count()
        == 0
}

/// Both protocols read it.
fn config_file(text: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let config = ConfigFiles { paths: vec![file.path().into()], overrides: Vec::new() };
    let for_gtp = gtp::katago::StartUp::read(&config);
    let options = json::Options { config, ..json::Options::default() };
    json::run(self::config().analyzer_settings(), &options, || {}, io::empty(), io::sink()).is_ok()
        && for_gtp.is_ok()
}

/// The route's name, a space, and the body.
fn request(input: &[u8]) -> bool {
    let mut parts = input.splitn(2, |&byte| byte == b' ');
    let route = parts.next().and_then(|name| str::from_utf8(name).ok()?.parse::<Route>().ok());
    // That one would reach the internet.
    let route = route.filter(|route| !matches!(route, Route::Fetch));
    let job = route.zip(parts.next()).and_then(|(route, body)| route.parse(body.into()).ok());
    job.is_some_and(|job| job.answer(&Host::new(config()).unwrap(), || true).is_ok())
}

/// One that loads must also run.
fn network(file: &[u8]) -> bool {
    let Ok(network) = Network::read(file, Kernel::default(), 64 << 20) else { return false };
    let position = Position::new(&Game::new(Size::new(5).unwrap()), Color::Black);
    network.backend().evaluate(&position, Symmetry::from_bits(0));
    true
}

fn seeds(target: &str) -> Vec<Vec<u8>> {
    if target == "network" {
        let plain = [(8, false), (11, true), (16, true)]
            .map(|(version, is_binary)| Generator::file(version, is_binary));
        let others = [Generator::transformer(true), Generator::human_style()];
        return plain.into_iter().chain(others).collect();
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/fuzz/seeds").join(target);
    fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn every_target_takes_its_seeds() {
    for (name, target) in TARGETS {
        let seeds = seeds(name);
        assert!(!seeds.is_empty(), "{name}");
        for seed in &seeds {
            assert!(target(seed), "{name}: {:.300}", String::from_utf8_lossy(seed));
        }
    }
}

/// The target in `HOSHI_FUZZ`, whose seeds go into the folder `corpus`.
#[cfg(fuzzing)]
static CHOSEN: std::sync::LazyLock<Target> = std::sync::LazyLock::new(|| {
    let wanted = std::env::var("HOSHI_FUZZ").unwrap();
    let (_, target) = TARGETS.into_iter().find(|target| target.0 == wanted).expect("there is no such target");
    for (seed, n) in seeds(&wanted).iter().zip(0..) {
        fs::write(format!("../corpus/seed-{n}"), seed).unwrap();
    }
    target
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(init: { std::sync::LazyLock::force(&CHOSEN) }, |input: &[u8]| {
    CHOSEN(input);
});
