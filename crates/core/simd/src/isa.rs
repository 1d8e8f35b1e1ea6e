//! The choice of instruction set at run time.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use crate::backend::neon::Neon;
use crate::backend::portable::Portable;
#[cfg(target_feature = "simd128")]
use crate::backend::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use crate::backend::{avx2::Avx2, avx512::Avx512};

/// An instruction set that this processor has. Each variant holds the proof of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "only `with_simd!` names the variants")]
pub enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
    Portable(Portable),
}

/// Evaluates `body` with `simd` as the [`Simd`](crate::Simd) of an [`Isa`]. It stands for a closure that is
/// generic, so `body` is compiled once for each instruction set. A second body replaces the
/// portable copy.
#[macro_export]
macro_rules! with_simd {
    ($isa:expr, |$simd:ident| $body:expr) => {
        $crate::with_simd!($isa, |$simd| $body, |$simd| $body)
    };
    ($isa:expr, |$simd:ident| $body:expr, |$portable:pat_param| $portable_body:expr) => {
        match $isa {
            #[cfg(target_arch = "x86_64")]
            $crate::Isa::Avx512($simd) if $crate::Isa::HAS_AVX512_KERNELS => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::Isa::Avx512(_) => unreachable!("AVX-512 is not available without its kernels"),
            #[cfg(target_arch = "x86_64")]
            $crate::Isa::Avx2($simd) => $body,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            $crate::Isa::Neon($simd) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::Isa::Simd128($simd) => $body,
            $crate::Isa::Portable($portable) => $portable_body,
        }
    };
}

impl Isa {
    /// Plain Rust, which runs everywhere.
    pub const PORTABLE: Self = Self::Portable(Portable);

    /// The feature `avx512`, which a macro cannot test from another crate.
    pub const HAS_AVX512_KERNELS: bool = cfg!(feature = "avx512");

    /// Every instruction set of this processor, the fastest first and the portable one last.
    pub fn available() -> impl Iterator<Item = Self> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().filter(|_| Self::HAS_AVX512_KERNELS).map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Neon::detect().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128(Simd128)),
            Some(Self::PORTABLE),
        ];
        backends.into_iter().flatten()
    }

    /// The fastest instruction set of this processor.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// `avx512`, `avx2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
            Self::Portable(_) => "portable",
        }
    }
}
