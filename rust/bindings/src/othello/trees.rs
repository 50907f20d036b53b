//! The native half of `othello.batch.mcts`. Python has checked each array's shape and layout.

use flipstakes_othello::batch::{Halving, Method};
use flipstakes_othello::{SquareSet, batch};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::arrays::{Numbers, read_positions};
use super::functions::chosen_kernel;
use crate::arguments::value_error;
use crate::interrupt::detached;

#[pyclass(module = "flipstakes._core.othello")]
pub struct Trees(batch::Trees);

#[pymethods]
impl Trees {
    #[classattr]
    const BYTES_A_NODE: usize = batch::Trees::BYTES_A_NODE;
    #[classattr]
    const MAX_SIMULATIONS: usize = batch::Trees::MAX_SIMULATIONS;

    /// With a number of `considered` actions it is Gumbel search, and otherwise PUCT.
    #[new]
    fn new(
        positions: PyReadonlyArray1<u64>,
        simulations: u32,
        c_puct: f64,
        considered: Option<u32>,
    ) -> PyResult<Self> {
        let gumbel = |considered| Method::Gumbel(Halving { simulations, considered });
        let (method, roots) =
            (considered.map_or(Method::Puct(c_puct), gumbel), read_positions(&positions)?);
        let trees = batch::Trees::new(chosen_kernel()?, method, &roots, simulations as usize);
        trees.map(Self).ok_or_else(|| PyMemoryError::new_err("no memory for the search trees"))
    }

    fn descend(&mut self, py: Python<'_>) {
        detached(py, self.0.size(), || self.0.descend());
    }

    fn is_waiting(&self) -> bool {
        self.0.is_waiting()
    }

    fn leaves(&self, py: Python<'_>, planes: Numbers, masks: Numbers) -> PyResult<()> {
        planes.write_planes(py, self.0.leaves().map(|(position, _)| position))?;
        let legal = |(_, squares)| (SquareSet::from_bits(squares), squares == 0);
        masks.write_masks(py, self.0.leaves().map(legal))
    }

    fn expand(
        &mut self,
        logits: PyReadonlyArray1<f64>,
        values: PyReadonlyArray1<f64>,
    ) -> PyResult<()> {
        let (py, logits, values) = (logits.py(), logits.as_slice()?, values.as_slice()?);
        detached(py, values.len(), || self.0.expand(logits.as_chunks().0, values))
            .map_err(value_error)
    }

    fn add_noise(&mut self, noise: PyReadonlyArray1<f64>, share: f64) -> PyResult<()> {
        self.0.add_noise(noise.as_slice()?.as_chunks().0, share);
        Ok(())
    }

    fn results(
        &self,
        mut actions: PyReadwriteArray1<i64>,
        mut policies: PyReadwriteArray1<f32>,
        mut values: PyReadwriteArray1<f32>,
    ) -> PyResult<()> {
        self.0.write_results(
            actions.as_slice_mut()?,
            policies.as_slice_mut()?.as_chunks_mut().0,
            values.as_slice_mut()?,
        );
        Ok(())
    }
}
