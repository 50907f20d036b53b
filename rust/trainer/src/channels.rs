//! One number for each of the network's channels. As plain values, these compile to vector instructions.

use std::ops::{Add, AddAssign, Mul};

use flipstakes_othello::eval::network::BANKS;
use flipstakes_othello::kernel::channels::CHANNELS;

/// The channels of all the evaluation's banks.
pub const ALL: usize = BANKS * CHANNELS;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Channels<const WIDTH: usize = ALL>(pub [f32; WIDTH]);

impl<const WIDTH: usize> Channels<WIDTH> {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        for at in 0..WIDTH {
            self.0[at] = change(self.0[at]);
        }
        self
    }

    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        let raised = self.map(|value| if value > low { value } else { low });
        raised.map(|value| if value < high { value } else { high })
    }

    /// Out of line, or its scalar additions draw all that leads to them out of the vector registers.
    #[inline(never)]
    pub fn sum(&self) -> f32 {
        let fours = self.0.as_chunks::<4>().0.iter();
        fours
            .fold([0.0; 4], |sums, four| std::array::from_fn(|at| sums[at] + four[at]))
            .iter()
            .sum()
    }
}

impl<const WIDTH: usize> Add for Channels<WIDTH> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for at in 0..WIDTH {
            self.0[at] += other.0[at];
        }
        self
    }
}

impl<const WIDTH: usize> AddAssign for Channels<WIDTH> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const WIDTH: usize> Mul for Channels<WIDTH> {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, other: Self) -> Self {
        for at in 0..WIDTH {
            self.0[at] *= other.0[at];
        }
        self
    }
}

impl<const WIDTH: usize> Mul<f32> for Channels<WIDTH> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
