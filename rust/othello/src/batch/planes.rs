//! Bitboards spread out to one number a square.

use crate::kernel::lines::FILE_A_OF_BYTE;
use crate::position::Position;
use crate::square_set::SquareSet;

/// The mover's 64 squares, then the opponent's.
pub const PLANES_SIZE: usize = 128;
/// The 64 squares, then the pass.
pub const MASK_SIZE: usize = 65;

/// What a plane is made of.
pub trait Number: From<u8> {
    /// One for each bit of `row`, lowest first.
    fn spread(row: u8) -> [Self; 8];
}

impl Number for u8 {
    #[inline(always)]
    fn spread(row: u8) -> [Self; 8] {
        FILE_A_OF_BYTE[usize::from(row)].to_le_bytes()
    }
}

impl Number for f32 {
    /// A copy from a table is far quicker than a conversion with the instructions that all processors have.
    #[inline(always)]
    fn spread(row: u8) -> [Self; 8] {
        static FOURS: [[f32; 4]; 16] = {
            let (mut fours, mut at) = ([[0.0; 4]; 16], 0);
            while at < 64 {
                fours[at / 4][at % 4] = ((at / 4) >> (at % 4) & 1) as f32;
                at += 1;
            }
            fours
        };
        bytemuck::cast([FOURS[usize::from(row % 16)], FOURS[usize::from(row / 16)]])
    }
}

pub fn write_planes<T: Number>(positions: impl Iterator<Item = Position>, planes: &mut [T]) {
    for (position, planes) in positions.zip(planes.as_chunks_mut::<PLANES_SIZE>().0) {
        spread(position.own, &mut planes[..64]);
        spread(position.other, &mut planes[64..]);
    }
}

/// `legal` gives each game's squares, and whether it must pass.
pub fn write_masks<T: Number>(legal: impl Iterator<Item = (SquareSet, bool)>, masks: &mut [T]) {
    for ((squares, must_pass), mask) in legal.zip(masks.as_chunks_mut::<MASK_SIZE>().0) {
        spread(squares.bits(), &mut mask[..64]);
        mask[64] = u8::from(must_pass).into();
    }
}

#[inline(always)]
fn spread<T: Number>(set: u64, squares: &mut [T]) {
    for (row, squares) in set.to_le_bytes().into_iter().zip(squares.as_chunks_mut::<8>().0) {
        *squares = T::spread(row);
    }
}
