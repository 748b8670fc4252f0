//! AVX2 with FMA: sixteen lanes in two registers. `VNNI` adds the fused dot product of AVX-VNNI.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::simd::{Pairs, Routine, Shorts, Simd};
use crate::network::tensor::Lanes;

type Floats = [__m256; 2];
type Ints = [__m256i; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2<const VNNI: bool>(());

impl<const VNNI: bool> Avx2<VNNI> {
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && (!VNNI || is_x86_feature_detected!("avxvnni"));
        supported.then_some(Avx2(()))
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,fma")]
fn run_plain<T: Routine>(simd: impl Simd, routine: T) -> T::Output {
    routine.run(simd)
}

#[inline(never)]
#[target_feature(enable = "avx2,fma,avxvnni")]
fn run_vnni<T: Routine>(simd: impl Simd, routine: T) -> T::Output {
    routine.run(simd)
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Floats, b: Floats) -> Floats {
            // SAFETY: `self` proves the instruction set.
            unsafe { parts!([0 1] i => $intrinsic(a[i], b[i])) }
        }
    )*};
}

impl<const VNNI: bool> Simd for Avx2<VNNI> {
    type Floats = Floats;
    type Sums = Ints;
    type Weights = Ints;
    const ROWS: usize = 6;
    const HAS_BYTES: bool = true;
    const HAS_SHORT_SUMS: bool = !VNNI;

    binary!(add: _mm256_add_ps, sub: _mm256_sub_ps, mul: _mm256_mul_ps, div: _mm256_div_ps);
    binary!(max: _mm256_max_ps, min: _mm256_min_ps);

    #[inline(always)]
    fn run<T: Routine>(self, routine: T) -> T::Output {
        // SAFETY: `detect` found these features.
        unsafe { if VNNI { run_vnni(self, routine) } else { run_plain(self, routine) } }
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
        unsafe { [_mm256_set1_ps(x); 2] }
    }

    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe { parts!([0 1] i => _mm256_fmadd_ps(a[i], b[i], c[i])) }
    }

    #[inline(always)]
    fn sum(self, x: Floats) -> f32 {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let eight = _mm256_add_ps(x[0], x[1]);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn largest(self, x: Floats) -> f32 {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let eight = _mm256_max_ps(x[0], x[1]);
            let four = _mm_max_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_max_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_max_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn shift_to_exponent(self, x: Floats) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe { parts!([0 1] i => _mm256_castsi256_ps(_mm256_slli_epi32::<23>(_mm256_castps_si256(x[i])))) }
    }

    #[inline(always)]
    fn zero(self) -> Ints {
        // SAFETY: `self` proves the instruction set.
        unsafe { [_mm256_setzero_si256(); 2] }
    }

    #[inline(always)]
    fn dot(self, sums: Ints, weights: Ints, pair: i32) -> Ints {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let pair = _mm256_set1_epi32(pair);
            if VNNI {
                parts!([0 1] i => _mm256_dpwssd_avx_epi32(sums[i], weights[i], pair))
            } else {
                parts!([0 1] i => _mm256_add_epi32(sums[i], _mm256_madd_epi16(weights[i], pair)))
            }
        }
    }

    #[inline(always)]
    fn start_bytes(self, totals: &Pairs) -> Ints {
        let totals = self.load_pairs(totals);
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let offset = _mm256_set1_epi16(Self::BYTE_OFFSET as i16);
            if VNNI {
                parts!([0 1] i => _mm256_madd_epi16(totals[i], offset))
            } else {
                parts!([0 1] i => _mm256_mullo_epi16(totals[i], offset))
            }
        }
    }

    #[inline(always)]
    fn dot_bytes(self, sums: Ints, weights: &Pairs, word: i32) -> Ints {
        let weights = self.load_pairs(weights);
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let word = _mm256_set1_epi32(word);
            if VNNI {
                parts!([0 1] i => _mm256_dpbusd_avx_epi32(sums[i], word, weights[i]))
            } else {
                parts!([0 1] i => _mm256_add_epi16(sums[i], _mm256_maddubs_epi16(word, weights[i])))
            }
        }
    }

    #[inline(always)]
    fn finish_bytes(self, sums: Ints) -> Ints {
        if VNNI { sums } else { self.dot(self.zero(), sums, 0x1_0001) }
    }

    #[inline(always)]
    fn to_floats(self, x: Ints) -> Floats {
        // SAFETY: `self` proves the instruction set.
        unsafe { parts!([0 1] i => _mm256_cvtepi32_ps(x[i])) }
    }

    #[inline(always)]
    fn quantize(self, x: Floats) -> Shorts {
        // SAFETY: `self` proves the instruction set, and both types are 32 bytes of plain numbers.
        unsafe {
            let interleaved = _mm256_packs_epi32(_mm256_cvtps_epi32(x[0]), _mm256_cvtps_epi32(x[1]));
            transmute::<__m256i, Shorts>(_mm256_permute4x64_epi64::<0b11_01_10_00>(interleaved))
        }
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &Pairs) -> Ints {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Pairs, Ints>(*pairs) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}
