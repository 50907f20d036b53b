//! The network's arithmetic.
//!
//! Each input adds a row of channels to its group. Every quadrant sums the groups around it, and so
//! does the whole board; each sum is clipped and squared, and the stage weighs the results. Quadrants
//! share their weights, so a turn or a mirror of the board only changes the order of the additions.
//! Channels never mix before the output, so they are worked in banks that fit the vector registers.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};

use super::layout::{BOARD_GROUP, FULL_ROWS, GROUPS, for_each_input, groups_around};
use super::mobility::Moves;
use super::patterns::{Indices, TURNS};
use super::{DISC, Score};
use crate::kernel::Kernel;
use crate::kernel::channels::{CHANNELS, Channels};

pub const BANKS: usize = 2;
pub const STAGES: usize = 54;
pub const OUTPUT_PER_DISC: i32 = 1 << 19;

/// It fills one cache line.
pub type Row = [[i8; CHANNELS]; BANKS];
pub(super) type Rows = [Row; FULL_ROWS];

/// A bank's weights that depend on the number of empty squares.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Stage {
    /// Joins the whole board's group.
    pub bias: [i16; CHANNELS],
    /// What the sum of all groups is worth, as it is.
    pub plain: [i16; CHANNELS],
    /// What half of that sum is worth, clipped and squared.
    pub board: [i16; CHANNELS],
    /// What each quadrant's sum is worth, clipped and squared.
    pub quadrant: [i16; CHANNELS],
}

/// The opening shares two stages, one for each side that may move last.
#[inline(always)]
pub const fn stage_of(empties: u8) -> usize {
    let empties = empties as usize;
    if empties < STAGES { empties } else { STAGES - 2 + empties % 2 }
}

/// The network's output, rounded to an even score.
#[inline(always)]
pub(super) fn output(
    kernel: impl Kernel,
    rows: &Rows,
    [first, second]: &[Stage; BANKS],
    indices: &Indices,
    moves: Moves,
    empty: u64,
) -> Score {
    const STEP: i32 = 2 * OUTPUT_PER_DISC / DISC;
    let first = bank_output::<0>(kernel, rows, first, indices, moves, empty);
    let second = bank_output::<1>(kernel, rows, second, indices, moves, empty);
    2 * (first.wrapping_add(second).wrapping_add(STEP / 2) >> STEP.ilog2())
}

#[inline(always)]
fn bank_output<const BANK: usize>(
    kernel: impl Kernel,
    rows: &Rows,
    stage: &Stage,
    indices: &Indices,
    moves: Moves,
    empty: u64,
) -> i32 {
    let zero = kernel.channels([0; CHANNELS]);
    let mut groups = [zero; GROUPS];
    groups[BOARD_GROUP] = kernel.channels(stage.bias);
    for_each_input(
        // Reading the indices from memory is much quicker than picking them out of registers.
        black_box(indices),
        moves,
        empty,
        #[inline(always)]
        |group, place| groups[group] = groups[group].plus_row(&rows[place][BANK]),
    );
    let (mut total, mut quadrants) = (zero, zero);
    for group in groups {
        total = total.plus(group);
    }
    for corner in 0..TURNS {
        let [a, b, c, d] = groups_around(corner);
        let sum = groups[a].plus(groups[b]).plus(groups[c].plus(groups[d]));
        quadrants = quadrants.plus(sum.activated());
    }
    Channels::dots([
        (total, kernel.channels(stage.plain)),
        (total.halved().activated(), kernel.channels(stage.board)),
        (quadrants, kernel.channels(stage.quadrant)),
    ])
}
