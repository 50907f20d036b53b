//! A set of squares, as the rules give and take them. Kernels and the search use the bare bits.

use crate::square::{Square, Squares};

/// A bitboard: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
///
/// ```
/// use flipstakes_othello::Board;
///
/// let moves = Board::START.moves();
/// let names: Vec<_> = moves.iter().map(|square| square.to_string()).collect();
/// assert_eq!(names, ["d3", "c4", "f5", "e6"]);
/// assert!(moves.len() == 4 && moves.iter().all(|square| moves.contains(square)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SquareSet(u64);

impl SquareSet {
    pub const EMPTY: Self = Self(0);

    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The squares, a1 first.
    pub const fn iter(self) -> Squares {
        Squares(self.0)
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        self.iter()
    }
}
