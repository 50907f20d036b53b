//! `othello.SearchResult`.

use std::time::Duration;

use flipstakes_othello as othello;
use othello::Move;
use othello::eval::DISC;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::vocabulary::{Vocabulary, move_list};
use crate::callback::call;
use crate::registry::registered;

type Stored = (Vec<u8>, i32, i32, i32, u8, u64, u64, Option<f64>);

/// The score of an outside engine that gave none.
const UNKNOWN: i32 = i32::MIN;

/// What a search found. Scores are in discs, for the side to move.
#[pyclass(frozen, eq, module = "flipstakes.othello")]
#[derive(PartialEq)]
pub struct SearchResult(pub othello::SearchResult);

#[pymethods]
impl SearchResult {
    /// The move: `PASS` when that is forced, and `None` in a finished game.
    #[getter]
    fn r#move<'py>(&self, py: Python<'py>) -> PyResult<Option<&'py Py<PyAny>>> {
        let vocabulary = Vocabulary::get(py)?;
        Ok(self.0.best_move().map(|played| vocabulary.of_move(played)))
    }

    /// The expected final disc difference, or a score on the scale of your own evaluation. It is NaN
    /// from an outside engine that gave none.
    #[getter]
    fn score(&self) -> f64 {
        if self.0.score == UNKNOWN { f64::NAN } else { self.0.discs() }
    }

    /// Whether the score is proven: `lower == upper`.
    #[getter]
    fn exact(&self) -> bool {
        self.0.is_exact()
    }

    /// The final score is proven to be at least this.
    #[getter]
    fn lower(&self) -> i32 {
        self.0.lower
    }

    /// The final score is proven to be at most this.
    #[getter]
    fn upper(&self) -> i32 {
        self.0.upper
    }

    /// The last depth that was searched in full. Passes do not count.
    #[getter]
    fn depth(&self) -> u8 {
        self.0.depth
    }

    /// The expected line, passes included. After a solve it runs to the end of the game.
    #[getter]
    fn pv<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.0.line.iter().copied())
    }

    /// The positions visited by the whole search.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// The time that the whole search took.
    #[getter]
    fn seconds(&self) -> f64 {
        self.0.elapsed.as_secs_f64()
    }

    /// Its members, fit for JSON or for a row of a table.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        call(&registered(this.py(), "result_row")?, (this,), None)
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        call(&registered(this.py(), "result_html")?, (this,), None)
    }

    /// By this, pandas makes a column of each member.
    #[getter]
    fn __dataclass_fields__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        call(&registered(py, "result_fields")?, (), None)
    }

    fn __repr__(&self) -> String {
        let played = self.0.best_move().map_or("None".into(), |played| played.to_string());
        let proof = if self.exact() { "exact".into() } else { format!("depth {}", self.0.depth) };
        format!("<SearchResult {played} {:+.2}, {proof}>", self.score())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Stored,))> {
        let othello::SearchResult {
            ref line,
            score,
            lower,
            upper,
            depth,
            nodes,
            elapsed,
            estimate,
        } = self.0;
        let line = line.iter().map(|played| played.code()).collect();
        let stored = (line, score, lower, upper, depth, nodes, elapsed.as_nanos() as u64, estimate);
        Ok((py.get_type::<Self>().getattr("_restore")?, (stored,)))
    }

    #[staticmethod]
    fn _restore(stored: Stored) -> Self {
        let (line, score, lower, upper, depth, nodes, nanoseconds, estimate) = stored;
        let elapsed = Duration::from_nanos(nanoseconds);
        let line = line.into_iter().filter_map(Move::new).collect();
        Self(othello::SearchResult { line, score, lower, upper, depth, nodes, elapsed, estimate })
    }
}

/// What an outside engine said. `line` has a byte for each move, and `score` is in discs.
#[pyfunction]
pub fn reported_result(
    line: &[u8],
    score: f64,
    lower: i32,
    upper: i32,
    depth: u8,
    nodes: u64,
    seconds: f64,
) -> SearchResult {
    let score = if score.is_nan() { UNKNOWN } else { (score * f64::from(DISC)).round() as i32 };
    let nanoseconds = (seconds * 1e9) as u64;
    SearchResult::_restore((line.to_vec(), score, lower, upper, depth, nodes, nanoseconds, None))
}
