use encoding_rs::{BIG5, EUC_KR, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1252};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::error::MAX_NODES;
use super::read::read_first;
use super::values::spell_point;
use super::*;
use crate::go::{Color, Event, Game, KoRule, Move, Rules, Ruleset, Size};

fn load(bytes: impl AsRef<[u8]>) -> Cursor {
    read_first(bytes.as_ref(), None).unwrap()
}

fn write(record: &Cursor) -> String {
    record.saved(|| None)
}

fn warnings(record: &Cursor) -> Vec<String> {
    record.tree().warnings().iter().map(Warning::to_string).collect()
}

/// Black's stones, White's stones and the player to move.
fn position(record: &Cursor) -> String {
    let stones =
        |color| record.game().board().stones(color).iter().map(spell_point).collect::<Vec<_>>().join(",");
    format!("{} {} {}", stones(Color::Black), stones(Color::White), record.game().to_move().letter())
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
fn komi_handicap_and_rules_are_understood() {
    let komis = [
        ("375", 7.5),
        ("650", 6.5),
        ("3.75", 7.5),
        ("-3.5", -3.5),
        ("6,5", 6.5),
        ("100", 100.0),
        ("50]AP[foxwq", 0.5),
        ("7.5目", 7.5),
        ("5目半", 5.5),
        ("７．５", 7.5),
        ("5½", 5.5),
        ("½", 0.5),
        ("5 1/2 points", 5.5),
        ("Komi: 7 and a half", 7.5),
        (" 7 . 5 ", 7.5),
        ("3¾子", 7.5),
        ("黑贴3又3/4子", 7.5),
        ("5집반", 5.5),
        ("\u{2212}3.5 pts", -3.5),
        ("reverse 4.5", -4.5),
        ("No komi", 0.0),
    ];
    for (written, points) in komis {
        let record = load(format!("(;KM[{written}])"));
        let game = record.game();
        let warnings = warnings(&record);
        assert_eq!((game.komi().points(), warnings), (points, vec![]), "{written}");
    }
    assert_eq!(load("(;AP[Hoshi:0.1.0]KM[375])").game().komi().points(), 375.0);
    assert_eq!(load("(;HA[3];B[aa];B[bb];B[cc])").game().handicap(), 3);
    let rules = [
        ("JP", Rules::Japanese),
        ("AGA (Area)", Rules::Aga),
        ("AGA (territory)", Rules::Aga),
        ("TrompTaylor", Rules::TrompTaylor),
        ("NEWZEALAND", Rules::NewZealand),
        ("New Zealand rules", Rules::NewZealand),
        ("ＣＨＩＮＥＳＥ", Rules::Chinese),
        ("中国规则", Rules::Chinese),
        ("Ing's SST", Rules::Chinese),
        ("area scoring", Rules::Chinese),
        (r#"{"scoring":"AREA","whiteHandicapBonus":"N"}"#, Rules::Chinese),
        ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1", Rules::Aga),
    ];
    for (written, rules) in rules {
        let record = load(format!("(;RU[{written}])"));
        let game = record.game();
        let warnings = warnings(&record);
        assert_eq!(game.rules.nearest(), rules, "{written}");
        assert!(!warnings.concat().contains("not understood"), "{written}");
    }
    for written in ["StoneScoring", "Old Chinese"] {
        let record = load(format!("(;RU[{written}])"));
        assert!(record.game().rules.tax == crate::go::Tax::Groups, "{written}");
        assert!(warnings(&record).is_empty(), "{written}");
    }
    let unnamed = load("(;RU[scoreTERRITORYwhbN])");
    assert_eq!(load(write(&unnamed)).game().rules, unnamed.game().rules);
    assert_eq!(load("(;SZ[９ x 9]HA[2 stones]AB[aa][bb])").game().handicap(), 2);
}

#[test]
fn what_is_not_understood_is_named_in_a_warning() {
    let properties = [
        "KM[?]",
        "KM[6 or 7]",
        "KM[5 for black]",
        "KM[7/0]",
        "RU[house]",
        "RU[Japanese/Chinese]",
        "HA[two]",
        "HA[-2]",
        "HA[400]",
        "PL[red]",
        "GM[l]",
    ];
    for property in properties {
        let record = load(format!("(;{property};B[aa])"));
        let game = record.game();
        let warnings = warnings(&record);
        assert!(warnings.len() == 1 && warnings[0].starts_with(property), "{property}: {warnings:?}");
        assert_eq!((game.komi().points(), game.rules, game.handicap()), (6.5, Rules::Japanese.into(), 0));
    }

    assert_eq!(warnings(&load("(;B[aa];Wbb];B[cc])")), ["stray text after move 1 is passed over"]);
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
fn written_text_is_escaped_and_has_no_empty_line() {
    let text = write(&load("(;SZ[9]KM[7]RU[aga]PB[a\\]b\\\\\n\nc]RE[W+Resign];B[aa];W[])"));
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        text,
        format!(
            "(;GM[1]FF[4]CA[UTF-8]AP[Hoshi:{version}]\nSZ[9]KM[7]RU[AGA]PB[a\\]b\\\\  c]RE[W+Resign]\n;B[aa];W[])"
        )
    );
    assert_eq!(load(text).game().resigned, Some(Color::Black));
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
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut loaded = 0;
    for _ in 0..4000 {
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
        if let Ok(record) = read_first(&bytes, None) {
            assert_eq!(write(&load(write(&record))), write(&record));
            loaded += 1;
        }
    }
    assert!(loaded > 1000);
}

/// What Hoshi writes after its own terms.
fn saved(record: &Cursor) -> String {
    write(record).split_once("RU[Japanese]").unwrap().1.replace('\n', "")
}

#[test]
fn every_property_comment_and_variation_is_written_back() {
    let kept = "TM[600]C[root]MULTIGOGM[1];B[aa]LB[bb:a\\:b][cc:2]SBKV[51.2];C[pause](;W[bb]C[a\\]b](;B[cc])(;B[dd]TR[dd]))\
                (;W[ee](;B[ff])(;)(;AE[ee]))(;W[gg]))";
    assert_eq!(saved(&load(format!("(;SZ[9]KM[650]RU[jp]AP[other]{kept}(;B[ii])"))), kept);
    assert_eq!(saved(&load("(;(;B[aa])(;B[bb]))")), "(;B[aa])(;B[bb]))");
    assert_eq!(
        saved(&load("(;CoPyright[x]Bogus[y];Black[tt]C[me [3k]: C:\\])")),
        "CP[x]BOGUS[y];B[]C[me [3k\\]: C:\\\\])"
    );
}

#[test]
fn remarks_go_with_moves_that_are_taken_back_and_variations_never_become_the_game() {
    let text = "(;C[root](;B[aa]C[one](;W[bb]C[two])(;W[cc]))(;B[dd]))";
    let mut record = load(text);
    assert!(record.undo(1));
    assert_eq!(saved(&record), "C[root](;B[aa]C[one])(;B[dd]))");
    assert_eq!(saved(&read_first(text.as_bytes(), Some(2)).unwrap()), saved(&record));
    record.play_on(&[(Color::White, Move::Pass)], Game::check).unwrap();
    assert_eq!(saved(&record), "C[root](;B[aa]C[one](;W[])(;W[cc]))(;B[dd]))");
}

#[test]
fn reading_what_was_written_changes_no_tree() {
    let pieces = ["]", "[", "(", ")", "\\", ";", ":", "\n", "碁", "B[aa]", ";W[", "C[", " "];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for _ in 0..1500 {
        let node = |rng: &mut Xoshiro256PlusPlus| {
            let mut node = Node::from(Event::Move(Color::BOTH[rng.random_range(0..2)], Move::Pass));
            for _ in 0..rng.random_range(0..3) {
                let words: String =
                    (0..rng.random_range(0..5)).map(|_| *pieces.choose(rng).unwrap()).collect();
                let name = ["C", "N", "LB", "SBKV"].choose(rng).unwrap();
                node.add(name, &words);
                assert_eq!(node.texts(name).last().unwrap().plain(), words);
            }
            node
        };
        let mut tree = GameTree::new(Size::STANDARD);
        tree.node_mut(GameTree::ROOT).add("CA", "UTF-8");
        tree.node_mut(GameTree::ROOT).add("SZ", "19");
        let mut ids = vec![GameTree::ROOT];
        for _ in 0..rng.random_range(0..16) {
            let parent = *ids.choose(&mut rng).unwrap();
            ids.push(tree.add_child(parent, node(&mut rng)));
        }
        let nodes = |tree: &GameTree| -> Vec<(Node, usize)> {
            tree.subtree(GameTree::ROOT)
                .map(|id| (tree.node(id).clone(), tree.children(id).count()))
                .collect()
        };
        let record = load(tree.to_string());
        assert_eq!(nodes(record.tree()), nodes(&tree), "{tree}");
        assert_eq!(nodes(load(write(&record)).tree())[1..], nodes(&tree)[1..], "{tree}");
    }
}

#[test]
fn a_record_with_too_many_nodes_keeps_its_game() {
    let record = load(format!("(;C[x]{};B[aa])", ";".repeat(MAX_NODES)));
    assert_eq!(saved(&record), ";B[aa])");
    assert!(warnings(&record)[0].contains("only its game is kept"));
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

#[test]
fn a_game_type_that_is_no_integer_names_no_other_game() {
    for kind in ["5.5", "4,5", "0.5", "1.0"] {
        assert_eq!(position(&load(format!("(;GM[{kind}]SZ[7];B[aa])"))), "aa  W");
    }
}

#[test]
fn a_result_is_in_stones_where_its_komi_is() {
    let cases = [
        ("AP[foxwq]KM[375]RE[W+4.25]", "W+8.5"),
        ("KM[3.75]RE[黑胜3/4子]", "B+1.5"),
        ("KM[7.5]RE[B+1.75]", "B+3.5"),
        ("KM[7.5]RE[W+4.5]", "W+4.5"),
        ("KM[375]RE[W+R]", "W+R"),
    ];
    for (terms, result) in cases {
        let record = load(format!("(;{terms};B[aa])"));
        assert_eq!(record.tree().result().as_deref(), Some(result));
        assert_eq!(record.tree().notes.concat().contains("in stones"), !terms.contains(result), "{terms}");
        assert_eq!(load(write(&record)).tree().result().as_deref(), Some(result));
    }
}

#[test]
fn a_result_that_is_not_understood_is_kept_beside_a_valid_one() {
    assert!(write(&load("(;RE[adjourned for tea];B[aa])")).contains("RE[?]GC[Result: adjourned for tea]"));
}

#[test]
fn a_full_komi_with_a_handicap_gets_a_warning() {
    let said = |terms: &str| warnings(&load(format!("(;SZ[9]{terms};W[ee])"))).concat();
    assert!(said("KM[6.5]HA[2]AB[cc][gg]").starts_with("KM "));
    assert!(said("KM[7.5];B[cc];B[gg]").starts_with("KM "));
    assert_eq!(said("KM[0.5]HA[2]AB[cc][gg]") + &said("KM[6.5];B[cc]"), "");
}

#[test]
fn rules_without_a_name_are_saved_whole() {
    let mut record = load("(;SZ[9];B[aa])");
    let rules = Ruleset { ko: KoRule::Simple, allows_suicide: true, ..Rules::Chinese.into() };
    record.set_rules(rules);
    assert!(write(&record).contains("RU[Chinese]"));
    assert_eq!(load(write(&record)).game().rules, rules);
    let renamed = write(&record).replace("RU[Chinese]", "RU[Japanese]");
    assert_eq!(load(renamed).game().rules, Rules::Japanese.into());
}
