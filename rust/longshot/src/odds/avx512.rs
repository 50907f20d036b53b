//! The AVX-512 kernel: 64 races a vector.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

super::vector_kernel::vector_kernel! {
    Avx512, Vector(__m512i), columns: 8, is_x86_feature_detected: ["avx512f", "avx512bw", "popcnt"];

    fn splat(byte: u8) -> Self {
        Self(_mm512_set1_epi8(byte as i8))
    }

    fn from_words(words: &[u64]) -> Self {
        Self(_mm512_loadu_si512(words[..Self::COLUMNS].as_ptr().cast()))
    }

    fn table(low: u64, high: u64) -> Self {
        Self(_mm512_broadcast_i32x4(_mm_set_epi64x(high as i64, low as i64)))
    }

    fn look_up(self, indices: Self) -> Self {
        Self(_mm512_shuffle_epi8(self.0, indices.0))
    }

    fn add(self, other: Self) -> Self {
        Self(_mm512_add_epi8(self.0, other.0))
    }

    fn saturating_add(self, other: Self) -> Self {
        Self(_mm512_adds_epu8(self.0, other.0))
    }

    fn sub(self, other: Self) -> Self {
        Self(_mm512_sub_epi8(self.0, other.0))
    }

    fn min(self, other: Self) -> Self {
        Self(_mm512_min_epu8(self.0, other.0))
    }

    fn and(self, other: Self) -> Self {
        Self(_mm512_and_si512(self.0, other.0))
    }

    fn or(self, other: Self) -> Self {
        Self(_mm512_or_si512(self.0, other.0))
    }

    fn xor(self, other: Self) -> Self {
        Self(_mm512_xor_si512(self.0, other.0))
    }

    fn greater(self, other: Self) -> Self {
        Self(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0)))
    }

    fn count_negative(self) -> u32 {
        _mm512_movepi8_mask(self.0).count_ones()
    }

    // The compiler would split this into two instructions where the mask is a constant.
    fn select(self, ones: Self, zeros: Self) -> Self {
        Self(_mm512_ternarylogic_epi64::<0xca>(self.0, ones.0, zeros.0))
    }

    fn add_words(self, other: Self) -> Self {
        Self(_mm512_add_epi64(self.0, other.0))
    }

    fn shift_words_left(self, bits: u32) -> Self {
        Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    fn shift_words_right(self, bits: u32) -> Self {
        Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    fn rotate_words_left(self, bits: u32) -> Self {
        Self(_mm512_rolv_epi64(self.0, _mm512_set1_epi64(bits.into())))
    }
}
