//! The kernels at the bounds of their integers. Whole networks are compared in `network::tests`.

use std::array::from_fn;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::go::Size;
use crate::network::tensor::LANES;

const INPUTS: usize = 150;
const OUTPUTS: usize = 40;
const LINES: usize = 9;

type Vector = [f32; INPUTS];

/// Even, alternating, spiky and random ones, which meet each of the bounds.
fn vectors() -> Vec<Vector> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut element = |kind: usize, input: usize| match kind {
        0 => 1.0,
        1 => [1.0, -1.0][input % 2],
        2 => f32::from(input.is_multiple_of(LANES)),
        3 => f32::from(input == 77),
        4 => 0.0,
        // A paired kernel adds the activation of one of these to the weight of the other.
        5 => f32::from(input == 0),
        6 => f32::from(input == 2),
        _ => rng.random_range(-1.0f32..1.0).powi(kind as i32 % 4 + 1),
    };
    (0..OUTPUTS).map(|kind| from_fn(|input| element(kind, input))).collect()
}

/// Each tap has the vectors as its weights.
fn convolved(
    kernel: Kernel,
    side: usize,
    is_in_bytes: bool,
    activations: impl Fn(usize) -> Vector,
) -> Tensor {
    let boards = Boards { size: Size::new(LINES).unwrap(), count: 1 };
    let mut tensor = Tensor::default();
    tensor.reshape(boards.points(), INPUTS);
    for point in 0..boards.points() {
        for (channel, value) in activations(point).into_iter().enumerate() {
            *tensor.at_mut(point, channel) = value;
        }
    }
    let vectors = vectors();
    let weights = (0..side * side * INPUTS * OUTPUTS).map(|at| vectors[at % OUTPUTS][at / OUTPUTS % INPUTS]);
    let conv = &mut Conv { is_in_bytes, ..Conv::new(side, INPUTS, OUTPUTS, weights.collect()) };
    kernel.pack(vec![conv]);
    let norm = Norm::new(&[1.0; INPUTS], &[0.0; INPUTS], Activation::Identity);
    let input = Input::new(&tensor, &norm);
    let mut output = Tensor::default();
    let job = Convolution { boards, input, conv, gate: None, output: &mut output, merge: Merge::Store };
    kernel.convolve(Parallelism::Alone, job);
    output
}

#[test]
fn no_sum_overflows_where_activations_and_weights_point_the_same_way() {
    let vectors = vectors();
    let activations = |point: usize| vectors[point / 2 % OUTPUTS].map(|value| [value, -value][point % 2]);
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    for kernel in Kernel::available() {
        let in_bytes = if kernel.run(simd::AskAbilities).has_short_sums { 0.035 } else { 0.01 };
        for (is_in_bytes, tolerance) in [(false, 0.001), (kernel.has_bytes(), in_bytes)] {
            let output = convolved(kernel, 1, is_in_bytes, activations);
            for (point, activations) in (0..LINES * LINES).map(activations).enumerate() {
                for (channel, weights) in vectors.iter().enumerate() {
                    let error = (output.at(point, channel) - dot(&activations, weights)).abs();
                    let bound = (dot(&activations, &activations) * dot(weights, weights)).sqrt();
                    assert!(error <= tolerance * bound + 1e-9, "{kernel} is off by {error} of {bound}");
                }
            }
        }
    }
}

#[test]
fn every_kernel_saturates_alike_where_one_channel_makes_the_worst_of_a_tile() {
    let sign = |line: usize| [1.0, 1.0, -1.0, -1.0][(line + 1) % 4];
    let activations =
        |point: usize| from_fn(|input| f32::from(input == 0) * sign(point / LINES) * sign(point % LINES));
    let standard = convolved("portable".parse().unwrap(), 3, false, activations);
    for kernel in Kernel::available().filter(|kernel| !kernel.is_reference()) {
        let output = convolved(kernel, 3, false, activations);
        for (point, channel) in (0..LINES * LINES * OUTPUTS).map(|at| (at / OUTPUTS, at % OUTPUTS)) {
            let error = (output.at(point, channel) - standard.at(point, channel)).abs();
            assert!(error < 0.2, "{kernel} is off by {error}");
        }
    }
}
