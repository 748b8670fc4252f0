//! Convolution as it is defined, in `f32`. Every other kernel is tested against it.

use super::layers::Convolution;
use crate::network::tensor::{LANES, Lanes, channels, channels_mut, grow};

pub fn convolve(
    Convolution { tiling, input, conv, output, accumulate }: Convolution,
    buffer: &mut Vec<Lanes>,
) {
    let (lines, groups, norm) = (tiling.lines, input.groups(), input.norm);
    let activated = grow(buffer, lines * lines * groups);
    for (point, target) in activated.chunks_exact_mut(groups).enumerate() {
        let sources = channels(input.point(point)).zip(channels(&norm.scale).zip(channels(&norm.bias)));
        for (value, (raw, (scale, bias))) in channels_mut(target).zip(sources) {
            *value = norm.activation.apply(raw * scale + bias);
        }
    }
    for point in 0..lines * lines {
        let sums = output.point_mut(point);
        if !accumulate {
            sums.fill(Lanes::default());
        }
        for (tap, matrix) in conv.weights.chunks_exact(conv.inputs * conv.outputs).enumerate() {
            let row = (point / lines + tap / conv.side).wrapping_sub(conv.side / 2);
            let column = (point % lines + tap % conv.side).wrapping_sub(conv.side / 2);
            if row < lines && column < lines {
                let source = channels(&activated[(row * lines + column) * groups..]);
                for (weights, value) in matrix.chunks_exact(conv.outputs).zip(source) {
                    add_scaled(sums, weights, value);
                }
            }
        }
    }
}

fn add_scaled(sums: &mut [Lanes], weights: &[f32], value: f32) {
    let (whole, rest) = weights.as_chunks::<LANES>();
    for (group, weights) in sums.iter_mut().zip(whole) {
        *group = Lanes(std::array::from_fn(|lane| group.0[lane] + weights[lane] * value));
    }
    channels_mut(&mut sums[whole.len()..]).zip(rest).for_each(|(sum, weight)| *sum += weight * value);
}
