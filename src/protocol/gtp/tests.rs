//! The protocol, tested without a process. `gtp-tests` has the tests that need one.

use std::collections::BTreeSet;
use std::io::Cursor;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::commands::COMMANDS;
use super::*;
use crate::analyzer::Evaluator;
use crate::config::Config;

fn converse_with(config: Config, script: impl Into<Vec<u8>>) -> String {
    let engine =
        Engine::new(Config { visits: Some(8), threads: 1, memory_mb: 4, seed: Some(1), ..config }).unwrap();
    let mut output = Vec::new();
    run(engine, Identity::default(), Cursor::new(script.into()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn converse(script: impl Into<Vec<u8>>) -> String {
    converse_with(Config::default(), script)
}

#[test]
fn a_human_style_network_plays_a_rank_in_its_own_way() {
    let file = tempfile::NamedTempFile::with_suffix(".bin").unwrap();
    std::fs::write(&file, crate::network::Generator::human_style()).unwrap();
    let game = |human_style| {
        let config = Config { weights: Some(file.path().into()), human_style, ..Config::default() };
        converse_with(config, format!("hoshi-level 25k\nboardsize 9\n{}", "genmove b\ngenmove w\n".repeat(5)))
    };
    let imitated = game(true);
    assert!(imitated != game(false) && !imitated.contains(['?', 'p']), "{imitated}");
}

#[test]
fn lines_are_cleaned_and_ids_come_back() {
    let script = b"\xef\xbb\xbf1 name\r\n\n  # a comment \xff\n\t22\tknown_command \x07 play # why\nNAME\n7\nplay B d4\nname";
    assert_eq!(
        converse(script),
        "=1 Hoshi\n\n=22 true\n\n? unknown command\n\n?7 unknown command\n\n= \n\n= Hoshi\n\n"
    );
    assert_eq!(converse("3 quit\nname\n"), "=3 \n\n");
}

#[test]
fn a_script_saved_on_windows_runs_like_a_clean_one() {
    // In UTF-16, one byte of this character is a line feed.
    let clean = "1 boardsize 5 # 上辺\n\nplay b c3\nloadsgf 棋譜.sgf\nlist_stones b\n";
    let saved = format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let expected = converse(clean);
    assert!(expected.contains("棋譜.sgf") && expected.ends_with("= C3\n\n"));
    for script in [saved.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(converse(script), expected);
    }
}

#[test]
fn the_longest_game_is_played_and_taken_back() {
    let moves = "play b c3\n".to_owned() + &"play w pass\n".repeat(10_000);
    let output = converse(moves + &"undo\n".repeat(9_999) + "list_stones b\nundo\nundo\n");
    let failures: Vec<&str> = output.lines().filter(|line| line.starts_with('?')).collect();
    assert!(failures.len() == 2 && failures[0].contains("10000"), "{failures:?}");
    assert!(output.ends_with("= C3\n\n= \n\n? cannot undo\n\n"));
}

#[test]
fn random_bytes_never_break_the_framing() {
    let pieces: [&[u8]; 12] =
        [b"\n", b"\n", b"\r", b" ", b"\t", b"#", b"\0", b"\xff", b"12", b"name", b"play b ", b"c3"];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut script = Vec::new();
    for _ in 0..20_000 {
        script.extend(*pieces.choose(&mut rng).unwrap());
        script.extend(rng.random_bool(0.1).then(|| rng.random::<u8>()));
    }
    let output = converse([&script, &b"\n7 name\n"[..]].concat());
    assert!(output.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])));
    assert!(output.ends_with("\n\n=7 Hoshi\n\n"));
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let long_line = format!("play b {}", "x".repeat(200_000));
    let cases: &[(&[u8], &str)] = &[
        (b"boardsize 26", "unacceptable size"),
        (b"boardsize 1", "unacceptable size"),
        (b"boardsize 99999999999999999999999", "unacceptable size"),
        (b"boardsize 9 26", "unacceptable size"),
        (b"boardsize nine", "invalid size"),
        (b"play b i3", "invalid vertex"),
        (b"play b f1", "off the 5x5 board"),
        (b"play b a0", "off the 5x5 board"),
        (b"play b resign", "invalid vertex"),
        ("play b é1".as_bytes(), "invalid vertex"),
        (b"play red a1", "invalid color"),
        (b"play b", "missing argument: vertex"),
        (b"play b e5 e4", "extra argument"),
        (b"clear_board now", "extra argument"),
        (b"play w b1", "illegal move: the point is occupied"),
        (b"play w a1", "illegal move: suicide"),
        (b"play w c2", "illegal move: the ko"),
        (b"gogui-play_sequence w e5 b e5", "occupied"),
        (b"komi nan", "invalid komi"),
        (b"komi \xff\xfe", "UTF-8"),
        (b"fixed_handicap 2", "board not empty"),
        (b"gg-undo 99", "cannot undo"),
        (b"time_settings -1 0 0", "negative"),
        (b"kgs-time_settings sundial 5", "invalid time system"),
        (b"kgs-rules ing", "invalid rules"),
        (b"kata-set-rules nonsense score area", "invalid rules"),
        (br#"kata-set-rules {"scoring":"AREA","ko":"BANANA"}"#, "for ko"),
        (b"kata-set-rule scoring STONES", "AREA, TERRITORY"),
        (b"kata-set-param maxVisits 0", "invalid value"),
        (b"kata-set-param playoutDoublingAdvantage 1", "the built-in network does not know"),
        (b"kata-get-param cpuct", "invalid parameter"),
        (b"set_position b a1 w a1", "A1 is named twice"),
        (b"set_position b a1 w a2 w b1", "no liberty"),
        (b"hoshi-level hard", "expected beginner"),
        (b"hoshi-skill 11", "1 to 10"),
        (b"hoshi-settings threads 0", "from 1 to 256"),
        (b"hoshi-toggle_dead e5", "no stone"),
        (b"final_status_list asleep", "invalid status"),
        (b"lz-analyze b avoid b z9 1", "invalid vertex"),
        (b"kata-raw-nn 8", "invalid symmetry"),
        (b"loadsgf no such file.sgf", "cannot load file: no such file.sgf"),
        (b"loadsgf .", "not a regular file"),
        (b"printsgf no/such/folder/game.sgf", "cannot write file"),
        (long_line.as_bytes(), "too long"),
    ];
    let start =
        b"boardsize 5\ngogui-play_sequence b b1 b a2 b b2 b c1 b c3 w d1 w d3 w e2 w c2 b d2\nprintsgf\n";
    for (command, cause) in cases {
        let output = converse([start, *command, b"\nprintsgf\n"].concat());
        let replies: Vec<&str> = output.split_terminator("\n\n").collect();
        assert!(replies[3].starts_with("? ") && replies[3].contains(cause), "{cause}: {}", replies[3]);
        assert_eq!(replies[2], replies[4]);
    }
}

#[test]
fn handicaps_and_repetitions_are_refused_in_their_own_words() {
    let script = "fixed_handicap 1\nfixed_handicap 10\nplace_free_handicap 361\nset_free_handicap a1 a1\nset_free_handicap a1 pass\n";
    assert_eq!(
        converse(script),
        "? invalid number of stones\n\n".repeat(3) + &"? bad vertex list\n\n".repeat(2)
    );
    let late_retake = "gogui-play_sequence b b1 b a2 w a1\ngogui-play_sequence b a2 w a1 w b2 w c1 b b1 w pass b pass\nplay w a1\n";
    assert!(converse(late_retake).ends_with("? illegal move: repetition of an earlier position\n\n"));
}

#[test]
fn commands_are_unique_and_documented() {
    assert_eq!(COMMANDS.iter().map(|command| command.name).collect::<BTreeSet<_>>().len(), COMMANDS.len());
    let manual = include_str!("../../../docs/commands.md");
    for command in COMMANDS {
        assert!(
            manual.contains(&format!("`{}`", format!("{} {}", command.name, command.args).trim())),
            "{}",
            command.name
        );
    }
}

#[test]
fn random_commands_each_get_one_whole_reply() {
    let words = "b w b w a1 b2 c3 b1 c2 a2 d4 pass 0 1 2 3 5 -1 7.5 1e308 4294967295 dead seki all true interval avoid allow \
                 ownership minmoves a1:c3 chinese tromp-taylor nz easy beginner level skill byoyomi fischer fischer-capped é \" #";
    let words: Vec<&str> = words.split(' ').collect();
    let commands: Vec<_> = COMMANDS
        .iter()
        .filter(|c| !["quit", "printsgf", "hoshi-level", "hoshi-settings"].contains(&c.name))
        .collect();
    for seed in 0..8 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut script = format!("0 boardsize {}\n", 2 + seed);
        for id in 1..1500 {
            let name = if rng.random_bool(0.2) {
                ["play", "genmove"].choose(&mut rng).unwrap()
            } else {
                commands.choose(&mut rng).unwrap().name
            };
            let args: Vec<&str> = (0..rng.random_range(0..5))
                .map(|_| *words[..rng.random_range(4..=words.len())].choose(&mut rng).unwrap())
                .collect();
            script += &format!("{id} {name} {}\n", args.join(" "));
        }
        let evaluator = [Evaluator::Network, Evaluator::Playouts][seed as usize % 2];
        let output = converse_with(Config { evaluator, ..Config::default() }, script);
        let ids = output
            .split_terminator("\n\n")
            .map(|reply| reply[1..].split([' ', '\n']).next().unwrap().parse::<usize>().unwrap());
        assert!(ids.eq(0..1500), "seed {seed}");
    }
}
