//! A user's evaluation, as `Searcher` takes it: weights, a compiled function or a Python one.

use std::sync::Arc;

use flipstakes_othello::custom::{Cause, Evaluation, Failure};
use flipstakes_othello::linear::{self, Fit, Terms};
use flipstakes_othello::{self as othello, Square};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::arrays::read_positions;
use super::board::Board;
use super::compiled::function_at;
use super::functions::chosen_kernel;
use crate::arguments::value_error;
use crate::callback::call;
use crate::interrupt::interruptible;

/// The native half of `othello.Evaluation`.
#[pyclass(frozen, module = "flipstakes._core.othello")]
pub struct Linear(Arc<linear::Linear>);

#[pymethods]
impl Linear {
    #[classattr]
    const MOST_SQUARES: usize = linear::Linear::MOST_SQUARES;

    /// `terms` says whether it has squares, mobility, frontier and stable discs.
    #[new]
    fn new(
        terms: [bool; 4],
        patterns: Vec<Vec<u8>>,
        weights: PyReadonlyArray1<f64>,
        is_in_discs: bool,
    ) -> PyResult<Self> {
        let [squares, mobility, frontier, stable] = terms;
        let read = |pattern: Vec<u8>| pattern.into_iter().filter_map(Square::new).collect();
        let patterns: Vec<_> = patterns.into_iter().map(read).collect();
        let terms = Terms { squares, mobility, frontier, stable };
        let made = linear::Linear::new(terms, &patterns, weights.to_vec()?, is_in_discs);
        Ok(Self(Arc::new(made.map_err(value_error)?)))
    }

    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, self.0.weights())
    }

    fn evaluate(&self, board: &Board) -> f64 {
        self.0.evaluate(othello::kernel::Portable, board.0.position())
    }

    /// The weights after so many `steps`. `on_step` is called after each, with their number so far.
    fn fit<'py>(
        &self,
        positions: PyReadonlyArray1<u64>,
        scores: PyReadonlyArray1<f64>,
        steps: usize,
        threads: usize,
        on_step: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (py, kernel) = (on_step.py(), chosen_kernel()?);
        let (positions, scores) = (read_positions(&positions)?, scores.to_vec()?);
        let mut fit =
            py.detach(|| Fit::new(kernel, &self.0, &positions, &scores)).map_err(value_error)?;
        drop((positions, scores));
        for done in 1..=steps {
            interruptible(py, |should_stop| fit.step(threads, should_stop))?;
            py.check_signals()?;
            call(on_step, (done,), None)?;
        }
        Ok(fit.weights().into_pyarray(py))
    }
}

/// A whole number is the address of a compiled function, which Python has checked and keeps alive.
pub fn read_evaluation(given: &Bound<'_, PyAny>) -> PyResult<Evaluation> {
    if let Ok(linear) = given.cast::<Linear>() {
        return Ok(Evaluation::Linear(linear.get().0.clone()));
    }
    if !given.is_callable() {
        return Ok(Evaluation::Compiled(function_at(given.extract()?)));
    }
    let function = given.clone().unbind();
    Ok(Evaluation::Interpreted(Arc::new(move |board| {
        let score =
            Python::try_attach(|py| score_of(&call(function.bind(py), (Board(board),), None)?));
        let is_gone = || Err(PyRuntimeError::new_err("Python is shutting down"));
        score.unwrap_or_else(is_gone).map_err(Cause::from)
    })))
}

fn score_of(answer: &Bound<'_, PyAny>) -> PyResult<f64> {
    match answer.extract() {
        Ok(score) if !answer.is_instance_of::<PyBool>() => Ok(score),
        _ => {
            let kind = answer.get_type().name()?;
            Err(PyTypeError::new_err(format!("an evaluation must return a number, not {kind}")))
        }
    }
}

/// The evaluation's own error, with a note of the board.
pub fn evaluation_error(failure: Failure) -> PyErr {
    let Failure { board, cause } = failure;
    let Some(Ok(error)) = cause.map(|cause| cause.downcast::<PyErr>()) else {
        return PyValueError::new_err(format!("the evaluation gave NaN for the board {board}"));
    };
    Python::try_attach(|py| {
        // The command line tells a user's error from a bug of ours by this mark.
        let _ = error.value(py).setattr("_is_from_evaluation", true);
        error.add_note(py, format!("while evaluating the board {board}"))
    });
    *error
}
