//! Plain arrays, in loops that compilers turn into whatever vector instructions a CPU always has.

use std::array::from_fn;

use super::simd::{Pairs, ROUNDER, Shorts, Simd, Task};
use crate::network::tensor::{LANES, Lanes};

type Floats = [f32; LANES];
type Ints = [i32; LANES];

#[derive(Clone, Copy)]
pub struct Portable;

macro_rules! binary {
    ($($name:ident: $operation:expr),*) => {$(
        #[inline(always)]
        fn $name(self, a: Floats, b: Floats) -> Floats {
            from_fn(|lane| $operation(a[lane], b[lane]))
        }
    )*};
}

impl Simd for Portable {
    type Floats = Floats;
    type Ints = Ints;
    const HAS_MANY_REGISTERS: bool = false;

    binary!(add: |a, b| a + b, sub: |a, b| a - b, mul: |a, b| a * b, div: |a, b| a / b);
    binary!(max: |a, b| if a > b { a } else { b }, min: |a, b| if a < b { a } else { b });

    fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Floats {
        lanes.0
    }

    #[inline(always)]
    fn store(self, x: Floats) -> Lanes {
        Lanes(x)
    }

    #[inline(always)]
    fn splat(self, x: f32) -> Floats {
        [x; LANES]
    }

    /// Not fused, because that would be a library call where the CPU cannot do it.
    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        self.add(self.mul(a, b), c)
    }

    #[inline(always)]
    fn sum(self, x: Floats) -> f32 {
        x.iter().sum()
    }

    #[inline(always)]
    fn shift_to_exponent(self, x: Floats) -> Floats {
        from_fn(|lane| f32::from_bits(x[lane].to_bits() << 23))
    }

    #[inline(always)]
    fn quantize(self, x: Floats) -> Shorts {
        let bounded = self.min(self.max(x, self.splat(-32768.0)), self.splat(32767.0));
        let rounded = self.add(bounded, self.splat(ROUNDER));
        Shorts(from_fn(|pair| {
            (rounded[2 * pair].to_bits() & 0xffff | rounded[2 * pair + 1].to_bits() << 16) as i32
        }))
    }

    #[inline(always)]
    fn zero(self) -> Ints {
        [0; LANES]
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &Pairs) -> Ints {
        from_fn(|lane| i32::from(pairs.0[lane][0] as u16) | i32::from(pairs.0[lane][1]) << 16)
    }

    #[inline(always)]
    fn dot(self, sums: Ints, weights: Ints, pair: i32) -> Ints {
        let (low, high) = (|both: i32| i32::from(both as i16), |both: i32| both >> 16);
        let products = |weights: i32| (low(weights) * low(pair)).wrapping_add(high(weights) * high(pair));
        from_fn(|lane| sums[lane].wrapping_add(products(weights[lane])))
    }

    #[inline(always)]
    fn to_floats(self, x: Ints) -> Floats {
        from_fn(|lane| x[lane] as f32)
    }

    #[inline(always)]
    fn prefetch(self, _: *const Pairs) {}
}
