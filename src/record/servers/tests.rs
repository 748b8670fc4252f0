use encoding_rs::{EUC_KR, SHIFT_JIS};

use crate::record::read::read_first;

const GIB: &str = include_str!("../../../scripts/fuzz/seeds/gib/game.gib");
const NGF: &str = include_str!("../../../scripts/fuzz/seeds/ngf/game.ngf");
const UGF: &str = include_str!("../../../scripts/fuzz/seeds/ugf/game.ugf");

/// The record as Hoshi saves it, without its first line.
fn converted(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let record = read_first(bytes.as_ref(), None).map_err(|cause| cause.to_string())?;
    assert_eq!(record.tree().warnings(), []);
    Ok(record.saved(|| None).split_once('\n').unwrap().1.into())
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
    let warnings = |text: String| read_first(text.as_bytes(), None).unwrap().tree().warnings()[0].to_string();
    assert!(warnings(NGF.replace("PMADBBNNB\n", "")).contains("2 of the 3 moves"));
    assert!(warnings(GIB.replace("DUM:0", "DUM:5")).contains("extra komi"));
}

#[test]
fn no_cut_makes_a_reader_panic() {
    for text in [GIB, NGF, UGF] {
        let read_whole =
            (0..text.len()).filter(|&end| read_first(&text.as_bytes()[..end], None).is_ok()).count();
        assert!((1..text.len()).contains(&read_whole));
    }
}

#[test]
fn lines_before_the_header_are_passed_over() {
    for text in [GIB, NGF, UGF] {
        for preface in ["\n\n", "Saved from a mail\n19\n\n"] {
            assert_eq!(converted(format!("{preface}{text}")), converted(text));
        }
    }
}

#[test]
fn a_move_that_was_taken_back_is_no_part_of_the_game() {
    let taken_back = GIB.replace("SKI 0 3\n", "STO 0 3 1 9 9\nWIT 0 4\nSKI 0 5\n");
    assert_eq!(converted(taken_back), converted(GIB));
}

#[test]
fn names_and_ranks_come_from_the_servers_header_where_the_clients_has_none() {
    let server = "\\[WUSERINFO=WID:snow1,WLV:20,WNICK:snow\\]\n\\[BUSERINFO=BID:coal1,BLV:15\\]";
    let lines: Vec<&str> = GIB.lines().filter(|line| !line.contains("NAME=")).collect();
    let text = lines.join("\n").replace("\\HE", &format!("{server}\n\\HE"));
    assert!(converted(text).unwrap().contains("PB[coal1]BR[3k]PW[snow]WR[3d]"));
}

#[test]
fn every_ending_becomes_a_valid_result() {
    let cases = [
        (GIB, "GRLT:1", "GRLT:3", "B+R"),
        (GIB, "GRLT:1", "GRLT:6", "W+F"),
        (GIB, "GRLT:1", "GRLT:8", "W+T"),
        (GIB, "GRLT:1", "GRLT:2", "0"),
        (NGF, "Black wins by 1.5!", "백 불계승", "W+R"),
        (NGF, "Black wins by 1.5!", "黒2目半勝ち!", "B+2.5"),
        (NGF, "Black wins by 1.5!", "White loses by disconnection", "B+F"),
        (NGF, "Black wins by 1.5!", "和棋", "0"),
        (NGF, "Black wins by 1.5!", "Progressing!", "?"),
        (UGF, "Winner=W,C", "Winner=B,F", "B+F"),
        (UGF, "Winner=W,C", "Winner=B,2.50", "B+2.5"),
        (UGF, "Winner=W,C", "Winner=D,", "0"),
        (UGF, "Winner=W,C", "Winner=N1,", "Void"),
    ];
    for (text, usual, ending, result) in cases {
        let record = converted(text.replace(usual, ending)).unwrap();
        assert!(record.contains(&format!("RE[{result}]")), "{ending}: {record}");
    }
}

#[test]
fn a_pass_has_several_spellings() {
    for pass in ["YZ,B1", "ZZ,B1", "YA,MK"] {
        assert_eq!(converted(UGF.replace("YA,B1", pass)), converted(UGF), "{pass}");
    }
}
