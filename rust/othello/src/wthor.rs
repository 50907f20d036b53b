//! Replays the records of a WTHOR database, with the fastest kernel.

use crate::board::{Board, Color};
use crate::kernel::{AnyKernel, Kernel};
use crate::square::Move;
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
    let mut position = Board::START.position();
    for &code in &codes[..length] {
        let played = MOVE_OF_CODE[usize::from(code)];
        let square = Move::new(played)?.square().filter(|at| position.empty() & at.bit() != 0)?;
        let mut flips = kernel.flips(position, square);
        if flips == 0 && kernel.moves(position) == 0 {
            made.push(Move::PASS.code());
            position = position.passed();
            flips = kernel.flips(position, square);
        }
        if flips == 0 {
            return None;
        }
        made.push(played);
        position = position.after(square, flips);
    }
    let turn = if made.len().is_multiple_of(2) { Color::Black } else { Color::White };
    Some(Board::from_position(position, turn))
}

/// A code is ten times the row plus the column, both from 1.
static MOVE_OF_CODE: [u8; 256] = {
    let (mut moves, mut square) = ([u8::MAX; 256], 0);
    while square < 64 {
        moves[(10 * (square / 8) + square % 8 + 11) as usize] = square;
        square += 1;
    }
    moves
};
