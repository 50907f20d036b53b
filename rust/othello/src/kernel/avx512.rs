//! The AVX-512 kernel: leading-zero counts for flips, and both sides' moves in one register.
//!
//! It needs Ice Lake, Zen 4 or later. Earlier CPUs with AVX-512 lack its bit counts, and use AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{self, RUN_SQUARES, STEPS, lanes, union_of_lanes};
use super::channel_registers::{NarrowRegister, OneRegister};
use super::channels::{CHANNELS, NARROW};
use super::lanes::NO_SQUARE;
use super::lines::RAYS;
use super::registers::EightLanes;
use super::{Avx2, Kernel, Lanes, avx512_flips};
use crate::position::Position;
use crate::square::Square;

#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

#[target_feature(
    enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq"
)]
fn enter<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Kernel for Avx512 {
    type Lanes = EightLanes;
    type Channels = OneRegister;
    type Narrow = NarrowRegister;

    #[inline(always)]
    fn narrow(self, values: [i16; NARROW]) -> NarrowRegister {
        self.0.narrow(values)
    }

    #[inline(always)]
    fn channels(self, values: [i16; CHANNELS]) -> OneRegister {
        OneRegister::new(self, values)
    }

    #[inline(always)]
    fn lanes(self, value: u64) -> EightLanes {
        EightLanes::zeros(self).filled(value)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { enter(work) }
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe { avx2::moves(position) }
    }

    #[inline(always)]
    fn flips(self, position: Position, square: Square) -> u64 {
        // SAFETY: `self` exists only where `detect` found AVX-512 F, CD and VL.
        unsafe { flips(position, square) }
    }

    #[inline(always)]
    fn moves_of_both(self, position: Position) -> (u64, u64) {
        // SAFETY: `self` exists only where `detect` found AVX-512 F.
        unsafe { moves_of_both(position) }
    }

    #[inline(always)]
    fn flips_in_lanes(self, own: EightLanes, other: EightLanes, square: EightLanes) -> EightLanes {
        // SAFETY: `self` exists only where `detect` found AVX-512 F and CD.
        EightLanes(unsafe { avx512_flips::in_lanes(own.0, other.0, square.0) })
    }

    #[inline(always)]
    fn flips_of_two(self, position: Position, squares: [Square; 2]) -> [u64; 2] {
        // SAFETY: `self` exists only where `detect` found AVX-512 F and CD.
        unsafe { avx512_flips::of_two(position, squares) }
    }

    #[inline(always)]
    fn flips_of_few<const COUNT: u8>(self, position: Position, empty: u64) -> ([u64; 4], u64) {
        // SAFETY: `self` exists only where `detect` found AVX-512 F, CD and VL, and BMI2.
        unsafe { avx512_flips::of_few::<COUNT>(position, empty) }
    }

    #[inline(always)]
    fn take_squares(self, squares: &mut u64) -> EightLanes {
        // SAFETY: `self` exists only where `detect` found AVX-512 F, BW and VBMI2, and BMI2.
        EightLanes(unsafe { take_eight(squares) })
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512cd,avx512vl")]
fn flips(position: Position, square: Square) -> u64 {
    let rays = &RAYS[square.index()];
    let own = _mm256_set1_epi64x(position.own as i64);
    let other = _mm256_set1_epi64x(position.other as i64);
    let ones = _mm256_set1_epi64x(-1);

    let ray = lanes(rays.up);
    let borrowed = _mm256_add_epi64(_mm256_andnot_si256(other, ray), ones);
    let is_closed = _mm256_test_epi64_mask(_mm256_andnot_si256(borrowed, own), ray);
    let up = _mm256_maskz_and_epi64(is_closed, borrowed, _mm256_and_si256(other, ray));

    let ray = lanes(rays.down);
    let gap = _mm256_lzcnt_epi64(_mm256_andnot_si256(other, ray));
    let end = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), gap);
    let run = _mm256_andnot_si256(_mm256_srlv_epi64(ones, gap), ray);
    union_of_lanes(_mm256_mask_or_epi64(up, _mm256_test_epi64_mask(end, own), up, run))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn moves_of_both(position: Position) -> (u64, u64) {
    let step = _mm512_broadcast_i64x4(lanes(STEPS));
    let double = _mm512_add_epi64(step, step);
    let (first, second) = (position.own as i64, position.other as i64);
    let own = _mm512_mask_set1_epi64(_mm512_set1_epi64(first), 0xf0, second);
    let other = _mm512_mask_set1_epi64(_mm512_set1_epi64(second), 0xf0, first);
    let other = _mm512_and_si512(other, _mm512_broadcast_i64x4(lanes(RUN_SQUARES)));
    let up_pairs = _mm512_and_si512(other, _mm512_sllv_epi64(other, step));
    let down_pairs = _mm512_srlv_epi64(up_pairs, step);
    let mut up = _mm512_and_si512(other, _mm512_sllv_epi64(own, step));
    let mut down = _mm512_and_si512(other, _mm512_srlv_epi64(own, step));
    up = _mm512_or_si512(up, _mm512_and_si512(other, _mm512_sllv_epi64(up, step)));
    down = _mm512_or_si512(down, _mm512_and_si512(other, _mm512_srlv_epi64(down, step)));
    for _ in 0..2 {
        up = _mm512_or_si512(up, _mm512_and_si512(up_pairs, _mm512_sllv_epi64(up, double)));
        down = _mm512_or_si512(down, _mm512_and_si512(down_pairs, _mm512_srlv_epi64(down, double)));
    }
    let ends = _mm512_or_si512(_mm512_sllv_epi64(up, step), _mm512_srlv_epi64(down, step));
    (
        union_of_lanes(_mm512_castsi512_si256(ends)) & position.empty(),
        union_of_lanes(_mm512_extracti64x4_epi64::<1>(ends)) & position.empty(),
    )
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,bmi2")]
fn take_eight(squares: &mut u64) -> __m512i {
    let every_square: [u8; 64] = std::array::from_fn(|square| square as u8);
    let spare = _mm512_set1_epi8(NO_SQUARE as i8);
    let listed = _mm512_mask_compress_epi8(spare, *squares, bytemuck::cast(every_square));
    *squares = _pdep_u64(!0xff, *squares);
    _mm512_cvtepu8_epi64(_mm512_castsi512_si128(listed))
}
