//! Winograd's inner product, which trades multiplications for additions where adders would otherwise stand idle.
//!
//! For two activations and their weights, `a·v + b·w` is `(a + w)(b + v) − a·b − v·w`. The second term serves all outputs and
//! the third all points, so both are worked out beforehand, as the *surplus*.

use super::simd::{ACTIVATIONS_SHARE, Pairs, Panel, Shorts, Simd};
use crate::network::tensor::LANES;

/// So many of a group's eight words are paired with a neighbour. The rest are multiplied plainly, which keeps both kinds
/// of unit busy.
const PAIRED: usize = 6;

/// The largest weight that leaves activations their share, less a margin for rounding.
pub const LARGEST_WEIGHT: f32 = (1.0 - ACTIVATIONS_SHARE) * i16::MAX as f32 - 2.0;

/// Holds activations within their share.
#[inline(always)]
pub fn confined<S: Simd>(s: S, x: S::Floats) -> S::Floats {
    let most = (ACTIVATIONS_SHARE * f32::from(i16::MAX)).floor();
    if S::IS_PAIRED { s.max(s.min(x, s.splat(most)), s.splat(-most)) } else { x }
}

/// Ends a row of activations with minus its surplus, if the kernel wants one.
#[inline(always)]
pub fn end_row<S: Simd>(s: S, row: &mut [Shorts]) {
    if let (true, Some((end, groups))) = (S::IS_PAIRED, row.split_last_mut()) {
        let products = s.neighbours_products(groups);
        end.0[0] = products[..PAIRED / 2].iter().fold(0, |sum, &product| sum.wrapping_sub(product));
    }
}

/// Minus the surplus of each output's weights.
#[inline(always)]
pub fn surplus_of_weights(panels: &[Panel]) -> [Pairs; 2] {
    let mut sums = [Pairs::default(); 2];
    for panel in panels {
        for [first, second] in panel[..PAIRED].as_chunks().0 {
            for half in 0..2 {
                for lane in 0..LANES {
                    let [v, w] = [first[half].0[lane], second[half].0[lane]];
                    let [low, high] = [i32::from(v as i16) * i32::from(w as i16), (v >> 16) * (w >> 16)];
                    sums[half].0[lane] = sums[half].0[lane].wrapping_sub(low).wrapping_sub(high);
                }
            }
        }
    }
    sums
}
