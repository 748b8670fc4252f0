//! The vectors that every CPU of an architecture has, such as SSE2's, by way of the `wide` crate.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, i32x8};

use super::simd::{Pairs, ROUNDER, Routine, Shorts, Simd};
use crate::network::tensor::Lanes;

type Floats = [f32x4; 4];

#[derive(Clone, Copy)]
pub struct Portable;

macro_rules! binary {
    ($($name:ident: $operation:path),*) => {$(
        #[inline(always)]
        fn $name(self, a: Floats, b: Floats) -> Floats {
            parts!([0 1 2 3] i => $operation(a[i], b[i]))
        }
    )*};
}

impl Simd for Portable {
    type Floats = Floats;
    type Sums = [i32x4; 4];
    type Weights = [i16x8; 4];
    const ROWS: usize = 2;

    binary!(add: std::ops::Add::add, sub: std::ops::Sub::sub, mul: std::ops::Mul::mul, div: std::ops::Div::div);
    binary!(max: f32x4::fast_max, min: f32x4::fast_min);

    #[inline(never)]
    fn run<T: Routine>(self, routine: T) -> T::Output {
        routine.run(self)
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Floats {
        cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, x: Floats) -> Lanes {
        Lanes(cast(x))
    }

    #[inline(always)]
    fn splat(self, x: f32) -> Floats {
        [f32x4::splat(x); 4]
    }

    /// Not fused, so that it gives the same result on every CPU.
    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        self.add(self.mul(a, b), c)
    }

    #[inline(always)]
    fn sum(self, x: Floats) -> f32 {
        let [a, b, c, d] = ((x[0] + x[1]) + (x[2] + x[3])).to_array();
        (a + b) + (c + d)
    }

    #[inline(always)]
    fn shift_to_exponent(self, x: Floats) -> Floats {
        parts!([0 1 2 3] i => cast(cast::<f32x4, i32x4>(x[i]) << 23))
    }

    #[inline(always)]
    fn quantize(self, x: Floats) -> Shorts {
        let rounded = self.add(x, self.splat(ROUNDER));
        let rounder = i32x4::splat(ROUNDER.to_bits() as i32);
        let whole: [i32x8; 2] = cast(parts!([0 1 2 3] i => cast::<f32x4, i32x4>(rounded[i]) - rounder));
        Shorts(cast(parts!([0 1] i => i16x8::from_i32x8_saturate(whole[i]))))
    }

    #[inline(always)]
    fn zero(self) -> [i32x4; 4] {
        [i32x4::splat(0); 4]
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &Pairs) -> [i16x8; 4] {
        cast(pairs.0)
    }

    #[inline(always)]
    fn dot(self, sums: [i32x4; 4], weights: [i16x8; 4], pair: i32) -> [i32x4; 4] {
        parts!([0 1 2 3] i => sums[i] + weights[i].dot(cast(i32x4::splat(pair))))
    }

    #[inline(always)]
    fn to_floats(self, x: [i32x4; 4]) -> Floats {
        parts!([0 1 2 3] i => x[i].round_float())
    }
}
