//! The AVX2 kernel: 32 races a vector.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

super::vector_kernel::vector_kernel! {
    Avx2, Vector(__m256i), columns: 4, is_x86_feature_detected: ["avx2", "popcnt"];

    fn splat(byte: u8) -> Self {
        Self(_mm256_set1_epi8(byte as i8))
    }

    fn from_words(words: &[u64]) -> Self {
        Self(_mm256_loadu_si256(words[..Self::COLUMNS].as_ptr().cast()))
    }

    fn table(low: u64, high: u64) -> Self {
        Self(_mm256_broadcastsi128_si256(_mm_set_epi64x(high as i64, low as i64)))
    }

    fn look_up(self, indices: Self) -> Self {
        Self(_mm256_shuffle_epi8(self.0, indices.0))
    }

    fn add(self, other: Self) -> Self {
        Self(_mm256_add_epi8(self.0, other.0))
    }

    fn saturating_add(self, other: Self) -> Self {
        Self(_mm256_adds_epu8(self.0, other.0))
    }

    fn sub(self, other: Self) -> Self {
        Self(_mm256_sub_epi8(self.0, other.0))
    }

    fn min(self, other: Self) -> Self {
        Self(_mm256_min_epu8(self.0, other.0))
    }

    fn and(self, other: Self) -> Self {
        Self(_mm256_and_si256(self.0, other.0))
    }

    fn or(self, other: Self) -> Self {
        Self(_mm256_or_si256(self.0, other.0))
    }

    fn xor(self, other: Self) -> Self {
        Self(_mm256_xor_si256(self.0, other.0))
    }

    fn greater(self, other: Self) -> Self {
        Self(_mm256_cmpgt_epi8(self.0, other.0))
    }

    fn count_negative(self) -> u32 {
        _mm256_movemask_epi8(self.0).count_ones()
    }

    fn add_words(self, other: Self) -> Self {
        Self(_mm256_add_epi64(self.0, other.0))
    }

    fn shift_words_left(self, bits: u32) -> Self {
        Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    fn shift_words_right(self, bits: u32) -> Self {
        Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    fn rotate_words_left(self, bits: u32) -> Self {
        self.shift_words_left(bits).or(self.shift_words_right(64 - bits))
    }
}
