//! `GrowingBook`, the graph of a book while it grows. A move is a byte, and a score is in discs.

use flipstakes_othello::eval::{DISC, Score};
use flipstakes_othello::{Move, book};
use pyo3::prelude::*;

use super::board::Board;
use super::vocabulary::Vocabulary;
use crate::arguments::value_error;

#[pyclass(module = "flipstakes._core.othello")]
pub struct GrowingBook(book::GrowingBook);

#[pymethods]
impl GrowingBook {
    #[new]
    fn new() -> Self {
        Self(book::GrowingBook::default())
    }

    fn add(&mut self, board: &Board, played: u8, discs: f64) -> PyResult<()> {
        self.0.add(board.0, scored_move(played, discs)?).map_err(value_error)
    }

    fn leaf_jobs(&self) -> Vec<(Board, Vec<u8>)> {
        self.0.leaf_jobs().into_iter().map(python_job).collect()
    }

    fn replace_leaf(&mut self, board: &Board, played: u8, discs: f64) -> PyResult<()> {
        self.0.replace_leaf(board.0, scored_move(played, discs)?).map_err(value_error)
    }

    fn take_changes(&mut self, py: Python<'_>) -> Vec<(Board, Vec<(u8, f64)>)> {
        let in_discs =
            |(played, score): book::ScoredMove| (played.code(), f64::from(score) / f64::from(DISC));
        let changes = py.detach(|| self.0.take_changes()).into_iter();
        changes
            .map(|(board, moves)| (Board(board), moves.into_iter().map(in_discs).collect()))
            .collect()
    }

    fn jobs(
        &self,
        roots: Vec<PyRef<'_, Board>>,
        disc_cost: u8,
        solved_empties: u8,
        most: usize,
    ) -> Vec<(Board, Vec<u8>)> {
        let roots: Vec<_> = roots.iter().map(|root| root.0).collect();
        self.0.jobs(&roots, disc_cost, solved_empties, most).into_iter().map(python_job).collect()
    }
}

/// Each distinct move, the canonical board after it, and its score among the `packed` ones of a book's
/// file; or only those that have a score. It is `None` if `packed` cannot be this position's.
#[pyfunction]
#[allow(clippy::type_complexity, reason = "a list of rows")]
pub fn scored_children<'py>(
    py: Python<'py>,
    board: &Board,
    packed: &[u8],
    only_scored: bool,
) -> PyResult<Option<Vec<(&'py Py<PyAny>, Board, Option<f64>)>>> {
    let (triples, rest) = packed.as_chunks();
    let unpacked = |&[code, low, high]: &[u8; 3]| {
        Some((Move::new(code)?, i16::from_le_bytes([low, high]).into()))
    };
    let scored: Option<Vec<_>> = triples.iter().map(unpacked).collect();
    let children = scored
        .filter(|_| rest.is_empty())
        .and_then(|each| book::scored_children(board.0, &each).ok());
    let vocabulary = Vocabulary::get(py)?;
    let row = |(played, after, score): (_, _, Option<Score>)| {
        (
            vocabulary.of_move(played),
            Board(after),
            score.map(|each| f64::from(each) / f64::from(DISC)),
        )
    };
    Ok(children.map(|all| {
        all.into_iter().filter(|each| !only_scored || each.2.is_some()).map(row).collect()
    }))
}

fn scored_move(played: u8, discs: f64) -> PyResult<book::ScoredMove> {
    let played = Move::new(played).ok_or(book::BookError).map_err(value_error)?;
    Ok((played, (discs * f64::from(DISC)).round() as Score))
}

fn python_job((board, moves): book::Job) -> (Board, Vec<u8>) {
    (Board(board), moves.into_iter().map(Move::code).collect())
}
