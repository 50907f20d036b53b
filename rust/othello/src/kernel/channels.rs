//! A network's unit of work: a row of 16-bit numbers. This is their portable form.
//!
//! All arithmetic wraps, so that even senseless weights give every kernel the same score.

use std::array::from_fn;

/// The width of one bank of the evaluation.
pub const CHANNELS: usize = 32;
/// The width of the network that predicts the size of a proof.
pub const NARROW: usize = 16;
/// A sum is clipped to lie between zero and this.
pub const CEILING: i16 = 255;
/// Squares are divided by two to this power, so that four fit in 16 bits.
pub const SQUARE_SHIFT: i32 = 3;

pub trait Channels<const WIDTH: usize>: Copy {
    fn plus(self, other: Self) -> Self;

    fn plus_row(self, row: &[i8; WIDTH]) -> Self;

    fn halved(self) -> Self;

    fn values(self) -> [i16; WIDTH];

    /// Each number clipped and squared.
    fn activated(self) -> Self;

    /// The sum of the dot products of three pairs.
    fn dots(pairs: [(Self, Self); 3]) -> i32;
}

impl<const WIDTH: usize> Channels<WIDTH> for [i16; WIDTH] {
    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for at in 0..WIDTH {
            self[at] = self[at].wrapping_add(other[at]);
        }
        self
    }

    #[inline(always)]
    fn plus_row(mut self, row: &[i8; WIDTH]) -> Self {
        for at in 0..WIDTH {
            self[at] = self[at].wrapping_add(row[at].into());
        }
        self
    }

    #[inline(always)]
    fn halved(self) -> Self {
        from_fn(|at| self[at] >> 1)
    }

    #[inline(always)]
    fn values(self) -> Self {
        self
    }

    #[inline(always)]
    fn activated(self) -> Self {
        from_fn(|at| ((self[at].clamp(0, CEILING) as u16).pow(2) >> SQUARE_SHIFT) as i16)
    }

    #[inline(always)]
    fn dots(pairs: [(Self, Self); 3]) -> i32 {
        let mut sum = 0i32;
        for (values, weights) in pairs {
            for at in 0..WIDTH {
                sum = sum.wrapping_add(i32::from(values[at]) * i32::from(weights[at]));
            }
        }
        sum
    }
}
