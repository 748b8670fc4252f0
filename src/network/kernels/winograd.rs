//! Winograd's way to convolve a tile with few multiplications.
//!
//! A line of inputs and a line of three weights are both evaluated as polynomials at a few points,
//! the values are multiplied pairwise, and the outputs are interpolated from the products. Doing
//! that along rows and then columns gives 16 outputs for 36 products, where the definition takes
//! 144.

use super::simd::Simd;

/// The longest line of inputs. Shorter ones leave the end of an array unused.
pub const SPAN: usize = 6;

type Line<S> = [<S as Simd>::Floats; SPAN];

pub trait Tile {
    /// Outputs along one side.
    const OUT: usize;
    /// Inputs, and products, along one side.
    const IN: usize = Self::OUT + 2;
    /// The finite points of evaluation. The last product belongs to infinity.
    const POINTS: &[f32];
    /// By how much [`Tile::spread`] can at most enlarge its inputs, for each result.
    const GAINS: &[f32];

    fn spread<S: Simd>(s: S, inputs: Line<S>) -> Line<S>;

    fn gather<S: Simd>(s: S, products: Line<S>) -> Line<S>;

    /// The products that one pair of channels needs for a whole board.
    fn products(lines: usize) -> usize {
        (lines.div_ceil(Self::OUT) * Self::IN).pow(2)
    }

    /// For each product, how the nine weights mix into its factor. Inputs are divided by their
    /// gains to fit sixteen bits, which is made good here.
    fn weight_mixes() -> Vec<Vec<f32>> {
        let finite = Self::POINTS.iter().map(|&x| {
            let lagrange: f32 =
                Self::POINTS.iter().filter(|&&other| other != x).map(|other| x - other).product();
            [1.0, x, x * x].map(|power| power / lagrange)
        });
        let lines = finite.chain([[0.0, 0.0, 1.0]]).zip(Self::GAINS);
        let lines: Vec<[f32; 3]> = lines.map(|(line, gain)| line.map(|factor| factor * gain)).collect();
        let outer =
            |down: &[f32; 3], across: &[f32; 3]| (0..9).map(|tap| down[tap / 3] * across[tap % 3]).collect();
        lines.iter().flat_map(|down| lines.iter().map(|across| outer(down, across))).collect()
    }
}

/// Its points, ±√½ and ±√2, amplify rounding half as much as the customary ±1 and ±2.
pub struct FourByFour;

const A: f32 = std::f32::consts::FRAC_1_SQRT_2;
const B: f32 = std::f32::consts::SQRT_2;

impl Tile for FourByFour {
    const OUT: usize = 4;
    const POINTS: &[f32] = &[0.0, A, -A, B, -B];
    const GAINS: &[f32] = &[4.5, 3.0 * (1.0 + A), 3.0 * (1.0 + A), 1.5 * (1.0 + B), 1.5 * (1.0 + B), 4.5];

    #[inline(always)]
    fn spread<S: Simd>(s: S, d: Line<S>) -> Line<S> {
        let (even_a, odd_a) = (s.scale_add(-2.0, d[2], d[4]), s.scale_add(-2.0, d[1], d[3]));
        let (even_b, odd_b) = (s.scale_add(-0.5, d[2], d[4]), s.scale_add(-0.5, d[1], d[3]));
        [
            s.scale_add(-2.5, d[2], s.add(d[0], d[4])),
            s.scale_add(A, odd_a, even_a),
            s.scale_add(-A, odd_a, even_a),
            s.scale_add(B, odd_b, even_b),
            s.scale_add(-B, odd_b, even_b),
            s.scale_add(-2.5, d[3], s.add(d[1], d[5])),
        ]
    }

    #[inline(always)]
    fn gather<S: Simd>(s: S, mut m: Line<S>) -> Line<S> {
        let (even_a, odd_a) = (s.add(m[1], m[2]), s.sub(m[1], m[2]));
        let (even_b, odd_b) = (s.add(m[3], m[4]), s.sub(m[3], m[4]));
        m[0] = s.add(m[0], s.add(even_a, even_b));
        m[1] = s.scale_add(A, odd_a, s.mul(s.splat(B), odd_b));
        m[2] = s.scale_add(0.5, even_a, s.add(even_b, even_b));
        m[3] = s.scale_add(0.5 * A, odd_a, s.scale_add(2.0 * B, odd_b, m[5]));
        m
    }
}

/// Covers 9x9 with no waste.
pub struct ThreeByThree;

impl Tile for ThreeByThree {
    const OUT: usize = 3;
    const POINTS: &[f32] = &[0.0, 1.0, -1.0, 2.0];
    const GAINS: &[f32] = &[6.0, 4.0, 6.0, 2.0, 6.0];

    #[inline(always)]
    fn spread<S: Simd>(s: S, d: Line<S>) -> Line<S> {
        let (odd, step) = (s.sub(d[3], d[1]), s.sub(d[3], d[2]));
        [
            s.scale_add(2.0, s.sub(d[0], d[2]), odd),
            s.scale_add(-2.0, d[1], step),
            s.scale_add(2.0, s.sub(d[1], d[2]), step),
            odd,
            s.scale_add(-2.0, odd, s.sub(d[4], d[2])),
            d[5],
        ]
    }

    #[inline(always)]
    fn gather<S: Simd>(s: S, mut m: Line<S>) -> Line<S> {
        let (even, odd) = (s.add(m[1], m[2]), s.sub(m[1], m[2]));
        m[0] = s.add(m[0], s.add(even, m[3]));
        m[1] = s.scale_add(2.0, m[3], odd);
        m[2] = s.scale_add(4.0, m[3], s.add(even, m[4]));
        m
    }
}
