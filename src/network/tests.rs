//! Tests on small random networks of every kind that the format has.

use std::io::Write;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::generator::Generator;
use super::*;
use crate::go::diagram::Diagram;
use crate::go::{Color, Game, KoRule, Komi, Move, Point, Rules, Ruleset};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn random_position(size: impl ToString) -> Position {
    let mut game = Game::new(size.to_string().parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    game.rules = Rules::Chinese.into();
    for _ in 0..game.size().area() / 2 {
        let point = game.fresh_points(game.to_move()).iter().choose(&mut rng);
        game.play(game.to_move(), point.map_or(Move::Pass, Move::Play)).unwrap();
    }
    Position::new(&game, game.to_move())
}

fn outputs(network: Arc<Network>, position: &Position) -> Vec<f32> {
    let mut backend = network.backend();
    let prediction = backend.evaluate(position, Symmetry::from_bits(6));
    let ownership = position.board().size().points().map(|point| prediction.ownership[point]);
    prediction
        .moves()
        .map(|(_, prior)| prior)
        .chain(ownership)
        .chain([prediction.win, prediction.lead / 20.0])
        .collect()
}

fn load(bytes: &[u8], kernel: Kernel) -> Arc<Network> {
    Arc::new(Network::read(bytes, kernel, usize::MAX).unwrap())
}

fn refusal(bytes: &[u8]) -> String {
    format::read(bytes).err().expect("the file should be refused").to_string()
}

/// Gives a generated network the name of one that bears eight bits.
fn bearing_bytes(file: &[u8]) -> Vec<u8> {
    [b"kata1-b18c384nbt-", file].concat()
}

#[test]
fn only_networks_that_were_measured_run_in_eight_bits() {
    let size = Size::new(5).unwrap();
    // Two matrices of each, padded to 48 or 32 inputs and 32 or 64 outputs.
    for (file, marked) in
        [(Generator::file(16, true), 48 * 32 + 32 * 64), (Generator::transformer(true), 2 * 48 * 64)]
    {
        for kernel in Kernel::available() {
            let [unknown, known] = [load(&file, kernel), load(&bearing_bytes(&file), kernel)];
            assert_eq!(unknown.work(size), unknown.multiply_adds(size));
            let saved = if kernel.has_bytes() { 25 * marked / 2 } else { 0 };
            assert_eq!(unknown.work(size) - known.work(size), saved, "{kernel}");
            let [exact, rounded] = [unknown, known].map(|network| outputs(network, &random_position(5)));
            assert_eq!(exact != rounded, kernel.has_bytes(), "{kernel}");
        }
    }
}

#[test]
fn every_kernel_matches_the_reference() {
    let files = [
        Generator::file(8, true),
        Generator::file(16, true),
        Generator::transformer(true),
        bearing_bytes(&Generator::file(16, true)),
        bearing_bytes(&Generator::transformer(true)),
        include_bytes!("built_in.bin.gz").to_vec(),
    ];
    let sizes = ["2", "5", "9", "13", "19", "25", "13:7", "2:11"];
    for file in files {
        let reference = load(&file, "reference".parse().unwrap());
        let expected = sizes.map(|lines| outputs(reference.clone(), &random_position(lines)));
        for kernel in Kernel::available().filter(|&kernel| kernel != reference.kernel) {
            let network = load(&file, kernel);
            for (lines, expected) in sizes.iter().zip(&expected) {
                assert!(expected.iter().any(|value| value.abs() > 0.1));
                let ours = outputs(network.clone(), &random_position(lines));
                let worst = ours.iter().zip(expected).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
                assert!(worst < 0.03, "{kernel} is off by {worst} on the size {lines}");
            }
        }
    }
}

#[cfg(target_arch = "aarch64")]
#[test]
fn neon_is_the_default_on_arm() {
    let has_dot = std::arch::is_aarch64_feature_detected!("dotprod");
    assert_eq!(Kernel::default().to_string(), if has_dot { "neon-dot" } else { "neon" });
}

#[test]
fn neither_a_batch_nor_a_pool_changes_a_result() {
    for (file, lines) in [Generator::file(16, true), Generator::transformer(true)]
        .map(|file| bearing_bytes(&file))
        .iter()
        .flat_map(|file| ["3", "9", "19", "6:17"].map(|lines| (file, lines)))
    {
        let mut backend = load(file, Kernel::default()).backend();
        let position = random_position(lines);
        let symmetries = [1, 4, 6].map(Symmetry::from_bits);
        let alone = symmetries.map(|symmetry| format!("{:?}", backend.evaluate(&position, symmetry)));
        assert_ne!(alone[0], alone[1]);
        for (threads, count) in [(1, 3), (2, 1), (2, 3), (5, 2), (16, 1)] {
            for &symmetry in &symmetries[..count] {
                backend.add(&position, symmetry, 0.0);
            }
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let together: Vec<String> = pool
                .install(|| backend.run(Parallelism::Pool, Profile::default()))
                .iter()
                .map(|one| format!("{one:?}"))
                .collect();
            assert!(together == alone[..count], "{count} boards of {lines} lines on {threads} threads");
        }
    }
}

/// The expected values are KataGo's for the same files: 1.17.2 for transformers, 1.16.4 for profiles.
#[test]
fn transformers_and_profiles_give_what_katago_gives() {
    let mut game = Game::new(Size::new(7).unwrap());
    game.rules = Ruleset { ko: KoRule::Simple, ..Rules::Chinese.into() };
    game.chosen_komi = Komi::new(7.5);
    for (column, row) in [(2, 4), (3, 2), (4, 5)] {
        game.play(game.to_move(), Move::Play(Point::at(column, row))).unwrap();
    }
    for (file, profile, optimism, win, pass) in [
        (Generator::transformer(false), "rank_9d", ROOT_OPTIMISM, 0.373411, 0.070211),
        (Generator::transformer(true), "rank_9d", ROOT_OPTIMISM, 0.373604, 0.073587),
        (Generator::human_style(), "rank_9d", 0.0, 0.371610, 0.022116),
        (Generator::human_style(), "rank_20k", 0.0, 0.372332, 0.022445),
        (Generator::human_style(), "preaz_3d_5k", 0.0, 0.372485, 0.022205),
        (Generator::human_style(), "proyear_1850", 0.0, 0.371783, 0.023085),
        (Generator::human_style(), "proyear_2022", 0.0, 0.372016, 0.022987),
    ] {
        let mut backend = load(&file, "reference".parse().unwrap()).backend();
        backend.add(&Position::new(&game, Color::White), Symmetry::default(), optimism);
        let ours = &backend.run(Parallelism::Alone, profile.parse().unwrap())[0];
        assert!(
            (ours.win - win).abs() < 5e-6 && (ours.pass - pass).abs() < 5e-6,
            "{profile}: {} {}",
            ours.win,
            ours.pass
        );
    }
}

#[test]
fn every_version_reads_alike_as_text_binary_and_gzip() {
    let position = random_position(5);
    for version in 8..=17 {
        let text = Generator::file(version, false);
        let binary = Generator::file(version, true);
        let all = [&text, &binary, &gzip(&text), &gzip(&binary)]
            .map(|file| outputs(load(file, Kernel::default()), &position));
        assert!(all.iter().all(|outputs| *outputs == all[0]), "version {version}");
    }
}

#[test]
fn optimism_moves_the_policy_of_networks_that_have_it() {
    for version in [11, 12] {
        let mut backend = load(&Generator::file(version, true), Kernel::default()).backend();
        let [plain, optimistic] = [0.0, 1.0].map(|optimism| {
            backend.add(&random_position(5), Symmetry::default(), optimism);
            backend.run(Parallelism::Alone, Profile::default())[0].pass
        });
        assert_eq!(plain == optimistic, version < 12);
    }
}

#[test]
fn unusable_files_are_refused_with_the_cause() {
    let text = String::from_utf8(Generator::file(15, false)).unwrap();
    let changed = |from: &str, to: &str| refusal(text.replacen(from, to, 1).as_bytes());
    assert!(changed("test 15", "test 18").contains("version 18"));
    assert!(changed("test 15", "test 5").contains("version 5"));
    assert!(changed("ordinary_block", "recurrent_block").contains("recurrent_block"));
    assert!(changed("\n0 0 0 0 0 0 0 0", "\n2 0 0 0 0 0 0 0").contains("encoder is of kind 2"));
    assert!(changed("\n0 0 0 0 0 0 0 0", "\n0 0 0 0 0 1 0 0").contains("reserved field"));
    assert!(changed("\n0 0 0 0 0 0\n", "\n0 0 0 0 0 1\n").contains("reserved field"));
    assert!(changed("trunk 3 37", "trunk 3 2000000000").contains("channels is 2000000000"));
    assert!(changed("conv 3 3 37", "conv 3 3 36").contains("inputs is 36, not 37"));
    assert!(changed("0.001", "nan").contains("not a finite number"));

    assert!(refusal(&Generator::nested_blocks(11, 200)).contains("more than 2000 blocks"));

    let mut packed = gzip(&Generator::file(8, true));
    assert!(refusal(&packed[..packed.len() / 2]).contains("cut short"));
    assert!(refusal(b"").contains("cut short"));
    let checksum = packed.len() - 6;
    packed[checksum] ^= 1;
    assert!(refusal(&packed).contains("damaged"));
}

#[test]
fn a_mangled_file_is_refused_or_gives_finite_output() {
    for file in [Generator::file(15, true), Generator::transformer(false), Generator::human_style()] {
        mangle(file);
    }
}

fn mangle(file: Vec<u8>) {
    let position = random_position(4);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let words: Vec<usize> = (3..file.len())
        .filter(|&i| file[i - 3..=i].iter().all(|b| b.is_ascii_digit() || *b == b' '))
        .collect();
    let mut accepted = 0;
    for _ in 0..300 {
        let mut mangled = file.clone();
        match rng.random_range(0..3) {
            0 => mangled.truncate(rng.random_range(0..file.len())),
            1 => mangled[words[rng.random_range(0..words.len())]] = rng.random_range(b'0'..=b'9'),
            _ => {
                for _ in 0..8 {
                    mangled[rng.random_range(0..file.len())] = rng.random();
                }
            }
        }
        if let Ok(network) = Network::read(&mangled[..], Kernel::default(), usize::MAX) {
            accepted += 1;
            assert!(outputs(Arc::new(network), &position).iter().all(|value| value.is_finite()));
        }
    }
    assert!((20..280).contains(&accepted));
}

#[test]
fn features_show_the_ko_the_ladder_and_the_last_move() {
    let diagram = Diagram::parse(".XO....  XOkO...  .XO....  .......  .......  ......X  .....ao");
    let mut game = diagram.game(Color::Black);
    game.play(Color::Black, Move::Play(diagram.point('k'))).unwrap();
    let features = FeatureReader::default().read(&Position::new(&game, Color::White));
    assert_eq!(features.planes[6].iter().collect::<Vec<_>>(), [Point::at(1, 1)]);
    assert!(!features.legal.contains(Point::at(1, 1)));
    assert_eq!(features.planes[9], diagram.points("k"));
    assert!(features.planes[14].contains(diagram.point('o')));
    // Five stones of each colour have been put down, so territory rules leave komi as it is.
    assert_eq!(features.globals[5], 6.5 / 20.0);
}

/// The tests of downloads serve this file.
#[test]
fn the_human_style_sample_is_the_generators() {
    let mut sample = Vec::new();
    let packed = &include_bytes!("../../gtp-tests/networks/human-style.bin.gz")[..];
    std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut sample).unwrap();
    assert!(sample == Generator::human_style());
}
