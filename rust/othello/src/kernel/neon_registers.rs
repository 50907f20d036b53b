//! NEON registers as [`Lanes`] and [`Channels`]. Their portable twins are `u64` and an array.
//!
//! A register can be made only from its kernel or from another register, so holding one proves that
//! this CPU has NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::cast;

use super::channels::{CEILING, Channels, SQUARE_SHIFT};
use super::{Lanes, Neon};

#[derive(Clone, Copy)]
pub struct TwoLanes(uint64x2_t);

impl TwoLanes {
    #[inline(always)]
    pub(super) fn zeros(_proof: Neon) -> Self {
        Self(cast([0u64; 2]))
    }
}

operator!(TwoLanes, Add<Self>::add, |a, b| vaddq_u64(a.0, b.0));
operator!(TwoLanes, BitAnd<Self>::bitand, |a, b| vandq_u64(a.0, b.0));
operator!(TwoLanes, BitOr<Self>::bitor, |a, b| vorrq_u64(a.0, b.0));
operator!(TwoLanes, BitXor<Self>::bitxor, |a, b| veorq_u64(a.0, b.0));
operator!(TwoLanes, Shl<u32>::shl, |a, by| vshlq_u64(a.0, vdupq_n_s64(by.into())));
operator!(TwoLanes, Shr<u32>::shr, |a, by| vshlq_u64(a.0, vdupq_n_s64(-i64::from(by))));

impl Not for TwoLanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.filled(u64::MAX)
    }
}

impl Lanes for TwoLanes {
    const COUNT: usize = 2;

    #[inline(always)]
    fn filled(self, value: u64) -> Self {
        Self(cast([value; 2]))
    }

    #[inline(always)]
    fn loaded(self, values: &[u64]) -> Self {
        Self(cast([values[0], values[1]]))
    }

    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        values[..2].copy_from_slice(&cast::<_, [u64; 2]>(self.0));
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: `self` proves that the CPU has these instructions.
        Self(unsafe { vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(cast(self.0))))) })
    }

    #[inline(always)]
    fn shifted(self, distances: Self) -> Self {
        // SAFETY: `self` proves that the CPU has this instruction.
        Self(unsafe { vshlq_u64(self.0, cast(distances.0)) })
    }

    #[inline(always)]
    fn upside_down(self) -> Self {
        // SAFETY: `self` proves that the CPU has this instruction.
        Self(cast(unsafe { vrev64q_u8(cast(self.0)) }))
    }

    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        // SAFETY: `self` proves that the CPU has these instructions.
        Self(unsafe { vandq_u64(self.0, vtstq_u64(condition.0, condition.0)) })
    }
}

/// Pairs of registers, as one load of a row's bytes widens into two.
#[derive(Clone, Copy)]
pub struct Pairs<const COUNT: usize>([[int16x8_t; 2]; COUNT]);

impl<const COUNT: usize> Pairs<COUNT> {
    #[inline(always)]
    pub(super) fn new(_proof: Neon, registers: [[int16x8_t; 2]; COUNT]) -> Self {
        Self(registers)
    }
}

impl<const COUNT: usize, const WIDTH: usize> Channels<WIDTH> for Pairs<COUNT> {
    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for (part, &more) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            // SAFETY: `self` proves that the CPU has this instruction.
            *part = unsafe { vaddq_s16(*part, more) };
        }
        self
    }

    #[inline(always)]
    fn plus_row(mut self, row: &[i8; WIDTH]) -> Self {
        for ([low, high], bytes) in self.0.iter_mut().zip(cast::<_, [int8x16_t; COUNT]>(*row)) {
            // SAFETY: `self` proves that the CPU has these instructions.
            unsafe {
                (*low, *high) = (vaddw_s8(*low, vget_low_s8(bytes)), vaddw_high_s8(*high, bytes));
            }
        }
        self
    }

    #[inline(always)]
    fn halved(mut self) -> Self {
        for part in self.0.as_flattened_mut() {
            // SAFETY: `self` proves that the CPU has this instruction.
            *part = unsafe { vshrq_n_s16::<1>(*part) };
        }
        self
    }

    #[inline(always)]
    fn values(self) -> [i16; WIDTH] {
        cast(self.0)
    }

    #[inline(always)]
    fn activated(mut self) -> Self {
        const { assert!(CEILING == u8::MAX as i16, "narrowing to bytes does the clipping") };
        for part in self.0.as_flattened_mut() {
            // SAFETY: `self` proves that the CPU has these instructions.
            *part = cast(unsafe {
                let clipped = vqmovun_s16(*part);
                vshrq_n_u16::<SQUARE_SHIFT>(vmull_u8(clipped, clipped))
            });
        }
        self
    }

    #[inline(always)]
    fn dots(pairs: [(Self, Self); 3]) -> i32 {
        let [mut low, mut high]: [int32x4_t; 2] = cast([0i32; 8]);
        // SAFETY: `pairs` prove that the CPU has these instructions.
        unsafe {
            for (values, weights) in pairs {
                for (&a, &b) in values.0.as_flattened().iter().zip(weights.0.as_flattened()) {
                    low = vmlal_s16(low, vget_low_s16(a), vget_low_s16(b));
                    high = vmlal_high_s16(high, a, b);
                }
            }
            vaddvq_s32(vaddq_s32(low, high))
        }
    }
}
