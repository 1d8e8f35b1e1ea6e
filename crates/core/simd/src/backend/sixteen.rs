//! Arithmetic on sixteen 32-bit lanes, however many registers those fill.

use super::plain;

/// A bit for each of sixteen lanes, with the first lane lowest.
pub type Mask = u16;

pub(super) type F = [f32; 16];
pub(super) type I = [i32; 16];

#[inline(always)]
fn each<T: Copy + Default>(lane: impl Fn(usize) -> T) -> [T; 16] {
    let mut lanes = [T::default(); 16];
    for (index, slot) in lanes.iter_mut().enumerate() {
        *slot = lane(index);
    }
    lanes
}

#[inline(always)]
fn mask(lane: impl Fn(usize) -> bool) -> Mask {
    (0..16).fold(0, |mask, index| mask | Mask::from(lane(index)) << index)
}

/// The primitive operations behind [`Floats`](crate::Floats) and [`Ints`](crate::Ints). Each has a
/// default in plain Rust, which the compiler vectorises where it can. The x86-64 back ends override
/// them all with intrinsics.
pub trait Sixteen: Copy + Send + Sync + 'static {
    plain! {
        /// `value` in every lane.
        fn int_splat(value: i32) -> I { [value; 16] }
        /// `a + b`.
        fn float_add(a: F, b: F) -> F { each(|i| a[i] + b[i]) }
        /// `a - b`.
        fn float_sub(a: F, b: F) -> F { each(|i| a[i] - b[i]) }
        /// `a * b`.
        fn float_mul(a: F, b: F) -> F { each(|i| a[i] * b[i]) }
        /// `a / b`.
        fn float_div(a: F, b: F) -> F { each(|i| a[i] / b[i]) }
        /// The lesser, or `b` if either is NaN.
        fn float_min(a: F, b: F) -> F { each(|i| if a[i] < b[i] { a[i] } else { b[i] }) }
        /// The greater, or `b` if either is NaN.
        fn float_max(a: F, b: F) -> F { each(|i| if a[i] > b[i] { a[i] } else { b[i] }) }
        /// Where `a < b`.
        fn float_less(a: F, b: F) -> Mask { mask(|i| a[i] < b[i]) }
        /// Rounds toward zero. NaN and what is out of range give some integer.
        fn float_to_int(a: F) -> I { each(|i| a[i] as i32) }
        /// The nearest float.
        fn int_to_float(a: I) -> F { each(|i| a[i] as f32) }
        /// Wrapping `a + b`.
        fn int_add(a: I, b: I) -> I { each(|i| a[i].wrapping_add(b[i])) }
        /// Wrapping `a - b`.
        fn int_sub(a: I, b: I) -> I { each(|i| a[i].wrapping_sub(b[i])) }
        /// The lesser.
        fn int_min(a: I, b: I) -> I { each(|i| a[i].min(b[i])) }
        /// The greater.
        fn int_max(a: I, b: I) -> I { each(|i| a[i].max(b[i])) }
        /// Where `a < b`.
        fn int_less(a: I, b: I) -> Mask { mask(|i| a[i] < b[i]) }
        /// `a << bits`, with `bits` below 32.
        fn int_shift_left(a: I, bits: u32) -> I { each(|i| a[i].wrapping_shl(bits)) }
        /// `a >> bits`, keeping the sign, with `bits` below 32.
        fn int_shift_right(a: I, bits: u32) -> I { each(|i| a[i].wrapping_shr(bits)) }
        /// `a` in the lanes of `mask`, and `b` in the others.
        fn int_select(mask: Mask, a: I, b: I) -> I {
            each(|i| if mask >> i & 1 == 1 { a[i] } else { b[i] })
        }
    }
}
