//! [`Sixteen`] for the instruction sets of x86-64.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::Avx2;
use super::avx512::Avx512;
use super::intrinsics;
use super::sixteen::{F, I, Mask, Sixteen};

impl Sixteen for Avx512 {
    intrinsics! {
        fn int_splat(value: i32) -> I { cast(_mm512_set1_epi32(value)) }
        fn float_add(a: F, b: F) -> F { cast(_mm512_add_ps(cast(a), cast(b))) }
        fn float_sub(a: F, b: F) -> F { cast(_mm512_sub_ps(cast(a), cast(b))) }
        fn float_mul(a: F, b: F) -> F { cast(_mm512_mul_ps(cast(a), cast(b))) }
        fn float_div(a: F, b: F) -> F { cast(_mm512_div_ps(cast(a), cast(b))) }
        fn float_min(a: F, b: F) -> F { cast(_mm512_min_ps(cast(a), cast(b))) }
        fn float_max(a: F, b: F) -> F { cast(_mm512_max_ps(cast(a), cast(b))) }
        fn float_less(a: F, b: F) -> Mask { _mm512_cmp_ps_mask::<_CMP_LT_OQ>(cast(a), cast(b)) }
        fn float_to_int(a: F) -> I { cast(_mm512_cvttps_epi32(cast(a))) }
        fn int_to_float(a: I) -> F { cast(_mm512_cvtepi32_ps(cast(a))) }
        fn int_add(a: I, b: I) -> I { cast(_mm512_add_epi32(cast(a), cast(b))) }
        fn int_sub(a: I, b: I) -> I { cast(_mm512_sub_epi32(cast(a), cast(b))) }
        fn int_min(a: I, b: I) -> I { cast(_mm512_min_epi32(cast(a), cast(b))) }
        fn int_max(a: I, b: I) -> I { cast(_mm512_max_epi32(cast(a), cast(b))) }
        fn int_less(a: I, b: I) -> Mask { _mm512_cmplt_epi32_mask(cast(a), cast(b)) }
        fn int_shift_left(a: I, bits: u32) -> I {
            cast(_mm512_sll_epi32(cast(a), _mm_cvtsi32_si128(bits as i32)))
        }
        fn int_shift_right(a: I, bits: u32) -> I {
            cast(_mm512_sra_epi32(cast(a), _mm_cvtsi32_si128(bits as i32)))
        }
        fn int_select(mask: Mask, a: I, b: I) -> I {
            cast(_mm512_mask_blend_epi32(mask, cast(b), cast(a)))
        }
    }
}

/// Evaluates `body` on the low halves of the arguments, then on the high halves.
macro_rules! halves {
    ($($name:ident),+ => $body:expr) => {{
        $(let $name: [__m256i; 2] = cast($name);)+
        [{ $(let $name = cast($name[0]);)+ $body }, { $(let $name = cast($name[1]);)+ $body }]
    }};
}

impl Sixteen for Avx2 {
    intrinsics! {
        fn int_splat(value: i32) -> I { cast([_mm256_set1_epi32(value); 2]) }
        fn float_add(a: F, b: F) -> F { cast(halves!(a, b => _mm256_add_ps(a, b))) }
        fn float_sub(a: F, b: F) -> F { cast(halves!(a, b => _mm256_sub_ps(a, b))) }
        fn float_mul(a: F, b: F) -> F { cast(halves!(a, b => _mm256_mul_ps(a, b))) }
        fn float_div(a: F, b: F) -> F { cast(halves!(a, b => _mm256_div_ps(a, b))) }
        fn float_min(a: F, b: F) -> F { cast(halves!(a, b => _mm256_min_ps(a, b))) }
        fn float_max(a: F, b: F) -> F { cast(halves!(a, b => _mm256_max_ps(a, b))) }
        fn float_less(a: F, b: F) -> Mask {
            let [low, high] =
                halves!(a, b => _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b)));
            (low | high << 8) as Mask
        }
        fn float_to_int(a: F) -> I { cast(halves!(a => _mm256_cvttps_epi32(a))) }
        fn int_to_float(a: I) -> F { cast(halves!(a => _mm256_cvtepi32_ps(a))) }
        fn int_add(a: I, b: I) -> I { cast(halves!(a, b => _mm256_add_epi32(a, b))) }
        fn int_sub(a: I, b: I) -> I { cast(halves!(a, b => _mm256_sub_epi32(a, b))) }
        fn int_min(a: I, b: I) -> I { cast(halves!(a, b => _mm256_min_epi32(a, b))) }
        fn int_max(a: I, b: I) -> I { cast(halves!(a, b => _mm256_max_epi32(a, b))) }
        fn int_less(a: I, b: I) -> Mask {
            let [low, high] = halves!(a, b => _mm256_movemask_ps(cast(_mm256_cmpgt_epi32(b, a))));
            (low | high << 8) as Mask
        }
        fn int_shift_left(a: I, bits: u32) -> I {
            cast(halves!(a => _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32))))
        }
        fn int_shift_right(a: I, bits: u32) -> I {
            cast(halves!(a => _mm256_sra_epi32(a, _mm_cvtsi32_si128(bits as i32))))
        }
        fn int_select(mask: Mask, a: I, b: I) -> I {
            // A blend selects by the sign bit of each lane. So copy the mask to all lanes, and
            // shift each lane's own bit into the sign position.
            let shifts: I = [31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16];
            let bits = _mm256_set1_epi32(mask.into());
            cast(halves!(a, b, shifts => {
                _mm256_blendv_ps(b, a, cast(_mm256_sllv_epi32(bits, shifts)))
            }))
        }
    }
}
