//! One engine behind many Python threads: turns, stopping, and callbacks.

use std::sync::{Mutex, OnceLock, PoisonError, TryLockError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use flipstakes_othello::{Engine, Hooks, SearchResult};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::interrupt::interruptible;
use crate::stop::{StopToken, stopped_by_caller};

/// Makes a callback's argument from the results of one depth.
pub type Presenter = for<'py> fn(Python<'py>, &[SearchResult]) -> PyResult<Bound<'py, PyAny>>;

pub struct SharedEngine {
    engine: Mutex<Engine>,
    /// The process and thread that hold `engine`.
    holder: Mutex<Option<(u32, ThreadId)>>,
}

impl SharedEngine {
    pub fn new(engine: Engine) -> Self {
        Self { engine: Mutex::new(engine), holder: Mutex::new(None) }
    }

    /// Runs `work` without the GIL once the engine is free. An error in the callback ends the search.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        token: Option<&StopToken>,
        on_depth: Option<(Py<PyAny>, Presenter)>,
        work: impl FnOnce(&mut Engine, Hooks) -> T + Send,
    ) -> PyResult<T> {
        let (is_cancelled, raised) = (stopped_by_caller(), OnceLock::new());
        let report = |results: &[SearchResult]| {
            let Some((callback, present)) = &on_depth else { return };
            // `attach` would panic in a daemon thread while the interpreter shuts down.
            let called = Python::try_attach(|py| callback.call1(py, (present(py, results)?,)));
            if let Some(Err(error)) = called {
                raised.get_or_init(|| error);
            }
        };
        let outcome = interruptible(py, |is_interrupted| {
            let should_stop = || {
                is_interrupted()
                    || token.is_some_and(StopToken::is_stopped)
                    || is_cancelled()
                    || raised.get().is_some()
            };
            let on_depth = on_depth.as_ref().map(|_| &report as _);
            self.in_turn(is_interrupted, |engine| {
                work(engine, Hooks { should_stop: &should_stop, on_depth })
            })
        })?;
        raised.into_inner().map_or(outcome, Err)
    }

    fn in_turn<T>(
        &self,
        is_interrupted: &dyn Fn() -> bool,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> PyResult<T> {
        let holder = || self.holder.lock().unwrap_or_else(PoisonError::into_inner);
        let (process, caller) = (std::process::id(), thread::current().id());
        let mut engine = loop {
            match self.engine.try_lock() {
                Ok(engine) => break engine,
                Err(TryLockError::Poisoned(engine)) => break engine.into_inner(),
                Err(TryLockError::WouldBlock) => {}
            }
            let held_by = *holder();
            let refusal = match held_by {
                Some((other, _)) if other != process => "it was searching when this process forked",
                Some((_, thread)) if thread == caller => "it is called from within its own search",
                _ if is_interrupted() => "interrupted",
                _ => {
                    thread::sleep(Duration::from_micros(200));
                    continue;
                }
            };
            return Err(PyRuntimeError::new_err(format!("this Engine is busy: {refusal}")));
        };
        *holder() = Some((process, caller));
        let result = work(&mut engine);
        *holder() = None;
        Ok(result)
    }
}
