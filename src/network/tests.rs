//! Tests on small random networks of every kind that the format has.

use std::io::Write;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::go::diagram::Diagram;
use crate::go::{Color, Game, Move, Point, Rules};

/// Writes a network whose widths are multiples of nothing.
struct Generator {
    bytes: Vec<u8>,
    version: usize,
    is_binary: bool,
    rng: Xoshiro256PlusPlus,
}

impl Generator {
    fn file(version: usize, is_binary: bool) -> Vec<u8> {
        let mut out = Generator { bytes: Vec::new(), version, is_binary, rng: SeedableRng::seed_from_u64(5) };
        out.words(format!("test {version} 22 19"));
        out.words_from(13, "20 20 20 20 40 0.25 150");
        out.words_from(15, "0 0 0 0 0 0 0 0");
        out.words("trunk 3 37 21 21 5 5");
        out.words_from(15, "0 0 0 0 0 0");
        out.conv(5, 22, 37);
        out.matrix(19, 37);
        out.block(37, false);
        out.block(37, true);
        out.words("nested_bottleneck_block nest 2");
        out.norm(37);
        out.conv(1, 37, 18);
        out.block(18, true);
        out.block(18, false);
        out.norm(18);
        out.conv(1, 18, 37);
        out.norm(37);
        out.policy_head();
        out.value_head();
        out.bytes
    }

    /// The start of a network that hides many blocks inside a few.
    fn nested_blocks(outer: usize, inner: usize) -> Vec<u8> {
        let mut out =
            Generator { bytes: Vec::new(), version: 8, is_binary: true, rng: SeedableRng::seed_from_u64(5) };
        out.words(format!("test 8 22 19 trunk {outer} 1 21 21 5 5"));
        out.conv(5, 22, 1);
        out.matrix(19, 1);
        for _ in 0..outer {
            out.words(format!("nested_bottleneck_block nest {inner}"));
            out.norm(1);
            out.conv(1, 1, 1);
            (0..inner).for_each(|_| out.block(1, false));
            out.norm(1);
            out.conv(1, 1, 1);
        }
        out.bytes
    }

    fn words(&mut self, words: impl AsRef<str>) {
        writeln!(self.bytes, "{}", words.as_ref()).unwrap();
    }

    fn words_from(&mut self, version: usize, words: &str) {
        self.words(if self.version >= version { words } else { "" });
    }

    fn floats(&mut self, count: usize, center: f32, spread: f32) {
        self.bytes.extend(if self.is_binary { &b"@BIN@"[..] } else { b"" });
        for _ in 0..count {
            let value = center + self.rng.random_range(-spread..spread);
            self.bytes.extend(if self.is_binary {
                value.to_le_bytes().into()
            } else {
                format!("{value} ").into_bytes()
            });
        }
        self.words("");
    }

    fn conv(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.words(format!("conv {side} {side} {inputs} {outputs} 1 1"));
        self.floats(side * side * inputs * outputs, 0.0, 2.0 / ((side * side * inputs) as f32).sqrt());
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.words(format!("matrix {inputs} {outputs}"));
        self.floats(inputs * outputs, 0.0, 1.0 / (inputs as f32).sqrt());
    }

    fn affine(&mut self, inputs: usize, outputs: usize) {
        self.matrix(inputs, outputs);
        self.words(format!("bias {outputs}"));
        self.floats(outputs, 0.0, 0.3);
    }

    fn activation(&mut self) {
        self.words("activation");
        self.words_from(11, "ACTIVATION_MISH");
    }

    fn norm(&mut self, channels: usize) {
        self.words(format!("norm {channels} 0.001 1 1"));
        [0.0, 1.0, 1.0, 0.0].into_iter().for_each(|center| self.floats(channels, center, 0.3));
        self.activation();
    }

    fn pooled_bias(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.conv(side, inputs, 5);
        self.norm(5);
        self.matrix(15, outputs);
    }

    fn block(&mut self, width: usize, pools: bool) {
        self.words(if pools { "gpool_block block" } else { "ordinary_block block" });
        self.norm(width);
        self.conv(3, width, 21);
        if pools {
            self.pooled_bias(3, width, 21);
        }
        self.norm(21);
        self.conv(3, 21, width);
    }

    fn policy_head(&mut self) {
        let outputs = 1 << (usize::from(self.version >= 12) + usize::from(self.version >= 16));
        self.words("policy");
        self.conv(1, 37, 7);
        self.pooled_bias(1, 37, 7);
        self.norm(7);
        self.conv(1, 7, outputs);
        if self.version >= 15 {
            self.affine(15, 7);
            self.activation();
        }
        self.matrix(if self.version >= 15 { 7 } else { 15 }, outputs);
    }

    fn value_head(&mut self) {
        self.words("value");
        self.conv(1, 37, 19);
        self.norm(19);
        self.affine(57, 11);
        self.activation();
        self.affine(11, 3);
        self.affine(11, if self.version >= 9 { 6 } else { 4 });
        self.conv(1, 19, 1);
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn random_position(lines: usize) -> Position {
    let (mut game, mut rng) = (Game::new(Size::new(lines).unwrap()), Xoshiro256PlusPlus::seed_from_u64(2));
    game.rules = Rules::Chinese.into();
    for _ in 0..lines * lines / 2 {
        let point = game.fresh_points(game.to_move()).iter().choose(&mut rng);
        game.play(game.to_move(), point.map_or(Move::Pass, Move::Play)).unwrap();
    }
    Position::new(&game, game.to_move())
}

fn outputs(network: Arc<Network>, position: &Position) -> Vec<f32> {
    let mut runner = Runner::new(network);
    let prediction = runner.evaluate(position, Symmetry::from_bits(6));
    let ownership = position.board().size().points().map(|point| prediction.ownership[point]);
    prediction
        .moves()
        .map(|(_, prior)| prior)
        .chain(ownership)
        .chain([prediction.win, prediction.lead / 20.0])
        .collect()
}

fn load(bytes: &[u8], kernel: Kernel) -> Arc<Network> {
    Arc::new(Network::new(format::read(bytes).unwrap(), kernel))
}

fn refusal(bytes: &[u8]) -> String {
    format::read(bytes).err().expect("the file should be refused").to_string()
}

#[test]
fn every_kernel_matches_the_reference() {
    let files =
        [Generator::file(8, true), Generator::file(16, true), include_bytes!("built_in.bin.gz").to_vec()];
    for (file, lines) in files.iter().flat_map(|file| [2, 5, 9, 13, 19, 25].map(|lines| (file, lines))) {
        let position = random_position(lines);
        let expected = outputs(load(file, "reference".parse().unwrap()), &position);
        assert!(expected.iter().any(|value| value.abs() > 0.1));
        for kernel in Kernel::available() {
            let errors =
                outputs(load(file, kernel), &position).into_iter().zip(&expected).map(|(a, b)| (a - b).abs());
            let worst = errors.fold(0.0, f32::max);
            assert!(worst < 0.03, "{kernel} is off by {worst} on {lines}x{lines}");
        }
    }
}

#[test]
fn every_version_reads_alike_as_text_binary_and_gzip() {
    let position = random_position(5);
    for version in 8..=16 {
        let (text, binary) = (Generator::file(version, false), Generator::file(version, true));
        let all = [&text, &binary, &gzip(&text), &gzip(&binary)]
            .map(|file| outputs(load(file, Kernel::default()), &position));
        assert!(all.iter().all(|outputs| *outputs == all[0]), "version {version}");
    }
}

#[test]
fn optimism_moves_the_policy_of_networks_that_have_it() {
    for version in [11, 12] {
        let mut runner = Runner::new(load(&Generator::file(version, true), Kernel::default()));
        let [plain, optimistic] = [0.0, 1.0].map(|optimism| {
            runner.optimism = optimism;
            runner.evaluate(&random_position(5), Symmetry::default()).pass
        });
        assert_eq!(plain == optimistic, version < 12);
    }
}

#[test]
fn unusable_files_are_refused_with_the_cause() {
    let text = String::from_utf8(Generator::file(15, false)).unwrap();
    let changed = |from: &str, to: &str| refusal(text.replacen(from, to, 1).as_bytes());
    assert!(changed("test 15", "test 17").contains("transformer"));
    assert!(changed("test 15", "test 5").contains("version 5"));
    assert!(changed("ordinary_block", "transformer_attention_block").contains("transformer"));
    assert!(changed("\n0 0 0 0 0 0 0 0", "\n1 192 0 0 0 0 0 0 0").contains("human-style"));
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
    let (file, position, mut rng) =
        (Generator::file(15, true), random_position(4), Xoshiro256PlusPlus::seed_from_u64(3));
    let words: Vec<usize> = (3..file.len())
        .filter(|&i| file[i - 3..=i].iter().all(|b| b.is_ascii_digit() || *b == b' '))
        .collect();
    let mut accepted = 0;
    for _ in 0..300 {
        let mut mangled = file.clone();
        match rng.random_range(0..3) {
            0 => mangled.truncate(rng.random_range(0..file.len())),
            1 => mangled[words[rng.random_range(0..words.len())]] = rng.random_range(b'0'..=b'9'),
            _ => (0..8).for_each(|_| mangled[rng.random_range(0..file.len())] = rng.random()),
        }
        if let Ok(model) = format::read(&mangled[..]) {
            accepted += 1;
            assert!(
                outputs(Arc::new(Network::new(model, Kernel::default())), &position)
                    .iter()
                    .all(|value| value.is_finite())
            );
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
