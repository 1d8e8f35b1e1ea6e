//! 128-bit vectors in plain Rust, for any processor.
//!
//! These methods are `#[inline]` and not `#[inline(always)]`. Forced inlining makes the compiler
//! copy each loop before it has simplified it, and kernels then take far longer to compile.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Simd, plain};
use crate::{Sixteen, Word};

type Register = [u64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

#[inline]
fn lanewise<W: Word>(a: Register, b: Register, operation: impl Fn(u32, u32) -> u32) -> Register {
    let mut result = a;
    for (lane, &other) in cast_slice_mut::<_, W>(&mut result).iter_mut().zip(cast_slice::<_, W>(&b))
    {
        *lane = W::truncate(operation((*lane).into(), other.into()));
    }
    result
}

impl Sixteen for Portable {}

impl Simd for Portable {
    type Register = Register;

    #[inline]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline]
    fn pack<W: Word, const FIELDS: usize>(
        self,
        keep: Register,
        fields: [Register; FIELDS],
        outputs: [&mut [W]; FIELDS],
    ) -> usize {
        let mut kept = 0;
        for (lane, &flag) in cast_slice::<_, W>(&keep).iter().enumerate() {
            for field in 0..FIELDS {
                outputs[field][kept] = cast_slice(&fields[field])[lane];
            }
            kept += usize::from(flag.into() != 0);
        }
        kept
    }

    plain! {
        fn splat<W>(value: W) -> Register { lanewise::<W>([0; 2], [0; 2], |_, _| value.into()) }
        fn and(a: Register, b: Register) -> Register { [a[0] & b[0], a[1] & b[1]] }
        fn or(a: Register, b: Register) -> Register { [a[0] | b[0], a[1] | b[1]] }
        fn xor(a: Register, b: Register) -> Register { [a[0] ^ b[0], a[1] ^ b[1]] }
        fn add<W>(a: Register, b: Register) -> Register { lanewise::<W>(a, b, u32::wrapping_add) }
        fn sub<W>(a: Register, b: Register) -> Register { lanewise::<W>(a, b, u32::wrapping_sub) }
        fn multiply_shorts(a: Register, b: Register) -> Register {
            lanewise::<u16>(a, b, u32::wrapping_mul)
        }
        fn short_min(a: Register, b: Register) -> Register { lanewise::<u16>(a, b, u32::min) }
        fn shift_left<W>(a: Register, bits: u32) -> Register {
            lanewise::<W>(a, a, |lane, _| lane << bits)
        }
        fn shift_right<W>(a: Register, bits: u32) -> Register {
            lanewise::<W>(a, a, |lane, _| lane >> bits)
        }
        fn is_zero<W>(a: Register) -> Register {
            lanewise::<W>(a, a, |lane, _| if lane == 0 { u32::MAX } else { 0 })
        }
        fn bit_index(a: Register) -> Register {
            lanewise::<u32>(a, a, |lane, _| lane.trailing_zeros())
        }
        fn byte_popcounts(a: Register) -> Register {
            a.map(|bits| {
                let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
                let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
                (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
            })
        }
        fn byte_saturating_add(a: Register, b: Register) -> Register {
            lanewise::<u8>(a, b, |a, b| (a as u8).saturating_add(b as u8).into())
        }
        fn byte_max(a: Register, b: Register) -> Register { lanewise::<u8>(a, b, u32::max) }
        fn zip<W>(a: Register, b: Register) -> [Register; 2] {
            let mut zipped = [[0; 2]; 2];
            let pairs = cast_slice_mut::<_, W>(&mut zipped).chunks_exact_mut(2);
            for (pair, (&a, &b)) in pairs.zip(cast_slice(&a).iter().zip(cast_slice(&b))) {
                pair.copy_from_slice(&[a, b]);
            }
            zipped
        }
    }
}
