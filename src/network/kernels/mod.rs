//! The arithmetic of the layers. This is the only module that may use `unsafe`.
//!
//! `reference` is the specification, in plain `f32`. `fast` is one algorithm, written against the
//! `Simd` trait and compiled once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod fast;
mod layers;
mod multiply;
mod pack;
mod portable;
mod reference;
mod simd;
mod winograd;

use std::fmt;
use std::str::FromStr;

use rayon::prelude::*;

pub use fast::Scratch;
pub use layers::{Activation, Conv, Convolution, Input, Norm, Stamp, Tiling};

use super::tensor::{Lanes, Tensor};
use simd::{Simd, Task};

/// A way to run networks. Holding one proves that this CPU supports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Backend);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(avx2::Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2<false>),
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
            avx2::Avx2::detect().map(Backend::AvxVnni),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Backend::Avx2),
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

    pub(super) fn prepare(self, convolutions: &[&Conv], tiling: Tiling) {
        convolutions.par_iter().filter(|conv| self.is_fast_for(conv)).for_each(|conv| {
            conv.packed(tiling);
        });
    }

    fn is_fast_for(self, conv: &Conv) -> bool {
        self.0 != Backend::Reference && conv.side <= 3
    }

    pub(super) fn convolve(self, convolution: Convolution, scratch: &mut Scratch) {
        if self.is_fast_for(convolution.conv) {
            self.run(fast::Convolve { convolution, scratch });
        } else {
            reference::convolve(convolution, &mut scratch.activated);
        }
    }

    /// The sum and the maximum over the board of each activated channel.
    pub(super) fn pool(self, input: Input, points: usize, sums: &mut [Lanes], maxima: &mut [Lanes]) {
        self.run(fast::Pool { input, points, sums, maxima });
    }

    /// Adds the convolution of an input that is zero everywhere but at the stamps.
    pub(super) fn stamp(
        self,
        weights: &[Lanes],
        side: usize,
        lines: usize,
        stamps: &[Stamp],
        output: &mut Tensor,
    ) {
        self.run(fast::AddStamps { weights, side, lines, stamps, output });
    }

    fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Backend::AvxVnni(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(simd) => simd.run(task),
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
            Backend::AvxVnni(_) => "avx-vnni",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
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
