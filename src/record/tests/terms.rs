//! Komi, handicap, rules and results, as people write them.

use super::*;
use crate::go::{KoRule, Rules, Ruleset};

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
