//! AVX2 and AVX-512 registers as [`Channels`]. Their portable twin is an array.
//!
//! Registers can be made only from their kernel, so holding them proves that this CPU has its
//! instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::channels::{CEILING, CHANNELS, Channels, NARROW, SQUARE_SHIFT};
use super::{Avx2, Avx512};

macro_rules! channels {
    (
        $name:ident([$vector:ty; $count:literal]) of $kernel:ty, $width:ident wide, rows as $bytes:ty,
        $widen:ident, $add:ident, $halve:ident, $max:ident, $min:ident, $multiply:ident,
        $shift:ident, $products:ident, $add_wide:ident, $total:ident
    ) => {
        #[derive(Clone, Copy)]
        pub struct $name([$vector; $count]);

        impl $name {
            #[inline(always)]
            pub(super) fn new(_proof: $kernel, values: [i16; $width]) -> Self {
                Self(cast(values))
            }
        }

        impl Channels<$width> for $name {
            #[inline(always)]
            fn plus(mut self, other: Self) -> Self {
                for at in 0..$count {
                    // SAFETY: `self` proves that the CPU has this instruction.
                    self.0[at] = unsafe { $add(self.0[at], other.0[at]) };
                }
                self
            }

            #[inline(always)]
            fn plus_row(mut self, row: &[i8; $width]) -> Self {
                let row: [$bytes; $count] = cast(*row);
                for at in 0..$count {
                    // SAFETY: `self` proves that the CPU has these instructions.
                    self.0[at] = unsafe { $add(self.0[at], $widen(row[at])) };
                }
                self
            }

            #[inline(always)]
            fn halved(mut self) -> Self {
                for part in &mut self.0 {
                    // SAFETY: `self` proves that the CPU has this instruction.
                    *part = unsafe { $halve::<1>(*part) };
                }
                self
            }

            #[inline(always)]
            fn values(self) -> [i16; $width] {
                cast(self.0)
            }

            #[inline(always)]
            fn activated(mut self) -> Self {
                let [zero, ceiling] = cast([[0; $width / $count], [CEILING; $width / $count]]);
                for part in &mut self.0 {
                    // SAFETY: `self` proves that the CPU has these instructions.
                    *part = unsafe {
                        let clipped = $min($max(*part, zero), ceiling);
                        $shift::<{ SQUARE_SHIFT as _ }>($multiply(clipped, clipped))
                    };
                }
                self
            }

            #[inline(always)]
            fn dots(pairs: [(Self, Self); 3]) -> i32 {
                let mut sums: $vector = bytemuck::Zeroable::zeroed();
                // SAFETY: `pairs` prove that the CPU has these instructions.
                unsafe {
                    for (values, weights) in pairs {
                        for at in 0..$count {
                            sums = $add_wide(sums, $products(values.0[at], weights.0[at]));
                        }
                    }
                    $total(sums)
                }
            }
        }
    };
}

channels!(
    TwoRegisters([__m256i; 2]) of Avx2, CHANNELS wide, rows as __m128i,
    _mm256_cvtepi8_epi16, _mm256_add_epi16, _mm256_srai_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_mullo_epi16, _mm256_srli_epi16, _mm256_madd_epi16, _mm256_add_epi32, total_of_eight
);
channels!(
    NarrowRegister([__m256i; 1]) of Avx2, NARROW wide, rows as __m128i,
    _mm256_cvtepi8_epi16, _mm256_add_epi16, _mm256_srai_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_mullo_epi16, _mm256_srli_epi16, _mm256_madd_epi16, _mm256_add_epi32, total_of_eight
);
channels!(
    OneRegister([__m512i; 1]) of Avx512, CHANNELS wide, rows as __m256i,
    _mm512_cvtepi8_epi16, _mm512_add_epi16, _mm512_srai_epi16, _mm512_max_epi16, _mm512_min_epi16,
    _mm512_mullo_epi16, _mm512_srli_epi16, _mm512_madd_epi16, _mm512_add_epi32,
    _mm512_reduce_add_epi32
);

#[inline(always)]
fn total_of_eight(sums: __m256i) -> i32 {
    cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}
