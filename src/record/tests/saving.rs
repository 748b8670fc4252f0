//! What was read is written back.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::go::{Event, Game, Move, Size};
use crate::record::error::MAX_NODES;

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
