//! WebAssembly's vectors: sixteen lanes in four, which a browser maps to SSE or NEON.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::simd::{Pairs, ROUNDER, Routine, Shorts, Simd};
use crate::network::tensor::Lanes;

type Vectors = [v128; 4];

#[derive(Clone, Copy)]
pub struct Simd128;

macro_rules! binary {
    ($($name:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Vectors, b: Vectors) -> Vectors {
            parts!([0 1 2 3] i => $intrinsic(a[i], b[i]))
        }
    )*};
}

impl Simd for Simd128 {
    type Floats = Vectors;
    type Sums = Vectors;
    type Weights = Vectors;
    const ROWS: usize = 2;

    binary!(add: f32x4_add, sub: f32x4_sub, mul: f32x4_mul, div: f32x4_div);

    #[inline(never)]
    fn run<T: Routine>(self, routine: T) -> T::Output {
        routine.run(self)
    }

    /// As on the other kernels, `b` wins over a NaN.
    #[inline(always)]
    fn max(self, a: Vectors, b: Vectors) -> Vectors {
        parts!([0 1 2 3] i => f32x4_pmax(b[i], a[i]))
    }

    #[inline(always)]
    fn min(self, a: Vectors, b: Vectors) -> Vectors {
        parts!([0 1 2 3] i => f32x4_pmin(b[i], a[i]))
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Vectors {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Lanes, Vectors>(*lanes) }
    }

    #[inline(always)]
    fn store(self, x: Vectors) -> Lanes {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Vectors, Lanes>(x) }
    }

    #[inline(always)]
    fn splat(self, x: f32) -> Vectors {
        [f32x4_splat(x); 4]
    }

    #[inline(always)]
    fn mul_add(self, a: Vectors, b: Vectors, c: Vectors) -> Vectors {
        self.add(self.mul(a, b), c)
    }

    #[inline(always)]
    fn sum(self, x: Vectors) -> f32 {
        let four = f32x4_add(f32x4_add(x[0], x[1]), f32x4_add(x[2], x[3]));
        let two = f32x4_add(four, i32x4_shuffle::<1, 0, 3, 2>(four, four));
        f32x4_extract_lane::<0>(two) + f32x4_extract_lane::<2>(two)
    }

    #[inline(always)]
    fn shift_to_exponent(self, x: Vectors) -> Vectors {
        parts!([0 1 2 3] i => i32x4_shl(x[i], 23))
    }

    /// WebAssembly's own conversion takes many instructions on x86.
    #[inline(always)]
    fn quantize(self, x: Vectors) -> Shorts {
        let rounder = f32x4_splat(ROUNDER);
        let whole = parts!([0 1 2 3] i => i32x4_sub(f32x4_add(x[i], rounder), rounder));
        let narrow = parts!([0 2] i => i16x8_narrow_i32x4(whole[i], whole[i + 1]));
        // SAFETY: both types are 32 bytes of plain numbers.
        unsafe { transmute::<[v128; 2], Shorts>(narrow) }
    }

    #[inline(always)]
    fn zero(self) -> Vectors {
        [i32x4_splat(0); 4]
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &Pairs) -> Vectors {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Pairs, Vectors>(*pairs) }
    }

    #[inline(always)]
    fn dot(self, sums: Vectors, weights: Vectors, pair: i32) -> Vectors {
        parts!([0 1 2 3] i => i32x4_add(sums[i], i32x4_dot_i16x8(weights[i], i32x4_splat(pair))))
    }

    #[inline(always)]
    fn to_floats(self, x: Vectors) -> Vectors {
        parts!([0 1 2 3] i => f32x4_convert_i32x4(x[i]))
    }
}
