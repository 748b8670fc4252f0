//! NEON: sixteen lanes in four registers, of which there are 32.

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::mem::transmute;

use super::simd::{Pairs, Routine, Shorts, Simd};
use crate::network::tensor::Lanes;

type Floats = [float32x4_t; 4];
type Ints = [int32x4_t; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Neon> {
        is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Floats, b: Floats) -> Floats {
            // SAFETY: `self` proves the instruction set.
            unsafe { parts!([0 1 2 3] i => $intrinsic(a[i], b[i])) }
        }
    )*};
}

impl Simd for Neon {
    type Floats = Floats;
    type Sums = Ints;
    /// For each eight outputs, the weights of the first input and those of the second.
    type Weights = [int16x8x2_t; 2];
    const ROWS: usize = 4;

    binary!(add: vaddq_f32, sub: vsubq_f32, mul: vmulq_f32, div: vdivq_f32, max: vmaxnmq_f32, min: vminnmq_f32);

    #[inline(never)]
    fn run<T: Routine>(self, routine: T) -> T::Output {
        routine.run(self)
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Floats {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Lanes, Floats>(*lanes) }
    }

    #[inline(always)]
    fn store(self, x: Floats) -> Lanes {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Floats, Lanes>(x) }
    }

    #[inline(always)]
    fn splat(self, x: f32) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe { [vdupq_n_f32(x); 4] }
    }

    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe { parts!([0 1 2 3] i => vfmaq_f32(c[i], a[i], b[i])) }
    }

    #[inline(always)]
    fn sum(self, x: Floats) -> f32 {
        // SAFETY: `self` proves the instruction set.
        unsafe { vaddvq_f32(vaddq_f32(vaddq_f32(x[0], x[1]), vaddq_f32(x[2], x[3]))) }
    }

    #[inline(always)]
    fn shift_to_exponent(self, x: Floats) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            parts!([0 1 2 3] i => vreinterpretq_f32_s32(vshlq_n_s32::<23>(vreinterpretq_s32_f32(x[i]))))
        }
    }

    #[inline(always)]
    fn quantize(self, x: Floats) -> Shorts {
        // SAFETY: `self` proves the instruction set, and both types are 32 bytes of plain numbers.
        unsafe {
            let whole = parts!([0 1 2 3] i => vcvtnq_s32_f32(x[i]));
            let narrow = parts!([0 2] i => vqmovn_high_s32(vqmovn_s32(whole[i]), whole[i + 1]));
            transmute::<[int16x8_t; 2], Shorts>(narrow)
        }
    }

    #[inline(always)]
    fn zero(self) -> Ints {
        // SAFETY: `self` proves the instruction set.
        unsafe { [vdupq_n_s32(0); 4] }
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &Pairs) -> [int16x8x2_t; 2] {
        // SAFETY: `self` proves the instruction set, and each load reads eight of the sixteen pairs.
        unsafe { parts!([0 8] i => vld2q_s16(pairs.0[i..].as_ptr().cast())) }
    }

    #[inline(always)]
    fn dot(self, sums: Ints, [low, high]: [int16x8x2_t; 2], pair: i32) -> Ints {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let pair = vreinterpret_s16_s32(vset_lane_s32::<0>(pair, vdup_n_s32(0)));
            let firsts = [
                vmlal_lane_s16::<0>(sums[0], vget_low_s16(low.0), pair),
                vmlal_high_lane_s16::<0>(sums[1], low.0, pair),
                vmlal_lane_s16::<0>(sums[2], vget_low_s16(high.0), pair),
                vmlal_high_lane_s16::<0>(sums[3], high.0, pair),
            ];
            [
                vmlal_lane_s16::<1>(firsts[0], vget_low_s16(low.1), pair),
                vmlal_high_lane_s16::<1>(firsts[1], low.1, pair),
                vmlal_lane_s16::<1>(firsts[2], vget_low_s16(high.1), pair),
                vmlal_high_lane_s16::<1>(firsts[3], high.1, pair),
            ]
        }
    }

    #[inline(always)]
    fn to_floats(self, x: Ints) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe { parts!([0 1 2 3] i => vcvtq_f32_s32(x[i])) }
    }
}
