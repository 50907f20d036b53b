//! `othello.Engine`.
#![allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use std::path::{Path, PathBuf};
use std::sync::Arc;

use flipstakes_othello as othello;
use othello::eval::{Weights, WeightsError};
use othello::{Breadth, Hooks, Level, Position, Request, Settings};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::board::Board;
use super::functions::chosen_kernel;
use super::limits::{Argument, Limits, read_level};
use super::result::SearchResult;
use super::shared::SharedEngine;
use crate::arguments::{value_error, whole_number};

const MOST_THREADS: usize = 512;
const MOST_HASH_MB: usize = 1 << 20;

/// A search engine. It remembers earlier searches until `clear()`.
///
/// `threads` search together, and share a table of `hash_mb` megabytes. `level`, from 1 to 10, is the
/// strength that `search` plays at, and `seed` varies that level's choices. `weights` is the path of
/// another evaluation. Calls from several Python threads take turns.
#[pyclass(frozen, module = "flipstakes.othello")]
pub struct Engine {
    shared: SharedEngine,
    settings: Settings,
    pub level: Option<Level>,
    seed: u64,
    weights_path: Option<PathBuf>,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(
        signature = (threads=None, hash_mb=None, *, level=None, seed=None, weights=None),
        text_signature = "(threads=1, hash_mb=64, *, level=None, seed=None, weights=None)"
    )]
    fn new(
        threads: Argument,
        hash_mb: Argument,
        level: Argument,
        seed: Argument,
        weights: Option<PathBuf>,
    ) -> PyResult<Self> {
        let threads = threads.map_or(Ok(1), |n| whole_number("threads", n, 1..=MOST_THREADS))?;
        let hash_mb = hash_mb.map_or(Ok(64), |n| whole_number("hash_mb", n, 1..=MOST_HASH_MB))?;
        let level = read_level(level)?;
        let seed = seed.map_or(Ok(0), |n| whole_number("seed", n, 0..=u64::MAX))?;
        let kernel = chosen_kernel()?;
        let loaded = weights.as_deref().map_or_else(|| Ok(Weights::built_in()), load_weights)?;
        let settings = Settings { kernel, weights: loaded, threads, table_bytes: hash_mb << 20 };
        let engine = othello::Engine::new(settings.clone()).map_err(value_error)?;
        let weights_path = weights.map(std::path::absolute).transpose()?;
        Ok(Self { shared: SharedEngine::new(engine), settings, level, seed, weights_path })
    }

    /// Finds the best move, or with a level, that level's move.
    ///
    /// The search ends at the first limit that it meets: `depth` in moves, `time` in seconds, `nodes`,
    /// or its share of a `clock` of so many seconds that gains `increment` a move. With no limit and no
    /// level, the depth is 12. `selective=False` prunes nothing by estimate. `on_depth` is called with
    /// the result of each finished depth.
    #[pyo3(signature = (
        board, *, depth=None, time=None, nodes=None, level=None, clock=None, increment=None,
        selective=true, on_depth=None
    ))]
    fn search(
        &self,
        py: Python<'_>,
        board: &Board,
        depth: Argument,
        time: Argument,
        nodes: Argument,
        level: Argument,
        clock: Argument,
        increment: Argument,
        selective: bool,
        on_depth: Option<Py<PyAny>>,
    ) -> PyResult<SearchResult> {
        let (level, position) = (read_level(level)?.or(self.level), board.0.position());
        let limits = Limits { depth, time, nodes, clock, increment };
        let request = Request { selective, ..limits.for_play(level)? };
        let on_depth = on_depth.map(|callback| (callback, best_of as _));
        let found = self.shared.run(py, on_depth, |engine, hooks| {
            self.choose(engine, level, position, &request, hooks)
        });
        found.map(SearchResult)
    }

    /// A result for every legal move, or for the `best` so many, best first.
    ///
    /// The limits are those of `search`; a level only sets the depth. Each result's bounds are those of
    /// its own move. A finished game gives one result, with no move. `on_depth` is called with the list
    /// for each finished depth.
    #[pyo3(signature = (
        board, *, best=None, depth=None, time=None, nodes=None, level=None, clock=None,
        increment=None, selective=true, on_depth=None
    ))]
    fn analyze(
        &self,
        py: Python<'_>,
        board: &Board,
        best: Argument,
        depth: Argument,
        time: Argument,
        nodes: Argument,
        level: Argument,
        clock: Argument,
        increment: Argument,
        selective: bool,
        on_depth: Option<Py<PyAny>>,
    ) -> PyResult<Vec<SearchResult>> {
        let limits = Limits { depth, time, nodes, clock, increment };
        let level = read_level(level)?.or(self.level.filter(|_| limits.is_empty()));
        let count = best.map_or(Ok(64), |n| whole_number("best", n, 1..=u32::MAX as usize))?;
        let (position, breadth) = (board.0.position(), Breadth::Best(count));
        let request = Request { selective, breadth, ..limits.for_play(level)? };
        let request = level.map_or(request, |level| level.limit(position, &request));
        let on_depth = on_depth.map(|callback| (callback, list_of as _));
        let found = self
            .shared
            .run(py, on_depth, |engine, hooks| engine.analyze(position, &request, hooks));
        Ok(found?.into_iter().map(SearchResult).collect())
    }

    /// Perfect play: the exact score, a best move, and the line to the end of the game.
    ///
    /// `wld=True` proves only win, draw or loss, which is quicker: see `lower` and `upper`. A solve that
    /// `time`, `nodes` or `stop()` ends gives its best estimate, and is not `exact`.
    #[pyo3(signature = (board, *, wld=false, time=None, nodes=None, on_depth=None))]
    fn solve(
        &self,
        py: Python<'_>,
        board: &Board,
        wld: bool,
        time: Argument,
        nodes: Argument,
        on_depth: Option<Py<PyAny>>,
    ) -> PyResult<SearchResult> {
        let limits = Limits { time, nodes, ..Limits::default() };
        let (position, request) =
            (board.0.position(), Request { outcome_only: wld, ..limits.request()? });
        let on_depth = on_depth.map(|callback| (callback, best_of as _));
        let found =
            self.shared.run(py, on_depth, |engine, hooks| engine.search(position, &request, hooks));
        found.map(SearchResult)
    }

    /// The evaluation of `board` with no search, in discs for the side to move.
    fn evaluate(&self, board: &Board) -> f64 {
        self.static_score(board.0.position())
    }

    /// Forgets all earlier searches.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.shared.run(py, None, |engine, _| engine.clear())
    }

    /// Makes the searches now running in other threads return what they have. Later ones run as usual.
    fn stop(&self) {
        self.shared.stop();
    }

    /// How many threads search together.
    #[getter]
    fn threads(&self) -> usize {
        self.settings.threads
    }

    /// The checksum of the weights, which tells evaluations apart.
    #[getter]
    fn fingerprint(&self) -> String {
        format!("{:08x}", self.settings.weights.checksum())
    }

    /// A copy has the same settings and shares the loaded weights, but remembers nothing.
    fn __copy__(&self) -> PyResult<Self> {
        let (settings, weights_path) = (self.settings.clone(), self.weights_path.clone());
        let shared = SharedEngine::new(self.copies(1)?.remove(0));
        Ok(Self { shared, settings, weights_path, level: self.level, seed: self.seed })
    }

    fn __getstate__(&self) -> String {
        self.fingerprint()
    }

    /// A pickle names its weights file, which may hold other weights by now.
    fn __setstate__(&self, fingerprint: &str) -> PyResult<()> {
        match &self.weights_path {
            Some(path) if fingerprint != self.fingerprint() => Err(PyValueError::new_err(format!(
                "{}: the weights have changed since the engine loaded them",
                path.display()
            ))),
            _ => Ok(()),
        }
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((usize, usize), Bound<'py, PyDict>)> {
        let options = PyDict::new(py);
        options.set_item("level", self.level.map(Level::number))?;
        options.set_item("seed", self.seed)?;
        options.set_item("weights", self.weights_path.as_ref())?;
        Ok(((self.settings.threads, self.settings.table_bytes >> 20), options))
    }

    fn __repr__(&self) -> String {
        let (threads, hash_mb) = (self.settings.threads, self.settings.table_bytes >> 20);
        let level =
            self.level.map(|level| format!(", level={}, seed={}", level.number(), self.seed));
        format!("Engine(threads={threads}, hash_mb={hash_mb}{})", level.unwrap_or_default())
    }
}

impl Engine {
    /// Engines with these settings and empty tables.
    pub fn copies(&self, count: usize) -> PyResult<Vec<othello::Engine>> {
        (0..count)
            .map(|_| othello::Engine::new(self.settings.clone()).map_err(value_error))
            .collect()
    }

    pub fn static_score(&self, position: Position) -> f64 {
        f64::from(self.settings.weights.evaluate(position)) / f64::from(othello::eval::DISC)
    }

    /// The move of `level`, or else the best one.
    pub fn choose(
        &self,
        engine: &mut othello::Engine,
        level: Option<Level>,
        position: Position,
        request: &Request,
        hooks: Hooks,
    ) -> othello::SearchResult {
        match level {
            Some(level) => engine.play_at(level, self.seed, position, request, hooks),
            None => engine.search(position, request, hooks),
        }
    }
}

fn load_weights(path: &Path) -> PyResult<Arc<Weights>> {
    Weights::load(path).map(Arc::new).map_err(|cause| match cause {
        WeightsError::Unreadable(failure) => {
            let text = failure.to_string();
            let reason = text.split(" (os error").next().unwrap_or_default().to_owned();
            PyOSError::new_err((failure.raw_os_error(), reason, path.as_os_str().to_owned()))
        }
        _ => PyValueError::new_err(format!("{}: {cause}", path.display())),
    })
}

fn best_of<'py>(py: Python<'py>, results: &[othello::SearchResult]) -> PyResult<Bound<'py, PyAny>> {
    Ok(Bound::new(py, SearchResult(results[0].clone()))?.into_any())
}

fn list_of<'py>(py: Python<'py>, results: &[othello::SearchResult]) -> PyResult<Bound<'py, PyAny>> {
    Ok(PyList::new(py, results.iter().cloned().map(SearchResult))?.into_any())
}
