//! The predictor's weights and arithmetic.
//!
//! Each corner sums the rows of its patterns and those that all share, and so does the whole board.
//! Each sum is clipped and squared, and the stage weighs the results.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};

use super::patterns::{Indices, PATTERNS, ROWS};
use super::{DOUBLING, Size};
use crate::eval::{DISC, Score, TURNS};
use crate::kernel::Kernel;
use crate::kernel::channels::{Channels, NARROW};
use crate::kernel::lanes::with_neighbours;
use crate::position::Position;
use crate::square::{CORNERS, lonely};

pub const STAGES: usize = 32;
pub const PIVOT_CLASSES: usize = 64;
pub const REPLY_CLASSES: usize = 16 * 8;
pub const FRONTIER_CLASSES: usize = 32;
pub const MARGIN_CLASSES: usize = 96;
pub const OUTPUT_PER_DOUBLING: i32 = 1 << 20;

pub type Row = [i8; NARROW];
type Sums = [i16; NARROW];

/// The weights that depend on the number of empty squares.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stage {
    /// Joins every sum.
    pub bias: Sums,
    /// What the whole board's sum is worth, as it is.
    pub plain: Sums,
    /// What that sum is worth, clipped and squared.
    pub board: Sums,
    /// What each corner's sum is worth, clipped and squared.
    pub corner: Sums,
}

/// All that is read besides the patterns.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub stages: [Stage; STAGES],
    pub pivots: [Sums; PIVOT_CLASSES],
    pub replies: [Sums; REPLY_CLASSES],
    pub frontiers: [Sums; FRONTIER_CLASSES],
    /// By stage: a constant that is added to each size.
    pub offsets: [i16; STAGES],
}

/// Its bytes are its file. That is built in, never read from a user, and so needs no header.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Predictor {
    /// For small endgames, where an evaluation would cost more than it saves.
    pub quick: Head,
    /// For larger ones, which also know how far the evaluation lies from the pivot.
    pub careful: Head,
    pub margins: [Sums; MARGIN_CLASSES],
    pub rows: [Row; ROWS],
}

const _: () = assert!(cfg!(target_endian = "little"), "the built-in predictor is little-endian");

#[repr(C, align(64))]
struct Aligned([u8; size_of::<Predictor>()]);

static BUILT_IN: Aligned = Aligned(*include_bytes!("../../proof-size.bin"));

/// The stage of the moves of a position with so many `empties`.
#[inline(always)]
pub fn stage_of(empties: u8) -> usize {
    usize::from(empties).min(STAGES - 1)
}

/// `pivot` is an odd number of discs.
#[inline(always)]
pub fn pivot_class(pivot: i32) -> usize {
    ((pivot + 63) / 2) as usize % PIVOT_CLASSES
}

/// What the opponent can do after a move.
#[derive(Clone, Copy)]
pub struct Mobility {
    /// How many replies there are, and how many of them take a corner or a region's last square.
    pub reply_class: usize,
    /// How many empty squares may become replies later.
    pub frontier_class: usize,
}

impl Mobility {
    #[inline(always)]
    pub fn new(after: Position, replies: u64) -> Self {
        let count = |set: u64, most: u32| set.count_ones().min(most) as usize;
        let prized = replies & (CORNERS | lonely(after.empty()));
        Self {
            reply_class: count(replies, 15) * 8 + count(prized, 7),
            frontier_class: count(with_neighbours(after.other) & after.empty(), 31),
        }
    }
}

/// `margin` is how far a move's estimated score lies above the pivot.
#[inline(always)]
pub fn margin_class(margin: Score) -> usize {
    ((margin + 24 * DISC + DISC / 2).max(0) / DISC).min(MARGIN_CLASSES as i32 - 1) as usize
}

impl Predictor {
    pub fn built_in() -> &'static Self {
        bytemuck::from_bytes(&BUILT_IN.0)
    }

    /// The size of the proof that a move beats `pivot`, from the `indices` and the `mobility` after it.
    #[inline(always)]
    pub fn size(
        &self,
        kernel: impl Kernel,
        indices: &Indices,
        empties: u8,
        pivot: i32,
        mobility: Mobility,
        margin: Option<Score>,
    ) -> Size {
        let head = if margin.is_some() { &self.careful } else { &self.quick };
        let stage = &head.stages[stage_of(empties)];
        let mut shared = kernel.narrow(stage.bias);
        shared = shared.plus(kernel.narrow(head.pivots[pivot_class(pivot)]));
        shared = shared.plus(kernel.narrow(head.replies[mobility.reply_class]));
        shared = shared.plus(kernel.narrow(head.frontiers[mobility.frontier_class]));
        if let Some(margin) = margin {
            shared = shared.plus(kernel.narrow(self.margins[margin_class(margin)]));
        }
        // Reading the indices from memory is much quicker than picking them out of registers.
        let indices = black_box(indices);
        let zero = kernel.narrow([0; NARROW]);
        let (mut total, mut corners) = (shared, zero);
        for corner in 0..TURNS {
            let mut sum = zero;
            for shape in 0..PATTERNS / TURNS {
                sum = sum.plus_row(indices.row(shape * TURNS + corner, &self.rows));
            }
            total = total.plus(sum);
            corners = corners.plus(sum.plus(shared).activated());
        }
        let output = Channels::dots([
            (total, kernel.narrow(stage.plain)),
            (total.activated(), kernel.narrow(stage.board)),
            (corners, kernel.narrow(stage.corner)),
        ]);
        (output >> (OUTPUT_PER_DOUBLING / DOUBLING).ilog2())
            + Size::from(head.offsets[stage_of(empties)])
    }
}
