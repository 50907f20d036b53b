//! The module's plain functions.

use flipstakes_othello as othello;
use othello::kernel::AnyKernel;
use othello::{Move, Symmetry, wthor};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use super::board::Board;
use super::vocabulary::{illegal_move, invalid_move, move_list, read_color, read_move};
use crate::arguments::{value_error, whole_number};
use crate::interrupt::interruptible;

/// No game is longer, even with a pass before every move.
const MOST_PLIES: u8 = 120;

type Replayed<'py> = Option<(Bound<'py, PyBytes>, Board)>;

pub fn chosen_kernel() -> PyResult<AnyKernel> {
    AnyKernel::chosen().map_err(value_error)
}

/// The instruction set in use: `"avx512"`, `"avx2"`, `"neon"` or `"portable"`.
#[pyfunction]
pub fn kernel() -> PyResult<&'static str> {
    Ok(chosen_kernel()?.name())
}

/// Counts the lines of `depth` plies from `board`.
///
/// A pass is a ply, and a finished game is one leaf.
#[pyfunction]
pub fn perft(board: &Board, depth: &Bound<'_, PyAny>) -> PyResult<u64> {
    let (py, kernel, position) = (depth.py(), chosen_kernel()?, board.0.position());
    let depth = whole_number("depth", depth, 0..=MOST_PLIES)?;
    interruptible(py, |should_stop| othello::perft(kernel, position, depth, should_stop))
}

/// Whether the side to move has no move, and its opponent has one.
#[pyfunction]
pub fn must_pass(board: &Board) -> bool {
    board.0.must_pass()
}

/// The squares that hold the discs of `color`, a1 first.
#[pyfunction]
pub fn squares<'py>(board: &Board, color: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    move_list(color.py(), board.0.discs(read_color("color", color)?).iter().map(Move::from))
}

/// Where `Board.transformed` takes each of `moves`, a byte each.
#[pyfunction]
pub fn transform_moves(moves: &[u8], symmetry: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let symmetry = Symmetry::ALL[whole_number::<usize>("symmetry", symmetry, 0..=7)?];
    let moves = moves.iter().copied().filter_map(Move::new);
    Ok(moves.map(|played| symmetry.of_move(played).code()).collect())
}

/// The moves of a transcript, a byte each, without checking that they are legal.
#[pyfunction]
pub fn parse_moves(text: &Bound<'_, PyString>) -> PyResult<Vec<u8>> {
    let moves = othello::parse_moves(&text.to_string_lossy());
    Ok(moves.map_err(|cause| invalid_move(text.py(), cause))?.into_iter().map(Move::code).collect())
}

/// Plays `moves` from `start`. Returns them with every pass put in, and the last board.
#[pyfunction]
pub fn replay(py: Python<'_>, start: &Board, moves: &[u8]) -> PyResult<(Vec<u8>, Board)> {
    if let Some(index) = moves.iter().position(|&code| Move::new(code).is_none()) {
        return Err(invalid_move(py, format!("move {}: {} is no square", index + 1, moves[index])));
    }
    let mut made = Vec::with_capacity(MOST_PLIES.into());
    let moves = moves.iter().copied().filter_map(Move::new);
    let end = start.0.replay(moves, |played| made.push(played.code()));
    Ok((made, Board(end.map_err(|cause| illegal_move(py, cause))?)))
}

/// The moves that one move of a record stands for: a forced pass goes before it, and a pass after
/// the end of the game is dropped.
#[pyfunction]
#[pyo3(signature = (board, r#move))]
pub fn with_passes<'py>(board: &Board, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    let (py, mut made) = (r#move.py(), Vec::new());
    let end = board.0.replay([read_move(r#move)?], |played| made.push(played));
    end.map_err(|error| illegal_move(py, error.cause))?;
    move_list(py, made.into_iter())
}

/// What `replay` gives for each whole WTHOR record, or `None` where it would raise.
#[pyfunction]
pub fn replay_wthor<'py>(py: Python<'py>, records: &[u8]) -> PyResult<Vec<Replayed<'py>>> {
    let (kernel, mut made) = (chosen_kernel()?, Vec::new());
    let replayed = |record| {
        let end = wthor::replay(kernel, record, &mut made)?;
        Some((PyBytes::new(py, &made), Board(end)))
    };
    Ok(records.as_chunks().0.iter().map(replayed).collect())
}

/// Why the line `played` is worse than `better`: each reason's key, plies, squares and other count.
#[pyfunction]
#[allow(clippy::type_complexity, reason = "a list of rows")]
pub fn reasons<'py>(
    py: Python<'py>,
    board: &Board,
    played: &[u8],
    better: &[u8],
    loss: f64,
) -> PyResult<Vec<(&'static str, usize, Bound<'py, PyList>, Option<u32>)>> {
    let line = |moves: &[u8]| moves.iter().copied().filter_map(Move::new).collect::<Vec<_>>();
    let found = othello::reasons::reasons(board.0, &line(played), &line(better), loss).into_iter();
    found
        .map(|each| {
            let squares = move_list(py, each.squares.iter().map(Move::from))?;
            Ok((each.kind.key(), each.plies, squares, each.instead))
        })
        .collect()
}
