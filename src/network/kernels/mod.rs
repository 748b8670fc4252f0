//! The arithmetic of the layers. This is the only module that may use `unsafe`.
//!
//! `reference` is the specification, in plain `f32`. `tiled`, `pointwise` and `attention` are the fast
//! layers, written against the `Simd` trait and compiled once for each instruction set.

#[macro_use]
mod simd;

mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod channelwise;
mod crew;
mod layers;
mod multiply;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pack;
mod pointwise;
mod portable;
mod reference;
#[cfg(target_feature = "simd128")]
mod simd128;
mod tiled;
mod winograd;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

pub use crew::Crew;
pub use layers::{Activation, Attention, Conv, Convolution, Input, Merge, Norm, Rms, Stamp, Stamping, Turns};
pub use winograd::tiles;

use super::tensor::{Boards, Lanes, Tensor};
use simd::{Simd, Task};

/// A way to run networks. Holding one proves that this CPU supports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Backend);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512Bw(avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(avx2::Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2<false>),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128,
    Portable,
    Reference,
}

impl Kernel {
    /// The kernels that this CPU supports, fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Kernel> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Backend::Avx512Bw),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Backend::AvxVnni),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Backend::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Backend::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Backend::Simd128),
            Some(Backend::Portable),
            Some(Backend::Reference),
        ];
        backends.into_iter().flatten().map(Kernel)
    }

    /// How many multiply-adds a second one core can do with this kernel's instructions when it
    /// never waits for memory.
    pub(crate) fn measure_peak(self) -> f64 {
        (0..40).map(|_| self.run(multiply::MeasurePeak)).fold(0.0, f64::max)
    }

    /// Turns the weights into the form that this kernel reads.
    pub(super) fn pack(self, convolutions: Vec<&mut Conv>) {
        for conv in convolutions.into_iter().filter(|conv| self.0 != Backend::Reference && conv.side <= 3) {
            conv.packed = Some(pack::Packed::new(conv));
            conv.weights = Vec::new();
        }
    }

    pub(super) fn convolve(self, crew: Crew, job: Convolution) {
        job.output.reshape(job.boards.points(), job.conv.outputs);
        match (&job.conv.packed, job.conv.side) {
            (None, _) => reference::convolve(job),
            (Some(packed), 1) => pointwise::convolve(self, crew, job, packed),
            (Some(packed), _) => tiled::convolve(self, crew, job, packed),
        }
    }

    pub(super) fn attend(
        self,
        crew: Crew,
        boards: Boards,
        attention: &Attention,
        input: &Tensor,
        output: &mut Tensor,
    ) {
        output.reshape(boards.points(), attention.outputs());
        if self.0 == Backend::Reference {
            return reference::attend(boards, attention, input, output);
        }
        crew.each(output.parts_mut(attention.value_bands).enumerate(), |(head, output), scratch| {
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

    pub(super) fn stamp(self, crew: Crew, job: Stamping, output: &mut Tensor) {
        crew.each(output.parts_mut(1).enumerate(), |(band, output), _| {
            self.run(channelwise::StampBand { job, band, output });
        });
    }

    fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Bw(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Backend::AvxVnni(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(simd) => simd.run(task),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(simd) => simd.run(task),
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => simd128::Simd128.run(task),
            Backend::Portable | Backend::Reference => portable::Portable.run(task),
        }
    }
}

/// The fastest that this CPU supports.
impl Default for Kernel {
    fn default() -> Kernel {
        Kernel::available().next().unwrap_or(Kernel(Backend::Portable))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Bw(_) => "avx512bw",
            #[cfg(target_arch = "x86_64")]
            Backend::AvxVnni(_) => "avx-vnni",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => "simd128",
            Backend::Portable => "portable",
            Backend::Reference => "reference",
        })
    }
}

impl FromStr for Kernel {
    type Err = String;

    fn from_str(name: &str) -> Result<Kernel, String> {
        Kernel::available().find(|kernel| name == "auto" || kernel.to_string() == name).ok_or_else(|| {
            let names: Vec<String> = Kernel::available().map(|kernel| kernel.to_string()).collect();
            format!("this CPU supports {}", names.join(", "))
        })
    }
}
