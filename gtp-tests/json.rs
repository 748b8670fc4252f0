//! `hoshi analysis`: KataGo's JSON protocol.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::driver::{Hoshi, command};

/// A game on 7x7 after C3 and E5, with some fields added or replaced.
fn query(id: &str, fields: Value) -> Value {
    let mut query = json!({
        "id": id, "rules": "chinese", "komi": 7.5, "boardXSize": 7, "boardYSize": 7, "maxVisits": 20,
        "moves": [["B", "C3"], ["W", "E5"]],
    });
    query.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    query
}

/// All replies, once stdin has closed and the process has ended well.
fn replies_to(options: &str, input: &[u8]) -> Vec<Value> {
    let mut child = command(&format!("analysis {options}")).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stderr, b"Started, ready to begin handling requests\n");
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn replies(options: &str, queries: &[Value]) -> Vec<Value> {
    replies_to(options, queries.iter().map(|query| format!("{query}\n")).collect::<String>().as_bytes())
}

fn numbers(array: &Value) -> Vec<f64> {
    array.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

fn next(hoshi: &mut Hoshi, is_wanted: impl Fn(&Value) -> bool) -> Value {
    std::iter::repeat_with(|| serde_json::from_str(&hoshi.line()).unwrap()).find(is_wanted).unwrap()
}

#[test]
fn turns_are_answered_by_priority_with_their_visits() {
    let all = query("a", json!({ "analyzeTurns": [0, 1, 2], "priorities": [0, 9, 4] }));
    let answers = replies("-analysis-threads 1", &[all]);
    assert_eq!(answers.iter().map(|reply| reply["turnNumber"].clone()).collect::<Vec<_>>(), [1, 2, 0]);
    let mut mirrored = 0;
    for (reply, mover) in answers.iter().zip(["W", "B", "B"]) {
        assert_eq!((&reply["id"], &reply["isDuringSearch"]), (&json!("a"), &json!(false)));
        assert_eq!(
            (&reply["rootInfo"]["visits"], &reply["rootInfo"]["currentPlayer"]),
            (&json!(20), &json!(mover))
        );
        // These positions are symmetric, and a mirror image repeats the visits of its original.
        let (images, searched): (Vec<_>, Vec<_>) =
            reply["moveInfos"].as_array().unwrap().iter().partition(|mv| mv["isSymmetryOf"].is_string());
        assert_eq!(searched.iter().map(|mv| mv["visits"].as_u64().unwrap()).sum::<u64>(), 19);
        let has_original = |image: &&Value| {
            searched.iter().any(|mv| mv["move"] == image["isSymmetryOf"] && mv["visits"] == image["visits"])
        };
        assert!(images.iter().all(has_original));
        mirrored += images.len();
    }
    assert!(mirrored > 0);
}

#[test]
fn one_thread_and_a_seed_repeat_exactly() {
    let run = || replies("", &[query("a", json!({ "maxVisits": 3, "analyzeTurns": [0, 1, 2] }))]);
    assert!((0..3).all(|_| run() == run()));
}

#[test]
fn maps_and_the_policy_are_laid_out_from_the_top_left_for_the_viewer() {
    let wall = |color: &str, column: &str| {
        (1..=7).map(|row| json!([color, format!("{column}{row}")])).collect::<Vec<_>>()
    };
    let ask = |viewer: &str| {
        let fields = json!({
            "initialStones": ([wall("B", "E"), wall("W", "F")].concat()), "moves": [["B", "(1,0)"]], "includeOwnership": true,
            "includeOwnershipStdev": true, "includeMovesOwnership": true, "includeMovesOwnershipStdev": true, "includePolicy": true,
            "includePVVisits": true, "includeNoResultValue": true, "overrideSettings": { "reportAnalysisWinratesAs": viewer },
        });
        replies("", &[query("a", fields)]).remove(0)
    };
    let black = ask("BLACK");
    let mover = ask("SIDETOMOVE");
    let policy = numbers(&black["policy"]);
    let best = &black["moveInfos"][0];
    assert_eq!((policy.len(), policy[1], policy[4]), (50, -1.0, -1.0));
    assert!((policy.iter().filter(|&&odds| odds >= 0.0).sum::<f64>() - 1.0).abs() < 1e-4);
    assert!(
        black["rootInfo"]["scoreLead"].as_f64() > Some(5.0)
            && black["rootInfo"]["winrate"].as_f64() > Some(0.8)
    );
    assert_eq!(
        mover["rootInfo"]["scoreLead"].as_f64().map(|lead| -lead),
        black["rootInfo"]["scoreLead"].as_f64()
    );
    assert!(numbers(&black["ownership"])[0] > 0.7 && numbers(&mover["ownership"])[0] < -0.7);
    assert!(numbers(&best["ownership"])[0] > 0.7 && best["ownership"] != black["ownership"]);
    assert!(numbers(&black["ownershipStdev"]).iter().any(|&deviation| deviation > 0.0));
    assert_eq!((numbers(&best["ownershipStdev"]).len(), &best["pvVisits"][0]), (49, &best["visits"]));
    assert!(best["noResultValue"].is_f64());
}

#[test]
fn restrictions_hashes_and_a_colour_moving_twice() {
    let only =
        |field: &str, moves: Value| json!({ field: [{ "player": "B", "moves": moves, "untilDepth": 1 }] });
    let best = |fields: Value| replies("", &[query("a", fields)])[0]["moveInfos"][0]["move"].clone();
    assert_eq!(best(only("allowMoves", json!(["A1"]))), "A1");
    assert_ne!(best(only("avoidMoves", json!([best(json!({}))]))), best(json!({})));
    let hash = |moves: Value| {
        replies("", &[query("a", json!({ "moves": moves }))])[0]["rootInfo"]["symHash"].clone()
    };
    assert_eq!(hash(json!([["B", "B3"], ["B", "C3"]])), hash(json!([["B", "E6"], ["B", "E5"]])));
    assert_ne!(hash(json!([["B", "B3"]])), hash(json!([["B", "C3"]])));
}

#[test]
fn a_bad_line_gets_an_error_with_its_field_and_ends_nothing() {
    let faults = [
        (json!({ "boardXSize": 29, "boardYSize": 29 }), "boardXSize", "2 to 25"),
        (json!({ "boardYSize": 26 }), "boardYSize", "2 to 25"),
        (json!({ "moves": [["B", "C3"], ["W", "C3"]] }), "moves", "Illegal move 1: C3"),
        (json!({ "moves": [["B", "A2"], ["B", "B1"], ["W", "A1"]] }), "moves", "Illegal move 2: A1"),
        (json!({ "moves": [["B", "H3"]] }), "moves", "location: H3"),
        (json!({ "moves": 5 }), "moves", "pairs"),
        (json!({ "rules": "house" }), "rules", "parse rules"),
        (json!({ "komi": 7.25 }), "komi", "half-integer"),
        (json!({ "analyzeTurns": [3] }), "analyzeTurns", "Invalid turn number: 3"),
        (json!({ "priorities": [1] }), "priorities", "analyzeTurns"),
        (json!({ "maxVisits": 0 }), "maxVisits", "from 1"),
        (json!({ "overrideSettings": { "maxTime": "soon" } }), "overrideSettings", "maxTime"),
        (json!({ "avoidMoves": [{ "player": "B" }] }), "avoidMoves", "untilDepth"),
        (json!({ "action": "terminate" }), "terminateId", "string"),
    ];
    let lines: String = faults.iter().map(|fault| format!("{}\r\n", query("bad", fault.0.clone()))).collect();
    let input = format!(
        "\u{feff}{lines}\n[1]\n{{}}\nnonsense\n{}\n{}\n{}",
        "x".repeat(5 << 20),
        query(&"x".repeat(1001), json!({})),
        query("good", json!({}))
    );
    let answers = replies_to("", input.as_bytes());
    for (reply, (_, field, cause)) in answers.iter().zip(&faults) {
        assert!(
            reply["id"] == "bad"
                && reply["field"] == *field
                && reply["error"].as_str().unwrap().contains(cause),
            "{reply}"
        );
    }
    let rest: Vec<_> = answers[faults.len()..]
        .iter()
        .map(|reply| (reply["error"].is_string(), reply["id"].as_str()))
        .collect();
    assert_eq!(rest, [&[(true, None); 5][..], &[(false, Some("good"))]].concat());
}

#[test]
fn what_is_not_followed_gets_a_warning_and_then_an_answer() {
    for (fields, field) in [
        (json!({ "overrideSettings": { "playoutDoublingAdvantage": 1 } }), "overrideSettings"),
        (json!({ "overrideSettings": { "humanSLProfile": "rank_5k" } }), "overrideSettings"),
        (json!({ "includeOwnershp": true }), "includeOwnershp"),
    ] {
        let answers = replies("", &[query("a", fields)]);
        assert!(answers[0]["warning"].is_string() && answers[0]["field"] == field, "{}", answers[0]);
        assert_eq!((answers.len(), &answers[1]["rootInfo"]["visits"]), (2, &json!(20)));
    }
}

/// As Ogatak starts and moves on, and as KaTrain ponders.
#[test]
fn an_endless_search_reports_lets_others_by_and_can_be_terminated() {
    let mut hoshi = Hoshi::start("analysis -quit-without-waiting -override-config numAnalysisThreads=2");
    hoshi.write(r#"{"id":"v","action":"query_version"}"#);
    assert_eq!(next(&mut hoshi, |_| true)["version"].as_str().unwrap().split('.').count(), 3);
    let endless = json!({ "maxVisits": 1_000_000_000, "reportDuringSearchEvery": 0.05, "firstReportDuringSearchAfter": 0.01 });
    hoshi.write(&query("ponder", endless.clone()).to_string());
    let interim = next(&mut hoshi, |_| true);
    assert!(interim["isDuringSearch"] == true && interim["rootInfo"].get("thisHash").is_none());
    hoshi.write(&query("quick", json!({})).to_string());
    assert_eq!(next(&mut hoshi, |reply| reply["isDuringSearch"] == false)["id"], "quick");

    hoshi.write(&query("second", endless).to_string());
    next(&mut hoshi, |reply| reply["id"] == "second");
    hoshi.write(&query("waiting", json!({ "analyzeTurns": [0, 1] })).to_string());
    hoshi.write(r#"{"id":"t","action":"terminate","terminateId":"waiting","turnNumbers":[1]}"#);
    let unsearched = json!({ "id": "waiting", "isDuringSearch": false, "noResults": true, "turnNumber": 1 });
    assert_eq!(next(&mut hoshi, |reply| reply["id"] == "waiting"), unsearched);
    assert_eq!(next(&mut hoshi, |reply| reply["id"] == "t")["terminateId"], "waiting");
    hoshi.write(r#"{"id":"t","action":"terminate","terminateId":"ponder"}"#);
    let last = next(&mut hoshi, |reply| reply["isDuringSearch"] == false);
    assert!(last["id"] == "ponder" && last["rootInfo"]["visits"].as_u64() > Some(1));
    assert_eq!(next(&mut hoshi, |reply| reply["isDuringSearch"] == false)["turnNumber"], 0);
    drop(hoshi.child.stdin.take());
    assert_eq!(next(&mut hoshi, |reply| reply["isDuringSearch"] == false)["id"], "second");
    assert!(hoshi.child.wait().unwrap().success());
}

#[test]
fn a_client_that_goes_away_ends_the_work() {
    let mut child = command("analysis").spawn().unwrap();
    drop(child.stdout.take());
    let long = json!({ "moves": vec![["B", "pass"]; 3000], "analyzeTurns": (0..3000).collect::<Vec<_>>() });
    writeln!(child.stdin.take().unwrap(), "{}", query("a", long)).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_config_file_is_followed_as_people_save_it() {
    let folder = tempdir().unwrap();
    let config = folder.path().join("analysis.cfg");
    fs::write(folder.path().join("more.cfg"), "MAXPLAYOUTS = 7").unwrap();
    let text =
        "\u{feff}# For a GPU\r\nnnMaxBatchSize = 96\r\nanalysisPVLen=\"1\" # short\r\n@include more.cfg\r\n";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        fs::write(&config, bytes).unwrap();
        let models = json!({ "id": "m", "action": "query_models" });
        let answers = replies(
            &format!("-config {} -model built-in", config.display()),
            &[models, query("a", json!({}))],
        );
        assert_eq!(
            (&answers[0]["models"][0]["version"], &answers[1]["rootInfo"]["visits"]),
            (&json!(8), &json!(7))
        );
        assert_eq!(answers[1]["moveInfos"][0]["pv"].as_array().unwrap().len(), 2);
    }
    for (text, cause) in
        [("\nmaxVisits = many", "line 2: maxVisits must be"), ("@include analysis.cfg", "includes")]
    {
        fs::write(&config, text).unwrap();
        let output = command(&format!("analysis -config {}", config.display())).output().unwrap();
        assert!(!output.status.success() && String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}

#[test]
fn with_every_move_forbidden_there_is_none_and_the_lead_is_the_positions_own() {
    let only = |moves| json!({ "allowMoves": [{ "player": "B", "moves": moves, "untilDepth": 1 }] });
    let lead = |reply: &Value| reply["rootInfo"]["scoreLead"].as_f64().unwrap();
    let queries = [
        query("none", only(["C3"])),
        query("free", json!({ "maxVisits": 1 })),
        query("pass", only(["pass"])),
    ];
    let [none, free, pass] = &replies("-analysis-threads 1", &queries)[..] else { panic!() };
    assert_eq!((&none["moveInfos"], &pass["moveInfos"][0]["move"]), (&json!([]), &json!("pass")));
    assert!((lead(none) - lead(free)).abs() < 2.0 && lead(none) > lead(pass) + 4.0, "{none} {free} {pass}");
}

#[test]
fn komi_may_be_inside_the_rules() {
    let lead = |rules: Value, komi: Option<f64>| {
        let mut query = query("a", json!({ "rules": rules, "komi": komi }));
        query.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        replies("", &[query])[0]["rootInfo"]["scoreLead"].clone()
    };
    let inside = json!({ "scoring": "AREA", "komi": 0.5 });
    assert_eq!(lead(inside.clone(), None), lead(json!({ "scoring": "AREA" }), Some(0.5)));
    assert_eq!(lead(inside, Some(7.5)), lead(json!({ "scoring": "AREA" }), Some(7.5)));
}

#[test]
fn initial_stones_without_a_liberty_are_taken_prisoner() {
    let root = |stones: &[[&str; 2]], komi: f64| {
        let fields = json!({ "initialStones": stones, "moves": [], "initialPlayer": "W", "rules": "japanese", "komi": komi });
        replies("", &[query("a", fields)])[0]["rootInfo"].clone()
    };
    let stones = [["B", "A1"], ["W", "A2"], ["W", "B2"], ["W", "C1"], ["B", "B1"]];
    assert_eq!(root(&stones, 6.5), root(&stones[1..4], 8.5));
    assert_ne!(root(&stones[..4], 6.5)["symHash"], root(&stones[1..4], 6.5)["symHash"]);
}

#[test]
fn it_takes_what_katago_takes() {
    let passes: Vec<Value> = (0..10_000).map(|turn| json!([(["B", "W"][turn % 2]), "pss"])).collect();
    let replies = replies(
        "-model src/network/built_in.bin.gz",
        &[
            query("no time", json!({ "overrideSettings": { "maxTime": 0 } })),
            query("whole", json!({ "analyzeTurns": [1.0], "boardYSize": 9.0, "includeOwnership": true })),
            query("long", json!({ "moves": passes, "maxVisits": 1 })),
            json!({ "id": "models", "action": "query_models" }),
        ],
    );
    let reply = |id: &str| replies.iter().find(|reply| reply["id"] == id).unwrap();
    assert_eq!(reply("no time")["moveInfos"][0]["visits"], 1);
    assert_eq!((&reply("whole")["turnNumber"], numbers(&reply("whole")["ownership"]).len()), (&json!(1), 63));
    assert_eq!(reply("long")["turnNumber"], 10_000);
    assert_eq!(reply("models")["models"][0]["name"], "src/network/built_in.bin.gz");
}

#[test]
fn a_time_beyond_the_limit_does_not_bring_back_the_usual_visits() {
    let mut endless =
        query("a", json!({ "overrideSettings": { "maxTime": 100_000 }, "reportDuringSearchEvery": 0.01 }));
    endless.as_object_mut().unwrap().remove("maxVisits");
    let mut hoshi = Hoshi::spawn(
        crate::driver::piped(std::process::Command::new(env!("CARGO_BIN_EXE_hoshi"))).arg("analysis"),
    );
    hoshi.write(&endless.to_string());
    let mut reports = std::iter::repeat_with(|| serde_json::from_str::<Value>(&hoshi.line()).unwrap());
    let last =
        reports.find(|it| it["isDuringSearch"] == false || it["rootInfo"]["visits"].as_u64() > Some(600));
    assert_eq!(last.unwrap()["isDuringSearch"], true);
}
