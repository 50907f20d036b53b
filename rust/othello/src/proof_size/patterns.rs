//! The shapes that the predictor reads. They are few and small, so that their rows stay in the cache.

use super::Row;
use crate::eval::TURNS;
use crate::kernel::Kernel;
use crate::kernel::channels::{CHANNELS, Channels, NARROW};
use crate::position::Position;
use crate::square::Square;

/// Each is read in four quarter turns. The largest comes last, where it leaves the least room unused.
const SHAPES: [&str; 6] = [
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "g1 f2 e3 d4 c5 b6 a7",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
];
pub const PATTERNS: usize = SHAPES.len() * TURNS;

/// Each shape's first row.
const STARTS: [usize; SHAPES.len()] = {
    let mut starts = [0; SHAPES.len()];
    let mut shape = 1;
    while shape < SHAPES.len() {
        let squares = SHAPES[shape - 1].len().div_ceil(3);
        starts[shape] = starts[shape - 1] + 3usize.pow(squares as u32);
        shape += 1;
    }
    starts
};
/// Room for any index past the last shape's start, so that look-ups need no bounds check.
pub const ROWS: usize = STARTS[SHAPES.len() - 1] + (1 << 15) + 1;

/// Every pattern's squares as a base-3 number: 0 for empty, 2 for the player who moves, 1 for the
/// other. Each is doubled, as a CPU can scale an index by half a row but not by a whole one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Indices([i16; CHANNELS]);

/// By rank and by the squares in it: what one step in each of their digits adds to the indices.
static STEPS: [[Indices; 256]; 8] = {
    let mut steps = [[Indices([0; CHANNELS]); 256]; 8];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let names = SHAPES[pattern / TURNS].as_bytes();
        let mut digit = 0;
        while 3 * digit < names.len() {
            let (mut file, mut rank) = (names[3 * digit] - b'a', names[3 * digit + 1] - b'1');
            let mut turn = 0;
            while turn < pattern % TURNS {
                (file, rank) = (7 - rank, file);
                turn += 1;
            }
            let mut squares = 1 << file;
            while squares < 256 {
                steps[rank as usize][squares].0[pattern] += 2 * 3i16.pow(digit as u32);
                squares = (squares + 1) | 1 << file;
            }
            digit += 1;
        }
        pattern += 1;
    }
    steps
};

impl Indices {
    /// The indices before the side to move in `position` has moved.
    #[inline(always)]
    pub fn of(kernel: impl Kernel, position: Position) -> Self {
        let own = steps(kernel, position.own);
        Self(own.plus(own).plus(steps(kernel, position.other)).values())
    }

    /// The indices after that player's disc on `square` turns `flips`.
    #[inline(always)]
    pub fn after(&self, kernel: impl Kernel, square: Square, flips: u64) -> Self {
        let placed = kernel.channels(STEPS[square.row()][1 << square.column()].0);
        Self(kernel.channels(self.0).plus(placed).plus(placed).plus(steps(kernel, flips)).values())
    }

    /// The number of the row of `pattern`. Pattern `n` belongs to corner `n % 4`.
    #[inline(always)]
    pub fn place(&self, pattern: usize) -> usize {
        STARTS[pattern / TURNS] + usize::from(self.0[pattern] as u16 / 2)
    }

    /// The row at [`Self::place`], found with no arithmetic but the CPU's own addressing.
    #[inline(always)]
    pub fn row<'a>(&self, pattern: usize, rows: &'a [Row; ROWS]) -> &'a Row {
        let halves = rows[STARTS[pattern / TURNS]..].as_flattened().as_chunks::<{ NARROW / 2 }>().0;
        let pair = &halves[usize::from(self.0[pattern] as u16)..][..2];
        pair.as_flattened().try_into().expect("two halves make a row")
    }
}

/// A look-up for each rank costs less than a loop over the squares, whose end is unpredictable.
#[inline(always)]
fn steps<K: Kernel>(kernel: K, squares: u64) -> K::Channels {
    let mut sum = kernel.channels([0; CHANNELS]);
    for (steps, rank) in STEPS.iter().zip(squares.to_le_bytes()) {
        sum = sum.plus(kernel.channels(steps[usize::from(rank)].0));
    }
    sum
}
