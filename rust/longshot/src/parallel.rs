//! Shares numbered tasks among scoped threads, which are safe after a `fork`.

use std::ops::AddAssign;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

/// Runs tasks `0..tasks`, each adding to its thread's total, and returns the sum of the totals.
///
/// The calling thread works too, and so keeps calling `should_stop`.
pub(crate) fn fold_tasks<T: Default + AddAssign + Send>(
    tasks: u64,
    threads: usize,
    should_stop: &(dyn Fn() -> bool + Sync),
    run: impl Fn(&mut T, u64) + Sync,
) -> T {
    let next = AtomicU64::new(0);
    let work = || {
        let mut total = T::default();
        loop {
            let task = next.fetch_add(1, Relaxed);
            if task >= tasks || should_stop() {
                return total;
            }
            run(&mut total, task);
        }
    };
    thread::scope(|scope| {
        // A thread that the system refuses only leaves more tasks for the others.
        let helpers: Vec<_> = (1..tasks.min(threads as u64))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut total = work();
        for helper in helpers {
            total += helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        total
    })
}
