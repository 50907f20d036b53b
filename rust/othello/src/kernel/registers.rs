//! AVX2 and AVX-512 registers as [`Lanes`]. Their portable twin is `u64`.
//!
//! A register can be made only from its kernel or from another register, so holding one proves that
//! this CPU has its instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Avx2, Avx512, Lanes};

macro_rules! register {
    (
        $register:ident($vector:ty; $count:literal) of $kernel:ty,
        $add:ident, $and:ident, $or:ident, $xor:ident, $left:ident, $right:ident,
        $shuffle:ident, $count_bits:ident, $where_any:ident
    ) => {
        #[derive(Clone, Copy)]
        pub struct $register(pub(super) $vector);

        impl $register {
            #[inline(always)]
            pub(super) fn zeros(_proof: $kernel) -> Self {
                Self(bytemuck::cast([0u64; $count]))
            }
        }

        operator!($register, Add<Self>::add, |a, b| $add(a.0, b.0));
        operator!($register, BitAnd<Self>::bitand, |a, b| $and(a.0, b.0));
        operator!($register, BitOr<Self>::bitor, |a, b| $or(a.0, b.0));
        operator!($register, BitXor<Self>::bitxor, |a, b| $xor(a.0, b.0));
        operator!($register, Shl<u32>::shl, |a, by| $left(a.0, a.filled(by.into()).0));
        operator!($register, Shr<u32>::shr, |a, by| $right(a.0, a.filled(by.into()).0));

        impl Not for $register {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.filled(u64::MAX)
            }
        }

        impl Lanes for $register {
            const COUNT: usize = $count;

            #[inline(always)]
            fn filled(self, value: u64) -> Self {
                Self(bytemuck::cast([value; $count]))
            }

            #[inline(always)]
            fn loaded(self, values: &[u64]) -> Self {
                Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..$count])))
            }

            #[inline(always)]
            fn store(self, values: &mut [u64]) {
                values[..$count].copy_from_slice(&bytemuck::cast::<_, [u64; $count]>(self.0));
            }

            #[inline(always)]
            fn count(self) -> Self {
                // SAFETY: `self` proves that the CPU has these instructions.
                Self(unsafe { $count_bits(self.0) })
            }

            #[inline(always)]
            fn shifted(self, distances: Self) -> Self {
                // SAFETY: `self` proves that the CPU has this instruction.
                Self(unsafe { $left(self.0, distances.0) })
            }

            #[inline(always)]
            fn upside_down(self) -> Self {
                let order: [u8; 8 * $count] = std::array::from_fn(|byte| (byte as u8 % 16) ^ 7);
                // SAFETY: `self` proves that the CPU has this instruction.
                Self(unsafe { $shuffle(self.0, bytemuck::cast(order)) })
            }

            #[inline(always)]
            fn where_any(self, condition: Self) -> Self {
                // SAFETY: `self` proves that the CPU has these instructions.
                Self(unsafe { $where_any(self.0, condition.0) })
            }
        }
    };
}

register!(
    FourLanes(__m256i; 4) of Avx2,
    _mm256_add_epi64, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,
    _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_shuffle_epi8, count_by_nibbles, where_any_of_four
);
register!(
    EightLanes(__m512i; 8) of Avx512,
    _mm512_add_epi64, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,
    _mm512_sllv_epi64, _mm512_srlv_epi64, _mm512_shuffle_epi8, _mm512_popcnt_epi64, where_any_of_eight
);

#[inline]
#[target_feature(enable = "avx2")]
fn count_by_nibbles(sets: __m256i) -> __m256i {
    let counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let low = _mm256_and_si256(sets, _mm256_set1_epi8(15));
    let high = _mm256_and_si256(_mm256_srli_epi64::<4>(sets), _mm256_set1_epi8(15));
    let bytes =
        _mm256_add_epi8(_mm256_shuffle_epi8(counts, low), _mm256_shuffle_epi8(counts, high));
    _mm256_sad_epu8(bytes, _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
fn where_any_of_four(values: __m256i, condition: __m256i) -> __m256i {
    _mm256_andnot_si256(_mm256_cmpeq_epi64(condition, _mm256_setzero_si256()), values)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn where_any_of_eight(values: __m512i, condition: __m512i) -> __m512i {
    _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(condition, condition), values)
}
