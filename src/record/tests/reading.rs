//! Which game a text holds, or why it is refused.

use super::*;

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
        ("(EV[first];B[aa])\n(EV[second];B[bb])", "aa  W"),
        ("(;Sz[5];BLACK[aa];white[bb];aB[cc]addwhite[dd]Bl[30])", "aa,cc bb,dd B"),
        ("(;GM[11]SZ[19]KM[6.5];B[aa])", "aa  W"),
        ("(;GM[19]SZ[19];B[aa])", "aa  W"),
        ("(;SZ[19]HA[2];W[qp];B[oq])", "pd,dp,oq qp W"),
        ("(;SZ[9]HA[2]PL[W])", "gc,cg  W"),
        ("see note (PS[1]) here (;B[aa])", "aa  W"),
        ("(;SZ[9];B[aa]);W[bb])", "aa bb B"),
        ("(;SZ[9];B[aa]C[unclosed;W[bb];B[cc])", "aa,cc bb W"),
        ("(;SZ[9]C[sad :[];B[aa]C[x] y];W[bb]]) see 1]", "aa bb B"),
        ("(;SZ[9]C[fine];B[aa]];W[bb])(;SZ[9];B[cc])", "aa bb B"),
    ];
    for (text, expected) in cases {
        let record = load(text);
        assert_eq!(position(&record), expected, "{text}");
        assert_eq!(load(write(&record)).game().events(), record.game().events(), "{text}");
    }
}

/// All short texts of these pieces, as somebody would write them who escapes nothing.
#[test]
fn no_text_in_a_comment_or_a_name_changes_the_game() {
    let pieces = ["]", "[", ")", "(", "\\", ";", " ", "a b", "[3k]", ":)", "\n", "B[dd] "];
    let mut texts = vec![String::new()];
    for _ in 0..3 {
        texts = texts
            .iter()
            .flat_map(|text| pieces.map(|piece| format!("{text}{piece}")))
            .chain(texts.clone())
            .collect();
    }
    texts.extend(
        [
            "guest [3k]: good luck :)",
            "kept in C:\\go\\",
            "Black [3k] (club)",
            "a [1d]: hi :)\nb [2k]: you too",
        ]
        .map(String::from),
    );
    texts.push("joseki: B[dd];W[ee];B[ff]".into());
    for text in &texts {
        let records = [
            format!("(;PB[{text}]SZ[9];B[aa];W[bb];B[cc])"),
            format!("(;SZ[9];B[aa]C[{text}];W[bb](;B[cc])(;B[ee]))"),
            format!("(;SZ[9];B[aa](;W[bb]C[{text}]\n;B[cc]C[fine])(;W[ee]))"),
            format!("(;SZ[9];B[aa];W[bb];B[cc]C[{text}])"),
        ];
        for record in records {
            // These spell a whole value and then a move, which no reader can tell from a real one.
            if ["];B[dd] ", "B[dd] ["].iter().any(|end| text.ends_with(end)) {
                continue;
            }
            match read_first(record.as_bytes(), None) {
                Ok(game) => assert_eq!(
                    (position(&game).as_str(), game.game().size().lines()),
                    ("aa,cc bb W", 9),
                    "{record}"
                ),
                Err(refusal) => {
                    assert!(
                        refusal.to_string().contains("move ") && (text.contains("b[") || text.contains("B[")),
                        "{record}: {refusal}"
                    )
                }
            }
        }
    }
    let record = load("(;PB[Black [3k] (club)]PW[C:\\]BR[3k])");
    assert_eq!(
        ["PB", "PW", "BR"].map(|name| record.tree().fact(name).unwrap()),
        ["Black [3k] (club)", "C:\\", "3k"]
    );
}

#[test]
fn hostile_brackets_take_linear_time() {
    for piece in ["C[[]", ".C[]", "C[a\\]", "x]", ") ", ");B", "(PS[1]) "] {
        let text = format!("(;C[x]{};B[aa])", piece.repeat(100_000));
        let last_move = read_first(text.as_bytes(), None).map(|record| record.game().last_move());
        assert_eq!(last_move, Ok(load("(;B[aa])").game().last_move()), "{piece}");
        assert!(read_first(piece.repeat(100_000).as_bytes(), None).is_err(), "{piece}");
    }
}

#[test]
fn a_move_number_stops_before_that_move() {
    let before = |number| read_first(b"(;SZ[9]RE[B+R];B[aa];W[bb];W[cc];B[zz])", Some(number)).unwrap();
    assert_eq!(
        [1, 2, 3, 4].map(|number| position(&before(number))),
        ["  B", "aa  W", "aa bb W", "aa bb,cc B"]
    );
    assert_eq!(before(3).tree().result(), None);
}

#[test]
fn refusals_name_the_cause_and_the_move() {
    let too_long = format!("(;{})", ";B[]".repeat(10_001));
    let cases = [
        ("hello", "no SGF game record"),
        ("see note (PS[1]) here", "no SGF game record"),
        ("a wink (;) and (;foo[1])", "no SGF game record"),
        ("(;GM[4]SZ[15]KM[0];B[hh])", "another game"),
        ("(;B[aa]) and then ;W[bb]", "closes after move 1"),
        ("(;HA[12];W[aa])", "HA[12] names no stones"),
        ("(;GM[11])", "another game than Go (GM[11])"),
        ("(;SZ[9:26])", "26 is not between"),
        ("(;SZ[52])", "size 52"),
        ("(;SZ[9];B[aa];W[jj])", "move 2 [jj] is off the board"),
        ("(;SZ[9];B[aa];W[bb];B[bb])", "move 3 cannot be played: the point is occupied"),
        ("(;SZ[9]AB[aa:zz])", "off the board"),
        ("(;B[aa];W[b", "cut short after move 1"),
        (&too_long, "move 10001"),
    ];
    for (text, cause) in cases {
        let message = read_first(text.as_bytes(), None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(read_first(&vec![b' '; MAX_BYTES + 1], None).unwrap_err().to_string().contains("limit"));
}

#[test]
fn deep_nesting_needs_no_stack() {
    assert_eq!(position(&load(format!("(;SZ[9]{};B[aa]", "(;C[x]".repeat(300_000)))), "aa  W");
}

#[test]
fn no_cut_passes_for_a_whole_record() {
    let whole =
        "(;SZ[9]PB[碁 :)]C[a (note)];B[aa]C[one\\]) x];W[bb]\n(;B[cc];W[dd]C[:)])\n(;B[ee](;W[ff])(;W[gg])))";
    assert_eq!(warnings(&load(whole)), [""; 0]);
    for end in 0..whole.len() {
        if let Ok(record) = read_first(&whole.as_bytes()[..end], None) {
            assert!(
                record.tree().warnings().contains(&Warning::CutShort),
                "{}",
                whole.as_bytes()[..end].escape_ascii()
            );
        }
    }
}

#[test]
fn every_game_of_a_collection_is_read_past_one_that_is_broken() {
    let text =
        "(;SZ[9]PB[one];B[aa])\n(;SZ[9];B[aa];W[aa](;B[cc])(;B[dd]))\nfrom: me\n(;SZ[13]PB[three];B[mm])";
    let players: Vec<_> = read(text.as_bytes()).map(|game| game.ok()?.player(Color::Black)).collect();
    assert_eq!(players, [Some("one".into()), None, Some("three".into())]);
    assert_eq!(load(text).tree().warnings(), [Warning::MoreGames]);
}
