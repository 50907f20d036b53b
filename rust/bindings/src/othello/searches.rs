//! An engine over a flat NumPy array of positions, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use flipstakes_othello::batch::MASK_SIZE;
use flipstakes_othello::{Color, Hooks, Move, Request, Scope, Strength};
use flipstakes_support::{ShouldStop, parallel};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;

use super::arrays::{Array, filled, read_positions};
use super::limit::Limit;
use super::searcher::{Searcher, checked};
use crate::callback::call;
use crate::interrupt::interruptible;
use crate::stop::stopped_by_caller;

/// A search of this depth stores too little to fill the smallest table, whose pages are quick to map.
const SHALLOW: u8 = 6;
const SORTED_TOGETHER: usize = 1 << 16;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Runs `work` on each job until one fails. `on_progress` gets the number done, on the caller's thread.
fn for_each<W: Send, J>(
    py: Python<'_>,
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    on_progress: Option<Py<PyAny>>,
    work: impl Fn(&mut W, J, ShouldStop) -> PyResult<()> + Send + Sync,
) -> PyResult<()> {
    let (caller, is_cancelled) = (thread::current().id(), stopped_by_caller());
    let (done, failure, reported) =
        (AtomicUsize::new(0), OnceLock::new(), Mutex::new(Instant::now()));
    let report = |callback: &Py<PyAny>| {
        let mut last = reported.lock().unwrap_or_else(PoisonError::into_inner);
        if last.elapsed() >= PROGRESS_INTERVAL {
            let called = Python::try_attach(|py| {
                call(callback.bind(py), (done.load(Relaxed),), None).map(drop)
            });
            called.and_then(Result::err).map(|error| failure.set(error));
            *last = Instant::now();
        }
    };
    interruptible(py, |is_interrupted| {
        let should_stop = || {
            on_progress
                .as_ref()
                .filter(|_| thread::current().id() == caller)
                .inspect(|each| report(each));
            is_interrupted() || is_cancelled() || failure.get().is_some()
        };
        parallel::for_each(workers, jobs, &should_stop, |worker, job| {
            work(worker, job, &should_stop).unwrap_or_else(|error| drop(failure.set(error)));
            done.fetch_add(1, Relaxed);
        });
    })?;
    failure.into_inner().map_or(Ok(()), Err)
}

#[pyfunction]
pub fn evaluate_each<'py>(
    searcher: &Searcher,
    positions: PyReadonlyArray1<'py, u64>,
    jobs: usize,
) -> PyResult<Array<'py, f32>> {
    const CHUNK: usize = 4096;
    let (py, positions) = (positions.py(), read_positions(&positions)?);
    let mut workers = vec![(); jobs.min(positions.len().div_ceil(CHUNK))];
    let mut scores = filled(0.0, positions.len())?;
    let chunks = positions.chunks(CHUNK).zip(scores.chunks_mut(CHUNK));
    for_each(py, &mut workers, chunks, None, |(), (positions, scores), _| {
        searcher.static_scores(positions, scores)
    })?;
    Ok(scores.into_pyarray(py))
}

/// The seed of the engine's level for each position.
#[pyfunction]
pub fn seeds_of<'py>(
    searcher: &Searcher,
    positions: PyReadonlyArray1<'py, u64>,
) -> PyResult<Array<'py, u64>> {
    let (py, positions) = (positions.py(), read_positions(&positions)?);
    let seeds: Vec<_> = searcher.strength.for_each(&positions).map(|each| each.seed).collect();
    Ok(seeds.into_pyarray(py))
}

/// Each position's move (64 in a finished game), scores and exactness, from an empty table.
///
/// `goal` is `search`, `solve`, `wld`, or `analyze`, which alone gives 65 scores for a position.
#[pyfunction]
#[allow(clippy::type_complexity, reason = "three arrays")]
pub fn search_each<'py>(
    searcher: &Searcher,
    positions: PyReadonlyArray1<'py, u64>,
    seeds: PyReadonlyArray1<u64>,
    goal: &str,
    limit: &Limit,
    jobs: usize,
    on_progress: Option<Py<PyAny>>,
) -> PyResult<(Array<'py, i64>, Array<'py, f32>, Array<'py, bool>)> {
    let (py, positions, limit) = (positions.py(), read_positions(&positions)?, &limit.0);
    let (rows, width) = (positions.len(), if goal == "analyze" { MASK_SIZE } else { 1 });
    let is_shallow =
        matches!(goal, "search" | "analyze") && limit.depth.is_some_and(|n| n <= SHALLOW);
    let make = |_| if is_shallow { searcher.small_engine() } else { searcher.engine() };
    let mut engines = (0..jobs.min(rows)).map(make).collect::<PyResult<Vec<_>>>()?;
    let (mut moves, mut scores) = (filled(0, rows)?, filled(f32::NAN, rows * width)?);
    let mut exact = filled(false, rows)?;
    let outputs = moves.iter_mut().zip(scores.chunks_mut(width)).zip(&mut exact);
    let mut jobs: Vec<_> = positions.iter().zip(seeds.as_slice()?).zip(outputs).collect();
    if is_shallow {
        // Positions of one stage read much the same weights, which then stay in the processor's cache.
        jobs.chunks_mut(SORTED_TOGETHER)
            .for_each(|part| part.sort_by_key(|((at, _), _)| at.empties()));
    }
    for_each(
        py,
        &mut engines,
        jobs.into_iter(),
        on_progress,
        |engine, ((&position, &seed), row), should_stop| {
            let ((played, scores), exact) = row;
            let (strength, hooks) =
                (Strength { seed, ..searcher.strength }, Hooks { should_stop, ..Hooks::NONE });
            engine.clear();
            let found = checked(engine, Color::Black, |engine| match goal {
                "search" => strength.search(engine, position, limit, Scope::DEFAULT, hooks),
                "solve" => engine.search(position, &limit.for_solve(), hooks),
                "wld" => engine.search(
                    position,
                    &Request { window: Request::OUTCOME.window, ..limit.for_solve() },
                    hooks,
                ),
                _ => {
                    let mut all =
                        engine.analyze(position, &strength.analysis(position, limit, None), hooks);
                    for each in &all {
                        each.best_move()
                            .inspect(|at| scores[usize::from(at.code())] = each.discs() as f32);
                    }
                    all.swap_remove(0)
                }
            })?;
            *played = found.best_move().unwrap_or(Move::PASS).code().into();
            *exact = found.is_exact() || goal == "wld" && (found.lower > 0 || found.upper < 0);
            match goal {
                "analyze" => {}
                "wld" => scores[0] = found.score.signum() as f32,
                _ => scores[0] = found.discs() as f32,
            }
            Ok(())
        },
    )?;
    Ok((moves.into_pyarray(py), scores.into_pyarray(py), exact.into_pyarray(py)))
}
