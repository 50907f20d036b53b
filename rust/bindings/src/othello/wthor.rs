//! Replays the records of a WTHOR database, many to a call and with the fastest kernel.

use flipstakes_othello as othello;
use othello::kernel::Kernel;
use othello::{Color, Move, with_kernel};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::board::Board;
use super::functions::chosen_kernel;

const RECORD_SIZE: usize = 68;
const MOVES_AT: usize = 8;

type Replayed<'py> = Option<(Bound<'py, PyBytes>, Board)>;

/// What `replay` gives for each whole record, or `None` where it would raise.
#[pyfunction]
pub fn replay_wthor<'py>(py: Python<'py>, records: &[u8]) -> PyResult<Vec<Replayed<'py>>> {
    let mut made = Vec::new();
    let games = records.chunks_exact(RECORD_SIZE);
    Ok(with_kernel!(chosen_kernel()?, |kernel| games
        .map(|record| {
            let end = kernel.enter(
                #[inline(always)]
                || replay(kernel, &record[MOVES_AT..], &mut made),
            )?;
            Some((PyBytes::new(py, &made), Board(end)))
        })
        .collect()))
}

#[inline(always)]
fn replay<K: Kernel>(kernel: K, codes: &[u8], made: &mut Vec<u8>) -> Option<othello::Board> {
    made.clear();
    let length = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    let mut position = othello::Board::START.position();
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
    Some(othello::Board::from_position(position, turn))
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
