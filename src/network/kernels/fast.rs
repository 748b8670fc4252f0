//! The fast layers: Winograd convolution with sixteen-bit products.
//!
//! A layer activates its input and notes the longest vector of channels, which sets the scale for
//! rounding. It spreads each tile, and then works band by band: a band's products stay in the
//! second-level cache until they are gathered and added to the output.

use super::layers::{Activation, Convolution, Input, Stamp};
use super::multiply::Product;
use super::simd::{Shorts, Simd, Task};
use super::winograd::{FourByFour, SPAN, ThreeByThree, Tile};
use crate::network::tensor::{Lanes, Tensor, grow};

/// See `pack`. Spreading seldom comes near its bound, and saturates harmlessly if it does.
const SPREAD_LENGTH: f32 = 65_000.0;
const POINT_LENGTH: f32 = 32_000.0;

#[derive(Default)]
pub struct Scratch {
    pub(super) activated: Vec<Lanes>,
    quantized: Vec<Shorts>,
    products: Vec<[Lanes; 2]>,
}

pub struct Convolve<'a, 'b> {
    pub convolution: Convolution<'a>,
    pub scratch: &'b mut Scratch,
}

impl Task for Convolve<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        match (self.convolution.conv.side, self.convolution.tiling.small_tiles) {
            (1, _) => pointwise(s, self.convolution, self.scratch),
            (_, true) => tiled::<S, ThreeByThree>(s, self.convolution, self.scratch),
            (_, false) => tiled::<S, FourByFour>(s, self.convolution, self.scratch),
        }
    }
}

#[inline(always)]
fn activate<S: Simd>(s: S, activation: Activation, raw: &Lanes, scale: &Lanes, bias: &Lanes) -> S::Floats {
    let x = s.mul_add(s.load(raw), s.load(scale), s.load(bias));
    match activation {
        Activation::Identity => x,
        Activation::Relu => s.max(x, s.splat(0.0)),
        Activation::Mish => s.mish(x),
    }
}

/// Writes one plane of `width` by `width` for each group, with the board `margin` in from the top
/// left and zeros around it. Returns the length of the longest vector of channels.
#[inline(always)]
fn activate_planes<S: Simd>(
    s: S,
    input: Input,
    lines: usize,
    margin: usize,
    width: usize,
    planes: &mut [Lanes],
) -> f32 {
    let (norm, area) = (input.norm, width * width);
    for plane in planes.chunks_exact_mut(area) {
        plane[..margin * width + margin].fill(Lanes::default());
        for row in margin..margin + lines {
            let next_start = ((row + 1) * width + margin).min(area);
            plane[row * width + margin + lines..next_start].fill(Lanes::default());
        }
        plane[(margin + lines) * width..].fill(Lanes::default());
    }
    let mut longest = 1e-20f32;
    for row in 0..lines {
        for column in 0..lines {
            let mut target = (row + margin) * width + column + margin;
            let mut squares = s.splat(0.0);
            for ((raw, scale), bias) in
                input.point(row * lines + column).iter().zip(&norm.scale).zip(&norm.bias)
            {
                let x = activate(s, norm.activation, raw, scale, bias);
                squares = s.mul_add(x, x, squares);
                planes[target] = s.store(x);
                target += area;
            }
            let square = s.sum(squares);
            longest = if square > longest { square } else { longest };
        }
    }
    longest.sqrt()
}

#[inline(always)]
fn write<S: Simd>(s: S, target: &mut Lanes, value: S::Floats, step: f32, accumulate: bool) {
    let before = if accumulate { s.load(target) } else { s.splat(0.0) };
    *target = s.store(s.scale_add(step, value, before));
}

#[inline(always)]
fn pointwise<S: Simd>(
    s: S,
    Convolution { tiling, input, conv, output, accumulate }: Convolution,
    scratch: &mut Scratch,
) {
    let (lines, groups) = (tiling.lines, input.groups());
    let rows = lines * lines;
    let planes = grow(&mut scratch.activated, groups * rows);
    let step = activate_planes(s, input, lines, 0, lines, planes) / POINT_LENGTH;
    let activations = grow(&mut scratch.quantized, groups * rows);
    for (target, source) in activations.iter_mut().zip(&*planes) {
        *target = s.quantize(s.mul(s.load(source), s.splat(1.0 / step)));
    }
    let (packed, results) = (conv.packed(tiling), grow(&mut scratch.products, rows));
    for (band, (panels, scales)) in packed.panels.chunks_exact(groups).zip(&packed.scales).enumerate() {
        Product { activations, rows, panels, scales, results, stride: 1 }.compute(s);
        for (point, halves) in results.iter().enumerate() {
            for (target, half) in output.point_mut(point)[2 * band..][..2].iter_mut().zip(halves) {
                write(s, target, s.load(half), step, accumulate);
            }
        }
    }
}

#[inline(always)]
fn tiled<S: Simd, T: Tile>(s: S, mut job: Convolution, scratch: &mut Scratch) {
    let (lines, groups) = (job.tiling.lines, job.input.groups());
    let across = lines.div_ceil(T::OUT);
    let (tiles, width, count) = (across * across, across * T::OUT + 2, T::IN * T::IN);
    let planes = grow(&mut scratch.activated, groups * width * width);
    let step = activate_planes(s, job.input, lines, 1, width, planes) / SPREAD_LENGTH;

    // An odd number of cache lines, so that a tile's stores do not all land in one cache set.
    let stride = (groups * tiles).next_multiple_of(4) + 2;
    let quantized = grow(&mut scratch.quantized, count * stride);
    let mut factors = [[0.0; SPAN]; SPAN];
    for index in 0..count {
        let (row, column) = (index / T::IN, index % T::IN);
        factors[row][column] = 1.0 / (step * T::GAINS[row] * T::GAINS[column]);
    }
    let mut target = 0;
    for plane in planes.chunks_exact(width * width) {
        for down in 0..across {
            for right in 0..across {
                let corner = &plane[(down * width + right) * T::OUT..];
                spread_tile::<S, T>(s, corner, width, &factors, &mut quantized[target..], stride);
                target += 1;
            }
        }
    }

    let packed = job.conv.packed(job.tiling);
    let products = grow(&mut scratch.products, tiles * (count | 1));
    for band in 0..packed.scales.len() / count {
        for index in 0..count {
            let matrix = band * count + index;
            Product {
                activations: &quantized[index * stride..],
                rows: tiles,
                panels: &packed.panels[matrix * groups..][..groups],
                scales: &packed.scales[matrix],
                results: &mut products[index..],
                stride: count | 1,
            }
            .compute(s);
        }
        for (tile, products) in products.chunks_exact(count | 1).enumerate() {
            let corner = (tile % across * T::OUT, tile / across * T::OUT);
            for half in 0..2 {
                gather_tile::<S, T>(s, products, corner, 2 * band + half, step, &mut job);
            }
        }
    }
}

#[inline(always)]
fn column_of<F: Copy>(rows: &[[F; SPAN]; SPAN], column: usize) -> [F; SPAN] {
    [rows[0][column], rows[1][column], rows[2][column], rows[3][column], rows[4][column], rows[5][column]]
}

#[inline(always)]
fn spread_tile<S: Simd, T: Tile>(
    s: S,
    corner: &[Lanes],
    width: usize,
    factors: &[[f32; SPAN]; SPAN],
    target: &mut [Shorts],
    stride: usize,
) {
    let mut rows = [[s.splat(0.0); SPAN]; SPAN];
    for (row, line) in rows[..T::IN].iter_mut().enumerate() {
        let mut inputs = [s.splat(0.0); SPAN];
        for (value, source) in inputs.iter_mut().zip(&corner[row * width..][..T::IN]) {
            *value = s.load(source);
        }
        *line = T::spread(s, inputs);
    }
    for column in 0..T::IN {
        let line = T::spread(s, column_of(&rows, column));
        for row in 0..T::IN {
            target[(row * T::IN + column) * stride] =
                s.quantize(s.mul(line[row], s.splat(factors[column][row])));
        }
    }
}

#[inline(always)]
fn gather_tile<S: Simd, T: Tile>(
    s: S,
    products: &[[Lanes; 2]],
    (left, top): (usize, usize),
    group: usize,
    step: f32,
    job: &mut Convolution,
) {
    let mut rows = [[s.splat(0.0); SPAN]; SPAN];
    for (row, line) in rows[..T::IN].iter_mut().enumerate() {
        let mut inputs = [s.splat(0.0); SPAN];
        for (value, source) in inputs.iter_mut().zip(&products[row * T::IN..][..T::IN]) {
            *value = s.load(&source[group % 2]);
        }
        *line = T::gather(s, inputs);
    }
    let (lines, groups, accumulate) = (job.tiling.lines, job.output.groups, job.accumulate);
    let output = job.output.data.as_mut_slice();
    for column in 0..T::OUT {
        let line = T::gather(s, column_of(&rows, column));
        for (row, &value) in line[..T::OUT].iter().enumerate() {
            if top + row < lines && left + column < lines {
                write(
                    s,
                    &mut output[((top + row) * lines + left + column) * groups + group],
                    value,
                    step,
                    accumulate,
                );
            }
        }
    }
}

pub struct Pool<'a> {
    pub input: Input<'a>,
    pub points: usize,
    pub sums: &'a mut [Lanes],
    pub maxima: &'a mut [Lanes],
}

impl Task for Pool<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let norm = self.input.norm;
        for group in 0..self.input.groups() {
            let (mut sum, mut maximum) = (s.splat(0.0), s.splat(f32::MIN));
            for point in 0..self.points {
                let raw = &self.input.point(point)[group];
                let x = activate(s, norm.activation, raw, &norm.scale[group], &norm.bias[group]);
                (sum, maximum) = (s.add(sum, x), s.max(maximum, x));
            }
            (self.sums[group], self.maxima[group]) = (s.store(sum), s.store(maximum));
        }
    }
}

pub struct AddStamps<'a> {
    /// Indexed by plane, kernel row, kernel column from the right, and channel group.
    pub weights: &'a [Lanes],
    pub side: usize,
    pub lines: usize,
    pub stamps: &'a [Stamp],
    pub output: &'a mut Tensor,
}

impl Task for AddStamps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let AddStamps { weights, side, lines, stamps, output } = self;
        let (reach, groups, output) = (side / 2, output.groups, output.data.as_mut_slice());
        for stamp in stamps {
            let (left, right) = (stamp.column.saturating_sub(reach), (stamp.column + reach + 1).min(lines));
            for row in stamp.row.saturating_sub(reach)..(stamp.row + reach + 1).min(lines) {
                let tap = (stamp.plane * side + stamp.row + reach - row) * side + left + reach - stamp.column;
                let targets = &mut output[(row * lines + left) * groups..(row * lines + right) * groups];
                for (target, weight) in targets.iter_mut().zip(&weights[tap * groups..]) {
                    *target = s.store(s.add(s.load(target), s.load(weight)));
                }
            }
        }
    }
}
