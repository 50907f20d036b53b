//! The NEON kernel. One lane holds the board and the other holds it turned half round, so each
//! shift or carry upwards serves two opposite directions.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::channels::{CHANNELS, NARROW};
use super::lanes::INNER;
use super::lines::RAYS;
use super::neon_registers::{Pairs, TwoLanes};
use super::{Kernel, Lanes};
use crate::position::Position;
use crate::square::Square;

/// For each square and line, the ray upwards and the turned ray downwards.
static RAY_PAIRS: [[[u64; 2]; 4]; 64] = {
    let mut pairs = [[[0; 2]; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, way) = (index / 4, index % 4);
        pairs[square][way] = [RAYS[square].up[way], RAYS[square].down[way].reverse_bits()];
        index += 1;
    }
    pairs
};

#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Kernel for Neon {
    type Lanes = TwoLanes;
    type Channels = Pairs<{ CHANNELS / 16 }>;
    type Narrow = Pairs<{ NARROW / 16 }>;

    #[inline(always)]
    fn narrow(self, values: [i16; NARROW]) -> Self::Narrow {
        Pairs::new(self, cast(values))
    }

    #[inline(always)]
    fn channels(self, values: [i16; CHANNELS]) -> Self::Channels {
        Pairs::new(self, cast(values))
    }

    #[inline(always)]
    fn lanes(self, value: u64) -> TwoLanes {
        TwoLanes::zeros(self).filled(value)
    }

    /// All code for this architecture is compiled with NEON already.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        // SAFETY: `self` exists only where `detect` found NEON.
        unsafe { moves(position) }
    }

    #[inline(always)]
    fn flips(self, position: Position, square: Square) -> u64 {
        // SAFETY: `self` exists only where `detect` found NEON.
        unsafe { flips(position, square) }
    }
}

#[inline(always)]
fn both_ways(set: u64) -> uint64x2_t {
    cast([set, set.reverse_bits()])
}

#[inline(always)]
fn union_of_ways(sets: uint64x2_t) -> u64 {
    let [upright, turned]: [u64; 2] = cast(sets);
    upright | turned.reverse_bits()
}

#[inline]
#[target_feature(enable = "neon")]
fn moves(position: Position) -> u64 {
    let (own, other) = (both_ways(position.own), both_ways(position.other));
    let inner = vandq_u64(other, vdupq_n_u64(INNER));
    // Along a row, a carry runs through the opponent's discs and lands just past them.
    let row = vaddq_u64(inner, vandq_u64(inner, vshlq_n_u64::<1>(own)));
    let diagonals = vorrq_u64(run_ends::<9, 18>(own, inner), run_ends::<7, 14>(own, inner));
    let ends = vorrq_u64(vorrq_u64(row, run_ends::<8, 16>(own, other)), diagonals);
    union_of_ways(ends) & position.empty()
}

#[inline]
#[target_feature(enable = "neon")]
fn run_ends<const STEP: i32, const DOUBLE: i32>(own: uint64x2_t, other: uint64x2_t) -> uint64x2_t {
    let pairs = vandq_u64(other, vshlq_n_u64::<STEP>(other));
    let mut runs = vandq_u64(other, vshlq_n_u64::<STEP>(own));
    // The runs lie within `other`, so to take its bits loses none of theirs.
    runs = vbslq_u64(vshlq_n_u64::<STEP>(runs), other, runs);
    for _ in 0..2 {
        runs = vorrq_u64(runs, vandq_u64(pairs, vshlq_n_u64::<DOUBLE>(runs)));
    }
    vshlq_n_u64::<STEP>(runs)
}

#[inline]
#[target_feature(enable = "neon")]
fn flips(position: Position, square: Square) -> u64 {
    let (own, other, one) = (both_ways(position.own), both_ways(position.other), vdupq_n_u64(1));
    let mut flips = vdupq_n_u64(0);
    for ray in RAY_PAIRS[square.index()].map(cast::<_, uint64x2_t>) {
        // The carry stops at the ray's first square that is not the opponent's.
        let end = vandq_u64(vaddq_u64(vornq_u64(other, ray), one), vandq_u64(own, ray));
        flips = vbslq_u64(ray, vqsubq_u64(end, one), flips);
    }
    union_of_ways(flips)
}
