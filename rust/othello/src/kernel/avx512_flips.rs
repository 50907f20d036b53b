//! The flips of the AVX-512 kernel, for several squares at once.
//!
//! A borrow finds the end of a run upwards, and a count of leading zeros downwards. Nothing here goes
//! through a mask register, which takes twice as long as the arithmetic that stands in for it.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::lanes;
use super::lanes::INNER;
use super::lines::RAYS;
use crate::position::Position;
use crate::square::Square;

/// For `ternarylogic`: the first operand, or both of the others.
const OR_BOTH: i32 = 0xf8;

/// In each lane, the flips of a move on the square with that lane's index.
#[inline]
#[target_feature(enable = "avx512f,avx512cd")]
pub fn in_lanes(own: __m512i, other: __m512i, square: __m512i) -> __m512i {
    let from_top = _mm512_xor_si512(square, filled(63));
    let along = |runs: __m512i, other: __m512i, step: u32| {
        let ray: u64 = (1..8).map(|distance| 1 << (distance * step)).sum();
        let (up, down) =
            (shifted_up(filled(ray), square), shifted_down(filled(ray.reverse_bits()), from_top));
        with_runs(runs, own, other, up, down)
    };
    let (none, inner) = (filled(0), _mm512_and_si512(other, filled(INNER)));
    let (first, second) =
        (along(along(none, inner, 1), inner, 7), along(along(none, inner, 9), other, 8));
    _mm512_and_si512(_mm512_or_si512(first, second), other)
}

#[inline]
#[target_feature(enable = "avx512f,avx512cd")]
pub fn of_two(position: Position, squares: [Square; 2]) -> [u64; 2] {
    let runs = runs_of_two(position, squares);
    let pairs = _mm512_or_si512(runs, _mm512_shuffle_epi32::<_MM_PERM_BADC>(runs));
    let [first, second, ..]: [u64; 4] = cast(unions(pairs));
    [first & position.other, second & position.other]
}

/// The flips of each of the `COUNT` squares that are `empty`, three or four, and the legal ones.
#[inline]
#[target_feature(enable = "avx512f,avx512cd,avx512vl,bmi2")]
pub fn of_few<const COUNT: u8>(position: Position, empty: u64) -> ([u64; 4], u64) {
    let second = empty & (empty - 1);
    let third = second & (second - 1);
    let fourth = if COUNT == 4 { third & (third - 1) } else { third };
    let [a, b, c, d] = [empty, second, third, fourth].map(Square::first_of);
    let (low, high) = (runs_of_two(position, [a, b]), runs_of_two(position, [c, d]));
    let pairs = _mm512_or_si512(_mm512_unpacklo_epi64(low, high), _mm512_unpackhi_epi64(low, high));
    let flips = _mm256_and_si256(unions(pairs), _mm256_set1_epi64x(position.other as i64));
    (cast(flips), _pdep_u64(_mm256_test_epi64_mask(flips, flips).into(), empty))
}

/// The unions of lanes 0 and 2, 4 and 6, 1 and 3, and 5 and 7.
#[inline]
#[target_feature(enable = "avx512f")]
fn unions(sets: __m512i) -> __m256i {
    let pick = |order| _mm512_permutexvar_epi64(_mm512_zextsi256_si512(lanes(order)), sets);
    _mm512_castsi512_si256(_mm512_or_si512(pick([0, 4, 1, 5]), pick([2, 6, 3, 7])))
}

/// Each square gets four lanes, one for each line.
#[inline]
#[target_feature(enable = "avx512f,avx512cd")]
fn runs_of_two(position: Position, squares: [Square; 2]) -> __m512i {
    let (first, second) = (&RAYS[squares[0].index()], &RAYS[squares[1].index()]);
    let both = |low, high| _mm512_inserti64x4::<1>(_mm512_castsi256_si512(lanes(low)), lanes(high));
    let (up, down) = (both(first.up, second.up), both(first.down, second.down));
    with_runs(filled(0), filled(position.own), filled(position.other), up, down)
}

/// Adds to `runs` those of `other` along two rays that a disc of `own` ends. It may add that disc too.
#[inline]
#[target_feature(enable = "avx512f,avx512cd")]
fn with_runs(runs: __m512i, own: __m512i, other: __m512i, up: __m512i, down: __m512i) -> __m512i {
    let (none, stops) = (filled(0), _mm512_andnot_si512(other, up));
    let end = _mm512_and_si512(_mm512_and_si512(stops, own), _mm512_sub_epi64(none, stops));
    let below = _mm512_max_epi64(_mm512_add_epi64(end, filled(u64::MAX)), none);
    let runs = _mm512_ternarylogic_epi64::<OR_BOTH>(runs, below, up);

    let gap = _mm512_lzcnt_epi64(_mm512_andnot_si512(other, down));
    let end = _mm512_and_si512(shifted_down(filled(1 << 63), gap), own);
    _mm512_ternarylogic_epi64::<OR_BOTH>(runs, _mm512_sub_epi64(none, end), down)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn filled(set: u64) -> __m512i {
    _mm512_set1_epi64(set as i64)
}

/// Given the intrinsics, the compiler guards against 64 places with a mask, which the CPU does not need.
macro_rules! shift {
    ($name:ident, $instruction:literal) => {
        #[inline]
        #[target_feature(enable = "avx512f")]
        fn $name(sets: __m512i, places: __m512i) -> __m512i {
            let shifted;
            // SAFETY: the instruction is of AVX-512 F, and touches nothing but these registers.
            unsafe {
                asm!(
                    $instruction,
                    lateout(zmm_reg) shifted,
                    in(zmm_reg) sets,
                    in(zmm_reg) places,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            shifted
        }
    };
}

shift!(shifted_up, "vpsllvq {}, {}, {}");
shift!(shifted_down, "vpsrlvq {}, {}, {}");
