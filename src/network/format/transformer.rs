//! The blocks of transformers, and their normalisation by the root of the mean square.

use std::array::from_fn;
use std::ops::RangeInclusive;

use super::parser::{ANY_WIDTH, Parser, Result};
use super::tokens::LoadError;
use crate::network::kernels::{Activation, Attention, Conv, Norm, Rms, Rope};
use crate::network::model::{Block, Layer, Middle};
use crate::network::tensor::{BAND, LANES, Lanes};

const HEADS: RangeInclusive<usize> = 1..=64;
const HEAD_SIZE: RangeInclusive<usize> = 1..=256;
/// A hidden unit with less than this share of the strongest one's effect is lost in the rounding of any sum.
const DEAD: f64 = 1e-14;

/// Where a head's channel lies among its padded ones. See [`Attention`].
fn place_in_head(channel: usize, rope: bool) -> usize {
    let pair = channel / 2;
    if rope { pair / LANES * BAND + channel % 2 * LANES + pair % LANES } else { channel }
}

/// For each channel of some heads, where it lies among those of all heads, which start at `first`.
fn places(first: usize, heads: usize, size: usize, rope: bool) -> Vec<usize> {
    let place = |at: usize| first + at / size * size.next_multiple_of(BAND) + place_in_head(at % size, rope);
    (0..heads * size).map(place).collect()
}

impl Parser<'_> {
    pub(super) fn attention_block(&mut self, width: usize) -> Result<Block> {
        let heads = self.tokens.integer("the number of heads", HEADS)?;
        let shared_heads = self.tokens.integer("the number of key heads", 1..=heads)?;
        let key_size = self.tokens.integer("the size of a query", HEAD_SIZE)?;
        let value_size = self.tokens.integer("the size of a value", HEAD_SIZE)?;
        let rope = self.tokens.flag("the rotary flag")?;
        let is_learned = self.tokens.flag("the learned flag")?;
        if heads % shared_heads != 0 || rope && key_size % if is_learned { 2 } else { 4 } != 0 {
            return Err(self.tokens.damaged("the heads do not divide evenly"));
        }
        let key_bands = key_size.div_ceil(BAND);
        let value_bands = value_size.div_ceil(BAND);
        let (rms, norm) = self.inner_norm(width)?;

        let first_key = heads * key_bands * BAND;
        let first_value = (heads + shared_heads) * key_bands * BAND;
        let outputs = first_value + shared_heads * value_bands * BAND;
        let mut merged = self.tokens.zeros(width * outputs)?;
        for places in [
            places(0, heads, key_size, true),
            places(first_key, shared_heads, key_size, true),
            places(first_value, shared_heads, value_size, false),
        ] {
            let matrix = self.matrix(width, places.len()..=places.len())?;
            for (target, row) in
                merged.chunks_exact_mut(outputs).zip(matrix.weights.chunks_exact(places.len()))
            {
                for (&place, &weight) in places.iter().zip(row) {
                    target[place] = weight;
                }
            }
        }
        let first = Layer { rms: Some(rms), norm, conv: Conv::new(1, width, outputs, merged), gate: None };

        let places = places(0, heads, value_size, false);
        let inputs = heads * value_bands * BAND;
        let matrix = self.matrix(places.len(), width..=width)?;
        let mut padded = self.tokens.zeros(inputs * width)?;
        for (place, row) in places.into_iter().zip(matrix.weights.chunks_exact(width)) {
            padded[place * width..][..width].copy_from_slice(row);
        }

        let pairs = key_size / 2;
        let rates = if rope { self.rope_frequencies(shared_heads, pairs, is_learned)? } else { Vec::new() };
        let rope_of = |band: usize| {
            let head = band / key_bands;
            let first = band % key_bands * LANES;
            let rate = |pair: usize| rates.get(head * pairs + pair).filter(|_| pair < pairs);
            Rope::new(
                [0, 1].map(|axis| Lanes(from_fn(|lane| rate(first + lane).map_or(0.0, |rate| rate[axis])))),
            )
        };
        self.tokens.charge(shared_heads * key_bands * size_of::<Rope>() / size_of::<f32>())?;
        let scale = (key_size as f32).sqrt().recip();
        let rope = (0..shared_heads * key_bands).map(rope_of).collect();
        let attention = Attention { heads, shared_heads, key_bands, value_bands, scale, rope };
        Ok(Block {
            first,
            middle: Middle::Attention(attention),
            last: plain(Conv::new(1, inputs, width, padded)),
        })
    }

    /// For each head and pair of channels, the angle for one column and for one row.
    fn rope_frequencies(&mut self, heads: usize, pairs: usize, is_learned: bool) -> Result<Vec<[f32; 2]>> {
        self.tokens.name()?;
        if is_learned {
            for (what, count) in [
                ("the number of key heads", heads),
                ("the number of pairs", pairs),
                ("the number of axes", 2),
            ] {
                self.tokens.integer(what, count..=count)?;
            }
            return Ok(self.tokens.floats(heads * pairs * 2)?.as_chunks().0.to_vec());
        }
        let theta = self.tokens.positive("theta")?;
        let half = pairs / 2;
        let rate = |pair: usize| theta.powf(-((pair % half) as f32) / half as f32);
        Ok((0..heads * pairs)
            .map(|at| if at % pairs < half { [0.0, rate(at)] } else { [rate(at), 0.0] })
            .collect())
    }

    pub(super) fn feed_forward_block(&mut self, width: usize) -> Result<Block> {
        self.tokens.integer("the number of channels", width..=width)?;
        let hidden = self.tokens.integer("the hidden width", 1..=4 * ANY_WIDTH.end())?;
        if !self.tokens.flag("the SwiGLU flag")? {
            return Err(LoadError::Invalid("feed-forward blocks without SwiGLU are not supported".into()));
        }
        let (rms, norm) = self.inner_norm(width)?;
        let mut pointwise = |inputs: usize, outputs: usize| {
            self.matrix(inputs, outputs..=outputs).map(|matrix| Conv::new(1, inputs, outputs, matrix.weights))
        };
        let layers = [pointwise(width, hidden)?, pointwise(width, hidden)?, pointwise(hidden, width)?];
        let [conv, gate, last] = without_dead_units(layers);
        let first = Layer { rms: Some(rms), norm, conv, gate: Some(gate) };
        Ok(Block { first, middle: Middle::Ordinary, last: plain(last) })
    }

    fn inner_norm(&mut self, channels: usize) -> Result<(Rms, Norm)> {
        let rms = Rms { epsilon: self.norm_header(channels)?, spans_board: false };
        Ok((rms, Norm::new(&self.tokens.floats(channels)?, &vec![0.0; channels], Activation::Identity)))
    }

    /// The normalisation at the end of the trunk.
    pub(super) fn rms_tip(&mut self, channels: usize) -> Result<(Rms, Norm)> {
        let rms =
            Rms { epsilon: self.norm_header(channels)?, spans_board: self.tokens.flag("the spatial flag")? };
        self.reserved(1)?;
        let scale = self.tokens.floats(channels)?;
        let bias = self.tokens.floats(channels)?;
        Ok((rms, Norm::new(&scale, &bias, self.activation()?)))
    }

    /// Returns the epsilon.
    fn norm_header(&mut self, channels: usize) -> Result<f32> {
        self.tokens.name()?;
        self.tokens.integer("the number of channels", channels..=channels)?;
        self.tokens.positive("epsilon")
    }
}

/// Weight decay leaves some units of a feed-forward block with next to no weights: one in thirteen, in tf2.
fn without_dead_units([first, gate, last]: [Conv; 3]) -> [Conv; 3] {
    let [width, hidden] = [first.inputs, first.outputs];
    let total = |conv: &Conv, start: usize, stride: usize| -> f64 {
        conv.weights[start..].iter().step_by(stride).take(width).map(|&weight| f64::from(weight.abs())).sum()
    };
    let effect =
        |unit| total(&first, unit, hidden) * total(&gate, unit, hidden) * total(&last, unit * width, 1);
    let effects: Vec<f64> = (0..hidden).map(effect).collect();
    let least = DEAD * effects.iter().fold(0.0, |most, &effect| effect.max(most));
    let live: Vec<usize> = (0..hidden).filter(|&unit| effects[unit] >= least).collect();
    let narrowed = |conv: &Conv| {
        let weights = conv.weights.chunks_exact(hidden).flat_map(|row| live.iter().map(|&unit| row[unit]));
        Conv::new(1, width, live.len(), weights.collect())
    };
    let rows = live.iter().flat_map(|&unit| &last.weights[unit * width..][..width]);
    [narrowed(&first), narrowed(&gate), Conv::new(1, live.len(), width, rows.copied().collect())]
}

/// A layer that takes its input as it is.
fn plain(conv: Conv) -> Layer {
    Layer::new(Norm::new(&vec![1.0; conv.inputs], &vec![0.0; conv.inputs], Activation::Identity), conv)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_units_without_effect_are_dropped() {
        // The second unit is dead. The third makes up for small weights in with large ones out.
        let widening = |sign: f32| Conv::new(1, 2, 3, vec![sign, 1e-7, 1e-7, 2.0, -1e-7, 2e-7]);
        let last = Conv::new(1, 3, 2, vec![3.0, 4.0, 1e-7, 1e-7, 5e6, -6e6]);
        let [first, gate, last] = without_dead_units([widening(1.0), widening(-1.0), last]);
        assert_eq!(first.weights, [1.0, 1e-7, 2.0, 2e-7]);
        assert_eq!(gate.weights, [-1.0, 1e-7, 2.0, 2e-7]);
        assert_eq!(last.weights, [3.0, 4.0, 5e6, -6e6]);
    }
}
