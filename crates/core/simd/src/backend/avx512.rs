//! 512-bit vectors on x86-64, from Ice Lake and Zen 4 on.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{Simd, by_width, intrinsics};
use crate::Word;
use crate::vector::write_register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512bitalg");
        present.then_some(Self(()))
    }
}

impl Simd for Avx512 {
    type Register = __m512i;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vbmi2,avx512bitalg")]
        fn with_avx512<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `detect` found each of these features before it made `self`.
        unsafe { with_avx512(body) }
    }

    #[inline(always)]
    fn pack<W: Word, const FIELDS: usize>(
        self,
        keep: __m512i,
        fields: [__m512i; FIELDS],
        outputs: [&mut [W]; FIELDS],
    ) -> usize {
        // SAFETY: `self` proves AVX-512, and the intrinsics work on registers alone.
        unsafe {
            let kept = by_width!(
                16 => _mm512_test_epi16_mask(keep, keep),
                32 => u32::from(_mm512_test_epi32_mask(keep, keep)),
            );
            for field in 0..FIELDS {
                // Two forms of this instruction are slow on Zen 4. Compressing straight into memory
                // is microcoded, and the form that zeroes the other lanes has a false dependency on
                // its destination. So this merges into a register, and stores that.
                let all = fields[field];
                let packed = by_width!(
                    16 => _mm512_mask_compress_epi16(all, kept, all),
                    32 => _mm512_mask_compress_epi32(all, kept as u16, all),
                );
                write_register(packed, outputs[field]);
            }
            kept.count_ones() as usize
        }
    }

    intrinsics! {
        fn splat<W>(value: W) -> __m512i {
            let value: u32 = value.into();
            by_width!(
                8 => _mm512_set1_epi8(value as i8),
                16 => _mm512_set1_epi16(value as i16),
                32 => _mm512_set1_epi32(value as i32),
            )
        }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn xor(a: __m512i, b: __m512i) -> __m512i { _mm512_xor_si512(a, b) }
        fn full_add(a: __m512i, b: __m512i, c: __m512i) -> [__m512i; 2] {
            // The truth tables of parity and of majority.
            [_mm512_ternarylogic_epi64::<0x96>(a, b, c), _mm512_ternarylogic_epi64::<0xe8>(a, b, c)]
        }
        fn any(a: __m512i) -> bool { _mm512_test_epi64_mask(a, a) != 0 }
        fn add<W>(a: __m512i, b: __m512i) -> __m512i {
            by_width!(16 => _mm512_add_epi16(a, b), 32 => _mm512_add_epi32(a, b))
        }
        fn sub<W>(a: __m512i, b: __m512i) -> __m512i {
            by_width!(16 => _mm512_sub_epi16(a, b), 32 => _mm512_sub_epi32(a, b))
        }
        fn multiply_shorts(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi16(a, b) }
        fn short_min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu16(a, b) }
        fn short_popcounts_by_128(a: __m512i) -> __m512i { _mm512_slli_epi16::<7>(_mm512_popcnt_epi16(a)) }
        fn least_short(a: __m512i) -> u16 {
            let [low, high] = bytemuck::cast::<_, [__m256i; 2]>(a);
            Avx2(()).least_short(_mm256_min_epu16(low, high))
        }
        fn shift_left<W>(a: __m512i, bits: u32) -> __m512i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            by_width!(16 => _mm512_sll_epi16(a, bits), 32 => _mm512_sll_epi32(a, bits))
        }
        fn shift_right<W>(a: __m512i, bits: u32) -> __m512i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            by_width!(16 => _mm512_srl_epi16(a, bits), 32 => _mm512_srl_epi32(a, bits))
        }
        fn is_zero<W>(a: __m512i) -> __m512i {
            by_width!(
                16 => _mm512_movm_epi16(_mm512_testn_epi16_mask(a, a)),
                32 => _mm512_maskz_set1_epi32(_mm512_testn_epi32_mask(a, a), -1),
            )
        }
        fn bit_index(a: __m512i) -> __m512i {
            _mm512_sub_epi32(_mm512_set1_epi32(31), _mm512_lzcnt_epi32(a))
        }
        fn byte_popcounts(a: __m512i) -> __m512i { _mm512_popcnt_epi8(a) }
        fn byte_saturating_add(a: __m512i, b: __m512i) -> __m512i { _mm512_adds_epu8(a, b) }
        fn byte_max(a: __m512i, b: __m512i) -> __m512i { _mm512_max_epu8(a, b) }
        fn zip<W>(a: __m512i, b: __m512i) -> [__m512i; 2] {
            by_width!(
                8 => [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)],
                16 => [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)],
            )
        }
    }
}
