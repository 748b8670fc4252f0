//! The operations that an instruction set must supply, on sixteen lanes at a time.
//!
//! Code that is generic over [`Simd`] must be `#[inline(always)]` and free of closures, or it
//! would be compiled without the instruction set.

use std::f32::consts::LOG2_E;

use bytemuck::{Pod, Zeroable};

use crate::network::tensor::{LANES, Lanes};

/// Sixteen quantised activations, as eight pairs of `i16`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Shorts(pub [i32; LANES / 2]);

/// The weights from two inputs to each of sixteen outputs, as pairs of `i16`. Or those from four, in bytes.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Pairs(pub [i32; LANES]);

/// The weights from one group of inputs to one band of outputs.
pub type Panel = [[Pairs; 2]; LANES / 2];

/// A vector that is scaled to this length fits sixteen bits, however it points.
pub const SHORT_LENGTH: f32 = 32_000.0;

/// The part of sixteen bits that activations may fill in a paired kernel. Weights have the rest, so that sums of the two fit.
pub const ACTIVATIONS_SHARE: f32 = 0.75;

/// Adding this leaves a small float rounded to an integer in the lowest bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// An array of an expression's values for these indices. It stands in for a closure.
macro_rules! parts {
    ([$($number:literal)*] $index:ident => $value:expr) => {
        [$({
            let $index: usize = $number;
            $value
        }),*]
    };
}

/// Work to be compiled for each instruction set.
pub trait Routine {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// The constants of [`Simd`] that decide how weights are packed, for code that is not generic over it.
pub struct Abilities {
    pub has_bytes: bool,
    pub has_short_sums: bool,
    pub is_paired: bool,
}

pub struct AskAbilities;

impl Routine for AskAbilities {
    type Output = Abilities;

    fn run<S: Simd>(self, _: S) -> Abilities {
        Abilities { has_bytes: S::HAS_BYTES, has_short_sums: S::HAS_SHORT_SUMS, is_paired: S::IS_PAIRED }
    }
}

/// A value of such a type proves that the CPU has the instructions.
pub trait Simd: Copy {
    type Floats: Copy;
    /// Running sums of products, and the [`Pairs`] that go into them.
    type Sums: Copy;
    type Weights: Copy;
    /// The rows of a product whose sums fit the registers, and whether that is for two groups of outputs.
    const ROWS: usize;
    const TAKES_WHOLE_BANDS: bool = false;
    /// Whether it multiplies bytes faster than pairs of them, and so has [`Simd::dot_bytes`].
    const HAS_BYTES: bool = false;
    /// Whether that adds them up in sixteen bits.
    const HAS_SHORT_SUMS: bool = false;
    /// What activations have added to them, where the instructions want them unsigned.
    const BYTE_OFFSET: f32 = 128.0;
    /// Whether it multiplies as [`super::paired`] does.
    const IS_PAIRED: bool = false;
    /// The part of sixteen bits that activations may fill.
    const ROOM: f32 = if Self::IS_PAIRED { ACTIVATIONS_SHARE } else { 1.0 };

    /// Runs a routine with the instruction set switched on.
    fn run<T: Routine>(self, routine: T) -> T::Output;

    fn load(self, lanes: &Lanes) -> Self::Floats;
    fn store(self, x: Self::Floats) -> Lanes;
    fn splat(self, x: f32) -> Self::Floats;
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sub(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn div(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn max(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn min(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// `a * b + c`.
    fn mul_add(self, a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats;
    fn sum(self, x: Self::Floats) -> f32;
    /// Moves the lowest bits into the exponent field.
    fn shift_to_exponent(self, x: Self::Floats) -> Self::Floats;

    /// Rounds to `i16`, saturating.
    fn quantize(self, x: Self::Floats) -> Shorts;
    fn zero(self) -> Self::Sums;
    fn load_pairs(self, pairs: &Pairs) -> Self::Weights;
    /// Adds to each lane the dot product of its two weights with a pair of activations.
    fn dot(self, sums: Self::Sums, weights: Self::Weights, pair: i32) -> Self::Sums;
    fn to_floats(self, x: Self::Sums) -> Self::Floats;
    /// Sums that make up for [`Simd::BYTE_OFFSET`], from pairs of totals of the negated weights.
    #[inline(always)]
    fn start_bytes(self, totals: &Pairs) -> Self::Sums {
        self.dot(self.zero(), self.load_pairs(totals), Self::BYTE_OFFSET as i32 * 0x1_0001)
    }
    /// Adds to each lane the dot product of its four weights with four activations. With short sums, the first
    /// two products and the last two are each kept in sixteen bits until [`Simd::finish_bytes`].
    fn dot_bytes(self, _sums: Self::Sums, _weights: &Pairs, _word: i32) -> Self::Sums {
        unreachable!("weights are packed in bytes only for a kernel that has them")
    }
    #[inline(always)]
    fn finish_bytes(self, sums: Self::Sums) -> Self::Sums {
        sums
    }
    /// Each even word's dot product with the next, summed over the groups.
    fn neighbours_products(self, _groups: &[Shorts]) -> [i32; LANES / 4] {
        unreachable!("only for a paired kernel")
    }
    /// Each lane plus `all`.
    fn start_paired(self, _lanes: &Pairs, _all: i32) -> Self::Sums {
        unreachable!("only for a paired kernel")
    }
    /// Adds to each lane the dot product of two sums: each word with the other one's weights.
    fn dot_paired(self, _sums: Self::Sums, _: (Self::Weights, i32), _: (Self::Weights, i32)) -> Self::Sums {
        unreachable!("only for a paired kernel")
    }
    /// A hint; the address need not be valid.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}

    #[inline(always)]
    fn largest(self, x: Self::Floats) -> f32 {
        self.store(x).0.into_iter().fold(f32::MIN, |a, b| if a > b { a } else { b })
    }

    /// `factor * a + b`.
    #[inline(always)]
    fn scale_add(self, factor: f32, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        self.mul_add(self.splat(factor), a, b)
    }

    /// Two to the power of `x`, which is at least -60. The polynomial, highest term first, does that from -½ to ½.
    #[inline(always)]
    fn exp2_by<const TERMS: usize>(self, x: Self::Floats, polynomial: [f32; TERMS]) -> Self::Floats {
        let bounded = self.max(x, self.splat(-60.0));
        let rounder = self.splat(ROUNDER + 127.0);
        let rounded = self.add(bounded, rounder);
        let rest = self.sub(bounded, self.sub(rounded, rounder));
        let mut series = self.splat(polynomial[0]);
        for &coefficient in &polynomial[1..] {
            series = self.mul_add(series, rest, self.splat(coefficient));
        }
        self.mul(series, self.shift_to_exponent(rounded))
    }

    /// Two to the power of `x`, held between 2⁻⁶⁰ and 2³⁰, to within four parts in a million.
    #[inline(always)]
    fn exp2(self, x: Self::Floats) -> Self::Floats {
        self.exp2_by(
            self.min(x, self.splat(30.0)),
            [0.009_570_1, 0.055_917_86, 0.240_247_45, 0.693_121_8, 0.999_999_3],
        )
    }

    /// The same for `x` up to zero, to within a part in ten thousand. That does for a softmax in sixteen bits.
    #[inline(always)]
    fn rough_exp2(self, x: Self::Floats) -> Self::Floats {
        self.exp2_by(x, [0.055_171_67, 0.242_611_12, 0.693_260_97, 0.999_928_06])
    }

    /// `x * tanh(ln(1 + e))` with `e = exp(x)`, which equals `x * n / (n + 2)` with `n = e(e + 2)`.
    #[inline(always)]
    fn mish(self, x: Self::Floats) -> Self::Floats {
        let e = self.exp2(self.mul(x, self.splat(LOG2_E)));
        let n = self.mul(e, self.add(e, self.splat(2.0)));
        self.div(self.mul(x, n), self.add(n, self.splat(2.0)))
    }

    #[inline(always)]
    fn silu(self, x: Self::Floats) -> Self::Floats {
        self.div(x, self.add(self.splat(1.0), self.exp2(self.mul(x, self.splat(-LOG2_E)))))
    }
}
