//! Squares, moves, and sets of squares.

use std::fmt;
use std::hint::select_unpredictable;

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
pub const X_SQUARES: u64 = 0x0042_0000_0000_4200;
pub const C_SQUARES: u64 = 0x4281_0000_0000_8142;
pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;

/// One of the 64 squares: a1 is 0, h1 is 7, h8 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    pub const fn new(index: u8) -> Option<Self> {
        if index < 64 { Some(Self(index)) } else { None }
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub const fn first_of(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on tables of 64.
        self.0 as usize & 63
    }

    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }

    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / 8
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", (b'a' + self.column() as u8) as char, self.row() + 1)
    }
}

/// A square to play on, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    pub const PASS: Self = Self(64);

    /// Squares are 0 to 63, and a pass is 64.
    pub const fn new(code: u8) -> Option<Self> {
        if code <= 64 { Some(Self(code)) } else { None }
    }

    pub const fn code(self) -> u8 {
        self.0
    }

    pub const fn square(self) -> Option<Square> {
        Square::new(self.0)
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self(square.0)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square() {
            Some(square) => square.fmt(f),
            None => f.write_str("pass"),
        }
    }
}

/// The squares of a bitboard, lowest first.
#[derive(Clone, Copy, Debug)]
pub struct Squares(pub u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::first_of(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

/// The `empty` squares that touch no other. Whoever plays on one has the last word there.
#[inline(always)]
pub(crate) fn lonely(empty: u64) -> u64 {
    let beside = (empty & !FILE_H) << 1 | (empty & !FILE_A) >> 1;
    empty & !(beside | (beside | empty) << 8 | (beside | empty) >> 8)
}

/// Those of `squares` that are `preferred`, or else all of them.
#[inline(always)]
pub fn prefer(squares: u64, preferred: u64) -> u64 {
    select_unpredictable(squares & preferred != 0, squares & preferred, squares)
}

/// All squares of the quadrants that hold an odd number of `empty` ones.
#[inline(always)]
pub(crate) fn odd_quadrants(empty: u64) -> u64 {
    let mut odd = 0;
    for shift in [0, 4, 32, 36] {
        let quadrant = 0x0f0f_0f0f << shift;
        odd |= quadrant * u64::from((empty & quadrant).count_ones() % 2);
    }
    odd
}

/// `squares`, and all that touch them.
#[inline(always)]
pub(crate) const fn spread(squares: u64) -> u64 {
    let rows = squares | (squares & !FILE_H) << 1 | (squares & !FILE_A) >> 1;
    rows | rows << 8 | rows >> 8
}
