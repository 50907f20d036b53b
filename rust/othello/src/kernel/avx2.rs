//! The AVX2 kernel: one lane for each of the four lines through a square.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::channel_registers::{NarrowRegister, TwoRegisters};
use super::channels::{CHANNELS, NARROW};
use super::lanes::INNER;
use super::lines::RAYS;
use super::registers::FourLanes;
use super::{Kernel, Lanes};
use crate::position::Position;
use crate::square::Square;

pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];
/// For each step, the squares that can lie inside a run without wrapping round the board.
pub(super) const RUN_SQUARES: [u64; 4] = [INNER, u64::MAX, INNER, INNER];

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn enter<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Kernel for Avx2 {
    type Lanes = FourLanes;
    type Channels = TwoRegisters;
    type Narrow = NarrowRegister;

    #[inline(always)]
    fn narrow(self, values: [i16; NARROW]) -> NarrowRegister {
        NarrowRegister::new(self, values)
    }

    #[inline(always)]
    fn channels(self, values: [i16; CHANNELS]) -> TwoRegisters {
        TwoRegisters::new(self, values)
    }

    #[inline(always)]
    fn lanes(self, value: u64) -> FourLanes {
        FourLanes::zeros(self).filled(value)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { enter(work) }
    }

    #[inline(always)]
    fn take_squares(self, squares: &mut u64) -> FourLanes {
        let mut bytes = 0;
        for lane in 0..4 {
            bytes |= squares.trailing_zeros() << (8 * lane);
            *squares &= squares.wrapping_sub(1);
        }
        // SAFETY: `self` exists only where `detect` found AVX2.
        FourLanes(unsafe { _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(bytes as i32)) })
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe { moves(position) }
    }

    #[inline(always)]
    fn flips(self, position: Position, square: Square) -> u64 {
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe { flips(position, square) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union_of_lanes(sets: __m256i) -> u64 {
    let half = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
    _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn moves(position: Position) -> u64 {
    let (step, double) = (lanes(STEPS), lanes(STEPS.map(|step| 2 * step)));
    let own = _mm256_set1_epi64x(position.own as i64);
    let other = _mm256_and_si256(_mm256_set1_epi64x(position.other as i64), lanes(RUN_SQUARES));
    let up_pairs = _mm256_and_si256(other, _mm256_sllv_epi64(other, step));
    let down_pairs = _mm256_srlv_epi64(up_pairs, step);
    let mut up = _mm256_and_si256(other, _mm256_sllv_epi64(own, step));
    let mut down = _mm256_and_si256(other, _mm256_srlv_epi64(own, step));
    up = _mm256_or_si256(up, _mm256_and_si256(other, _mm256_sllv_epi64(up, step)));
    down = _mm256_or_si256(down, _mm256_and_si256(other, _mm256_srlv_epi64(down, step)));
    for _ in 0..2 {
        up = _mm256_or_si256(up, _mm256_and_si256(up_pairs, _mm256_sllv_epi64(up, double)));
        down = _mm256_or_si256(down, _mm256_and_si256(down_pairs, _mm256_srlv_epi64(down, double)));
    }
    let ends = _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step));
    union_of_lanes(ends) & position.empty()
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(position: Position, square: Square) -> u64 {
    let rays = &RAYS[square.index()];
    let own = _mm256_set1_epi64x(position.own as i64);
    let other = _mm256_set1_epi64x(position.other as i64);
    let zero = _mm256_setzero_si256();

    // Upwards, the lowest square that is not the opponent's ends the run.
    let ray = lanes(rays.up);
    let stops = _mm256_andnot_si256(other, ray);
    let borrowed = _mm256_add_epi64(stops, _mm256_set1_epi64x(-1));
    let end = _mm256_andnot_si256(borrowed, _mm256_and_si256(own, ray));
    let run = _mm256_and_si256(borrowed, _mm256_and_si256(other, ray));
    let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(end, zero), run);

    // Downwards no carry finds that square, so smear the stops over all that lies behind them.
    let ray = lanes(rays.down);
    let mut behind = _mm256_andnot_si256(other, ray);
    for factor in [1, 2, 4] {
        let distance = lanes(STEPS.map(|step| factor * step));
        behind = _mm256_or_si256(behind, _mm256_srlv_epi64(behind, distance));
    }
    let run = _mm256_andnot_si256(behind, ray);
    let end = _mm256_and_si256(_mm256_srlv_epi64(run, lanes(STEPS)), _mm256_and_si256(own, ray));
    let down = _mm256_andnot_si256(_mm256_cmpeq_epi64(end, zero), run);

    union_of_lanes(_mm256_or_si256(up, down))
}
