//! 3x3 convolution by Winograd's method, with sixteen-bit products.
//!
//! First each row of tiles is activated, and goes through the input transform. The longest vector of channels in a tile sets
//! its scale for rounding. Then each band of outputs is multiplied, and its products stay in the
//! second-level cache until the output transform.

use super::channelwise::Activate;
use super::kernel::Kernel;
use super::layers::{Convolution, Input, Merge};
use super::multiply::Product;
use super::pack::Packed;
use super::paired::{confined, end_row};
use super::parallelism::{Parallelism, Scratch};
use super::simd::{Routine, Shorts, Simd};
use super::winograd::{self, IN, OUT, PRODUCTS};
use crate::go::Size;
use crate::network::tensor::{Band, Lanes, Patch, grow};

/// See `pack`. Spreading seldom comes near its bound, and saturates harmlessly if it does.
const LENGTH: f32 = 65_000.0;
const WIDEST: usize = Size::MAX.next_multiple_of(OUT) + 2;

/// With fewer tiles to a weight, a thread would wait for memory.
const LEAST_TILES: usize = 8;

pub fn convolve(kernel: Kernel, parallelism: Parallelism, job: Convolution, packed: &Packed) {
    let Convolution { boards, input, output, merge, .. } = job;
    let size = boards.size;
    let [across, down] = [size.width(), size.height()].map(|lines| lines.div_ceil(OUT));
    let per_tile = PRODUCTS * packed.row_length();
    let points_in = |strips: usize| strips / down * boards.area() + strips % down * OUT * size.width();
    let patches = parallelism.divide(output, (boards.count * down, LEAST_TILES.div_ceil(across)), points_in);
    parallelism.each(patches.into_iter(), |Patch { points, bands }, scratch| {
        let [first, end] = [points.start, points.end]
            .map(|at| at / boards.area() * down + at % boards.area() / (OUT * size.width()));
        let Scratch { rounded, steps, activated, products, .. } = scratch;
        let transformed = grow(&mut rounded.shorts, (end - first) * across * per_tile);
        let steps = grow(steps, (end - first) * across);
        let strips = transformed.chunks_exact_mut(across * per_tile).zip(steps.chunks_exact_mut(across));
        for (strip, (transformed, steps)) in (first..end).zip(strips) {
            kernel.run(TransformStrip { size, input, strip, transformed, steps, activated });
        }
        let products = grow(products, steps.len() * PRODUCTS);
        for (band, output) in bands {
            kernel.run(ComputeBand {
                size,
                first_strip: first,
                packed,
                band,
                transformed,
                steps,
                output,
                merge,
                products,
            });
        }
    });
}

struct TransformStrip<'a> {
    size: Size,
    input: Input<'a>,
    /// Rows of tiles are numbered through all boards.
    strip: usize,
    /// Indexed by tile, product and group.
    transformed: &'a mut [Shorts],
    steps: &'a mut [f32],
    activated: &'a mut Vec<Lanes>,
}

impl Routine for TransformStrip<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let TransformStrip { size, input, strip, transformed, steps, activated } = self;
        let across = steps.len();
        let [columns, height] = [size.width(), size.height()];
        let down = height.div_ceil(OUT);
        let groups = input.groups();
        let row_length = groups + usize::from(S::IS_PAIRED);
        // The strip and a margin of one, by group, row and column, with zeros off the board.
        let width = across * OUT + 2;
        let plane = IN * (across * OUT + 2);
        let field = grow(activated, groups * plane);
        let mut longest = [1e-20f32; WIDEST];
        let mut squares = [Lanes::default(); WIDEST];
        for line in 0..IN {
            let row = (strip % down * OUT + line).wrapping_sub(1);
            let stones = if row < height { columns } else { 0 };
            for group in 0..groups {
                let line = &mut field[group * plane + line * width..][..width];
                line[0] = Lanes::default();
                line[1 + stones..].fill(Lanes::default());
            }
            if row < height {
                let first_point = (strip / down * height + row) * columns;
                let squares = &mut squares[..columns];
                s.run(Activate {
                    input,
                    first_point,
                    target: &mut field[line * width + 1..],
                    stride: plane,
                    squares,
                });
                for (longest, squares) in longest[1..].iter_mut().zip(&*squares) {
                    let square = s.sum(s.load(squares));
                    *longest = if square > *longest { square } else { *longest };
                }
            }
        }
        let mut rows = [[s.splat(0.0); IN]; IN];
        for (tile, (transformed, step)) in
            transformed.chunks_exact_mut(PRODUCTS * row_length).zip(steps).enumerate()
        {
            *step =
                longest[tile * OUT..][..IN].iter().fold(0.0f32, |a, &b| a.max(b)).sqrt() / (S::ROOM * LENGTH);
            let mut factors = SHRINKING;
            for factor in &mut factors {
                *factor /= *step;
            }
            for group in 0..groups {
                input_transform_rows(s, &field[group * plane + tile * OUT..], width, &mut rows);
                input_transform_columns(s, &rows, &factors, &mut transformed[group..], row_length);
            }
            for row in transformed.chunks_exact_mut(row_length) {
                end_row(s, row);
            }
        }
    }
}

/// For each product, what keeps it within the bounds of its inputs.
const SHRINKING: [f32; PRODUCTS] = {
    let mut factors = [0.0; PRODUCTS];
    let mut product = 0;
    while product < PRODUCTS {
        factors[product] = 1.0 / (winograd::gain(product / IN) * winograd::gain(product % IN));
        product += 1;
    }
    factors
};

#[inline(always)]
fn column_of<F: Copy, const N: usize>(rows: &[[F; N]; IN], column: usize) -> [F; IN] {
    let [a, b, c, d, e, f, g] = rows;
    [a[column], b[column], c[column], d[column], e[column], f[column], g[column]]
}

#[inline(always)]
fn input_transform_rows<S: Simd>(s: S, corner: &[Lanes], width: usize, rows: &mut [[S::Floats; IN]; IN]) {
    for (row, line) in rows.iter_mut().enumerate() {
        let mut inputs = [s.splat(0.0); IN];
        for (value, source) in inputs.iter_mut().zip(&corner[row * width..][..IN]) {
            *value = s.load(source);
        }
        *line = winograd::input_transform(s, inputs);
    }
}

#[inline(always)]
fn input_transform_columns<S: Simd>(
    s: S,
    rows: &[[S::Floats; IN]; IN],
    factors: &[f32; PRODUCTS],
    target: &mut [Shorts],
    stride: usize,
) {
    for column in 0..IN {
        let line = winograd::input_transform(s, column_of(rows, column));
        for (row, value) in line.into_iter().enumerate() {
            let product = row * IN + column;
            target[product * stride] = s.quantize(confined(s, s.mul(value, s.splat(factors[product]))));
        }
    }
}

struct ComputeBand<'a> {
    size: Size,
    first_strip: usize,
    packed: &'a Packed,
    band: usize,
    transformed: &'a [Shorts],
    steps: &'a [f32],
    output: &'a mut [Band],
    merge: Merge,
    products: &'a mut [Band],
}

impl Routine for ComputeBand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let ComputeBand { size, first_strip, packed, band, transformed, steps, mut output, merge, products } =
            self;
        for product in 0..PRODUCTS {
            let matrix = packed.matrix(band * PRODUCTS + product);
            s.run(Product::<PRODUCTS> {
                rows: steps.len(),
                activations: &transformed[product * packed.row_length()..],
                activation_stride: PRODUCTS * packed.row_length(),
                matrix,
                results: &mut products[product..],
            });
        }
        let mut rows = [[s.splat(0.0); OUT]; IN];
        let [width, height] = [size.width(), size.height()];
        let across = width.div_ceil(OUT);
        let strips = products.as_chunks::<PRODUCTS>().0.chunks_exact(across).zip(steps.chunks_exact(across));
        for (strip, (tiles, steps)) in (first_strip..).zip(strips) {
            let points;
            (points, output) =
                output.split_at_mut(width * OUT.min(height - strip % height.div_ceil(OUT) * OUT));
            for (tile, (products, &step)) in tiles.iter().zip(steps).enumerate() {
                for half in 0..2 {
                    output_transform_rows(s, products, half, &mut rows);
                    output_transform_columns(s, &rows, step, points, (width, tile * OUT, half), merge);
                }
            }
        }
    }
}

#[inline(always)]
fn output_transform_rows<S: Simd>(
    s: S,
    products: &[Band; PRODUCTS],
    half: usize,
    rows: &mut [[S::Floats; OUT]; IN],
) {
    for (line, products) in rows.iter_mut().zip(products.as_chunks::<IN>().0) {
        let mut inputs = [s.splat(0.0); IN];
        for (value, source) in inputs.iter_mut().zip(products) {
            *value = s.load(&source[half]);
        }
        *line = winograd::output_transform(s, inputs);
    }
}

#[inline(always)]
fn output_transform_columns<S: Simd>(
    s: S,
    rows: &[[S::Floats; OUT]; IN],
    step: f32,
    strip: &mut [Band],
    (width, left, half): (usize, usize, usize),
    merge: Merge,
) {
    for column in 0..OUT.min(width - left) {
        for (row, value) in winograd::output_transform(s, column_of(rows, column)).into_iter().enumerate() {
            if let Some(target) = strip.get_mut(row * width + left + column) {
                let before = if merge == Merge::Add { s.load(&target[half]) } else { s.splat(0.0) };
                target[half] = s.store(s.scale_add(step, value, before));
            }
        }
    }
}
