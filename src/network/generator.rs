//! Small networks with random weights, for tests.

use std::io::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Writes a network whose widths are multiples of nothing.
pub struct Generator {
    bytes: Vec<u8>,
    version: usize,
    is_binary: bool,
    rng: Xoshiro256PlusPlus,
}

impl Generator {
    fn new(version: usize, is_binary: bool) -> Generator {
        Generator { bytes: Vec::new(), version, is_binary, rng: SeedableRng::seed_from_u64(5) }
    }

    fn start(&mut self, is_human: bool, blocks: usize, has_rms_tip: bool) {
        self.words(format!("test {} 22 19", self.version));
        self.words_from(13, "20 20 20 20 40 0.25 150");
        self.words_from(15, &format!("{} 0 0 0 0 0 0 0", u8::from(is_human)));
        self.words(format!("trunk {blocks} 37 21 21 5 5"));
        self.words_from(15, &format!("{} 0 0 0 0 0", u8::from(has_rms_tip)));
        self.conv(5, 22, 37);
        self.matrix(19, 37);
    }

    fn finish(mut self) -> Vec<u8> {
        self.policy_head();
        self.value_head();
        self.bytes
    }

    pub fn human_style() -> Vec<u8> {
        let mut out = Generator::new(15, true);
        out.start(true, 1, false);
        out.words("encoder 192");
        for inputs in [192, 23] {
            out.affine(inputs, 23);
            out.activation();
        }
        out.matrix(23, 37);
        out.block(37, false);
        out.norm(37);
        out.finish()
    }

    /// With every kind of rotary position, shared heads, and heads of less and more than a band.
    pub fn transformer(tip_spans_board: bool) -> Vec<u8> {
        let mut out = Generator::new(17, true);
        out.start(false, 4, true);
        out.attention([4, 2, 12, 5], "1 1");
        out.words("rope 2 6 2");
        out.floats(2 * 6 * 2, 0.0, 1.0);
        out.words("transformer_ffn_block feed 37 45 1");
        out.inner_norm();
        for (inputs, outputs) in [(37, 45), (37, 45), (45, 37)] {
            out.matrix(inputs, outputs);
        }
        out.attention([1, 1, 40, 35], "1 0");
        out.words("rope 100");
        out.attention([2, 2, 8, 8], "0 0");
        out.words(format!("tip 37 0.001 {} 0", u8::from(tip_spans_board)));
        for center in [1.0, 0.0] {
            out.floats(37, center, 0.3);
        }
        out.words("activation ACTIVATION_SILU");
        out.finish()
    }

    fn inner_norm(&mut self) {
        self.words("norm 37 0.001");
        self.floats(37, 3.0, 0.5);
    }

    fn attention(&mut self, [heads, shared, key, value]: [usize; 4], rotary: &str) {
        self.words(format!("transformer_attention_block attend {heads} {shared} {key} {value} {rotary}"));
        self.inner_norm();
        for outputs in [heads * key, shared * key, shared * value] {
            self.matrix(37, outputs);
        }
        self.matrix(heads * value, 37);
    }

    pub fn file(version: usize, is_binary: bool) -> Vec<u8> {
        let mut out = Generator::new(version, is_binary);
        out.start(false, 3, false);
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
        out.finish()
    }

    /// The start of a network that hides many blocks inside a few.
    pub fn nested_blocks(outer: usize, inner: usize) -> Vec<u8> {
        let mut out = Generator::new(8, true);
        out.words(format!("test 8 22 19 trunk {outer} 1 21 21 5 5"));
        out.conv(5, 22, 1);
        out.matrix(19, 1);
        for _ in 0..outer {
            out.words(format!("nested_bottleneck_block nest {inner}"));
            out.norm(1);
            out.conv(1, 1, 1);
            for _ in 0..inner {
                out.block(1, false);
            }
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
        for center in [0.0, 1.0, 1.0, 0.0] {
            self.floats(channels, center, 0.3);
        }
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
        self.words_from(17, &format!("{outputs} 0 0 0"));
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
        self.words_from(17, "0 0 0");
        self.conv(1, 37, 19);
        self.norm(19);
        self.affine(57, 11);
        self.activation();
        self.affine(11, 3);
        self.affine(11, if self.version >= 9 { 6 } else { 4 });
        self.conv(1, 19, 1);
    }
}
