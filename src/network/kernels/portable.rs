//! Plain arrays, in loops that compilers turn into whatever vector instructions a CPU always has.

use std::array::from_fn;

use super::simd::{Pairs, ROUNDER, Shorts, Simd, Task};
use crate::network::tensor::{LANES, Lanes};

type Floats = [f32; LANES];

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
    // Compilers vectorise products of floats far more reliably than widening ones of integers.
    type Sums = Floats;
    type Weights = [Floats; 2];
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
    fn zero(self) -> Floats {
        [0.0; LANES]
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &Pairs) -> [Floats; 2] {
        [from_fn(|lane| pairs.0[lane][0].into()), from_fn(|lane| pairs.0[lane][1].into())]
    }

    #[inline(always)]
    fn dot(self, sums: Floats, [low, high]: [Floats; 2], pair: i32) -> Floats {
        self.scale_add((pair >> 16) as f32, high, self.scale_add((pair as i16).into(), low, sums))
    }

    #[inline(always)]
    fn to_floats(self, x: Floats) -> Floats {
        x
    }

    #[inline(always)]
    fn prefetch(self, _: *const Pairs) {}
}
