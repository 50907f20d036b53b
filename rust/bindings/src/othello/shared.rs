//! One engine behind many Python threads: turns, stopping, and callbacks.

use std::sync::{Mutex, OnceLock, PoisonError, TryLockError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use flipstakes_othello::{Engine, Hooks, SearchResult};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::callback::call;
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
    /// With `if_stopped`, a call that is stopped while it waits for its turn gives that at once.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        token: Option<&StopToken>,
        on_depth: Option<(Py<PyAny>, Presenter)>,
        if_stopped: Option<T>,
        work: impl FnOnce(&mut Engine, Hooks) -> T + Send,
    ) -> PyResult<T> {
        let (is_cancelled, raised) = (stopped_by_caller(), OnceLock::new());
        let report = |results: &[SearchResult]| {
            let Some((callback, present)) = &on_depth else { return };
            // `attach` would panic in a daemon thread while the interpreter shuts down.
            let called = Python::try_attach(|py| {
                call(callback.bind(py), (present(py, results)?,), None).map(drop)
            });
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
            let may_give_up = if_stopped.is_some();
            let gives_up = || is_interrupted() || (may_give_up && should_stop());
            let hooks = Hooks { should_stop: &should_stop, on_depth };
            let found = self.in_turn(&gives_up, |engine| work(engine, hooks))?;
            found.or(if_stopped).ok_or_else(|| busy("interrupted"))
        })?;
        raised.into_inner().map_or(outcome, Err)
    }

    fn in_turn<T>(
        &self,
        gives_up: &dyn Fn() -> bool,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> PyResult<Option<T>> {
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
                _ if gives_up() => return Ok(None),
                _ => {
                    thread::sleep(Duration::from_micros(200));
                    continue;
                }
            };
            return Err(busy(refusal));
        };
        *holder() = Some((process, caller));
        let result = work(&mut engine);
        *holder() = None;
        Ok(Some(result))
    }
}

fn busy(reason: &str) -> PyErr {
    PyRuntimeError::new_err(format!("this Engine is busy: {reason}"))
}
