//! NEON: sixteen lanes in four registers, of which there are 32. `DOT` adds the dot product of bytes.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};
use std::mem::transmute;

use super::simd::{Pairs, Routine, Shorts, Simd};
use crate::network::tensor::Lanes;

type Floats = [float32x4_t; 4];
type Ints = [int32x4_t; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon<const DOT: bool>(());

impl<const DOT: bool> Neon<DOT> {
    pub fn detect() -> Option<Self> {
        let supported =
            is_aarch64_feature_detected!("neon") && (!DOT || is_aarch64_feature_detected!("dotprod"));
        supported.then_some(Neon(()))
    }
}

#[inline(never)]
#[target_feature(enable = "dotprod")]
fn run_with_dot<T: Routine>(simd: impl Simd, routine: T) -> T::Output {
    routine.run(simd)
}

/// Stable Rust has no intrinsic for this instruction.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sums: int32x4_t, a: int32x4_t, b: int32x4_t) -> int32x4_t {
    // SAFETY: it touches only these registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums,
            in(vreg) a,
            in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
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

impl<const DOT: bool> Simd for Neon<DOT> {
    type Floats = Floats;
    type Sums = Ints;
    /// For each eight outputs, the weights of the first input and those of the second.
    type Weights = [int16x8x2_t; 2];
    const ROWS: usize = 4;
    const HAS_BYTES: bool = DOT;
    const BYTE_OFFSET: f32 = 0.0;

    binary!(add: vaddq_f32, sub: vsubq_f32, mul: vmulq_f32, div: vdivq_f32, max: vmaxnmq_f32, min: vminnmq_f32);

    #[inline(never)]
    fn run<T: Routine>(self, routine: T) -> T::Output {
        // SAFETY: `detect` found this feature.
        if DOT { unsafe { run_with_dot(self, routine) } } else { routine.run(self) }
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
    fn largest(self, x: Floats) -> f32 {
        // SAFETY: `self` proves the instruction set.
        unsafe { vmaxnmvq_f32(vmaxnmq_f32(vmaxnmq_f32(x[0], x[1]), vmaxnmq_f32(x[2], x[3]))) }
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
    fn dot_bytes(self, sums: Ints, weights: &Pairs, word: i32) -> Ints {
        assert!(DOT);
        // SAFETY: with `DOT`, `self` proves the instruction set. Both types are 64 bytes of plain numbers.
        unsafe {
            let weights = transmute::<Pairs, Ints>(*weights);
            parts!([0 1 2 3] i => sdot(sums[i], weights[i], vdupq_n_s32(word)))
        }
    }

    #[inline(always)]
    fn to_floats(self, x: Ints) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe { parts!([0 1 2 3] i => vcvtq_f32_s32(x[i])) }
    }
}
