//! `Searcher`, the native half of `othello.Engine`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use flipstakes_othello as othello;
use othello::custom::Evaluation;
use othello::eval::{Weights, WeightsError};
use othello::puzzle::Puzzle;
use othello::{Color, Level, Move, Request, Settings, Strength};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::board::Board;
use super::evaluation::{evaluation_error, read_evaluation};
use super::functions::chosen_kernel;
use super::limit::{Limit, Number, read_level, scope};
use super::proof::{Job, read_job};
use super::result::SearchResult;
use super::shared::SharedEngine;
use super::vocabulary::table_error;
use crate::arguments::{Argument, value_error, whole_number};
use crate::stop::StopToken;

const MOST_THREADS: usize = 512;
pub const MAX_HASH_MB: usize = 1 << 20;

#[pyclass(frozen, module = "flipstakes._core.othello")]
pub struct Searcher {
    shared: SharedEngine,
    settings: Settings,
    evaluation: Option<Evaluation>,
    pub strength: Strength,
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(
        py: Python<'_>,
        threads: &Bound<'_, PyAny>,
        hash_mb: &Bound<'_, PyAny>,
        level: Argument,
        seed: &Bound<'_, PyAny>,
        weights: Option<PathBuf>,
        evaluation: Argument,
    ) -> PyResult<Self> {
        let threads = whole_number("threads", threads, 1..=MOST_THREADS)?;
        let table_bytes = whole_number("hash_mb", hash_mb, 1..=MAX_HASH_MB)? << 20;
        let (level, seed) = (read_level(level)?, whole_number("seed", seed, 0..=u64::MAX)?);
        let kernel = chosen_kernel()?;
        let weights = weights.map_or_else(|| Ok(Weights::built_in()), |path| load(py, &path))?;
        let evaluation = evaluation.map(read_evaluation).transpose()?;
        let settings = Settings { kernel, weights, threads, table_bytes };
        let searcher = Self::with(settings, evaluation, Strength { level, seed })?;
        searcher.check_level(level)?;
        Ok(searcher)
    }

    #[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn search(
        &self,
        py: Python<'_>,
        board: &Board,
        limit: &Limit,
        moves: Option<&[u8]>,
        selective: bool,
        on_depth: Option<Py<PyAny>>,
        token: &StopToken,
    ) -> PyResult<SearchResult> {
        self.check_level(limit.0.level)?;
        let scope = scope(board, moves, selective)?;
        let on_depth = on_depth.map(|callback| (callback, best_of as _));
        let found = self.shared.run(py, Some(token), on_depth, None, |engine, hooks| {
            checked(engine, board.0.turn(), |engine| {
                self.strength.search(engine, board.0.position(), &limit.0, scope, hooks)
            })
        });
        found?.map(SearchResult)
    }

    /// With `may_be_empty`, one that is stopped while it waits for its turn gives no result.
    #[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn analyze(
        &self,
        py: Python<'_>,
        board: &Board,
        limit: &Limit,
        moves: Option<&[u8]>,
        best: Argument,
        selective: bool,
        on_depth: Option<Py<PyAny>>,
        token: &StopToken,
        may_be_empty: bool,
    ) -> PyResult<Vec<SearchResult>> {
        let best = best.map(|n| whole_number("best", n, 1..=u32::MAX as usize)).transpose()?;
        let position = board.0.position();
        let request = self.strength.analysis(position, &limit.0, best);
        let request = scope(board, moves, selective)?.applied_to(request);
        let on_depth = on_depth.map(|callback| (callback, list_of as _));
        let if_stopped = may_be_empty.then(|| Ok(Vec::new()));
        let found = self.shared.run(py, Some(token), on_depth, if_stopped, |engine, hooks| {
            checked(engine, board.0.turn(), |engine| engine.analyze(position, &request, hooks))
        });
        Ok(found??.into_iter().map(SearchResult).collect())
    }

    #[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn solve(
        &self,
        py: Python<'_>,
        board: &Board,
        limit: &Limit,
        moves: Option<&[u8]>,
        wld: bool,
        on_depth: Option<Py<PyAny>>,
        token: &StopToken,
    ) -> PyResult<SearchResult> {
        let Request { window, .. } = if wld { Request::OUTCOME } else { Request::SOLVE };
        let request = Request { window, ..limit.0.for_solve() };
        let request = scope(board, moves, true)?.applied_to(request);
        let on_depth = on_depth.map(|callback| (callback, best_of as _));
        let found = self.shared.run(py, Some(token), on_depth, None, |engine, hooks| {
            checked(engine, board.0.turn(), |engine| {
                engine.search(board.0.position(), &request, hooks)
            })
        });
        found?.map(SearchResult)
    }

    /// Does one job of a proof of `root`.
    fn answer(&self, py: Python<'_>, root: &Board, job: Job) -> PyResult<SearchResult> {
        let search = read_job(job).search(root.0);
        let (board, request) =
            search.ok_or_else(|| value_error("the job is of another position"))?;
        let found = self.shared.run(py, None, None, None, |engine, hooks| {
            engine.search(board.position(), &request, hooks)
        });
        found.map(SearchResult)
    }

    /// The puzzles among `positions`, or the first only: each one's index, moves and grade. A
    /// position may come with a move, and is then left out if that solves it.
    fn puzzles(
        &self,
        py: Python<'_>,
        positions: Vec<(PyRef<'_, Board>, Option<u8>)>,
        only_first: bool,
    ) -> PyResult<Vec<(usize, Vec<SearchResult>, u8)>> {
        let positions: Vec<_> =
            positions.iter().map(|(board, played)| (board.0, played.and_then(Move::new))).collect();
        self.shared.run(py, None, None, None, |engine, hooks| {
            let found = positions.iter().enumerate().filter_map(|(index, &(board, played))| {
                let Puzzle { moves, grade } = Puzzle::at(engine, board, played, hooks)?;
                Some((index, moves.into_iter().map(SearchResult).collect(), grade))
            });
            found.take(if only_first { 1 } else { usize::MAX }).collect()
        })
    }

    fn evaluate(&self, board: &Board) -> PyResult<f64> {
        self.static_score(board.0)
    }

    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.shared.run(py, None, None, None, |engine, _| engine.clear())
    }

    fn warm_up(&self, py: Python<'_>) -> PyResult<()> {
        self.shared.run(py, None, None, None, |engine, _| engine.warm_up())
    }

    /// One with the same settings and the same loaded weights, and an empty table.
    fn copy(&self) -> PyResult<Self> {
        Self::with(self.settings.clone(), self.evaluation.clone(), self.strength)
    }

    /// The threads, the table's megabytes, the level and the seed.
    fn settings(&self) -> (usize, usize, Option<Number>, u64) {
        let Strength { level, seed } = self.strength;
        let level = level.map(Number::of);
        (self.settings.threads, self.settings.table_bytes >> 20, level, seed)
    }

    fn checksum(&self) -> u32 {
        self.settings.weights.checksum()
    }
}

impl Searcher {
    fn with(
        settings: Settings,
        evaluation: Option<Evaluation>,
        strength: Strength,
    ) -> PyResult<Self> {
        let shared = SharedEngine::new(new_engine(&settings, &evaluation)?);
        Ok(Self { shared, settings, evaluation, strength })
    }

    /// An engine with these settings and an empty table.
    pub fn engine(&self) -> PyResult<othello::Engine> {
        new_engine(&self.settings, &self.evaluation)
    }

    /// The same with a table of one megabyte.
    pub fn small_engine(&self) -> PyResult<othello::Engine> {
        new_engine(&Settings { table_bytes: 1 << 20, ..self.settings.clone() }, &self.evaluation)
    }

    pub fn static_scores(
        &self,
        positions: &[othello::Position],
        scores: &mut [f32],
    ) -> PyResult<()> {
        let mut scores = scores.iter_mut();
        if self.evaluation.is_none() {
            let take = |found| {
                scores
                    .next()
                    .into_iter()
                    .for_each(|at| *at = found as f32 / othello::eval::DISC as f32)
            };
            othello::with_kernel!(self.settings.kernel, |kernel| self
                .settings
                .weights
                .evaluate_each(kernel, positions, take));
            return Ok(());
        }
        for (&position, score) in positions.iter().zip(scores) {
            *score =
                self.static_score(othello::Board::from_position(position, Color::Black))? as f32;
        }
        Ok(())
    }

    fn static_score(&self, board: othello::Board) -> PyResult<f64> {
        let Some(evaluation) = &self.evaluation else {
            let score = self.settings.weights.evaluate(board.position());
            return Ok(f64::from(score) / f64::from(othello::eval::DISC));
        };
        evaluation
            .evaluate(othello::kernel::Portable, board)
            .map_err(|failure| evaluation_error(*failure))
    }

    fn check_level(&self, level: Option<Level>) -> PyResult<()> {
        if level.is_some() && self.evaluation.as_ref().is_some_and(|each| !each.is_in_discs()) {
            return Err(value_error(
                "a level needs scores in discs, so it takes only a fitted evaluation",
            ));
        }
        Ok(())
    }
}

fn new_engine(settings: &Settings, evaluation: &Option<Evaluation>) -> PyResult<othello::Engine> {
    let mut engine = othello::Engine::new(settings.clone()).map_err(table_error)?;
    if let Some(evaluation) = evaluation {
        engine.set_evaluation(evaluation.clone(), settings.table_bytes).map_err(table_error)?;
    }
    Ok(engine)
}

/// Runs a search with `turn` to move. If a user's evaluation ended it, gives that error instead.
pub fn checked<T>(
    engine: &mut othello::Engine,
    turn: Color,
    search: impl FnOnce(&mut othello::Engine) -> T,
) -> PyResult<T> {
    engine.custom().into_iter().for_each(|custom| custom.turn = turn);
    let found = search(engine);
    let failure = engine.custom().and_then(|custom| custom.failure.take());
    failure.map_or(Ok(found), |failure| Err(evaluation_error(*failure)))
}

fn load(py: Python<'_>, path: &Path) -> PyResult<Arc<Weights>> {
    match Weights::load(path) {
        Ok(weights) => Ok(Arc::new(weights)),
        Err(WeightsError::Unreadable(failure)) => {
            let reason = match failure.raw_os_error() {
                Some(number) => py.import("os")?.call_method1("strerror", (number,))?.extract()?,
                None => failure.to_string(),
            };
            Err(PyOSError::new_err((failure.raw_os_error(), reason, path.as_os_str().to_owned())))
        }
        Err(cause) => Err(PyValueError::new_err(format!("{}: {cause}", path.display()))),
    }
}

fn best_of<'py>(py: Python<'py>, results: &[othello::SearchResult]) -> PyResult<Bound<'py, PyAny>> {
    Ok(Bound::new(py, SearchResult(results[0].clone()))?.into_any())
}

fn list_of<'py>(py: Python<'py>, results: &[othello::SearchResult]) -> PyResult<Bound<'py, PyAny>> {
    Ok(PyList::new(py, results.iter().cloned().map(SearchResult))?.into_any())
}
