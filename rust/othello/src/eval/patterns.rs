//! The shapes that the evaluation reads, and their indices as moves change them.

use crate::position::Position;
use crate::square::Square;

/// Whose sum a pattern joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// The corner a1, before any turn.
    Corner,
    /// Both ends of row 1.
    Edge,
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub home: Home,
    names: &'static str,
    /// Whether it is the mirror image of the shape before it, and uses that one's rows.
    pub is_twin: bool,
}

const fn shape(home: Home, names: &'static str) -> Shape {
    Shape { home, names, is_twin: false }
}

/// Each is read in four quarter turns. It has a twin, or else is its own mirror image.
pub const SHAPES: [Shape; 12] = [
    shape(Home::Corner, "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    shape(Home::Corner, "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2"),
    Shape { is_twin: true, ..shape(Home::Corner, "a1 a2 a3 a4 a5 b1 b2 b3 b4 b5") },
    shape(Home::Corner, "b1 a2 a1 b2 c3 d4 e5 f6 g7 h8"),
    shape(Home::Corner, "h1 g1 f2 e3 d4 c5 b6 a7 a8"),
    shape(Home::Corner, "b2 g1 f1 e2 d3 c4 b5 a6 a7"),
    shape(Home::Corner, "e1 d2 c3 b4 a5 d1 c2 b3 a4"),
    shape(Home::Edge, "a4 b4 c4 d4 e4 f4 g4 h4"),
    shape(Home::Edge, "a3 b3 c3 d3 e3 f3 g3 h3"),
    shape(Home::Edge, "a2 b2 c2 d2 e2 f2 g2 h2"),
    shape(Home::Edge, "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2"),
    shape(Home::Edge, "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2"),
];

/// The turns take a1 to h1, h8 and a8.
pub const TURNS: usize = 4;
const PATTERNS: usize = SHAPES.len() * TURNS;

impl Shape {
    pub const fn length(self) -> usize {
        self.names.len().div_ceil(3)
    }

    /// The number of ways to fill it.
    pub const fn size(self) -> usize {
        3usize.pow(self.length() as u32)
    }

    /// The square that gives base-3 digit number `digit`, before any turn.
    pub const fn square(self, digit: usize) -> usize {
        let name = self.names.as_bytes();
        (name[3 * digit + 1] - b'1') as usize * 8 + (name[3 * digit] - b'a') as usize
    }
}

/// Every pattern's squares as a base-3 number: 0 for the side to move, 1 for empty, 2 for the other.
///
/// With these digits a change of sides is one subtraction, so both sides share one table. The loops
/// have a fixed length, and compile to the vector instructions of the kernel that inlines them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Indices(pub [u16; PATTERNS]);

/// What one step in a square's digit adds to each index. The last is for no square.
static STEPS: [Indices; 65] = {
    let mut steps = [Indices([0; PATTERNS]); 65];
    let mut shape = 0;
    while shape < SHAPES.len() {
        let mut digit = 0;
        while digit < SHAPES[shape].length() {
            let (mut square, mut turn) = (SHAPES[shape].square(digit), 0);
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

/// The same for each set of squares in each half of a rank.
static NIBBLE_STEPS: [[Indices; 16]; 16] = {
    let mut steps = [[Indices([0; PATTERNS]); 16]; 16];
    let mut index = 0;
    while index < 16 * 16 * PATTERNS {
        let (nibble, set, pattern) =
            (index / PATTERNS / 16, index / PATTERNS % 16, index % PATTERNS);
        if set > 0 {
            let first = STEPS[4 * nibble + set.trailing_zeros() as usize].0[pattern];
            steps[nibble][set].0[pattern] = steps[nibble][set & (set - 1)].0[pattern] + first;
        }
        index += 1;
    }
    steps
};

const HIGHEST: Indices = {
    let mut highest = [0; PATTERNS];
    let mut pattern = 0;
    while pattern < PATTERNS {
        highest[pattern] = (SHAPES[pattern / TURNS].size() - 1) as u16;
        pattern += 1;
    }
    Indices(highest)
};

impl Indices {
    #[inline(always)]
    pub fn of(position: Position) -> Self {
        let mut indices = Self([0; PATTERNS]);
        for (nibble, steps) in NIBBLE_STEPS.iter().enumerate() {
            indices.add(&steps[(position.other >> (4 * nibble)) as usize % 16], 1);
        }
        indices.add(&{ indices }, 1);
        for (nibble, steps) in NIBBLE_STEPS.iter().enumerate() {
            indices.add(&steps[(position.empty() >> (4 * nibble)) as usize % 16], 1);
        }
        indices
    }

    /// The indices for the next player, after a disc on `square` turns `flips`.
    #[inline(always)]
    pub fn after(&self, square: Square, mut flips: u64) -> Self {
        let mut turned = Self([0; PATTERNS]);
        // Few moves turn more than six discs, so the end of this loop is seldom a surprise.
        loop {
            for _ in 0..6 {
                turned.add(&STEPS[flips.trailing_zeros() as usize], 1);
                flips &= flips.wrapping_sub(1);
            }
            if flips == 0 {
                break;
            }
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
