//! Shares independent jobs among scoped threads, which unlike a global pool are safe after a `fork`.

use std::ops::AddAssign;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::ShouldStop;

/// How often the calling thread asks `should_stop` while it waits for the others.
const WAITING_INTERVAL: Duration = Duration::from_millis(10);

/// Runs `work` on each of `jobs`, with one thread for each of `workers`, the caller's among them.
///
/// A worker is whatever a thread keeps from job to job, such as an engine or a running total. No job
/// begins once `should_stop` is true.
pub fn for_each<W: Send, J>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    should_stop: ShouldStop,
    work: impl Fn(&mut W, J) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = &|worker: &mut W| {
        while let Some(job) = next_job().filter(|_| !should_stop()) {
            work(worker, job);
        }
    };
    let Some((own, others)) = workers.split_first_mut() else { return };
    if others.is_empty() {
        return serve(own);
    }
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread drops its end.
        let (running, all_done) = channel::<()>();
        for worker in others {
            let running = running.clone();
            // A thread that the system refuses only leaves more for the others.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                serve(worker);
                drop(running);
            });
        }
        drop(running);
        serve(own);
        // Only this thread may hear Ctrl-C, so it keeps asking while it waits.
        while all_done.recv_timeout(WAITING_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            should_stop();
        }
    });
}

/// The result of `job` for each index below `count`, in order.
///
/// ```
/// let squares = flipstakes_support::parallel::map(3, 5, |index| index * index);
/// assert_eq!(squares, [0, 1, 4, 9, 16]);
/// ```
pub fn map<T: Send>(threads: usize, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut results: Vec<_> = (0..count).map(|_| None).collect();
    let (workers, jobs) = (&mut vec![(); threads.max(1)], results.iter_mut().enumerate());
    for_each(workers, jobs, &|| false, |(), (index, result)| *result = Some(job(index)));
    results.into_iter().flatten().collect()
}

/// Lets `job` add to a total for each index below `count`, and returns the sum of the threads' totals.
///
/// ```
/// let add = |total: &mut u64, index| *total += index;
/// assert_eq!(flipstakes_support::parallel::sum(3, 101, &|| false, add), 5050);
/// assert_eq!(flipstakes_support::parallel::sum(3, 101, &|| true, add), 0);
/// ```
pub fn sum<T: Default + AddAssign + Send>(
    threads: usize,
    count: u64,
    should_stop: ShouldStop,
    job: impl Fn(&mut T, u64) + Sync,
) -> T {
    let mut totals: Vec<_> = (0..count.min(threads.max(1) as u64)).map(|_| T::default()).collect();
    for_each(&mut totals, 0..count, should_stop, job);
    let mut sum = T::default();
    totals.into_iter().for_each(|total| sum += total);
    sum
}
