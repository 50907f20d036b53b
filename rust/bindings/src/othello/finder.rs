//! `PositionFinder`, for searching collections of games.

use flipstakes_othello::{self as othello, Move};
use pyo3::prelude::*;

use super::board::Board;

#[pyclass(frozen, module = "flipstakes._core.othello")]
pub struct PositionFinder(othello::PositionFinder);

#[pymethods]
impl PositionFinder {
    #[new]
    fn new(board: &Board) -> Self {
        Self(othello::PositionFinder::new(board.0))
    }

    /// After how many of a game's `moves`, a byte each, an image of the position stands.
    fn find(&self, start: &Board, moves: &[u8]) -> Option<usize> {
        self.0.find(start.0, moves.iter().copied().filter_map(Move::new))
    }
}
