//! 256-bit vectors on x86-64.

use std::arch::x86_64::*;

use super::packing::{EIGHT_U16, shuffles};
use super::{Simd, by_width, intrinsics};
use crate::Word;
use crate::vector::write_register;

static EIGHT_U32: [[u8; 8]; 256] = shuffles(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(pub(super) ());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Simd for Avx2 {
    type Register = __m256i;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `detect` found each of these features before it made `self`.
        unsafe { with_avx2(body) }
    }

    #[inline(always)]
    fn pack<W: Word, const FIELDS: usize>(
        self,
        keep: __m256i,
        fields: [__m256i; FIELDS],
        outputs: [&mut [W]; FIELDS],
    ) -> usize {
        let dropped = self.is_zero::<W>(keep);
        // SAFETY: `self` proves AVX2, and the intrinsics work on registers alone.
        unsafe {
            by_width!(
                16 => {
                    // A byte shuffle cannot cross the middle of a register, so each half is packed
                    // alone.
                    let kept = !_mm256_movemask_epi8(_mm256_packs_epi16(dropped, dropped));
                    let (low, high) = (usize::from(kept as u8), usize::from((kept >> 16) as u8));
                    let shuffle = bytemuck::cast([EIGHT_U16[low], EIGHT_U16[high]]);
                    let middle = low.count_ones() as usize;
                    for field in 0..FIELDS {
                        let packed = _mm256_shuffle_epi8(fields[field], shuffle);
                        let [front, back]: [__m128i; 2] = bytemuck::cast(packed);
                        write_register(front, outputs[field]);
                        write_register(back, &mut outputs[field][middle..]);
                    }
                    middle + high.count_ones() as usize
                },
                32 => {
                    let kept = !_mm256_movemask_ps(_mm256_castsi256_ps(dropped)) as u8;
                    let lanes = i64::from_le_bytes(EIGHT_U32[usize::from(kept)]);
                    let shuffle = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(lanes));
                    for field in 0..FIELDS {
                        let packed = _mm256_permutevar8x32_epi32(fields[field], shuffle);
                        write_register(packed, outputs[field]);
                    }
                    kept.count_ones() as usize
                },
            )
        }
    }

    intrinsics! {
        fn splat<W>(value: W) -> __m256i {
            let value: u32 = value.into();
            by_width!(
                8 => _mm256_set1_epi8(value as i8),
                16 => _mm256_set1_epi16(value as i16),
                32 => _mm256_set1_epi32(value as i32),
            )
        }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn xor(a: __m256i, b: __m256i) -> __m256i { _mm256_xor_si256(a, b) }
        fn any(a: __m256i) -> bool { _mm256_testz_si256(a, a) == 0 }
        fn add<W>(a: __m256i, b: __m256i) -> __m256i {
            by_width!(16 => _mm256_add_epi16(a, b), 32 => _mm256_add_epi32(a, b))
        }
        fn sub<W>(a: __m256i, b: __m256i) -> __m256i {
            by_width!(16 => _mm256_sub_epi16(a, b), 32 => _mm256_sub_epi32(a, b))
        }
        fn multiply_shorts(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi16(a, b) }
        fn short_min(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu16(a, b) }
        fn short_popcounts_by_128(a: __m256i) -> __m256i {
            _mm256_maddubs_epi16(_mm256_set1_epi8(128u8 as i8), Avx2(()).byte_popcounts(a))
        }
        fn least_short(a: __m256i) -> u16 {
            let half = _mm_min_epu16(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm_cvtsi128_si32(_mm_minpos_epu16(half)) as u16
        }
        fn shift_left<W>(a: __m256i, bits: u32) -> __m256i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            by_width!(16 => _mm256_sll_epi16(a, bits), 32 => _mm256_sll_epi32(a, bits))
        }
        fn shift_right<W>(a: __m256i, bits: u32) -> __m256i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            by_width!(16 => _mm256_srl_epi16(a, bits), 32 => _mm256_srl_epi32(a, bits))
        }
        fn is_zero<W>(a: __m256i) -> __m256i {
            let zero = _mm256_setzero_si256();
            by_width!(16 => _mm256_cmpeq_epi16(a, zero), 32 => _mm256_cmpeq_epi32(a, zero))
        }
        fn bit_index(a: __m256i) -> __m256i {
            // A power of two converts to a float exactly, and its exponent is the answer plus
            // 127. Adding 1 makes that 128, which the mask removes along with the sign.
            let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(a)));
            _mm256_and_si256(_mm256_add_epi32(exponent, _mm256_set1_epi32(1)), _mm256_set1_epi32(31))
        }
        fn byte_popcounts(a: __m256i) -> __m256i {
            let of_nibble = bytemuck::cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
            let low_nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_and_si256(a, low_nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(a), low_nibble);
            _mm256_add_epi8(_mm256_shuffle_epi8(of_nibble, low), _mm256_shuffle_epi8(of_nibble, high))
        }
        fn byte_saturating_add(a: __m256i, b: __m256i) -> __m256i { _mm256_adds_epu8(a, b) }
        fn byte_max(a: __m256i, b: __m256i) -> __m256i { _mm256_max_epu8(a, b) }
        fn zip<W>(a: __m256i, b: __m256i) -> [__m256i; 2] {
            by_width!(
                8 => [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)],
                16 => [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)],
            )
        }
    }
}
