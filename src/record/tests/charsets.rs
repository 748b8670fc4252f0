//! Bytes in any charset give the same game.

use encoding_rs::{BIG5, EUC_KR, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::*;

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
            assert_eq!((position(&record).as_str(), record.game().size().lines()), ("aa bb B", 9), "{text}");
            assert!(
                charset != encoding.name() || record.tree().player(Color::Black).as_deref() == Some(name)
            );
        }
    }
}

#[test]
fn an_escape_character_in_a_comment_changes_no_charset() {
    let in_utf8 = load("(;SZ[9]PB[Zoë]C[\x1b$B];B[aa];W[bb]C[\x1b(B])");
    assert_eq!((in_utf8.game().events().len(), in_utf8.tree().player(Color::Black)), (2, Some("Zoë".into())));

    let in_utf16: Vec<u8> =
        "\u{feff}(;SZ[9]C[\x1b$B];B[aa];W[bb]C[\x1b(B])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(write(&load(in_utf16))).game().events(), in_utf8.game().events());
}

#[test]
fn unicode_files_load_with_or_without_a_mark() {
    for text in ["\u{feff}(;PB[碁];B[aa])", "(;PB[碁];B[aa])"] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(load(bytes).tree().fact("PB").as_deref(), Some("碁"));
        }
    }
    assert_eq!(position(&load(b"(;CA[UTF-8]PB[\xe7\xa2\x81\xe7\xa2];B[aa])")), "aa  W");
}

#[test]
fn one_damaged_byte_changes_no_other_text() {
    let charsets = [
        (UTF_8, "邬光亚", "全国围棋甲级联赛第一轮"),
        (GBK, "邬光亚", "全国围棋甲级联赛第一轮"),
        (SHIFT_JIS, "本因坊秀策", "御城碁の第一局、黒が中押しで勝ちました"),
        (EUC_KR, "이창호", "한국바둑리그 결승 첫번째 대국입니다"),
    ];
    for (charset, name, event) in charsets {
        for label in ["", charset.name()] {
            let start = format!("(;CA[{label}]PB[{name}]EV[{event}]PW[{name}");
            let start = charset.encode(&start).0;
            let damages = [&start[..start.len() - 1], &[&start, &b"\xff"[..]].concat()];
            for damaged in damages {
                let record = load([damaged, b" ];B[aa];W[bb])"].concat());
                assert_eq!(record.tree().player(Color::Black).as_deref(), Some(name), "{}", charset.name());
                assert_eq!(position(&record), "aa bb B");
            }
        }
    }
}
