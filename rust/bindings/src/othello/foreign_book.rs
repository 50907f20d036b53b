//! Other programs' books, a block of records at a time.

use flipstakes_othello::foreign_book;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arguments::value_error;

/// The whole records that `data` begins with, checked, and how many they are.
#[pyfunction]
pub fn read_edax(py: Python<'_>, data: &[u8]) -> PyResult<(Vec<u8>, usize)> {
    let read = py.detach(|| foreign_book::read_edax(data)).map_err(value_error)?;
    Ok((read.bytes, read.count))
}

/// Each of Edax's records as its boards and the rest.
#[pyfunction]
pub fn split_edax(records: &[u8]) -> Vec<(&[u8], &[u8])> {
    foreign_book::edax_records(records).map(|record| record.split_at(16)).collect()
}

#[pyfunction]
pub fn to_egaroucid(records: &[u8]) -> Vec<u8> {
    foreign_book::to_egaroucid(records)
}

#[pyclass(module = "flipstakes._core.othello")]
pub struct BookLinker(foreign_book::Linker);

#[pymethods]
impl BookLinker {
    #[new]
    fn new(positions: usize) -> PyResult<Self> {
        let refusal = |_| PyMemoryError::new_err("the book's positions do not fit in memory");
        foreign_book::Linker::new(positions).map(Self).map_err(refusal)
    }

    fn learn(&mut self, py: Python<'_>, data: &[u8]) -> PyResult<()> {
        py.detach(|| self.0.learn(data)).map_err(value_error)
    }

    fn link(&mut self, py: Python<'_>, data: &[u8]) -> PyResult<(Vec<u8>, usize)> {
        let linked = py.detach(|| self.0.link(data)).map_err(value_error)?;
        Ok((linked.bytes, linked.count))
    }
}
