use encoding_rs::{BIG5, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1252};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::values::spell_point;
use super::*;
use crate::go::{Color, Rules};

fn load(bytes: impl AsRef<[u8]>) -> Record {
    read(bytes.as_ref(), None, Game::new).unwrap()
}

/// Black's stones, White's stones and the player to move.
fn position(record: &Record) -> String {
    let stones =
        |color| record.game.board().stones(color).iter().map(spell_point).collect::<Vec<_>>().join(",");
    format!("{} {} {}", stones(Color::Black), stones(Color::White), record.game.to_move().letter())
}

#[test]
fn records_as_people_have_them_load_and_survive_saving() {
    let cases = [
        ("(;SZ[9];B[aa]C[a \\] (;W[cc\\]) b];W[bb](;B[cc])(;B[dd]))", "aa,cc bb W"),
        ("(;SZ[9](;B[aa](;W[bb](;B[cc]))))(;B[ee])", "aa,cc bb W"),
        ("From: me (see below) (;)\n( ;GaMe[1]SiZe[9]CoPyright[x];Black[aa];White[bb]", "aa bb B"),
        ("(\nEV[no semicolon];B[aa])", "aa  W"),
        ("(;FF[3];B[tt];W[];B[ss])", "ss  W"),
        ("(;SZ[21];B[tt])", "tt  W"),
        ("(;AB[aa:bb]AW[cc]SZ[9:9]PL[2])", "aa,ba,ab,bb cc W"),
        ("(;SZ[9];B[aa];W[bb];AE[aa]AB[bb][cc];B[dd])", "bb,cc,dd  W"),
        ("(;SZ[9]HA[2];AB[cc][gg])", "cc,gg  W"),
        ("(;SZ[19]AB[dd]KM[];B[pd];W[pp])", "dd,pd pp B"),
        ("(;SZ[5];B[ab];B[ba];W[aa])", "ba,ab  B"),
        ("(;SZ[5]AB[ba][ab]AW[ca][bb];W[aa];B[ba])", "ba,ab ca,bb W"),
        ("(;sz[5];b[aa]w[bb])", "aa bb B"),
        ("(;)", "  B"),
    ];
    for (text, expected) in cases {
        let record = load(text);
        assert_eq!(position(&record), expected, "{text}");
        assert_eq!(load(write(&record)).game.events(), record.game.events(), "{text}");
    }
}

#[test]
fn a_second_byte_that_looks_like_a_bracket_is_not_one() {
    // Each name ends in the byte for `]` or `\`, or in a byte that could be taken for a lead byte.
    let names = [
        (SHIFT_JIS, "本因坊の評"),
        (SHIFT_JIS, "選手ソ"),
        (GBK, "棋手廬"),
        (BIG5, "棋士也"),
        (BIG5, "棋士許"),
        (WINDOWS_1252, "José"),
        (ISO_2022_JP, "碁歩"),
    ];
    for (encoding, name) in names {
        for charset in [encoding.name(), "UTF-8", ""] {
            let text = format!("(;PB[{name}]SZ[9]CA[{charset}];B[aa]C[{name}];W[bb])");
            let record = load(encoding.encode(&text).0);
            assert_eq!((position(&record).as_str(), record.game.size().lines()), ("aa bb B", 9), "{text}");
            assert!(charset != encoding.name() || record.info[0].1 == name);
        }
    }
}

#[test]
fn unicode_files_load_with_or_without_a_mark() {
    for text in ["\u{feff}(;PB[碁];B[aa])", "(;PB[碁];B[aa])"] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(load(bytes).info, [("PB", "碁".to_owned())]);
        }
    }
    assert_eq!(position(&load(b"(;CA[UTF-8]PB[\xe7\xa2\x81\xe7\xa2];B[aa])")), "aa  W");
}

#[test]
fn komi_handicap_and_rules_are_understood() {
    let komis = [
        ("375", 7.5),
        ("650", 6.5),
        ("3.75", 7.5),
        ("-3.5", -3.5),
        ("6,5", 6.5),
        ("100", 100.0),
        ("50]AP[foxwq", 0.5),
        ("?", 6.5),
    ];
    for (written, points) in komis {
        assert_eq!(load(format!("(;KM[{written}])")).game.komi().points(), points, "{written}");
    }
    assert_eq!(load("(;AP[Hoshi:0.1.0]KM[375])").game.komi().points(), 375.0);
    assert_eq!(load("(;HA[3];B[aa];B[bb];B[cc])").game.handicap(), 3);
    let rules = [
        ("JP", Rules::Japanese),
        ("Old Chinese", Rules::Chinese),
        ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1", Rules::Aga),
    ];
    for (written, rules) in rules {
        assert_eq!(load(format!("(;RU[{written}])")).game.rules, rules);
    }
}

#[test]
fn a_move_number_stops_before_that_move() {
    let before = |number| read(b"(;SZ[9]RE[B+R];B[aa];W[bb];W[cc];B[zz])", Some(number), Game::new).unwrap();
    assert_eq!(
        [1, 2, 3, 4].map(|number| position(&before(number))),
        ["  B", "aa  W", "aa bb W", "aa bb,cc B"]
    );
    assert_eq!(before(3).result, None);
}

#[test]
fn refusals_name_the_cause_and_the_move() {
    let too_long = format!("(;{})", ";B[]".repeat(10_001));
    let cases = [
        ("hello", "no SGF game record"),
        ("(;GM[11])", "another game than Go (GM[11])"),
        ("(;SZ[9:13])", "rectangular (9x13)"),
        ("(;SZ[52])", "size 52"),
        ("(;SZ[9];B[aa];W[jj])", "move 2 [jj] is off the board"),
        ("(;SZ[9];B[aa];W[bb];B[bb])", "move 3 cannot be played: the point is occupied"),
        ("(;SZ[9]AB[aa:zz])", "off the board"),
        ("(;B[aa];W[b", "cut short after move 1"),
        (&too_long, "move 10001"),
    ];
    for (text, cause) in cases {
        let message = read(text.as_bytes(), None, Game::new).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(read(&vec![b' '; MAX_BYTES + 1], None, Game::new).unwrap_err().to_string().contains("limit"));
}

#[test]
fn deep_nesting_needs_no_stack() {
    assert_eq!(position(&load(format!("(;SZ[9]{};B[aa]", "(;C[x]".repeat(300_000)))), "aa  W");
}

#[test]
fn written_text_is_escaped_and_has_no_empty_line() {
    let text = write(&load("(;SZ[9]KM[7]RU[aga]PB[a\\]b\\\\\n\nc]RE[W+Resign];B[aa];W[])"));
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        text,
        format!(
            "(;GM[1]FF[4]CA[UTF-8]AP[Hoshi:{version}]\nSZ[9]KM[7]RU[AGA]PB[a\\]b\\\\  c]RE[W+Resign]\n;B[aa];W[])"
        )
    );
    assert_eq!(load(text).game.resigned, Some(Color::Black));
}

#[test]
fn whatever_loads_from_random_text_is_saved_faithfully() {
    let pieces = [
        "(",
        "(;",
        ";",
        ")",
        "]",
        "[",
        "\\",
        "B[",
        "SZ[5]",
        "HA[2]",
        "KM[-32768]",
        "PL[W]",
        "AE[aa:cc]",
        "AB[ab:bb]",
        "PB[é\\",
    ];
    let (mut rng, mut loaded) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for _ in 0..3000 {
        let mut bytes = b"(;".to_vec();
        for _ in 0..rng.random_range(0..20) {
            match rng.random_range(0..8) {
                0 => bytes.push(rng.random()),
                1..4 => bytes.extend(pieces.choose(&mut rng).unwrap().bytes()),
                _ => bytes.extend([
                    b';',
                    *b"BW".choose(&mut rng).unwrap(),
                    b'[',
                    rng.random_range(b'a'..b'f'),
                    rng.random_range(b'a'..b'f'),
                    b']',
                ]),
            }
        }
        if let Ok(record) = read(&bytes, None, Game::new) {
            assert_eq!(write(&load(write(&record))), write(&record));
            loaded += 1;
        }
    }
    assert!(loaded > 1000);
}
