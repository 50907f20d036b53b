//! `StopToken`, by which one thread ends another's search.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::callback::call;

thread_local! {
    /// The tokens whose `run` this thread is inside.
    static IN_FORCE: RefCell<Vec<StopToken>> = const { RefCell::new(Vec::new()) };
}

/// Ends the searches that run under it. It stays stopped, so a stop that comes early is not lost.
#[pyclass(frozen, module = "flipstakes._core")]
#[derive(Clone, Default)]
pub struct StopToken(Arc<AtomicBool>);

#[pymethods]
impl StopToken {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Any thread may call this, at any time.
    fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    #[getter]
    pub fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Whether a token that this thread now runs under is stopped, for searches that are not ours.
    #[staticmethod]
    fn is_caller_stopped() -> bool {
        stopped_by_caller()()
    }

    /// Calls `function`. Once the token is stopped, each search that the call makes on this thread,
    /// an engine's or a bot's, returns at once with what it has.
    #[pyo3(signature = (function, /, *args, **kwargs))]
    fn run<'py>(
        &self,
        function: &Bound<'py, PyAny>,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        IN_FORCE.with_borrow_mut(|tokens| tokens.push(self.clone()));
        let result = call(function, args.clone(), kwargs);
        IN_FORCE.with_borrow_mut(Vec::pop);
        result
    }
}

/// Tells any thread whether a token that the calling thread now runs under is stopped.
pub fn stopped_by_caller() -> impl Fn() -> bool + Send + Sync {
    let tokens = IN_FORCE.with_borrow(Vec::clone);
    move || tokens.iter().any(StopToken::is_stopped)
}
