//! The kernel for any CPU: shifts for moves, and a table for the flips in each line.

use super::Kernel;
use super::lines::{DIAGONALS, FILE_A_OF_BYTE, line_flips, lines_through};
use crate::position::Position;
use crate::square::{FILE_A, FILE_H, Square};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    const LANES: usize = 1;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        let Position { own, other } = position;
        // A run that is not vertical cannot hold a side square, and leaving them out stops wrapping.
        let inner = other & !(FILE_A | FILE_H);
        let ends = run_ends(own, inner, 1)
            | run_ends(own, other, 8)
            | run_ends(own, inner, 9)
            | run_ends(own, inner, 7);
        ends & position.empty()
    }

    #[inline(always)]
    fn flips(self, position: Position, square: Square) -> u64 {
        let (column, row) = (square.column(), square.row());
        let own = lines_through(square, position.own);
        let other = lines_through(square, position.other);
        let [falling, rising] = DIAGONALS[square.index()];
        u64::from(line_flips(column, own[0], other[0])) << (8 * row)
            | FILE_A_OF_BYTE[usize::from(line_flips(row, own[1], other[1]))] << column
            | (u64::from(line_flips(column, own[2], other[2])) * FILE_A) & falling
            | (u64::from(line_flips(column, own[3], other[3])) * FILE_A) & rising
    }
}

/// The squares just past each run of `other` that starts beside `own`, both ways along `step`.
#[inline(always)]
fn run_ends(own: u64, other: u64, step: u32) -> u64 {
    let (up, down) = runs(own, other, step);
    up << step | down >> step
}

/// The flips of a move on `bit`, by shifts alone: slower than the tables, but a loop of it vectorises.
#[inline(always)]
pub fn flips_by_shifts(Position { own, other }: Position, bit: u64) -> u64 {
    let inner = other & !(FILE_A | FILE_H);
    closed_runs(bit, own, inner, 1)
        | closed_runs(bit, own, other, 8)
        | closed_runs(bit, own, inner, 9)
        | closed_runs(bit, own, inner, 7)
}

#[inline(always)]
fn closed_runs(bit: u64, own: u64, other: u64, step: u32) -> u64 {
    let (up, down) = runs(bit, other, step);
    (if up & own >> step != 0 { up } else { 0 }) | (if down & own << step != 0 { down } else { 0 })
}

/// The runs of `other` that start beside `own`, upwards and downwards along `step`.
#[inline(always)]
fn runs(own: u64, other: u64, step: u32) -> (u64, u64) {
    let pairs = other & other << step;
    let mut up = other & own << step;
    let mut down = other & own >> step;
    up |= other & up << step;
    down |= other & down >> step;
    for _ in 0..2 {
        up |= pairs & up << (2 * step);
        down |= pairs >> step & down >> (2 * step);
    }
    (up, down)
}
