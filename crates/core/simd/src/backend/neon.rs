//! 128-bit vectors on little-endian AArch64.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::packing::{EIGHT_U16, FOUR_U32};
use super::{Simd, by_width, intrinsics};
use crate::vector::write_register;
use crate::{Sixteen, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    /// Only if the whole program is compiled for NEON, so `enter` has nothing to enable.
    pub(crate) fn detect() -> Option<Self> {
        cfg!(target_feature = "neon").then_some(Self(()))
    }
}

impl Sixteen for Neon {}

impl Simd for Neon {
    type Register = uint8x16_t;

    #[inline(always)]
    fn pack<W: Word, const FIELDS: usize>(
        self,
        keep: uint8x16_t,
        fields: [uint8x16_t; FIELDS],
        outputs: [&mut [W]; FIELDS],
    ) -> usize {
        let dropped = self.is_zero::<W>(keep);
        // SAFETY: `self` proves NEON, and the intrinsics work on registers alone.
        unsafe {
            let (kept, table): (usize, &[[u8; 16]]) = by_width!(
                16 => {
                    let bits = cast([1u16, 2, 4, 8, 16, 32, 64, 128]);
                    (usize::from(vaddvq_u16(vbicq_u16(bits, cast(dropped))) as u8), &EIGHT_U16)
                },
                32 => {
                    let bits = cast([1u32, 2, 4, 8]);
                    (vaddvq_u32(vbicq_u32(bits, cast(dropped))) as usize % 16, &FOUR_U32)
                },
            );
            for field in 0..FIELDS {
                write_register(vqtbl1q_u8(fields[field], cast(table[kept])), outputs[field]);
            }
            kept.count_ones() as usize
        }
    }

    intrinsics! {
        fn splat<W>(value: W) -> uint8x16_t {
            let value: u32 = value.into();
            by_width!(
                8 => vdupq_n_u8(value as u8),
                16 => cast(vdupq_n_u16(value as u16)),
                32 => cast(vdupq_n_u32(value)),
            )
        }
        fn and(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vandq_u8(a, b) }
        fn or(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vorrq_u8(a, b) }
        fn xor(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { veorq_u8(a, b) }
        fn any(a: uint8x16_t) -> bool { vmaxvq_u32(cast(a)) != 0 }
        fn add<W>(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            by_width!(16 => cast(vaddq_u16(cast(a), cast(b))), 32 => cast(vaddq_u32(cast(a), cast(b))))
        }
        fn sub<W>(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            by_width!(16 => cast(vsubq_u16(cast(a), cast(b))), 32 => cast(vsubq_u32(cast(a), cast(b))))
        }
        fn multiply_shorts(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { cast(vmulq_u16(cast(a), cast(b))) }
        fn short_min(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { cast(vminq_u16(cast(a), cast(b))) }
        fn least_short(a: uint8x16_t) -> u16 { vminvq_u16(cast(a)) }
        fn shift_left<W>(a: uint8x16_t, bits: u32) -> uint8x16_t {
            by_width!(
                16 => cast(vshlq_u16(cast(a), vdupq_n_s16(bits as i16))),
                32 => cast(vshlq_u32(cast(a), vdupq_n_s32(bits as i32))),
            )
        }
        fn shift_right<W>(a: uint8x16_t, bits: u32) -> uint8x16_t {
            by_width!(
                16 => cast(vshlq_u16(cast(a), vdupq_n_s16(-(bits as i16)))),
                32 => cast(vshlq_u32(cast(a), vdupq_n_s32(-(bits as i32)))),
            )
        }
        fn is_zero<W>(a: uint8x16_t) -> uint8x16_t {
            by_width!(16 => cast(vceqzq_u16(cast(a))), 32 => cast(vceqzq_u32(cast(a))))
        }
        fn bit_index(a: uint8x16_t) -> uint8x16_t {
            cast(vsubq_u32(vdupq_n_u32(31), vclzq_u32(cast(a))))
        }
        fn byte_popcounts(a: uint8x16_t) -> uint8x16_t { vcntq_u8(a) }
        fn byte_saturating_add(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vqaddq_u8(a, b) }
        fn byte_max(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vmaxq_u8(a, b) }
        fn zip<W>(a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
            by_width!(
                8 => [vzip1q_u8(a, b), vzip2q_u8(a, b)],
                16 => [cast(vzip1q_u16(cast(a), cast(b))), cast(vzip2q_u16(cast(a), cast(b)))],
            )
        }
    }
}
