//! The operations that each instruction set provides.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(crate) mod neon;
#[allow(dead_code, reason = "each processor uses a part, or none")]
mod packing;
pub(crate) mod portable;
#[cfg(target_feature = "simd128")]
pub(crate) mod simd128;
pub(crate) mod sixteen;
#[cfg(target_arch = "x86_64")]
mod sixteen_x86;

use crate::Word;

/// An instruction set. Holding a value proves that the processor has it.
///
/// Kernels do not call most of these operations directly, but through [`Vector`](crate::Vector). An
/// operation that is generic over `W` treats a register as lanes of that type. Its documentation
/// says which types it supports.
pub trait Simd: sixteen::Sixteen {
    /// One vector register, of 16, 32 or 64 bytes.
    type Register: bytemuck::Pod;

    /// Calls `body` inside a function that is compiled with this instruction set enabled. The
    /// compiler can use those instructions only in code that is inlined into that function, so mark
    /// `body` and everything that it calls `#[inline(always)]`. The default suits an instruction
    /// set that the whole program is compiled for.
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// Starts to bring the first bytes of `value` into the cache on x86-64. It has no other effect.
    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it cannot fault.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
        }
        let _ = value;
    }

    /// `value` in every lane.
    fn splat<W: Word>(self, value: W) -> Self::Register;

    /// `a & b`.
    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// `a | b`.
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// `a ^ b`.
    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// A full adder at every bit position: adds the three bits of `a`, `b` and `c`, and returns the
    /// sum bits and then the carry bits.
    #[inline(always)]
    fn full_add(
        self,
        a: Self::Register,
        b: Self::Register,
        c: Self::Register,
    ) -> [Self::Register; 2] {
        let either = self.xor(a, b);
        [self.xor(either, c), self.or(self.and(a, b), self.and(either, c))]
    }

    /// Wrapping `a + b`, for `u16` and `u32`.
    fn add<W: Word>(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// Wrapping `a - b`, for `u16` and `u32`.
    fn sub<W: Word>(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// Wrapping `a * b`, on lanes of 16 bits.
    fn multiply_shorts(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// The minimum of `a` and `b`, on lanes of 16 bits.
    fn short_min(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// For each lane of 16 bits, 128 times the number of its set bits.
    #[inline(always)]
    fn short_popcounts_by_128(self, a: Self::Register) -> Self::Register {
        let sums = self.multiply_shorts(self.byte_popcounts(a), self.splat(0x0101u16));
        self.shift_left::<u16>(self.shift_right::<u16>(sums, 8), 7)
    }

    /// The least of the lanes of 16 bits.
    #[inline(always)]
    fn least_short(self, a: Self::Register) -> u16 {
        bytemuck::cast_slice(bytemuck::bytes_of(&a)).iter().copied().fold(u16::MAX, u16::min)
    }

    /// `a << bits`, for `u16` and `u32`, with `bits` below the lane's width.
    fn shift_left<W: Word>(self, a: Self::Register, bits: u32) -> Self::Register;

    /// `a >> bits`, for `u16` and `u32`, with `bits` below the lane's width.
    fn shift_right<W: Word>(self, a: Self::Register, bits: u32) -> Self::Register;

    /// All ones in the lanes that are zero and zero in the others, for `u16` and `u32`.
    fn is_zero<W: Word>(self, a: Self::Register) -> Self::Register;

    /// Whether any bit is set.
    #[inline(always)]
    fn any(self, a: Self::Register) -> bool {
        bytemuck::bytes_of(&a).iter().fold(0, |all, byte| all | byte) != 0
    }

    /// The compress operation, for `u16` and `u32`. It selects the lanes in which `keep` is not
    /// zero, and writes those lanes of each field, without gaps, to the start of that field's
    /// output. With `keep = [1, 0, 0, 1]`, the field `[a, b, c, d]` gives `[a, d]`.
    ///
    /// Returns how many lanes were selected. Each output must have room for a whole register, all
    /// of which may be overwritten.
    fn pack<W: Word, const FIELDS: usize>(
        self,
        keep: Self::Register,
        fields: [Self::Register; FIELDS],
        outputs: [&mut [W]; FIELDS],
    ) -> usize;

    /// For each `u32` lane with exactly one bit set, the position of that bit. The result for other
    /// lanes is unspecified.
    fn bit_index(self, a: Self::Register) -> Self::Register;

    /// The number of set bits in each byte.
    fn byte_popcounts(self, a: Self::Register) -> Self::Register;

    /// Saturating `a + b` on bytes.
    fn byte_saturating_add(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// The maximum of `a` and `b`, byte by byte.
    fn byte_max(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// Interleaves the lanes of `a` and `b` as `a0 b0 a1 b1 …`, separately within each 16 bytes of
    /// the register. The first result comes from the low half of each 16 bytes, and the second from
    /// the high half. For `u8` and `u16`.
    fn zip<W: Word>(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2];
}

/// Picks the expression for the width of `W`, at compile time.
#[allow(unused_macros, reason = "some processors have only the portable back end")]
macro_rules! by_width {
    ($($bits:literal => $value:expr),+ $(,)?) => {
        match W::BITS {
            $($bits => $value,)+
            _ => unreachable!("this operation does not take lanes of this width"),
        }
    };
}

/// Defines methods of [`Simd`] whose bodies are intrinsics that touch no memory.
#[allow(unused_macros, reason = "some processors have only the portable back end")]
macro_rules! intrinsics {
    ($(
        fn $name:ident $(<$word:ident>)? ($($argument:ident: $type:ty),*) -> $output:ty $body:block
    )*) => {$(
        #[inline(always)]
        fn $name $(<$word: Word>)? (self, $($argument: $type),*) -> $output {
            // SAFETY: `self` proves that the processor has the instructions, and they work on
            // registers alone.
            unsafe { $body }
        }
    )*};
}

/// Defines methods of [`Simd`] whose bodies are plain Rust.
macro_rules! plain {
    ($(
        $(#[$doc:meta])*
        fn $name:ident $(<$word:ident>)? ($($argument:ident: $type:ty),*) -> $output:ty $body:block
    )*) => {$(
        $(#[$doc])*
        #[inline]
        fn $name $(<$word: Word>)? (self, $($argument: $type),*) -> $output $body
    )*};
}

#[allow(unused_imports, reason = "some processors have only the portable back end")]
use {by_width, intrinsics, plain};
