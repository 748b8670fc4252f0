//! KataGo's network files, model versions 8 to 17.
//!
//! A file lists its layers in the order in which they run. Each reader here is told the shape
//! that the layers before it imply, and checks it before any weight is read.

mod parser;
mod tokens;
mod transformer;

use std::io::{BufRead, BufReader};
use std::ops::RangeInclusive;

use flate2::bufread::MultiGzDecoder;

use super::kernels::{Conv, Norm, Rms};
use super::model::{Block, Branch, Dense, GLOBALS, Heads, Layer, Middle, Model, OutputScales, PLANES, Stem};
use super::profile::PROFILE_INPUTS;
use super::tensor::LANES;
use parser::{ANY_WIDTH, Parser, Result};
pub use tokens::LoadError;
use tokens::{Tokens, room_for};

const BLOCK_COUNT: RangeInclusive<usize> = 1..=200;
/// Nested ones included.
const MOST_BLOCKS: usize = 2000;
const MAX_NESTING: usize = 2;

pub fn read(mut input: impl BufRead) -> Result<Model> {
    if input.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        read_plain(&mut BufReader::with_capacity(1 << 16, MultiGzDecoder::new(input)))
    } else {
        read_plain(&mut input)
    }
}

fn read_plain(input: &mut dyn BufRead) -> Result<Model> {
    let mut tokens = Tokens::new(input);
    let name = tokens.word()?.to_owned();
    let version = tokens.integer("the model version", 0..=1000)?;
    if !(8..=17).contains(&version) {
        return Err(LoadError::Invalid(format!(
            "model version {version} is not supported; versions 8 to 17 are"
        )));
    }
    let mut parser = Parser { tokens, version, blocks: 0 };
    let scales = parser.header()?;
    let (takes_profile, assumes_suicide) = parser.options()?;
    let (stem, blocks, tip) = parser.trunk(takes_profile)?;
    let heads = parser.heads(tip)?;
    parser.tokens.finish()?;
    Ok(Model { name, version, scales, assumes_suicide, stem, blocks, heads })
}

/// The normalisation at the end of the trunk.
type Tip = (Option<Rms>, Norm);

impl Parser<'_> {
    fn header(&mut self) -> Result<OutputScales> {
        self.tokens.integer("the number of input planes", PLANES..=PLANES)?;
        self.tokens.integer("the number of global inputs", GLOBALS..=GLOBALS)?;
        let mut scales = [20.0, 20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
        if self.version >= 13 {
            for scale in &mut scales {
                *scale = self.tokens.float()?;
            }
        }
        let [_, score_mean, score_stdev, lead, variance_time, value_error, score_error] = scales;
        Ok(OutputScales { score_mean, score_stdev, lead, variance_time, value_error, score_error })
    }

    /// Whether the network is human-style, and [`Model::assumes_suicide`].
    fn options(&mut self) -> Result<(bool, bool)> {
        if self.version < 15 {
            return Ok((false, false));
        }
        let options = (self.option("the profile encoder")?, self.option("the pass-alive rule")?);
        self.reserved(6).and(Ok(options))
    }

    fn trunk(&mut self, takes_profile: bool) -> Result<(Stem, Vec<Block>, Tip)> {
        self.tokens.name()?;
        let count = self.tokens.integer("the number of blocks", BLOCK_COUNT)?;
        let width = self.tokens.integer("the number of channels", ANY_WIDTH)?;
        // The widths inside blocks, which each layer states again.
        (0..4).try_for_each(|_| self.tokens.float().map(drop))?;
        let has_rms_tip = self.version >= 15 && self.option("the trunk's last normalisation")?;
        self.reserved(if self.version >= 15 { 5 } else { 0 })?;
        let conv = self.conv(PLANES, width..=width)?;
        let globals = self.matrix(GLOBALS, width..=width)?;
        let stem =
            Stem::new(&conv, globals, if takes_profile { self.profile_encoder(width)? } else { Vec::new() });
        let blocks = (0..count).map(|_| self.block(width, 0)).collect::<Result<_>>()?;
        let tip = if has_rms_tip {
            self.rms_tip(width).map(|(rms, norm)| (Some(rms), norm))?
        } else {
            (None, self.norm(width)?)
        };
        Ok((stem, blocks, tip))
    }

    fn profile_encoder(&mut self, width: usize) -> Result<Vec<Dense>> {
        self.tokens.name()?;
        self.tokens.integer("the number of inputs", PROFILE_INPUTS..=PROFILE_INPUTS)?;
        let first = self.hidden(PROFILE_INPUTS)?;
        let second = self.hidden(first.outputs())?;
        let last = self.matrix(second.outputs(), width..=width)?;
        Ok(vec![first, second, last])
    }

    fn block(&mut self, width: usize, nesting: usize) -> Result<Block> {
        self.blocks += 1;
        if self.blocks > MOST_BLOCKS {
            return Err(LoadError::Invalid(format!("the network has more than {MOST_BLOCKS} blocks")));
        }
        let kind = self.tokens.word()?.to_owned();
        self.tokens.name()?;
        let (first, middle, inner_width) = match kind.as_str() {
            "ordinary_block" => {
                let first = self.layer(width, ANY_WIDTH)?;
                let inner_width = first.conv.outputs;
                (first, Middle::Ordinary, inner_width)
            }
            "gpool_block" => {
                let mut first = self.layer(width, ANY_WIDTH)?;
                let inner_width = first.conv.outputs;
                let branch = self.branch(&mut first.conv)?;
                let to_bias = self.matrix(3 * branch.norm.channels, inner_width..=inner_width)?;
                (first, Middle::Pooling { branch, to_bias }, inner_width)
            }
            "nested_bottleneck_block" if nesting < MAX_NESTING => {
                let count = self.tokens.integer("the number of blocks", BLOCK_COUNT)?;
                let first = self.layer(width, ANY_WIDTH)?;
                let inner_width = first.conv.outputs;
                let inner = (0..count).map(|_| self.block(inner_width, nesting + 1));
                (first, Middle::Nested(inner.collect::<Result<_>>()?), inner_width)
            }
            "transformer_attention_block" if self.version >= 15 => return self.attention_block(width),
            "transformer_ffn_block" if self.version >= 15 => return self.feed_forward_block(width),
            _ => return Err(self.tokens.damaged(format!("a block of kind {kind} is not expected"))),
        };
        Ok(Block { first, middle, last: self.layer(inner_width, width..=width)? })
    }

    fn heads(&mut self, (rms, norm): Tip) -> Result<Heads> {
        self.tokens.name()?;
        if self.version >= 17 {
            self.tokens.integer("the number of policies", 2..=4)?;
            self.reserved(3)?;
        }
        let mut shared = Layer { rms, conv: self.conv(norm.channels, ANY_WIDTH)?, norm, gate: None };
        let policy_width = shared.conv.outputs;
        let policy_branch = self.branch(&mut shared.conv)?;
        let pooled = 3 * policy_branch.norm.channels;
        let policy_bias = self.matrix(pooled, policy_width..=policy_width)?;
        let policy = self.layer(policy_width, 1..=4)?;
        let pass = if self.version >= 15 {
            let hidden = self.hidden(pooled)?;
            let last = self.matrix(hidden.outputs(), 1..=4)?;
            vec![hidden, last]
        } else {
            vec![self.matrix(pooled, 1..=4)?]
        };

        self.tokens.name()?;
        self.reserved(if self.version >= 17 { 3 } else { 0 })?;
        let value_branch = self.branch(&mut shared.conv)?;
        let value_hidden = self.hidden(3 * value_branch.norm.channels)?;
        let value = self.affine(value_hidden.outputs(), 3..=3)?;
        let score_outputs = if self.version >= 9 { 6 } else { 4 };
        let score = self.affine(value_hidden.outputs(), score_outputs..=score_outputs)?;
        let ownership = self.conv(value_branch.norm.channels, 1..=1)?;
        Ok(Heads {
            shared,
            policy_branch,
            policy_bias,
            policy,
            pass,
            value_branch,
            value_hidden,
            value,
            score,
            ownership,
        })
    }

    /// Reads a convolution with the same input as `host`, and adds its outputs to the host's.
    fn branch(&mut self, host: &mut Conv) -> Result<Branch> {
        let conv = self.conv(host.inputs, ANY_WIDTH)?;
        if conv.side != host.side {
            return Err(self.tokens.damaged("parallel convolutions differ in size"));
        }
        let first_group = host.outputs.div_ceil(LANES);
        let outputs = first_group * LANES + conv.outputs;
        let mut weights = room_for(host.side * host.side * host.inputs * outputs)?;
        for (own, added) in host.weights.chunks(host.outputs).zip(conv.weights.chunks(conv.outputs)) {
            weights.extend(own);
            weights.resize(weights.len() + first_group * LANES - own.len(), 0.0);
            weights.extend(added);
        }
        *host = Conv::new(host.side, host.inputs, outputs, weights);
        Ok(Branch { first_group, norm: self.norm(conv.outputs)? })
    }
}
