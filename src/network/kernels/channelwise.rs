//! The work in which no channel mixes with another. All kernels share it, the reference too.

use std::ops::Range;

use super::layers::{Activation, Input, Rms, SparseConvolution};
use super::simd::{Routine, Simd};
use crate::network::tensor::{Band, Boards, Lanes, Tensor};

#[inline(always)]
fn activate<S: Simd>(s: S, activation: Activation, raw: &Lanes, scale: &Lanes, bias: &Lanes) -> S::Floats {
    let x = s.mul_add(s.load(raw), s.load(scale), s.load(bias));
    match activation {
        Activation::Identity => x,
        Activation::Relu => s.max(x, s.splat(0.0)),
        Activation::Mish => s.mish(x),
        Activation::Silu => s.silu(x),
    }
}

/// Normalises and activates a run of points, and adds up the squares of each point's channels.
pub struct Activate<'a> {
    pub input: Input<'a>,
    pub first_point: usize,
    /// Group `g` of the run starts at `g * stride`.
    pub target: &'a mut [Lanes],
    pub stride: usize,
    /// One for each point of the run.
    pub squares: &'a mut [Lanes],
}

impl Routine for Activate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        // Each arm becomes a loop of its own.
        match self.input.norm.activation {
            Activation::Identity => self.with(s, Activation::Identity),
            Activation::Relu => self.with(s, Activation::Relu),
            Activation::Mish => self.with(s, Activation::Mish),
            Activation::Silu => self.with(s, Activation::Silu),
        }
    }
}

impl Activate<'_> {
    #[inline(always)]
    fn with<S: Simd>(self, s: S, activation: Activation) {
        let Activate { input: Input { tensor, first_group, norm }, first_point, target, stride, squares } =
            self;
        squares.fill(Lanes::default());
        for (group, (&scale, &bias)) in norm.scale.iter().zip(&norm.bias).enumerate() {
            let raws = tensor.group(first_group + group, first_point..first_point + squares.len());
            for ((raw, target), squares) in raws.zip(&mut target[group * stride..]).zip(&mut *squares) {
                let x = activate(s, activation, raw, &scale, &bias);
                *target = s.store(x);
                *squares = s.store(s.mul_add(x, x, s.load(squares)));
            }
        }
    }
}

pub struct Pool<'a> {
    pub input: Input<'a>,
    pub points: Range<usize>,
    pub sums: &'a mut [Lanes],
    pub maxima: &'a mut [Lanes],
}

impl Routine for Pool<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let Input { tensor, first_group, norm } = self.input;
        for group in 0..self.input.groups() {
            let mut sum = s.splat(0.0);
            let mut maximum = s.splat(f32::MIN);
            for raw in tensor.group(first_group + group, self.points.clone()) {
                let x = activate(s, norm.activation, raw, &norm.scale[group], &norm.bias[group]);
                sum = s.add(sum, x);
                maximum = s.max(maximum, x);
            }
            self.sums[group] = s.store(sum);
            self.maxima[group] = s.store(maximum);
        }
    }
}

pub struct DivideByRms<'a> {
    pub boards: Boards,
    pub rms: Rms,
    pub input: &'a Tensor,
    pub channels: usize,
    pub output: &'a mut Tensor,
    /// One for each point.
    pub factors: &'a mut [f32],
}

impl Routine for DivideByRms<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let DivideByRms { boards, rms, input, channels, output, factors } = self;
        for (point, factor) in factors.iter_mut().enumerate() {
            let mut squares = s.splat(0.0);
            for band in 0..input.bands() {
                let [low, high] = &input.band(band)[point];
                squares = s.mul_add(s.load(low), s.load(low), s.mul_add(s.load(high), s.load(high), squares));
            }
            *factor = s.sum(squares);
        }
        for span in factors.chunks_mut(if rms.spans_board { boards.area() } else { 1 }) {
            let mean = span.iter().sum::<f32>() / (span.len() * channels) as f32;
            span.fill((mean + rms.epsilon).sqrt().recip());
        }
        for (band, targets) in output.parts_mut(1).enumerate() {
            for ((target, [low, high]), &factor) in targets.iter_mut().zip(input.band(band)).zip(&*factors) {
                *target = [
                    s.store(s.mul(s.load(low), s.splat(factor))),
                    s.store(s.mul(s.load(high), s.splat(factor))),
                ];
            }
        }
    }
}

pub struct SparseBand<'a> {
    pub job: SparseConvolution<'a>,
    pub band: usize,
    pub output: &'a mut [Band],
}

impl Routine for SparseBand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let SparseConvolution { boards, weights, side, biases, inputs } = self.job;
        for (points, biases) in
            self.output.chunks_exact_mut(boards.area()).zip(biases.chunks_exact(weights.len()))
        {
            stamp_board(s, biases[self.band], &weights[self.band][..side * side], side, boards, points);
        }
        let [width, height] = [boards.size.width(), boards.size.height()];
        let reach = side / 2;
        let weights = &weights[self.band][..];
        for input in inputs {
            let left = input.column.saturating_sub(reach);
            let right = (input.column + reach + 1).min(width);
            for row in input.row.saturating_sub(reach)..(input.row + reach + 1).min(height) {
                let tap = (input.plane * side + input.row + reach - row) * side + left + reach - input.column;
                let targets = &mut self.output[(input.board * height + row) * width..][left..right];
                for (target, weight) in targets.iter_mut().zip(&weights[tap..]) {
                    add(s, target, weight);
                }
            }
        }
    }
}

/// The first plane is one all over the board, so it gives the same sum wherever no edge is near.
#[inline(always)]
fn stamp_board<S: Simd>(
    s: S,
    bias: Band,
    weights: &[Band],
    side: usize,
    boards: Boards,
    points: &mut [Band],
) {
    let reach = side / 2;
    let [width, height] = [boards.size.width(), boards.size.height()];
    let [columns, rows] = [width, height].map(|lines| reach + 1..lines.saturating_sub(reach));
    for at in 0..points.len() {
        let [column, row] = boards.place(at);
        if rows.contains(&row) || columns.contains(&column) {
            points[at] = points[at - if rows.contains(&row) { width } else { 1 }];
            continue;
        }
        points[at] = bias;
        for (tap, weight) in weights.iter().enumerate() {
            if (row + tap / side).wrapping_sub(reach) < height
                && (column + reach).wrapping_sub(tap % side) < width
            {
                add(s, &mut points[at], weight);
            }
        }
    }
}

#[inline(always)]
fn add<S: Simd>(s: S, sum: &mut Band, term: &Band) {
    for half in 0..2 {
        sum[half] = s.store(s.add(s.load(&sum[half]), s.load(&term[half])));
    }
}
