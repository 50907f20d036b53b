//! The NEON kernel: 16 races a vector.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use crate::horse::HORSES;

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

    fn or(self, other: Self) -> Self {
        Self(vorrq_u8(self.0, other.0))
    }

    fn xor(self, other: Self) -> Self {
        Self(veorq_u8(self.0, other.0))
    }

    fn greater(self, other: Self) -> Self {
        Self(vcgtq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0)))
    }

    fn count_negative(self) -> u32 {
        vaddvq_u8(vshrq_n_u8::<7>(self.0)).into()
    }

    fn has_negative(self) -> bool {
        vmaxvq_u8(self.0) >= 0x80
    }

    fn select(self, ones: Self, zeros: Self) -> Self {
        Self(vbslq_u8(self.0, ones.0, zeros.0))
    }

    fn count_ones(self) -> Self {
        Self(vcntq_u8(self.0))
    }

    // Shifting the signs in takes half the instructions of a look-up for each horse.
    fn running(positions: &[Self; HORSES]) -> Self {
        let [a, b, c, d, e, f, g, h] = *positions;
        let low = vsriq_n_u8::<2>(vsriq_n_u8::<1>(d.0, c.0), vsriq_n_u8::<1>(b.0, a.0));
        let high = vsriq_n_u8::<2>(vsriq_n_u8::<1>(h.0, g.0), vsriq_n_u8::<1>(f.0, e.0));
        Self(vmvnq_u8(vsriq_n_u8::<4>(high, low)))
    }

    fn add_words(self, other: Self) -> Self {
        let sums = vaddq_u64(vreinterpretq_u64_u8(self.0), vreinterpretq_u64_u8(other.0));
        Self(vreinterpretq_u8_u64(sums))
    }

    fn shift_words_left(self, bits: u32) -> Self {
        Self(vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(bits.into()))))
    }

    fn shift_words_right(self, bits: u32) -> Self {
        Self(vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(-i64::from(bits)))))
    }

    fn rotate_words_left(self, bits: u32) -> Self {
        self.shift_words_left(bits).or(self.shift_words_right(64 - bits))
    }
}
