//! 1x1 convolution with sixteen-bit products. Each point has its own scale for rounding.

use super::channelwise::Activate;
use super::kernel::Kernel;
use super::layers::{Convolution, Input, Merge};
use super::multiply::Product;
use super::pack::{Matrix, Packed};
use super::parallelism::{Parallelism, Scratch};
use super::simd::{Routine, SHORT_LENGTH, Shorts, Simd};
use crate::network::tensor::{Band, Lanes, Patch, grow};

/// So many points are taken at a time. Every kernel's rows divide it.
const RUN: usize = 24;

pub fn convolve(kernel: Kernel, parallelism: Parallelism, job: Convolution, packed: &Packed) {
    let Convolution { boards, input, gate, output, merge, .. } = job;
    let patches = parallelism
        .divide(output, (boards.points().div_ceil(RUN), 2), |runs| boards.points().min(runs * RUN));
    parallelism.each(
        patches.into_iter(),
        |Patch { points, bands }, Scratch { quantized, steps, activated, .. }| {
            let values = grow(quantized, points.len() * input.groups());
            let steps = grow(steps, points.len());
            let runs = values.chunks_mut(RUN * input.groups()).zip(steps.chunks_mut(RUN));
            for (first_point, (values, steps)) in points.step_by(RUN).zip(runs) {
                kernel.run(Quantize { input, first_point, values, steps, activated });
            }
            for (band, output) in bands {
                let gate = gate.and_then(|gate| gate.packed.as_ref()).map(|gate| gate.matrix(band));
                kernel.run(ComputeBand { matrix: packed.matrix(band), gate, values, steps, output, merge });
            }
        },
    );
}

struct Quantize<'a> {
    input: Input<'a>,
    first_point: usize,
    /// Indexed by point, then group.
    values: &'a mut [Shorts],
    steps: &'a mut [f32],
    activated: &'a mut Vec<Lanes>,
}

impl Routine for Quantize<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let Quantize { input, first_point, values, steps, activated } = self;
        // The odd stride keeps a point's groups out of each other's cache sets.
        let stride = RUN + 1;
        let squares = &mut [Lanes::default(); RUN][..steps.len()];
        let activated = grow(activated, input.groups() * stride);
        s.run(Activate { input, first_point, target: activated, stride, squares });
        for (point, (values, step)) in values.chunks_exact_mut(input.groups()).zip(steps).enumerate() {
            *step = s.sum(s.load(&squares[point])).max(1e-20).sqrt() / SHORT_LENGTH;
            let factor = s.splat(step.recip());
            for (group, value) in values.iter_mut().enumerate() {
                *value = s.quantize(s.mul(s.load(&activated[group * stride + point]), factor));
            }
        }
    }
}

struct ComputeBand<'a> {
    matrix: Matrix<'a>,
    gate: Option<Matrix<'a>>,
    values: &'a [Shorts],
    steps: &'a [f32],
    output: &'a mut [Band],
    merge: Merge,
}

impl Routine for ComputeBand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let ComputeBand { matrix, gate, values, steps, output, merge } = self;
        let groups = matrix.panels.len();
        let mut results = [[Band::default(); RUN]; 2];
        let runs = values.chunks(RUN * groups).zip(steps.chunks(RUN)).zip(output.chunks_mut(RUN));
        for ((activations, steps), output) in runs {
            for (matrix, results) in [Some(matrix), gate].into_iter().flatten().zip(&mut results) {
                let rows = steps.len();
                s.run(Product {
                    rows,
                    activations,
                    activation_stride: groups,
                    matrix,
                    results,
                    result_stride: 1,
                });
            }
            let [sums, gates] = &results;
            for (((target, sums), gates), &step) in output.iter_mut().zip(sums).zip(gates).zip(steps) {
                for half in 0..2 {
                    let mut value = s.load(&sums[half]);
                    if gate.is_some() {
                        value = s.mul(s.silu(s.mul(value, s.splat(step))), s.load(&gates[half]));
                    }
                    let before = if merge == Merge::Add { s.load(&target[half]) } else { s.splat(0.0) };
                    target[half] = s.store(s.scale_add(step, value, before));
                }
            }
        }
    }
}
