//! Replays the records of a WTHOR database, with the fastest kernel.

use crate::board::Board;
use crate::kernel::{AnyKernel, Kernel};
use crate::square::Square;
use crate::with_kernel;

pub const RECORD_SIZE: usize = 68;
const MOVES_AT: usize = 8;

/// A record's last board, or nothing if a move is illegal: `Board::replay` can then say why.
///
/// `made` gets the code of each `Move`, with the passes that the record leaves out.
pub fn replay(kernel: AnyKernel, record: &[u8; RECORD_SIZE], made: &mut Vec<u8>) -> Option<Board> {
    with_kernel!(kernel, |kernel| kernel.enter(
        #[inline(always)]
        || replay_codes(kernel, &record[MOVES_AT..], made),
    ))
}

#[inline(always)]
fn replay_codes<K: Kernel>(kernel: K, codes: &[u8], made: &mut Vec<u8>) -> Option<Board> {
    made.clear();
    let length = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    let mut board = Board::START;
    for &code in &codes[..length] {
        let square = Square::new(SQUARE_OF_CODE[usize::from(code)])?;
        board = board.play_recorded(kernel, square, |played| made.push(played.code()))?;
    }
    Some(board)
}

/// A code is ten times the row plus the column, both from 1.
static SQUARE_OF_CODE: [u8; 256] = {
    let (mut squares, mut square) = ([u8::MAX; 256], 0);
    while square < 64 {
        squares[(10 * (square / 8) + square % 8 + 11) as usize] = square;
        square += 1;
    }
    squares
};
