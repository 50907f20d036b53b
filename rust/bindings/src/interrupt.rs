//! Runs long work without the GIL, and stops it on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use flipstakes_support::ShouldStop;
use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// Runs `work` without the GIL and raises whatever a signal handler raised meanwhile.
///
/// `work` gets a cheap `should_stop` that any of its threads may call. Python delivers signals only
/// to the calling thread, so that one must keep calling it too.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(ShouldStop) -> T + Send,
) -> PyResult<T> {
    let caller = thread::current().id();
    let last_check = Mutex::new(None::<Instant>);
    let stopped = AtomicBool::new(false);
    let raised = OnceLock::new();
    let is_due = || {
        let mut last = last_check.lock().unwrap_or_else(|e| e.into_inner());
        let due = last.get_or_insert_with(Instant::now).elapsed() >= SIGNAL_INTERVAL;
        if due {
            *last = None;
        }
        due
    };
    let should_stop = || {
        if !stopped.load(Relaxed)
            && thread::current().id() == caller
            && is_due()
            && let Some(Err(error)) = Python::try_attach(|py| py.check_signals())
        {
            raised.get_or_init(|| error);
            stopped.store(true, Relaxed);
        }
        stopped.load(Relaxed)
    };
    let result = py.detach(|| work(&should_stop));
    raised.into_inner().map_or(Ok(result), Err)
}
