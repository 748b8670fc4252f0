//! AVX-512: sixteen lanes in one register, and 32 registers. `VNNI` adds the fused dot product, and `PAIRED`
//! uses that as [`super::paired`] says.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::simd::{Pairs, Routine, Shorts, Simd};
use crate::network::tensor::{LANES, Lanes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512<const VNNI: bool, const PAIRED: bool = false>(());

impl<const VNNI: bool, const PAIRED: bool> Avx512<VNNI, PAIRED> {
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c")
            && is_x86_feature_detected!("avx512bw")
            && (!VNNI || is_x86_feature_detected!("avx512vnni"))
            // Only AMD has SSE4a, and its cores can add while their multipliers are busy.
            && (!PAIRED || is_x86_feature_detected!("sse4a"));
        supported.then_some(Avx512(()))
    }
}

#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw")]
fn run_plain<T: Routine>(simd: impl Simd, routine: T) -> T::Output {
    routine.run(simd)
}

#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn run_vnni<T: Routine>(simd: impl Simd, routine: T) -> T::Output {
    routine.run(simd)
}

/// Given the intrinsic in a long loop, the compiler splits it in two, and moves loads so far ahead that they spill.
#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
fn fused_dot(mut sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
    // SAFETY: the instruction belongs to these features, and touches only its operands.
    unsafe {
        asm!("vpdpwssd {}, {}, {}", inout(zmm_reg) sums, in(zmm_reg) a, in(zmm_reg) b, options(readonly, nostack, preserves_flags))
    };
    sums
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: __m512, b: __m512) -> __m512 {
            // SAFETY: `self` proves the instruction set.
            unsafe { $intrinsic(a, b) }
        }
    )*};
}

impl<const VNNI: bool, const PAIRED: bool> Simd for Avx512<VNNI, PAIRED> {
    type Floats = __m512;
    type Sums = __m512i;
    type Weights = __m512i;
    const ROWS: usize = 8;
    const TAKES_WHOLE_BANDS: bool = true;
    const HAS_BYTES: bool = true;
    const HAS_SHORT_SUMS: bool = !VNNI;
    const IS_PAIRED: bool = PAIRED;

    binary!(add: _mm512_add_ps, sub: _mm512_sub_ps, mul: _mm512_mul_ps, div: _mm512_div_ps);
    binary!(max: _mm512_max_ps, min: _mm512_min_ps);

    #[inline(always)]
    fn run<T: Routine>(self, routine: T) -> T::Output {
        // SAFETY: `detect` found these features and all that they imply.
        unsafe { if VNNI { run_vnni(self, routine) } else { run_plain(self, routine) } }
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> __m512 {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Lanes, __m512>(*lanes) }
    }

    #[inline(always)]
    fn store(self, x: __m512) -> Lanes {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<__m512, Lanes>(x) }
    }

    #[inline(always)]
    fn splat(self, x: f32) -> __m512 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_set1_ps(x) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m512, b: __m512, c: __m512) -> __m512 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn sum(self, x: __m512) -> f32 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_reduce_add_ps(x) }
    }

    #[inline(always)]
    fn largest(self, x: __m512) -> f32 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_reduce_max_ps(x) }
    }

    #[inline(always)]
    fn shift_to_exponent(self, x: __m512) -> __m512 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_castsi512_ps(_mm512_slli_epi32::<23>(_mm512_castps_si512(x))) }
    }

    #[inline(always)]
    fn zero(self) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    fn dot(self, sums: __m512i, weights: __m512i, pair: i32) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let pair = _mm512_set1_epi32(pair);
            if PAIRED {
                fused_dot(sums, weights, pair)
            } else if VNNI {
                _mm512_dpwssd_epi32(sums, weights, pair)
            } else {
                _mm512_add_epi32(sums, _mm512_madd_epi16(weights, pair))
            }
        }
    }

    #[inline(always)]
    fn start_bytes(self, totals: &Pairs) -> __m512i {
        let totals = self.load_pairs(totals);
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let offset = _mm512_set1_epi16(Self::BYTE_OFFSET as i16);
            if VNNI {
                _mm512_dpwssd_epi32(self.zero(), totals, offset)
            } else {
                _mm512_mullo_epi16(totals, offset)
            }
        }
    }

    #[inline(always)]
    fn dot_bytes(self, sums: __m512i, weights: &Pairs, word: i32) -> __m512i {
        let weights = self.load_pairs(weights);
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let word = _mm512_set1_epi32(word);
            if VNNI {
                _mm512_dpbusd_epi32(sums, word, weights)
            } else {
                _mm512_add_epi16(sums, _mm512_maddubs_epi16(word, weights))
            }
        }
    }

    #[inline(always)]
    fn finish_bytes(self, sums: __m512i) -> __m512i {
        if VNNI { sums } else { self.dot(self.zero(), sums, 0x1_0001) }
    }

    #[inline(always)]
    fn to_floats(self, x: __m512i) -> __m512 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_cvtepi32_ps(x) }
    }

    #[inline(always)]
    fn quantize(self, x: __m512) -> Shorts {
        // SAFETY: `self` proves the instruction set, and both types are 32 bytes of plain numbers.
        unsafe { transmute::<__m256i, Shorts>(_mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(x))) }
    }

    #[inline(always)]
    fn neighbours_products(self, groups: &[Shorts]) -> [i32; LANES / 4] {
        // SAFETY: `self` proves the instruction set, and all three types are 32 bytes of plain numbers.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for &group in groups {
                let words = transmute::<Shorts, __m256i>(group);
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(words, _mm256_srli_epi64::<32>(words)));
            }
            transmute::<__m256i, [i64; LANES / 4]>(sums).map(|sum| sum as i32)
        }
    }

    #[inline(always)]
    fn start_paired(self, lanes: &Pairs, all: i32) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_add_epi32(self.load_pairs(lanes), _mm512_set1_epi32(all)) }
    }

    #[inline(always)]
    fn dot_paired(self, sums: __m512i, (v, a): (__m512i, i32), (w, b): (__m512i, i32)) -> __m512i {
        // SAFETY: `self` proves the instruction set, which has VNNI wherever it is paired.
        unsafe {
            let first = _mm512_add_epi16(_mm512_set1_epi32(a), w);
            let second = _mm512_add_epi16(_mm512_set1_epi32(b), v);
            fused_dot(sums, first, second)
        }
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &Pairs) -> __m512i {
        // SAFETY: both types are 64 bytes of plain numbers.
        unsafe { transmute::<Pairs, __m512i>(*pairs) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // The first-level cache has no room for two matrices.
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }
}
