//! The shapes that the evaluation reads, and their indices as moves change them.

use crate::position::Position;
use crate::square::{Square, Squares};

/// Each shape is read in four quarter turns, and has a mirror image within itself.
const SHAPE_NAMES: [&str; SHAPES] = [
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
    "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2",
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4",
    "e1 d1 c1 b1 a1 b2 a2 a3 a4 a5",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "b1 a2 a1 b2 c3 d4 e5 f6 g7 h8",
    "a1 b1 c2 d3 e4 f5 g6 h7 h8",
    "b1 c1 d2 e3 f4 g5 h6 h7 g2",
    "b2 d1 e2 f3 g4 h5 g7 g2",
];

pub const SHAPES: usize = 12;
pub const TURNS: usize = 4;
pub const PATTERNS: usize = SHAPES * TURNS;

pub const fn shape_length(shape: usize) -> usize {
    SHAPE_NAMES[shape].len().div_ceil(3)
}

/// The number of ways to fill `shape`.
pub const fn shape_size(shape: usize) -> usize {
    3usize.pow(shape_length(shape) as u32)
}

/// The square that gives base-3 digit number `digit` of `shape`, before any turn.
pub const fn shape_square(shape: usize, digit: usize) -> usize {
    let name = SHAPE_NAMES[shape].as_bytes();
    (name[3 * digit + 1] - b'1') as usize * 8 + (name[3 * digit] - b'a') as usize
}

/// Every pattern's squares as a base-3 number: 0 for the side to move, 1 for empty, 2 for the other.
///
/// With these digits a change of sides is one subtraction, so both sides share one table. The loops
/// have a fixed length, and compile to the vector instructions of the kernel that inlines them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Indices(pub [u16; PATTERNS]);

/// What one step in a square's digit adds to each index.
static STEPS: [Indices; 64] = {
    let mut steps = [Indices([0; PATTERNS]); 64];
    let mut shape = 0;
    while shape < SHAPES {
        let mut digit = 0;
        while digit < shape_length(shape) {
            let (mut square, mut turn) = (shape_square(shape, digit), 0);
            while turn < TURNS {
                steps[square].0[shape * TURNS + turn] = 3u16.pow(digit as u32);
                square = square % 8 * 8 + (7 - square / 8);
                turn += 1;
            }
            digit += 1;
        }
        shape += 1;
    }
    steps
};

const HIGHEST: Indices = {
    let mut highest = [0; PATTERNS];
    let mut pattern = 0;
    while pattern < PATTERNS {
        highest[pattern] = (shape_size(pattern / TURNS) - 1) as u16;
        pattern += 1;
    }
    Indices(highest)
};

impl Indices {
    #[inline(always)]
    pub fn of(position: Position) -> Self {
        let mut indices = Self([0; PATTERNS]);
        for square in Squares(position.empty()) {
            indices.add(&STEPS[square.index()], 1);
        }
        for square in Squares(position.other) {
            indices.add(&STEPS[square.index()], 2);
        }
        indices
    }

    /// The indices for the next player, after a disc on `square` turns `flips`.
    #[inline(always)]
    pub fn after(&self, square: Square, flips: u64) -> Self {
        let mut turned = Self([0; PATTERNS]);
        for flipped in Squares(flips) {
            turned.add(&STEPS[flipped.index()], 1);
        }
        let mut next = self.passed();
        next.add(&STEPS[square.index()], 1);
        next.add(&turned, 2);
        next
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        let mut swapped = HIGHEST;
        for pattern in 0..PATTERNS {
            swapped.0[pattern] = swapped.0[pattern].wrapping_sub(self.0[pattern]);
        }
        swapped
    }

    #[inline(always)]
    fn add(&mut self, steps: &Self, times: u16) {
        for pattern in 0..PATTERNS {
            self.0[pattern] = self.0[pattern].wrapping_add(steps.0[pattern].wrapping_mul(times));
        }
    }
}
