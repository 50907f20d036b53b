//! The registers of AVX2 and AVX-512, with all the `unsafe` of the kernels.
//!
//! Their types are private, so only a proof that the processor has the instructions can run them.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::plane::{Plane, Register};
use super::{Tally, sliced};
use crate::race::Race;

macro_rules! instruction_set {
    ($name:ident: $($feature:tt),+) => {
        /// Proof that this processor has the instruction set.
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            /// Runs `work`, which must be inlined, compiled for this instruction set.
            #[inline(always)]
            pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enter<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: `self` exists only where `detect` found these features.
                unsafe { enter(work) }
            }
        }
    };
}

instruction_set!(Avx2: "avx2", "popcnt");
instruction_set!(Avx512: "avx512f", "avx512bw", "avx512vl", "popcnt");

impl Avx2 {
    pub fn run(self, race: &Race, races: u64, seed: u64) -> Tally {
        self.enter(
            #[inline(always)]
            || sliced::run::<Narrow>(race, races, seed),
        )
    }
}

impl Avx512 {
    pub fn run(self, race: &Race, races: u64, seed: u64) -> Tally {
        self.enter(
            #[inline(always)]
            || match races <= Plane::<Narrow>::RACES {
                true => sliced::run::<Narrow>(race, races, seed),
                false => sliced::run::<Wide>(race, races, seed),
            },
        )
    }
}

macro_rules! register {
    ($name:ident($inner:ty, $words:literal): $(fn $method:ident $arguments:tt = $body:expr;)*) => {
        #[derive(Clone, Copy)]
        struct $name($inner);

        impl Register for $name {
            type Words = [u64; $words];

            #[inline(always)]
            fn from_words(words: Self::Words) -> Self {
                // SAFETY: both have the same size, and any bits are valid in both.
                Self(unsafe { transmute::<Self::Words, $inner>(words) })
            }

            #[inline(always)]
            fn words(self) -> Self::Words {
                // SAFETY: as above.
                unsafe { transmute::<$inner, Self::Words>(self.0) }
            }

            $(#[inline(always)]
            fn $method $arguments -> Self {
                // SAFETY: the type is used only under `enter`, and no method touches memory.
                Self(unsafe { $body })
            })*
        }
    };
}

register! {
    Narrow(__m256i, 4):
    fn splat(word: u64) = _mm256_set1_epi64x(word as i64);
    fn and(self, other: Self) = _mm256_and_si256(self.0, other.0);
    fn or(self, other: Self) = _mm256_or_si256(self.0, other.0);
    fn xor(self, other: Self) = _mm256_xor_si256(self.0, other.0);
    fn add(self, other: Self) = _mm256_add_epi64(self.0, other.0);
    fn shift_left(self, bits: u32) = _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
    fn shift_right(self, bits: u32) = _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
}

register! {
    Wide(__m512i, 8):
    fn splat(word: u64) = _mm512_set1_epi64(word as i64);
    fn and(self, other: Self) = _mm512_and_si512(self.0, other.0);
    fn or(self, other: Self) = _mm512_or_si512(self.0, other.0);
    fn xor(self, other: Self) = _mm512_xor_si512(self.0, other.0);
    fn add(self, other: Self) = _mm512_add_epi64(self.0, other.0);
    fn shift_left(self, bits: u32) = _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
    fn shift_right(self, bits: u32) = _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
}
