//! Runs long work without the GIL, and stops it on Ctrl-C.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use flipstakes_support::ShouldStop;
use pyo3::prelude::*;

use crate::callback::call;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// For fewer rows than this, getting the GIL back can take far longer than the work.
const DETACHED_ROWS: usize = 256;

/// Runs short work on an array, without the GIL where that pays.
pub fn detached<T: Send>(py: Python<'_>, rows: usize, work: impl FnOnce() -> T + Send) -> T {
    if rows >= DETACHED_ROWS { py.detach(work) } else { work() }
}

/// Runs `work` without the GIL and raises whatever a signal handler raised meanwhile.
///
/// `work` gets a cheap `should_stop` that any of its threads may call. Python delivers signals only
/// to the main thread, so a caller there must keep calling it too. Any other leaves the GIL alone.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(ShouldStop) -> T + Send,
) -> PyResult<T> {
    if !is_main_thread(py)? {
        return Ok(py.detach(|| work(&|| false)));
    }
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

/// The answer is kept for each process, as the thread that forks becomes the child's main one.
fn is_main_thread(py: Python<'_>) -> PyResult<bool> {
    thread_local!(static KNOWN: Cell<Option<(u32, bool)>> = const { Cell::new(None) });
    let process = std::process::id();
    if let Some((_, is_main)) = KNOWN.get().filter(|&(asked_in, _)| asked_in == process) {
        return Ok(is_main);
    }
    let threading = py.import("threading")?;
    let main = call(&threading.getattr("main_thread")?, (), None)?;
    let is_main = main.getattr("ident")?.eq(threading.call_method0("get_ident")?)?;
    KNOWN.set(Some((process, is_main)));
    Ok(is_main)
}
