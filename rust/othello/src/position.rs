//! Two bitboards, seen from the side to move: the unchecked type of the hot loops.

use crate::square::{Square, spread};

/// The discs of the side to move and of its opponent. They never overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub own: u64,
    pub other: u64,
}

impl Position {
    pub const START: Self = Self { own: 0x0000_0008_1000_0000, other: 0x0000_0010_0800_0000 };

    #[inline(always)]
    pub const fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    #[inline(always)]
    pub const fn empties(self) -> u8 {
        self.empty().count_ones() as u8
    }

    /// The position after a disc on `square` turns `flips`, seen by the next player.
    #[inline(always)]
    pub const fn after(self, square: Square, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own | flips | square.bit() }
    }

    #[inline(always)]
    pub const fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The discs that touch an empty square.
    #[inline(always)]
    pub const fn frontier(self) -> u64 {
        spread(self.empty()) & !self.empty()
    }

    /// The disc difference if the game ends here, with the empty squares given to the winner.
    #[inline(always)]
    pub const fn final_score(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }

    /// Two well-mixed words. Together they are as good as the position itself for a table.
    #[inline(always)]
    pub(crate) const fn hashes(self) -> (u64, u64) {
        const fn fold(a: u64, b: u64) -> u64 {
            let product = a as u128 * b as u128;
            product as u64 ^ (product >> 64) as u64
        }
        let own = fold(self.own ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        let other = fold(self.other ^ 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d1);
        let spread = own.wrapping_add(other.rotate_left(29)).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (spread, own ^ other)
    }
}
