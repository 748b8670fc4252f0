//! Winograd's way to convolve a tile with few multiplications.
//!
//! A line of seven inputs and a line of three weights are both evaluated as polynomials at seven
//! points, the values are multiplied pairwise, and five outputs are interpolated from the products.
//! Doing that along rows and then columns gives 25 outputs for 49 products, where the definition
//! takes 225. Such tiles cover 9, 13 and 19 lines with little waste.

use super::simd::Simd;
use crate::go::Size;

/// Outputs along one side of a tile.
pub const OUT: usize = 5;
/// Inputs, and products, along one side.
pub const IN: usize = OUT + 2;
pub const PRODUCTS: usize = IN * IN;

/// The points are these, their negatives, and infinity. A search found that they amplify rounding
/// least: about half as much as ½, 1 and 2.
const NODES: [f32; 3] = [0.25, 0.85, 1.875];
const SQUARES: [f32; 3] = [NODES[0] * NODES[0], NODES[1] * NODES[1], NODES[2] * NODES[2]];
/// For each node, the sum and the product of the other two squares.
const SUM: [f32; 3] = [SQUARES[1] + SQUARES[2], SQUARES[0] + SQUARES[2], SQUARES[0] + SQUARES[1]];
const PRODUCT: [f32; 3] = [SQUARES[1] * SQUARES[2], SQUARES[0] * SQUARES[2], SQUARES[0] * SQUARES[1]];
/// The coefficients of 1, x² and x⁴ in the polynomial that is zero at all finite points.
const VANISHING: [f32; 3] =
    [-SQUARES[0] * PRODUCT[0], PRODUCT[0] + PRODUCT[1] + PRODUCT[2], -SQUARES[0] - SUM[0]];

pub fn tiles(size: Size) -> usize {
    size.width().div_ceil(OUT) * size.height().div_ceil(OUT)
}

/// By how much [`input_transform`] can at most enlarge its inputs, for one of its results.
pub const fn gain(index: usize) -> f32 {
    match index / 2 {
        3 => 1.0 - VANISHING[0] + VANISHING[1] - VANISHING[2],
        n => (1.0 + NODES[n]) * (1.0 + SUM[n] + PRODUCT[n]),
    }
}

#[inline(always)]
pub fn input_transform<S: Simd>(s: S, d: [S::Floats; IN]) -> [S::Floats; IN] {
    let mut values = d;
    for n in 0..3 {
        let even = s.scale_add(PRODUCT[n], d[0], s.scale_add(-SUM[n], d[2], d[4]));
        let odd = s.scale_add(PRODUCT[n], d[1], s.scale_add(-SUM[n], d[3], d[5]));
        values[2 * n] = s.scale_add(NODES[n], even, odd);
        values[2 * n + 1] = s.scale_add(-NODES[n], even, odd);
        values[6] = s.scale_add(VANISHING[n], d[2 * n], values[6]);
    }
    values
}

#[inline(always)]
pub fn output_transform<S: Simd>(s: S, m: [S::Floats; IN]) -> [S::Floats; OUT] {
    let mut outputs = [m[6]; OUT];
    for n in 0..3 {
        let even = s.add(m[2 * n], m[2 * n + 1]);
        let odd = s.sub(m[2 * n], m[2 * n + 1]);
        outputs[0] = if n == 0 { even } else { s.add(outputs[0], even) };
        let mut power = 1.0;
        for (degree, output) in outputs.iter_mut().enumerate().skip(1) {
            power *= NODES[n];
            let part = if degree % 2 == 0 { even } else { odd };
            let is_first = n == 0 && degree < OUT - 1;
            *output = if is_first { s.mul(s.splat(power), part) } else { s.scale_add(power, part, *output) };
        }
    }
    outputs
}

/// For each product along a line, how three weights mix into its factor. Inputs are divided by
/// their gains to fit sixteen bits, which is made good here.
pub fn weight_mixes() -> [[f32; 3]; IN] {
    std::array::from_fn(|index| {
        let Some(&node) = NODES.get(index / 2) else { return [0.0, 0.0, gain(index)] };
        let n = index / 2;
        let x = if index % 2 == 0 { node } else { -node };
        let lagrange = 2.0 * x * (SQUARES[n] * (SQUARES[n] - SUM[n]) + PRODUCT[n]);
        [1.0, x, x * x].map(|power| power * gain(index) / lagrange)
    })
}
