//! What was released keeps working. The files in `released` were written by that release, and
//! nothing here may be changed to suit a later one.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hoshi::{Config, Engine, Evaluator, Kernel, KoRule, Level, Rules, Skill, StartError, gtp};

use crate::driver::{Hoshi, command};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/gtp-tests/released");
const NETWORK: &str = "src/network/built_in.bin.gz";

#[test]
fn every_released_command_is_known() {
    let mut hoshi = Hoshi::start("");
    for name in include_str!("released/commands.txt").lines() {
        assert_eq!(hoshi.ask(&format!("known_command {name}")), "true", "{name}");
    }
}

#[test]
fn every_released_flag_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let flags = format!(
        "-v --verbose --level Easy --skill 3 --time 0.5 --visits 9 --resign-threshold 0 --ponder --capture-dead \
         --evaluator network --weights {NETWORK} --kernel portable --threads 2 --memory 9 --seed 4 --lag 0.2 \
         --gtp-name N --gtp-version V --ko positional --autosave {}",
        folder.path().join("game.sgf").display()
    );
    assert_eq!(Hoshi::start(&flags).ask("hoshi-skill"), "3");
    let names = [
        ("japanese territory korean", "japanese"),
        ("chinese area chinese-kgs chinese_ogs", "chinese"),
        ("aga bga french", "aga"),
        ("tromp-taylor tromp_taylor", "tromp-taylor"),
        ("new-zealand new_zealand NZ", "new-zealand"),
    ];
    for (name, meant) in
        names.iter().flat_map(|(names, meant)| names.split(' ').map(move |name| (name, meant)))
    {
        let settings = Hoshi::start(&format!("--rules {name}")).ask("hoshi-settings");
        assert!(settings.contains(&format!("] rules {meant}\n")), "{name}");
    }
    for flags in ["-h", "--help", "-V", "--version", "bench --evaluator playouts --sizes 3,4 --seconds 0"] {
        assert!(command(flags).output().unwrap().status.success(), "{flags}");
    }
    let labels =
        command(&format!("label --weights {NETWORK} --size 5 --positions 3")).output().unwrap().stdout;
    let record = 25 * (4 + 2 + 1) + (19 + 6) * 4 + 2;
    assert!(labels.len() >= 3 * record && labels.len().is_multiple_of(record));
}

#[test]
fn every_kind_of_saved_game_opens_whole_and_is_known_as_our_own() {
    let after_version = |text: &str| text.split_once('\n').unwrap().1.trim_end().to_owned();
    for (name, white) in [("counted.sgf", 10), ("handicap.sgf", 1), ("edited.sgf", 1), ("autosaved.sgf", 1)] {
        let saved = fs::read_to_string(Path::new(RELEASED).join(name)).unwrap();
        let folder = tempfile::tempdir().unwrap();
        for (options, opening) in [("", "loadsgf game.sgf"), ("--autosave game.sgf", "name")] {
            fs::write(folder.path().join("game.sgf"), &saved).unwrap();
            let mut hoshi = Hoshi::spawn(command(options).current_dir(&folder));
            assert_eq!(after_version(&hoshi.ask(&format!("{opening};printsgf"))), after_version(&saved));
            assert_eq!(hoshi.ask("list_stones w").split(' ').count(), white, "{name}");
            hoshi.ask("undo;printsgf game.sgf");
            assert_eq!(
                (hoshi.log().as_str(), fs::read_dir(&folder).unwrap().count()),
                ("GTP ready\n", 1),
                "{name}"
            );
        }
    }
}

#[cfg(feature = "web")]
#[test]
fn every_released_request_gets_the_released_fields() {
    use serde_json::{Value, json};

    /// Later releases may add fields.
    fn holds(answer: &Value, released: &Value) -> bool {
        released.as_object().map_or(answer == released, |fields| {
            fields
                .iter()
                .all(|(key, value)| answer.get(key).is_some_and(|own| key == "sgf" || holds(own, value)))
        })
    }
    let server = crate::server::Server::start();
    let post = |path: &str, body: &str| -> Value {
        serde_json::from_str(server.post(path, "", body).split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    let released: Value = serde_json::from_str(include_str!("released/view.json")).unwrap();
    let finished = released["sgf"].as_str().unwrap();
    assert!(holds(&post("/api/import", finished), &released));

    let cases = [
        (json!({"type": "show"}), "/scoring", released["scoring"].clone()),
        (json!({"type": "new", "size": 9, "handicap": 2, "komi": 1, "rules": "aga"}), "/handicap", json!(2)),
        (json!({"type": "play", "point": 1}), "/stones/1", json!("Black")),
        (json!({"type": "pass"}), "/moves", json!([2, 1])),
        (json!({"type": "undo", "player": "Black"}), "/moves", json!([0, 0])),
        (json!({"type": "resign", "player": "White"}), "/resigned", json!("White")),
        (json!({"type": "toggle", "point": 0}), "/scoring/dead", json!([])),
        (json!({"type": "rules", "rules": "chinese"}), "/scoring/tables/0/result", json!("W+1.5")),
        (json!({"type": "think", "level": "easy"}), "/lastMove/player", json!("Black")),
        (json!({"type": "hint"}), "/moves", json!([1, 1])),
        (json!({"type": "estimate"}), "/moves", json!([1, 1])),
    ];
    for (action, field, expected) in cases {
        let answer = post("/api/step", &json!({"sgf": finished, "dead": [0], "action": action}).to_string());
        assert!(answer.pointer(field).is_some_and(|own| holds(own, &expected)), "{action}: {answer}");
        assert_eq!(answer["estimate"]["winRate"].is_f64(), action["type"] == "estimate");
    }
}

/// With the steps that the changelog gives for `Config`.
#[test]
fn every_released_item_of_the_library_is_there() -> Result<(), Box<dyn Error>> {
    fn parse<T: std::str::FromStr<Err = String>>(name: &str) -> T {
        name.parse().unwrap()
    }
    let rules = [Rules::Japanese, Rules::Chinese, Rules::Aga, Rules::TrompTaylor, Rules::NewZealand];
    assert_eq!(
        rules.map(|rules| rules.to_string()),
        ["japanese", "chinese", "aga", "tromp-taylor", "new-zealand"]
    );
    assert_eq!(rules.map(|rules| parse::<Rules>(&rules.to_string())), rules);
    let levels = [Level::Beginner, Level::Easy, Level::Medium, Level::Strong];
    assert_eq!(levels.map(|level| parse::<Level>(&level.to_string())), levels);
    assert_eq!(
        ["situational", "positional", "simple"].map(parse::<KoRule>),
        [KoRule::default(), KoRule::Positional, KoRule::Simple]
    );
    assert_eq!(["network", "playouts"].map(parse::<Evaluator>), [Evaluator::default(), Evaluator::Playouts]);
    assert_eq!(Skill::new(7), Some(parse("7")));
    assert_eq!(parse::<Kernel>(&Kernel::default().to_string()), Kernel::default());

    let mut config = Config::default();
    config.rules = Rules::Aga.into();
    config.ko = Some(KoRule::Simple);
    config.level = Some(Level::Easy);
    config.skill = None;
    config.time = Some(Duration::from_secs(9));
    config.visits = Some(5u64);
    config.lag = Duration::ZERO;
    config.resign_threshold = Some(0f32);
    config.capture_dead = false;
    config.ponder = false;
    config.evaluator = Evaluator::Network;
    config.weights = Some(NETWORK.into());
    config.kernel = Kernel::default();
    config.threads = 1usize;
    config.memory_mb = 8usize;
    config.seed = Some(1u64);
    config.autosave = None::<PathBuf>;
    let mut identity = gtp::Identity::default();
    identity.name = "N".to_owned();
    identity.version = "V".to_owned();
    let (engine, mut output): (Result<Engine, StartError>, _) = (Engine::new(config.clone()), Vec::new());
    gtp::run(engine?, identity, &b"name\nkata-get-rules\n"[..], &mut output)?;
    assert!(str::from_utf8(&output)?.contains(r#""ko":"SIMPLE""#) && output.starts_with(b"= N\n\n"));
    Ok(())
}
