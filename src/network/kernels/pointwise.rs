//! 1x1 convolution, in sixteen bits or in eight.

use super::channelwise::Activate;
use super::kernel::Kernel;
use super::layers::{Convolution, Input, Merge};
use super::multiply::Product;
use super::pack::Packed;
use super::paired::end_row;
use super::parallelism::{Parallelism, Rounded, Scratch};
use super::simd::{Routine, SHORT_LENGTH, Shorts, Simd};
use crate::network::tensor::{Band, Lanes, Patch, grow};

/// So many points are taken at a time. Every kernel's rows divide it.
pub const RUN: usize = 24;

/// Rounded weights, and how activations are rounded to suit them.
pub trait Precision: Sync {
    /// Some of a point's channels.
    type Value: Clone + Default;

    fn buffer(buffers: &mut Rounded) -> &mut Vec<Self::Value>;
    fn values_per_point(&self) -> usize;
    /// Activates and rounds a run of points. Their results are to be multiplied by their `steps`.
    fn round<S: Simd>(
        &self,
        s: S,
        start: (Input, usize),
        values: &mut [Self::Value],
        steps: &mut [f32],
        activated: &mut Vec<Lanes>,
    );
    fn multiply<S: Simd>(&self, s: S, band: usize, values: &[Self::Value], results: &mut [Band]);
}

pub fn convolve<P: Precision>(
    kernel: Kernel,
    parallelism: Parallelism,
    job: Convolution,
    weights: &P,
    gate: Option<&P>,
) {
    let Convolution { boards, input, output, merge, .. } = job;
    let patches = parallelism
        .divide(output, (boards.points().div_ceil(RUN), 2), |runs| boards.points().min(runs * RUN));
    parallelism.each(
        patches.into_iter(),
        |Patch { points, bands }, Scratch { rounded, steps, activated, .. }| {
            let values = grow(P::buffer(rounded), points.len() * weights.values_per_point());
            let steps = grow(steps, points.len());
            let runs = values.chunks_mut(RUN * weights.values_per_point()).zip(steps.chunks_mut(RUN));
            for (first_point, (values, steps)) in points.step_by(RUN).zip(runs) {
                kernel.run(Round { weights, start: (input, first_point), values, steps, activated });
            }
            for (band, output) in bands {
                kernel.run(ComputeBand { weights, gate, band, values, steps, output, merge });
            }
        },
    );
}

struct Round<'a, P: Precision> {
    weights: &'a P,
    start: (Input<'a>, usize),
    values: &'a mut [P::Value],
    steps: &'a mut [f32],
    activated: &'a mut Vec<Lanes>,
}

impl<P: Precision> Routine for Round<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        self.weights.round(s, self.start, self.values, self.steps, self.activated);
    }
}

struct ComputeBand<'a, P: Precision> {
    weights: &'a P,
    gate: Option<&'a P>,
    band: usize,
    values: &'a [P::Value],
    steps: &'a [f32],
    output: &'a mut [Band],
    merge: Merge,
}

impl<P: Precision> Routine for ComputeBand<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, s: S) {
        let ComputeBand { weights, gate, band, values, steps, output, merge } = self;
        let [sums, gates] = &mut [[Band::default(); RUN]; 2];
        let runs = values.chunks(RUN * weights.values_per_point()).zip(steps.chunks(RUN));
        for ((values, steps), output) in runs.zip(output.chunks_mut(RUN)) {
            // A wide tensor outgrows the second-level cache.
            for lanes in output.as_flattened() {
                s.prefetch(std::ptr::from_ref(lanes).cast());
            }
            weights.multiply(s, band, values, &mut sums[..steps.len()]);
            if let Some(gate) = gate {
                gate.multiply(s, band, values, &mut gates[..steps.len()]);
            }
            for (((target, sums), gates), &step) in output.iter_mut().zip(&*sums).zip(&*gates).zip(steps) {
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

/// In sixteen bits, each point has one scale for rounding.
impl Precision for Packed {
    type Value = Shorts;

    fn buffer(buffers: &mut Rounded) -> &mut Vec<Shorts> {
        &mut buffers.shorts
    }

    fn values_per_point(&self) -> usize {
        self.row_length()
    }

    #[inline(always)]
    fn round<S: Simd>(
        &self,
        s: S,
        (input, first_point): (Input, usize),
        values: &mut [Shorts],
        steps: &mut [f32],
        activated: &mut Vec<Lanes>,
    ) {
        // The odd stride keeps a point's groups out of each other's cache sets.
        let stride = RUN + 1;
        let squares = &mut [Lanes::default(); RUN][..steps.len()];
        let activated = grow(activated, input.groups() * stride);
        s.run(Activate { input, first_point, target: activated, stride, squares });
        for (point, (values, step)) in values.chunks_exact_mut(self.row_length()).zip(steps).enumerate() {
            *step = s.sum(s.load(&squares[point])).max(1e-20).sqrt() / (S::ROOM * SHORT_LENGTH);
            let factor = s.splat(step.recip());
            for (group, value) in values[..input.groups()].iter_mut().enumerate() {
                *value = s.quantize(s.mul(s.load(&activated[group * stride + point]), factor));
            }
            end_row(s, values);
        }
    }

    #[inline(always)]
    fn multiply<S: Simd>(&self, s: S, band: usize, values: &[Shorts], results: &mut [Band]) {
        s.run(Product::<1> {
            rows: results.len(),
            activations: values,
            activation_stride: self.row_length(),
            matrix: self.matrix(band),
            results,
        });
    }
}
