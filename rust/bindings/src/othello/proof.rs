//! `Proof`, the top tree of a solve that is logged or spread over workers.

use flipstakes_othello as othello;
use othello::proof::{self, Bounds};
use othello::{Move, SquareSet};
use pyo3::prelude::*;

use super::board::Board;
use super::limit::scope;
use super::result::SearchResult;
use crate::arguments::value_error;

/// The path, the two ends of the window, and the candidates. A move is a byte.
pub type Job = (Vec<u8>, i32, i32, Vec<u8>);

pub fn read_job((path, lower, upper, candidates): Job) -> proof::Job {
    let moves = |codes: Vec<u8>| codes.into_iter().filter_map(Move::new).collect();
    proof::Job { path: moves(path), window: Bounds { lower, upper }, candidates: moves(candidates) }
}

#[pyclass(module = "flipstakes._core.othello")]
pub struct Proof(proof::Proof);

#[pymethods]
impl Proof {
    #[new]
    #[pyo3(signature = (board, moves, wld, job_empties = None))]
    fn new(
        board: &Board,
        moves: Option<&[u8]>,
        wld: bool,
        job_empties: Option<u8>,
    ) -> PyResult<Self> {
        let root_moves = scope(board, moves, true)?.root_moves;
        let root_moves = root_moves.unwrap_or(SquareSet::from_bits(u64::MAX));
        let goal = if wld { Bounds::OUTCOMES } else { Bounds::ANY };
        let job_empties = job_empties.unwrap_or(proof::Proof::job_empties(board.0));
        Ok(Self(proof::Proof::new(board.0, root_moves, goal, job_empties)))
    }

    fn next_job(&mut self) -> Option<Job> {
        let codes = |moves: Vec<Move>| moves.into_iter().map(Move::code).collect();
        let proof::Job { path, window, candidates } = self.0.next_job()?;
        Some((codes(path), window.lower, window.upper, codes(candidates)))
    }

    fn record(&mut self, job: Job, answer: &SearchResult) -> PyResult<()> {
        self.0.record(&read_job(job), &answer.0).map_err(value_error)
    }

    fn is_finished(&mut self) -> bool {
        self.0.is_finished()
    }

    fn result(&mut self, nodes: u64, seconds: f64) -> SearchResult {
        let elapsed = std::time::Duration::from_secs_f64(seconds);
        SearchResult(othello::SearchResult { nodes, elapsed, ..self.0.result() })
    }
}
