//! The instruction sets, and which of them this CPU has.

use std::fmt;
use std::str::FromStr;

use super::simd::{Routine, Simd};

/// A way to run networks. Holding one proves that this CPU supports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512Zen(super::avx512::Avx512<true, true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512Bw(super::avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(super::avx2::Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2<false>),
    #[cfg(target_arch = "aarch64")]
    NeonDot(super::neon::Neon<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon<false>),
    #[cfg(target_feature = "simd128")]
    Simd128,
    Portable,
    Reference,
}

impl Kernel {
    /// The kernels that this CPU supports, fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Kernel> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            super::avx512::Avx512::detect().map(InstructionSet::Avx512Zen),
            #[cfg(target_arch = "x86_64")]
            super::avx512::Avx512::detect().map(InstructionSet::Avx512),
            #[cfg(target_arch = "x86_64")]
            super::avx512::Avx512::detect().map(InstructionSet::Avx512Bw),
            #[cfg(target_arch = "x86_64")]
            super::avx2::Avx2::detect().map(InstructionSet::AvxVnni),
            #[cfg(target_arch = "x86_64")]
            super::avx2::Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "aarch64")]
            super::neon::Neon::detect().map(InstructionSet::NeonDot),
            #[cfg(target_arch = "aarch64")]
            super::neon::Neon::detect().map(InstructionSet::Neon),
            #[cfg(target_feature = "simd128")]
            Some(InstructionSet::Simd128),
            Some(InstructionSet::Portable),
            Some(InstructionSet::Reference),
        ];
        sets.into_iter().flatten().map(Kernel)
    }

    /// Roughly, as a multiple of AVX2's.
    pub(crate) fn speed(self) -> f64 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Zen(_) | InstructionSet::Avx512(_) => 2.0,
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128 => 0.35,
            InstructionSet::Portable => 0.4,
            InstructionSet::Reference => 0.05,
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            _ => 1.0,
        }
    }

    pub(super) fn is_reference(self) -> bool {
        self.0 == InstructionSet::Reference
    }

    pub(super) fn run<T: Routine>(self, routine: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Zen(simd) => simd.run(routine),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(simd) => simd.run(routine),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Bw(simd) => simd.run(routine),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::AvxVnni(simd) => simd.run(routine),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(simd) => simd.run(routine),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::NeonDot(simd) => simd.run(routine),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(simd) => simd.run(routine),
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128 => super::simd128::Simd128.run(routine),
            InstructionSet::Portable | InstructionSet::Reference => super::portable::Portable.run(routine),
        }
    }
}

/// The fastest that this CPU supports.
impl Default for Kernel {
    fn default() -> Kernel {
        Kernel::available().next().unwrap_or(Kernel(InstructionSet::Portable))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Zen(_) => "avx512-zen",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Bw(_) => "avx512bw",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::AvxVnni(_) => "avx-vnni",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::NeonDot(_) => "neon-dot",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128 => "simd128",
            InstructionSet::Portable => "portable",
            InstructionSet::Reference => "reference",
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
