//! The kernel for any CPU: shifts for moves, and a table for the flips in each line.

use super::channels::{CHANNELS, NARROW};
use super::lines::{DIAGONALS, FILE_A_OF_BYTE, line_flips, lines_through};
use super::{Kernel, lanes};
use crate::position::Position;
use crate::square::{FILE_A, Square};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    type Lanes = u64;
    type Channels = [i16; CHANNELS];
    type Narrow = [i16; NARROW];

    #[inline(always)]
    fn narrow(self, values: [i16; NARROW]) -> [i16; NARROW] {
        values
    }

    #[inline(always)]
    fn channels(self, values: [i16; CHANNELS]) -> [i16; CHANNELS] {
        values
    }

    #[inline(always)]
    fn lanes(self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        lanes::moves(position.own, position.other)
    }

    #[inline(always)]
    fn flips_in_lanes(self, own: u64, other: u64, square: u64) -> u64 {
        Square::new(square as u8).map_or(0, |square| self.flips(Position { own, other }, square))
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
