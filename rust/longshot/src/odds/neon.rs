//! The NEON kernel: 16 races a vector.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

/// Each byte's bit in its half of a mask.
const BITS: u64 = 0x8040_2010_0804_0201;

super::vector_kernel::vector_kernel! {
    Neon, Vector(uint8x16_t), columns: 2, is_aarch64_feature_detected: ["neon"];

    fn splat(byte: u8) -> Self {
        Self(vdupq_n_u8(byte))
    }

    fn from_words(words: &[u64]) -> Self {
        Self(vreinterpretq_u8_u64(vld1q_u64(words[..Self::COLUMNS].as_ptr())))
    }

    fn table(low: u64, high: u64) -> Self {
        Self(vcombine_u8(vcreate_u8(low), vcreate_u8(high)))
    }

    fn look_up(self, indices: Self) -> Self {
        Self(vqtbl1q_u8(self.0, indices.and(Self::splat(0x8f)).0))
    }

    fn byte_unless_negative(byte: u8, signs: Self) -> Self {
        Self::splat(byte).unless_negative(signs, Self::splat(0))
    }

    fn add(self, other: Self) -> Self {
        Self(vaddq_u8(self.0, other.0))
    }

    fn saturating_add(self, other: Self) -> Self {
        Self(vqaddq_u8(self.0, other.0))
    }

    fn sub(self, other: Self) -> Self {
        Self(vsubq_u8(self.0, other.0))
    }

    fn min(self, other: Self) -> Self {
        Self(vminq_u8(self.0, other.0))
    }

    fn and(self, other: Self) -> Self {
        Self(vandq_u8(self.0, other.0))
    }

    fn xor(self, other: Self) -> Self {
        Self(veorq_u8(self.0, other.0))
    }

    fn unless_negative(self, signs: Self, other: Self) -> Self {
        Self(vbslq_u8(vcltzq_s8(vreinterpretq_s8_u8(signs.0)), other.0, self.0))
    }

    fn greater(self, other: Self) -> Self {
        Self(vcgtq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0)))
    }

    fn equal_bits(self, other: Self) -> u64 {
        Self(vceqq_u8(self.0, other.0)).sign_bits()
    }

    fn sign_bits(self) -> u64 {
        let bits = Self::splat(0).unless_negative(self, Self::table(BITS, BITS)).0;
        let interleaved = vzip1q_u8(bits, vextq_u8::<8>(bits, bits));
        vaddvq_u16(vreinterpretq_u16_u8(interleaved)).into()
    }

    fn has_negative(self) -> bool {
        vmaxvq_u8(self.0) >= 0x80
    }

    fn add_words(self, other: Self) -> Self {
        let sums = vaddq_u64(vreinterpretq_u64_u8(self.0), vreinterpretq_u64_u8(other.0));
        Self(vreinterpretq_u8_u64(sums))
    }

    fn shift_words_left(self, bits: u32) -> Self {
        Self(vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(bits.into()))))
    }

    fn rotate_words_left(self, bits: u32) -> Self {
        let wrapped = vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(i64::from(bits) - 64));
        Self(vorrq_u8(self.shift_words_left(bits).0, vreinterpretq_u8_u64(wrapped)))
    }
}
