//! The arithmetic of the layers. This is the only module that may use `unsafe`.
//!
//! `reference` is the specification, in plain `f32`. `tiled`, `pointwise`, `bytes` and `attention` are the
//! fast layers, written against the `Simd` trait and compiled once for each instruction set.

#[macro_use]
mod simd;

mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bytes;
mod channelwise;
mod kernel;
mod layers;
mod multiply;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pack;
mod pack_bytes;
mod paired;
mod parallelism;
mod pointwise;
mod portable;
mod reference;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;
mod tiled;
mod winograd;

use std::ops::Range;

pub use kernel::Kernel;
pub use layers::{
    Activation, Attention, Conv, Convolution, Input, Merge, Norm, Rms, Rope, SparseConvolution, SparseInput,
};
pub use parallelism::Parallelism;
pub use winograd::tiles;

use super::tensor::{Boards, Lanes, Tensor};

impl Kernel {
    /// How many multiply-adds a second one core can do with this kernel's instructions when it
    /// never waits for memory.
    pub(crate) fn measure_peak(self) -> f64 {
        (0..40).map(|_| self.run(multiply::MeasurePeak)).fold(0.0, f64::max)
    }

    /// Whether it gains by multiplying in eight bits.
    pub(super) fn has_bytes(self) -> bool {
        self.run(simd::AskAbilities).has_bytes
    }

    /// Turns the weights into the form that this kernel reads.
    pub(super) fn pack(self, mut convolutions: Vec<&mut Conv>) {
        let simd::Abilities { has_short_sums, is_paired, .. } = self.run(simd::AskAbilities);
        convolutions.retain(|conv| !self.is_reference() && conv.side <= 3);
        for conv in convolutions.extract_if(.., |conv| conv.is_in_bytes) {
            conv.bytes =
                Some(pack_bytes::Bytes::new(has_short_sums, &conv.weights, conv.inputs, conv.outputs));
            conv.weights = Vec::new();
        }
        let bytes = convolutions.iter().map(|conv| conv.packed_bytes()).sum();
        let layers = convolutions.iter_mut().map(|conv| {
            pack::Packed::new(
                is_paired,
                &std::mem::take(&mut conv.weights),
                conv.side,
                conv.inputs,
                conv.outputs,
            )
        });
        let layers = pack::in_one_block(layers, bytes);
        for (conv, packed) in convolutions.into_iter().zip(layers) {
            conv.packed = Some(packed);
        }
    }

    pub(super) fn convolve(self, parallelism: Parallelism, job: Convolution) {
        job.output.reshape(job.boards.points(), job.conv.outputs);
        let Convolution { conv, gate, .. } = job;
        match conv {
            Conv { bytes: Some(bytes), .. } => {
                pointwise::convolve(self, parallelism, job, bytes, gate.and_then(|gate| gate.bytes.as_ref()));
            }
            Conv { packed: Some(packed), side: 1, .. } => {
                pointwise::convolve(
                    self,
                    parallelism,
                    job,
                    packed,
                    gate.and_then(|gate| gate.packed.as_ref()),
                );
            }
            Conv { packed: Some(packed), .. } => tiled::convolve(self, parallelism, job, packed),
            _ => reference::convolve(job),
        }
    }

    pub(super) fn attend(
        self,
        parallelism: Parallelism,
        boards: Boards,
        attention: &Attention,
        input: &Tensor,
        output: &mut Tensor,
    ) {
        output.reshape(boards.points(), attention.outputs());
        if self.is_reference() {
            return reference::attend(boards, attention, input, output);
        }
        parallelism.each(output.parts_mut(attention.value_bands).enumerate(), |(head, output), scratch| {
            self.run(attention::AttendHead { boards, attention, input, head, output, scratch });
        });
    }

    pub(super) fn divide_by_rms(
        self,
        boards: Boards,
        rms: Rms,
        Input { tensor, norm, .. }: Input,
        output: &mut Tensor,
    ) {
        output.reshape(boards.points(), norm.channels);
        let factors = &mut vec![0.0; boards.points()];
        self.run(channelwise::DivideByRms {
            boards,
            rms,
            input: tensor,
            channels: norm.channels,
            output,
            factors,
        });
    }

    /// The sum and the maximum of each activated channel.
    pub(super) fn pool(self, input: Input, points: Range<usize>, sums: &mut [Lanes], maxima: &mut [Lanes]) {
        self.run(channelwise::Pool { input, points, sums, maxima });
    }

    pub(super) fn convolve_sparse(
        self,
        parallelism: Parallelism,
        job: SparseConvolution,
        output: &mut Tensor,
    ) {
        parallelism.each(output.parts_mut(1).enumerate(), |(band, output), _| {
            self.run(channelwise::SparseBand { job, band, output });
        });
    }
}
