//! Functions over flat NumPy arrays of positions: two bitboards each, the mover's first.

use flipstakes_othello as othello;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use othello::{Color, Move, Position, SquareSet, Symmetry, batch};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use super::board::Board;
use super::vocabulary::illegal_move;
use crate::interrupt::detached;

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// An array to fill with zeros and ones.
pub enum Numbers<'py> {
    Bytes(PyReadwriteArray1<'py, u8>),
    Floats(PyReadwriteArray1<'py, f32>),
}

/// By the dtype, as a derived trial of each would blame that for an array that another thread holds.
impl<'py> FromPyObject<'_, 'py> for Numbers<'py> {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if array.is_instance_of::<PyArray1<f32>>() {
            array.extract().map(Self::Floats)
        } else {
            array.extract().map(Self::Bytes)
        }
    }
}

macro_rules! fill {
    ($py:expr, $out:expr, $write:path, $rows:expr, $width:expr) => {{
        match $out {
            Numbers::Bytes(mut out) => {
                let out = out.as_slice_mut()?;
                detached($py, out.len() / $width, || $write($rows, out));
            }
            Numbers::Floats(mut out) => {
                let out = out.as_slice_mut()?;
                detached($py, out.len() / $width, || $write($rows, out));
            }
        }
        Ok(())
    }};
}

impl Numbers<'_> {
    pub fn write_planes(
        self,
        py: Python<'_>,
        rows: impl Iterator<Item = Position> + Send,
    ) -> PyResult<()> {
        fill!(py, self, batch::write_planes, rows, batch::PLANES_SIZE)
    }

    pub fn write_masks(
        self,
        py: Python<'_>,
        rows: impl Iterator<Item = (SquareSet, bool)> + Send,
    ) -> PyResult<()> {
        fill!(py, self, batch::write_masks, rows, batch::MASK_SIZE)
    }
}

pub fn read_positions(array: &PyReadonlyArray1<u64>) -> PyResult<Vec<Position>> {
    let checked = |(row, pair): (usize, &[u64; 2])| {
        let [own, other] = pair.map(SquareSet::from_bits);
        let board = othello::Board::new(own, other, Color::Black);
        board.map(othello::Board::position).map_err(|othello::BoardError::Overlap(square)| {
            PyValueError::new_err(format!("positions[{row}]: both sides have a disc on {square}"))
        })
    };
    let pairs = array.as_slice()?.as_chunks().0;
    let mut positions = filled(Position::default(), pairs.len())?;
    for (position, pair) in positions.iter_mut().zip(pairs.iter().enumerate()) {
        *position = checked(pair)?;
    }
    Ok(positions)
}

/// Like `vec!`, which would end the process where this raises `MemoryError`.
pub fn filled<T: Clone>(value: T, rows: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    let failure = |_| PyMemoryError::new_err(format!("no memory for {rows} positions"));
    values.try_reserve_exact(rows).map_err(failure)?;
    values.resize(rows, value);
    Ok(values)
}

fn flatten<'py>(
    py: Python<'py>,
    positions: impl ExactSizeIterator<Item = Position>,
) -> PyResult<Array<'py, u64>> {
    let mut pairs = filled([0; 2], positions.len())?;
    pairs.iter_mut().zip(positions).for_each(|(pair, at)| *pair = [at.own, at.other]);
    Ok(pairs.into_flattened().into_pyarray(py))
}

#[pyfunction]
pub fn positions_of<'py>(py: Python<'py>, boards: Vec<PyRef<Board>>) -> PyResult<Array<'py, u64>> {
    flatten(py, boards.iter().map(|board| board.0.position()))
}

#[pyfunction]
pub fn planes_of(positions: PyReadonlyArray1<u64>, out: Numbers) -> PyResult<()> {
    out.write_planes(positions.py(), read_positions(&positions)?.into_iter())
}

#[pyfunction]
pub fn masks_of(positions: PyReadonlyArray1<u64>, out: Numbers) -> PyResult<()> {
    let legal = |at| {
        let board = othello::Board::from_position(at, Color::Black);
        (board.moves(), board.must_pass())
    };
    out.write_masks(positions.py(), read_positions(&positions)?.into_iter().map(legal))
}

#[pyfunction]
pub fn transform_each<'py>(
    positions: PyReadonlyArray1<'py, u64>,
    symmetries: PyReadonlyArray1<u8>,
) -> PyResult<Array<'py, u64>> {
    let pairs = read_positions(&positions)?.into_iter().zip(symmetries.as_slice()?);
    flatten(
        positions.py(),
        pairs.map(|(at, &index)| Symmetry::ALL[usize::from(index % 8)].position(at)),
    )
}

/// The position before each of `moves`, among which no pass is left out.
#[pyfunction]
pub fn positions_along<'py>(
    py: Python<'py>,
    start: &Board,
    moves: &[u8],
) -> PyResult<Array<'py, u64>> {
    let (mut board, mut positions) = (start.0, Vec::with_capacity(moves.len()));
    for played in moves.iter().copied().filter_map(Move::new) {
        positions.push(board.position());
        board = board.play(played).map_err(|cause| illegal_move(py, cause))?;
    }
    flatten(py, positions.into_iter())
}
