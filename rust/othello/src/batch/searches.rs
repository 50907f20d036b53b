//! Independent work on many positions, shared out over threads.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::ShouldStop;
use crate::engine::Engine;
use crate::position::Position;

/// Sets each of `results` to `work` of its position, with one thread for each of `engines`.
///
/// Threads take `chunk` positions at a time. The results are void if `should_stop` said so.
pub fn map_on_threads<T: Send>(
    engines: &mut [Engine],
    positions: &[Position],
    results: &mut [T],
    chunk: usize,
    should_stop: ShouldStop,
    work: impl Fn(&mut Engine, Position) -> T + Sync,
) {
    let jobs = Mutex::new(positions.chunks(chunk).zip(results.chunks_mut(chunk)));
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = |engine: &mut Engine| {
        while !should_stop()
            && let Some((positions, results)) = next_job()
        {
            for (&position, result) in positions.iter().zip(results) {
                *result = work(engine, position);
            }
        }
    };
    let Some((own, spare)) = engines.split_first_mut() else { return };
    thread::scope(|scope| {
        // A thread that the system refuses only leaves more for the others.
        let start = |engine| thread::Builder::new().spawn_scoped(scope, || serve(engine)).ok();
        let helpers: Vec<_> = spare.iter_mut().filter_map(start).collect();
        serve(own);
        // Only this thread may hear Ctrl-C, so it keeps asking while it waits.
        while !helpers.iter().all(|helper| helper.is_finished()) && !should_stop() {
            thread::sleep(Duration::from_micros(100));
        }
    });
}
