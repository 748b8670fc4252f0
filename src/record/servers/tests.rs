use encoding_rs::{EUC_KR, SHIFT_JIS};

use crate::go::Game;
use crate::record::{read, write};

const GIB: &str = include_str!("../../../scripts/fuzz/seeds/gib/game.gib");
const NGF: &str = include_str!("../../../scripts/fuzz/seeds/ngf/game.ngf");
const UGF: &str = include_str!("../../../scripts/fuzz/seeds/ugf/game.ugf");

/// The record as Hoshi saves it, without its first line.
fn converted(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let record = read(bytes.as_ref(), None, Game::new).map_err(|cause| cause.to_string())?;
    assert_eq!(record.warnings, [""; 0]);
    Ok(write(&record).split_once('\n').unwrap().1.into())
}

#[test]
fn each_format_gives_its_game_in_any_charset_and_line_ending() {
    let gib = "SZ[19]KM[0.5]RU[Japanese]HA[3]PB[검은 돌]PW[하얀 돌]WR[2D]DT[2024-03-07]RE[W+3.5]AB[dd][pd][dp]PL[W]\n;W[pp];B[];W[qc])";
    let ngf = "SZ[13]KM[6.5]RU[Japanese]PB[coal]BR[1k*]PW[snow]WR[3d*]DT[2024-03-07]EV[Rated game]PC[example]RE[B+1.5]\n;B[jd];W[];B[am])";
    let ugf = "SZ[9]KM[0.5]RU[Japanese]HA[2]PB[黒石]BR[7k]PW[白石]WR[5k]DT[2024-03-07]RE[W+R]AB[gc][cg]PL[W]\n\
               ;W[cb]C[high [7k\\]: why?\nit is thin];B[])";
    for (text, charset, expected) in [(GIB, EUC_KR, gib), (NGF, EUC_KR, ngf), (UGF, SHIFT_JIS, ugf)] {
        for text in ["\n", "\r\n", "\r"].map(|ending| text.replace('\n', ending)) {
            for bytes in
                [charset.encode(&text).0.into(), format!("\u{feff}{text}").into_bytes(), text.clone().into()]
            {
                assert_eq!(converted(bytes).as_deref(), Ok(expected));
            }
        }
    }
    assert_eq!(converted(NGF.replace("Black wins", "Black\u{a0}wins")).as_deref(), Ok(ngf));
    assert!(converted(UGF.replace("=IGS", "=JPN")).unwrap().contains(";W[ch]"));
}

#[test]
fn what_is_wrong_is_named() {
    for (text, cause) in [
        (GIB.replace("\\GE\n", ""), "cut short after move 3"),
        (GIB.replace("16 2", "16"), "move 3"),
        (GIB.replace("16 2", "19 2"), "off the board"),
        (GIB.replace("INI 0 1 3", "INI 0 1 12"), "no star points"),
        (NGF.replace("PMADBBNNB", "PMAD"), "move 3"),
        (NGF.replace("\n13\n", "\n99\n"), "99"),
        (UGF.replace("CH,W1", "CJ,W1"), "off the board"),
        (UGF.replace("Lang=SJIS", "Crypt=1"), "encrypted"),
    ] {
        assert!(converted(&text).unwrap_err().contains(cause), "{cause}");
    }
    let warnings = |text: String| read(text.as_bytes(), None, Game::new).unwrap().warnings.concat();
    assert!(warnings(NGF.replace("PMADBBNNB\n", "")).contains("2 of the 3 moves"));
    assert!(warnings(GIB.replace("DUM:0", "DUM:5")).contains("extra komi"));
}

#[test]
fn no_cut_makes_a_reader_panic() {
    for text in [GIB, NGF, UGF] {
        let read_whole =
            (0..text.len()).filter(|&end| read(&text.as_bytes()[..end], None, Game::new).is_ok()).count();
        assert!((1..text.len()).contains(&read_whole));
    }
}
