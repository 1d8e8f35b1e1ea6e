//! 128-bit vectors in WebAssembly. A module cannot ask at run time whether it has them, so this
//! back end exists only in a build with the target feature `simd128`.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::packing::{EIGHT_U16, FOUR_U32};
use super::{Simd, by_width, intrinsics};
use crate::vector::write_register;
use crate::{Sixteen, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl Sixteen for Simd128 {}

#[allow(unused_unsafe, reason = "unlike the other instruction sets, this one has safe intrinsics")]
impl Simd for Simd128 {
    type Register = v128;

    #[inline(always)]
    fn pack<W: Word, const FIELDS: usize>(
        self,
        keep: v128,
        fields: [v128; FIELDS],
        outputs: [&mut [W]; FIELDS],
    ) -> usize {
        let dropped = self.is_zero::<W>(keep);
        let (kept, table): (u8, &[[u8; 16]]) = by_width!(
            16 => (!u16x8_bitmask(dropped), &EIGHT_U16),
            32 => (!u32x4_bitmask(dropped) % 16, &FOUR_U32),
        );
        let shuffle = cast(table[usize::from(kept)]);
        for field in 0..FIELDS {
            write_register(u8x16_swizzle(fields[field], shuffle), outputs[field]);
        }
        kept.count_ones() as usize
    }

    intrinsics! {
        fn splat<W>(value: W) -> v128 {
            let value: u32 = value.into();
            by_width!(
                8 => u8x16_splat(value as u8),
                16 => u16x8_splat(value as u16),
                32 => u32x4_splat(value),
            )
        }
        fn and(a: v128, b: v128) -> v128 { v128_and(a, b) }
        fn or(a: v128, b: v128) -> v128 { v128_or(a, b) }
        fn xor(a: v128, b: v128) -> v128 { v128_xor(a, b) }
        fn any(a: v128) -> bool { v128_any_true(a) }
        fn add<W>(a: v128, b: v128) -> v128 { by_width!(16 => u16x8_add(a, b), 32 => u32x4_add(a, b)) }
        fn sub<W>(a: v128, b: v128) -> v128 { by_width!(16 => u16x8_sub(a, b), 32 => u32x4_sub(a, b)) }
        fn multiply_shorts(a: v128, b: v128) -> v128 { u16x8_mul(a, b) }
        fn short_min(a: v128, b: v128) -> v128 { u16x8_min(a, b) }
        fn shift_left<W>(a: v128, bits: u32) -> v128 {
            by_width!(16 => u16x8_shl(a, bits), 32 => u32x4_shl(a, bits))
        }
        fn shift_right<W>(a: v128, bits: u32) -> v128 {
            by_width!(16 => u16x8_shr(a, bits), 32 => u32x4_shr(a, bits))
        }
        fn is_zero<W>(a: v128) -> v128 {
            by_width!(16 => u16x8_eq(a, u16x8_splat(0)), 32 => u32x4_eq(a, u32x4_splat(0)))
        }
        fn bit_index(a: v128) -> v128 {
            // A power of two converts to a float exactly, and its exponent is the answer plus 127.
            // Adding 1 makes that 128, which the mask removes along with the sign.
            let exponent = u32x4_shr(f32x4_convert_i32x4(a), 23);
            v128_and(u32x4_add(exponent, u32x4_splat(1)), u32x4_splat(31))
        }
        fn byte_popcounts(a: v128) -> v128 { u8x16_popcnt(a) }
        fn byte_saturating_add(a: v128, b: v128) -> v128 { u8x16_add_sat(a, b) }
        fn byte_max(a: v128, b: v128) -> v128 { u8x16_max(a, b) }
        fn zip<W>(a: v128, b: v128) -> [v128; 2] {
            by_width!(
                8 => [
                    u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
                    u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
                ],
                16 => [
                    u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
                    u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
                ],
            )
        }
    }
}
