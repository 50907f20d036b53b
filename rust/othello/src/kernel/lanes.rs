//! The rules by shifts alone, written once for one bitboard or a register full of them.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::square::{FILE_A, FILE_H};

/// Bitboards side by side, each in a lane of its own. A plain `u64` is one lane.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;

    /// The same kind of lanes, each holding `value`.
    fn filled(self, value: u64) -> Self;

    /// The same kind of lanes, holding the first [`Self::COUNT`] of `values`.
    fn loaded(self, values: &[u64]) -> Self;

    /// Writes the lanes to the start of `values`.
    fn store(self, values: &mut [u64]);

    /// Each lane's number of bits.
    fn count(self) -> Self;

    /// Each lane shifted up by the same lane of `distances`. From 64 places to 127, nothing is left.
    fn shifted(self, distances: Self) -> Self;

    /// Each lane's board with its ranks in the opposite order.
    fn upside_down(self) -> Self;

    /// Keeps the lanes in which `condition` has any bit, and clears the others.
    fn where_any(self, condition: Self) -> Self;

    /// Each lane minus one. An empty lane becomes full.
    #[inline(always)]
    fn less_one(self) -> Self {
        self + self.filled(u64::MAX)
    }

    #[inline(always)]
    fn within(self, set: u64) -> Self {
        self & self.filled(set)
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn filled(self, value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn loaded(self, values: &[u64]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        values[0] = self;
    }

    #[inline(always)]
    fn count(self) -> Self {
        self.count_ones().into()
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        self.wrapping_sub(1)
    }

    #[inline(always)]
    fn shifted(self, distances: Self) -> Self {
        self.unbounded_shl(distances as u32)
    }

    #[inline(always)]
    fn upside_down(self) -> Self {
        self.swap_bytes()
    }

    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        std::hint::select_unpredictable(condition != 0, self, 0)
    }
}

/// In place of a square's index: no move.
pub const NO_SQUARE: u64 = 64;

/// A run that is not vertical cannot hold a side square, and leaving them out stops it wrapping.
pub(super) const INNER: u64 = !(FILE_A | FILE_H);

/// The squares where the owner of `own` may play.
#[inline(always)]
pub fn moves<L: Lanes>(own: L, other: L) -> L {
    let inner = other.within(INNER);
    // Up a row, a carry runs through the opponent's discs and lands just past them.
    let ends = (inner + (inner & own << 1)) & !inner
        | runs(own, inner, 1).1 >> 1
        | run_ends(own, other, 8)
        | run_ends(own, inner, 9)
        | run_ends(own, inner, 7);
    ends & !(own | other)
}

/// The discs that a move on the square with the index `square` turns: none for [`NO_SQUARE`].
#[inline(always)]
pub fn flips<L: Lanes>(own: L, other: L, square: L) -> L {
    let inner = other.within(INNER);
    let (_, left) = runs(own.filled(1).shifted(square), inner, 1);
    let row = closed_run(own, inner, square, 1) | left.where_any(left & own << 1);
    // A borrow finds the end of a run at once, but only upwards, so the board is turned over.
    let turned = square ^ square.filled(56);
    row | rising_runs(own, other, square)
        | rising_runs(own.upside_down(), other.upside_down(), turned).upside_down()
}

/// `set` and every square that touches it.
#[inline(always)]
pub fn with_neighbours<L: Lanes>(set: L) -> L {
    let wide = set | set.within(!FILE_H) << 1 | set.within(!FILE_A) >> 1;
    wide | wide << 8 | wide >> 8
}

#[inline(always)]
fn run_ends<L: Lanes>(own: L, other: L, step: u32) -> L {
    let (up, down) = runs(own, other, step);
    up << step | down >> step
}

#[inline(always)]
fn rising_runs<L: Lanes>(own: L, other: L, square: L) -> L {
    let inner = other.within(INNER);
    closed_run(own, other, square, 8)
        | closed_run(own, inner, square, 9)
        | closed_run(own, inner, square, 7)
}

/// The run of `other` that goes up from `square` along `step`, if a disc of `own` ends it.
#[inline(always)]
fn closed_run<L: Lanes>(own: L, other: L, square: L, step: u32) -> L {
    let ray = own.filled((1..8).map(|distance| 1 << (distance * step)).sum()).shifted(square);
    let stops = ray & !other;
    let below = stops.less_one();
    (below & ray & other).where_any(stops & !below & own)
}

/// The runs of `other` that start beside `from`, upwards and downwards along `step`.
#[inline(always)]
fn runs<L: Lanes>(from: L, other: L, step: u32) -> (L, L) {
    let pairs = other & other << step;
    let (mut up, mut down) = (other & from << step, other & from >> step);
    up = up | other & up << step;
    down = down | other & down >> step;
    for _ in 0..2 {
        up = up | pairs & up << (2 * step);
        down = down | pairs >> step & down >> (2 * step);
    }
    (up, down)
}
