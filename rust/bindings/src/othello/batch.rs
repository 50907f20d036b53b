//! The native half of `othello.batch.Batch`. Python has checked each array's shape and layout.

use flipstakes_othello::batch;
use numpy::{Element, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use super::arrays::Numbers;
use super::board::Board;
use super::functions::chosen_kernel;
use super::vocabulary::{illegal_move, invalid_move};
use crate::interrupt::detached;

#[pyclass(module = "flipstakes._core.othello")]
pub struct Batch(batch::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(size: usize) -> PyResult<Self> {
        let batch = batch::Batch::new(chosen_kernel()?, size).map(Self);
        batch.ok_or_else(|| PyMemoryError::new_err(format!("no memory for {size} games")))
    }

    fn board(&self, row: usize) -> PyResult<Board> {
        Ok(Board(self.0.board(self.row(row)?)))
    }

    fn set(&mut self, rows: PyReadonlyArray1<usize>, board: &Board) -> PyResult<()> {
        for &row in rows.as_slice()? {
            self.0.set(self.row(row)?, board.0);
        }
        Ok(())
    }

    fn load(
        &mut self,
        positions: PyReadonlyArray1<u64>,
        is_white: PyReadonlyArray1<u8>,
    ) -> PyResult<()> {
        use flipstakes_othello::{Board, Color};
        let positions = super::arrays::read_positions(&positions)?;
        for (row, (position, &is_white)) in
            positions.into_iter().zip(is_white.as_slice()?).enumerate()
        {
            let turn = if is_white == 0 { Color::Black } else { Color::White };
            self.0.set(self.row(row)?, Board::from_position(position, turn));
        }
        Ok(())
    }

    fn positions(&self, py: Python<'_>, mut out: PyReadwriteArray1<u64>) -> PyResult<()> {
        let pairs = self.sized(&mut out, 2)?.as_chunks_mut().0;
        detached(py, self.0.size(), || {
            self.0.positions().zip(pairs).for_each(|(at, pair)| *pair = [at.own, at.other]);
        });
        Ok(())
    }

    fn turns(&self, mut out: PyReadwriteArray1<u8>) -> PyResult<()> {
        for (row, turn) in self.sized(&mut out, 1)?.iter_mut().enumerate() {
            *turn = self.0.board(row).turn() as u8;
        }
        Ok(())
    }

    fn planes(&self, py: Python<'_>, out: Numbers) -> PyResult<()> {
        out.write_planes(py, self.0.positions())
    }

    fn masks(&self, py: Python<'_>, out: Numbers) -> PyResult<()> {
        out.write_masks(py, self.0.legal())
    }

    fn random_actions(
        &self,
        py: Python<'_>,
        seed: u64,
        mut out: PyReadwriteArray1<i64>,
    ) -> PyResult<()> {
        let actions = self.sized(&mut out, 1)?;
        detached(py, self.0.size(), || self.0.random_moves(seed, actions));
        Ok(())
    }

    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<i64>,
        restarts: bool,
        mut scores: PyReadwriteArray1<f32>,
        mut ended: PyReadwriteArray1<u8>,
    ) -> PyResult<()> {
        let (scores, ended) = (self.sized(&mut scores, 1)?, self.sized(&mut ended, 1)?);
        let actions = actions.as_slice()?;
        check_length(actions.len(), self.0.size())?;
        let outcome = detached(py, actions.len(), || self.0.step(actions, restarts, scores, ended));
        outcome.map_err(|error| match error {
            batch::StepError::NoMove(..) => invalid_move(py, error),
            batch::StepError::Illegal(..) => illegal_move(py, error),
        })
    }
}

impl Batch {
    fn row(&self, row: usize) -> PyResult<usize> {
        let is_inside = row < self.0.size();
        is_inside.then_some(row).ok_or_else(|| PyValueError::new_err(format!("no row {row}")))
    }

    fn sized<'a, T: Element>(
        &self,
        array: &'a mut PyReadwriteArray1<T>,
        width: usize,
    ) -> PyResult<&'a mut [T]> {
        let values = array.as_slice_mut()?;
        check_length(values.len(), self.0.size() * width)?;
        Ok(values)
    }
}

fn check_length(found: usize, wanted: usize) -> PyResult<()> {
    let mismatch = || PyValueError::new_err(format!("expected {wanted} numbers, not {found}"));
    (found == wanted).then_some(()).ok_or_else(mismatch)
}
